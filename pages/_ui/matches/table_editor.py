"""Bringing in a win-rate table, and changing its decks."""

import io
from collections.abc import Callable
from functools import partial

import streamlit as st
from streamlit.typing import UploadedFile

from engine.matches import Matchups, read_matchups
from engine.matches.reading.report import Answers
from engine.matches.reading.table_files import (
    MOST_MEGABYTES,
    read_deck_names,
    read_results,
    write_matchups,
)
from engine.matches.workspace.model import Workspace
from pages._ui.matches.grid import rate_grid
from pages._ui.matches.open_workspace import OpenWorkspace
from pages._ui.matches.uploads import Upload, receive, show_notes, show_upload
from pages._ui.matches.workspace_bar import undo_button
from pages._ui.state.controls import button, uploader
from pages._ui.state.messages import tell
from pages._ui.text import counted
from pages._ui.widgets import download, lazy_tabs

_HERE = "table"


def table_editor(editor: OpenWorkspace) -> None:
    panel = st.expander(
        "Win rates: upload, paste or type",
        key="matches-table",
        icon=":material/table:",
        on_change="rerun",
    )
    if not panel.open:
        return
    with panel:
        messages = st.container()
        views = {"Upload": _upload, "Paste": _paste, "Type": rate_grid, "Decks": _decks}
        lazy_tabs(
            "matches-table-tab", {name: partial(view, editor) for name, view in views.items()}
        )
        with messages:
            show_upload(editor, _HERE, editor.workspace.table.notes)
        _summary(editor)


def _read(content: bytes, answers: Answers) -> Matchups:
    return read_matchups(io.BytesIO(content), answers=answers)


def _load(content: bytes, read: Callable[..., Matchups] = _read, progress_text: str = "") -> None:
    def describe(table: Matchups) -> str:
        return f"Loaded {counted(len(table.mine), 'deck')} against {len(table.theirs):,}."

    receive(_HERE, Upload(content, read, Workspace.with_loaded_table, describe, progress_text))


def _upload(editor: OpenWorkspace) -> None:
    def read_table(file: UploadedFile) -> None:
        if (names := read_deck_names(file)) is None:
            _load(file.getvalue())
        else:
            editor.change(editor.workspace.with_archetype_names(names))
            tell("The numbered decks now have their names.", _HERE)

    with st.grid(2, min_column_width=300):
        uploader(
            "A matchup table",
            read_table,
            key="matches-table-file",
            place=_HERE,
            help="CSV, Excel or HSReplay's JSON. Each row holds one of your decks' win rates.",
            max_upload_size=MOST_MEGABYTES,
        )
        uploader(
            "Or games played, to count",
            lambda file: _load(file.getvalue(), read_results, "Counting games…"),
            key="matches-games",
            help="One row a game with both decks and the result, or replays that name archetypes.",
        )


def _submit(label: str, action: Callable[..., object], *fields: str) -> None:
    key = f"{fields[0]}-submit"
    button(label, action, key=key, fields=fields, place=_HERE, widget=st.form_submit_button)


def _paste(editor: OpenWorkspace) -> None:
    with st.form("matches-paste", border=False):
        st.text_area(
            "Cells copied from a spreadsheet, with their deck names",
            key="matches-pasted",
            height=160,
            placeholder=",Zoo Warlock,Combo Priest\nTempo Mage,55%,48%\nRamp Druid,41%,60%",
        )
        _submit("Use this table", lambda text: _load(text.encode()), "matches-pasted")


def _decks(editor: OpenWorkspace) -> None:
    def add(name: str, side: str) -> None:
        workspace = editor.workspace
        grown = workspace.table.with_deck(name, mine=side != "Theirs", theirs=side != "Mine")
        editor.change(workspace.with_table(grown))
        tell("Added, with no data yet. Put it in a lineup, then type its win rates.", _HERE)
        st.session_state["matches-new-deck"] = ""

    def rename(deck: str, name: str) -> None:
        name = " ".join(name.split())
        editor.change(editor.workspace.renamed({deck: name}))
        st.session_state.update({"matches-deck": name, "matches-new-name": ""})

    def remove(decks: list[str]) -> None:
        editor.change(editor.workspace.with_table(editor.workspace.table.without(*decks)))
        st.session_state["matches-removed"] = []

    table = editor.workspace.table
    decks = list(dict.fromkeys(table.mine + table.theirs))
    grid = st.grid(3, min_column_width=240, gap="medium")
    with grid.container(), st.form("matches-add", border=False):
        st.text_input("New deck", key="matches-new-deck")
        st.radio("Whose", ["Both", "Mine", "Theirs"], key="matches-new-side", horizontal=True)
        _submit("Add", add, "matches-new-deck", "matches-new-side")
    with grid.container(), st.form("matches-rename", border=False):
        st.selectbox("Deck to rename", decks, key="matches-deck")
        st.text_input("New name", key="matches-new-name")
        _submit("Rename", rename, "matches-deck", "matches-new-name")
    with grid.container(), st.form("matches-remove", border=False):
        st.multiselect("Decks to remove", decks, key="matches-removed", wrap=True)
        _submit("Remove", remove, "matches-removed")


def _summary(editor: OpenWorkspace) -> None:
    table = editor.workspace.table
    show_notes(editor, _HERE, table.notes)
    with st.container(horizontal=True, vertical_alignment="center"):
        if table.uneven_pairs:
            button(
                f"Even out {counted(len(table.uneven_pairs), 'pair')}",
                editor.action(lambda workspace: workspace.with_table(workspace.table.evened())),
                key="matches-even-out",
                help="Moves both win rates of a pair equally, until they sum to 100%.",
            )
        undo_button(editor, "matches-table-undo")
        download(
            "Download the table", lambda: write_matchups(editor.workspace.table), "matchups.csv"
        )
