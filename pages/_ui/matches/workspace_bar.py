"""The line under the title: which workspace is open, and the menu that manages them."""

from contextlib import suppress
from dataclasses import replace
from typing import BinaryIO

import streamlit as st

from engine import InputError
from engine.matches.matchups import LONGEST_NAME
from engine.matches.workspace.document import MOST_MEGABYTES, from_json, to_json
from engine.matches.workspace.endings import Ending
from engine.tabular.files import read_bytes
from pages._ui.matches.open_workspace import OpenWorkspace
from pages._ui.state import owner
from pages._ui.state.controls import button, control, uploader
from pages._ui.state.messages import TOP, show_message
from pages._ui.state.visit import digest, this_visit
from pages._ui.text import plain
from pages._ui.widgets import download, refusing

_MENU, _IMPORT, _HAS_SAVED = "matches-menu", "matches-import", "matches-has-saved"


def workspace_bar(editor: OpenWorkspace) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        menu = st.popover("Workspace", icon=":material/folder:", key=_MENU, on_change="rerun")
        st.caption(_status(editor))
    if menu.open:
        with menu, refusing():
            _menu(editor)


def _status(editor: OpenWorkspace) -> str:
    if editor.is_sample:
        # Asked once each time that the sample is opened, and not at every rerun.
        with suppress(InputError):
            if this_visit().keep(_HAS_SAVED, lambda: bool(owner.workspaces())):
                return "Made-up win rates. Your saved work is in this menu."
        return "Made-up win rates: load yours below. Changes save themselves."
    this_visit().kept.pop(_HAS_SAVED, None)
    parts = [plain(editor.workspace.name), "saved" if editor.is_saved else "not saved"]
    if editor.workspace.made_up:
        parts.append("made-up win rates")
    return " · ".join(parts)


def notices(editor: OpenWorkspace) -> None:
    show_message(TOP)
    if editor.unsaved_because:
        st.warning(plain(editor.unsaved_because), icon=":material/warning:")
    if copy := editor.conflict_copy:
        st.warning(
            "The same thing was changed elsewhere a moment before, and that change is shown. "
            "Yours is kept in a copy of this workspace.",
            icon=":material/call_split:",
        )
        button("Open your copy", lambda: editor.open(copy), key="matches-conflict")
    if editor.ending:
        fate = "is kept in the history" if editor.ending is Ending.SHELVED else "has started over"
        with st.container(horizontal=True, vertical_alignment="center", key="matches-ended"):
            st.caption(f"The match that was under way {fate}.")
            button("Bring it back", editor.undo, key="matches-bring-back", size="small")


def _menu(editor: OpenWorkspace) -> None:
    editor.control(
        st.text_input,
        "Name",
        key="name",
        shows=editor.workspace.name,
        change=lambda workspace, name: replace(workspace, name=name.strip()),
        place=_MENU,
        max_chars=LONGEST_NAME,
    )
    with st.container():
        show_message(_MENU)
    with refusing():
        _saved_workspaces(editor)
    with st.container(horizontal=True):
        undo_button(editor, "matches-undo")
        button("Copy", editor.copy, key="matches-copy")
        button("New", lambda: editor.open(""), key="matches-new", help="Start from the sample.")
        deleting = st.button("Delete", key="matches-delete", disabled=not editor.id)
    with st.container():
        if deleting:
            st.warning(f"Delete “{plain(editor.workspace.name)}” for good?")
            key = f"matches-delete-{digest(editor.id)}"
            button("Yes, delete it", editor.delete, key=key, place=_MENU, type="primary")
    download("Export", lambda: to_json(editor.workspace), "oddsmith-workspace.json")

    def load(file: BinaryIO) -> None:
        editor.add(from_json(read_bytes(file, MOST_MEGABYTES)))

    # Its refusal has no place here: the menu may close, or end below a phone's screen.
    uploader("Import a workspace", load, key=_IMPORT, max_upload_size=MOST_MEGABYTES)


def _saved_workspaces(editor: OpenWorkspace) -> None:
    if names := owner.workspaces():
        # A select box tells its options apart by their labels, so each gets a number.
        labels = {key: f"{number}. {name}" for number, (key, name) in enumerate(names.items(), 1)}
        control(
            st.selectbox,
            "Open a saved workspace",
            labels,
            key=f"matches-open-{digest(labels)}",
            shows=editor.id if editor.id in labels else None,
            edit=lambda key: editor.open(key or editor.id),
            place=_MENU,
            index=None,
            format_func=labels.__getitem__,
        )


def undo_button(editor: OpenWorkspace, key: str) -> None:
    button("Undo last change", editor.undo, key=key, disabled=not editor.can_undo)
