"""Where the games come from: the simulated sample, or this visitor's own files.

An upload and all that is learnt from it live in the visitor's session, never in a shared cache.
"""

from dataclasses import dataclass, field, replace
from functools import partial

import streamlit as st
from streamlit.typing import UploadedFile

from engine import InputError
from engine.predictor.fitted_replays import FittedReplays, learn, learn_sample
from engine.replays import Replays, UnknownColumns
from engine.replays.archives import check_upload
from engine.replays.formats.columns import NEEDED, OPTIONAL, TEMPLATE
from pages._ui import background
from pages._ui.state.controls import uploader
from pages._ui.text import counted, listed, plain
from pages._ui.widgets import download, refuse, table

_PENDING, _OWN, _ROUND = "predictor_pending", "predictor_own", "predictor_round"
_COLUMN_LABELS = {"game": "Game id", "cards": "List of cards"}


@dataclass(frozen=True)
class Games:
    library: FittedReplays
    number: int = 0
    """Which of the visitor's uploads this is; 0 for the sample."""
    files: tuple[str, ...] = ()

    @property
    def simulated(self) -> bool:
        return not self.number


@dataclass(frozen=True)
class _Upload:
    number: int
    files: tuple[tuple[str, bytes], ...]
    columns: dict[str, str] = field(default_factory=dict)


def choose_replays() -> Games:
    """The upload box and the import report. A refused upload leaves the earlier games in use."""
    box = st.container()
    if upload := st.session_state.get(_PENDING):
        _take_in(upload)
    games: Games = st.session_state.get(_OWN) or _sample()
    replays = games.library.replays
    label = (
        f"{replays.game_count:,} simulated games · **upload yours**"
        if games.simulated
        else f"{counted(replays.game_count, 'game')} of yours · **import report**"
    )
    if notes := replays.report.notes:
        label += f", {counted(len(notes), 'note')}"
    with box, st.expander(label, not games.simulated, icon=":material/upload_file:"):
        _uploader(games)
        if not games.simulated:
            _report(replays, games.files)
    return games


def _sample() -> Games:
    text = "Learning from the sample games…"
    return Games(background.compute("sample", (), learn_sample, text, quick=True, shared=True))


def _uploader(games: Games) -> None:
    def receive(files: list[UploadedFile]) -> None:
        number = st.session_state[_ROUND] = st.session_state.get(_ROUND, 0) + 1
        contents = tuple((file.name, file.getvalue()) for file in files)
        st.session_state[_PENDING] = _Upload(number, contents)

    uploader(
        "Replays: CSV, Excel, Parquet, Track-o-Bot JSON, HSReplay XML or Power.log, zipped or not",
        receive,
        key="predictor_files",
        accept_multiple_files=True,
        help="Choose all your files at once. Each upload replaces the one before.",
    )
    with st.container(horizontal=True):
        download("CSV template", TEMPLATE.encode, "replays-template.csv")
        if not games.simulated:
            st.button(
                "Forget my games", on_click=_forget, type="tertiary", icon=":material/delete:"
            )


def _take_in(upload: _Upload) -> None:
    try:
        check_upload(sum(len(content) for _, content in upload.files))
        library = background.compute(
            "predictor_learn",
            (upload.number, tuple(upload.columns.items())),
            partial(learn, upload.files, upload.columns),
            "Reading the replays and learning from them…",
        )
    except InputError as error:
        refuse(error)
        if isinstance(error, UnknownColumns):
            _column_mapper(upload, error.headers)
        st.button(
            "Discard this upload", on_click=_discard, type="tertiary", icon=":material/close:"
        )
    else:
        _forget()
        st.session_state[_OWN] = Games(library, upload.number, tuple(dict(upload.files)))


def _column_mapper(upload: _Upload, headers: tuple[str, ...]) -> None:
    keys = {role: f"predictor_column_{upload.number}_{role}" for role in NEEDED + OPTIONAL}

    def apply() -> None:
        columns = {
            role: st.session_state[key] for role, key in keys.items() if st.session_state[key]
        }
        st.session_state[_PENDING] = replace(upload, columns=columns)

    with st.form("predictor_columns"):
        st.markdown(
            "**Which column is which?** With a list of cards, only the class is needed too."
        )
        with st.container(horizontal=True):
            for role, key in keys.items():
                st.selectbox(
                    _COLUMN_LABELS.get(role, role.capitalize()),
                    headers,
                    index=None,
                    key=key,
                    placeholder="Needed" if role in NEEDED else "Optional",
                    width=150,
                )
        st.form_submit_button("Read with these columns", on_click=apply, type="primary")


def _report(replays: Replays, files: tuple[str, ...]) -> None:
    report = replays.report
    source = plain(listed(files)) if len(files) <= 3 else counted(len(files), "file")
    classes = ", ".join(f"{name} {count:,}" for name, count in replays.class_counts().items())
    lines = [
        f"**{counted(replays.game_count, 'game')}** from {source}, after leaving out "
        f"{counted(report.duplicates, 'duplicate')}. Player names were not kept.",
        f"**Decks:** {classes}.",
        f"**Rows:** {len(replays.plays):,} of {report.rows:,} kept."
        + " Skipped:" * bool(report.skipped),
        "\n".join(f"- {reason}: {count:,}" for reason, count in report.skipped.items()),
    ]
    st.markdown("\n\n".join(lines))
    if len(report.files) > 1:
        table(report.file_table(), "import-report", "What each file gave, and what was left out.")
    for note in report.notes:
        st.info(plain(note), icon=":material/info:")


def _discard() -> None:
    st.session_state.pop(_PENDING, None)


def _forget() -> None:
    _discard()
    st.session_state.pop(_OWN, None)
