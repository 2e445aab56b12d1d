"""A table or a field on its way in: read it, ask what it leaves in doubt, and say how it went."""

import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import streamlit as st

from engine.errors import Ambiguous, InputError
from engine.jobs import WorkerLost
from engine.matches.reading.report import Answers
from engine.matches.reading.table_files import MOST_MEGABYTES
from engine.matches.workspace.model import Workspace
from engine.matches.workspace.questions import REMEMBERED, Reading, read_with_answers
from engine.tabular.files import MEGABYTE
from pages._ui import background
from pages._ui.matches.open_workspace import OpenWorkspace
from pages._ui.state.controls import button
from pages._ui.state.messages import show_message, tell
from pages._ui.state.visit import digest, this_visit
from pages._ui.text import plain
from pages._ui.widgets import refuse


@dataclass
class Upload:
    content: bytes
    read: Callable[..., Any]
    """Takes the content, and `answers`."""
    use: Callable[[Workspace, Any], Workspace]
    describe: Callable[[Any], str]
    progress_text: str = ""
    """If there is one, it is read in the background."""
    given: Answers = field(default_factory=dict)
    asks_afresh: bool = False
    outcome: Reading[Any] | Ambiguous | None = field(default=None, init=False)
    id: uuid.UUID = field(default_factory=uuid.uuid4, init=False)


def receive(place: str, upload: Upload | None) -> None:
    """Keep an upload, to be read when its place is next drawn."""
    this_visit().kept[f"upload/{place}"] = upload


def read_again(place: str, current: object) -> None:
    """Read the last upload once more, if it waits on a question or what it gave is `current`."""
    upload = _upload_at(place)
    if upload and (not isinstance(upload.outcome, Reading) or upload.outcome.result == current):
        receive(place, replace(upload))


def show_upload(editor: OpenWorkspace, place: str, held: Sequence[Sequence[str]]) -> None:
    """Its message or its question. `held` are the notes of all that the workspace has here."""
    upload = _upload_at(place)
    if upload and upload.outcome is None:
        _read(editor, place, upload)
    show_message(place)
    if upload and isinstance(upload.outcome, Ambiguous):
        _ask(place, upload, upload.outcome)
    elif upload and isinstance(upload.outcome, Reading) and upload.outcome.result.notes in held:
        if REMEMBERED in upload.outcome.result.notes:
            st.warning(REMEMBERED, icon=":material/history:")
        if upload.outcome.answers:
            afresh = replace(upload, given={}, asks_afresh=True)
            button("Change my answer", partial(receive, place, afresh), key=f"matches-{place}-ask")


def show_notes(editor: OpenWorkspace, place: str, notes: Sequence[str]) -> None:
    if notes:
        st.caption("How the file was read:\n" + "".join(f"\n- {plain(note)}" for note in notes))
    if editor.workspace.answers:
        button(
            "Forget my answers",
            editor.action(Workspace.without_answers),
            key=f"matches-{place}-forget",
            help="The next file that can be read in several ways will ask you again.",
        )


def _upload_at(place: str) -> Upload | None:
    upload: Upload | None = this_visit().kept.get(f"upload/{place}")
    return upload


def _read(editor: OpenWorkspace, place: str, upload: Upload) -> None:
    remembered = {} if upload.asks_afresh else editor.workspace.answers
    work = partial(read_with_answers, upload.read, upload.content, upload.given, remembered)
    try:
        reading = background.compute(
            f"upload/{place}", upload.id, work, upload.progress_text, quick=not upload.progress_text
        )
        editor.change(upload.use(editor.workspace, reading.result).with_answers(reading.answers))
    except WorkerLost as error:
        refuse(error)  # the file stays, to be tried again
    except Ambiguous as doubt:
        upload.outcome = doubt
    except InputError as error:
        receive(place, None)
        tell(error, place)
    else:
        upload.outcome = reading
        if len(upload.content) > MOST_MEGABYTES * MEGABYTE:  # replays, which raise no question
            receive(place, None)
        tell(upload.describe(reading.result), place)
        st.rerun()


def _ask(place: str, upload: Upload, doubt: Ambiguous) -> None:
    st.info(plain(doubt.question), icon=":material/help:")
    with st.container(horizontal=True):
        for choice, label in doubt.choices.items():
            answered = replace(upload, given={**upload.given, doubt.topic: choice})
            key = f"matches-{place}-answer-{digest(doubt.topic, choice)}"
            button(plain(label), partial(receive, place, answered), key=key)
        key = f"matches-{place}-cancel"
        button("Cancel", partial(receive, place, None), key=key, type="tertiary")
