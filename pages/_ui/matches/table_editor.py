"""Bringing in a win-rate table, and changing its decks."""

import io
from functools import partial
from typing import BinaryIO

import streamlit as st

from engine import InputError
from engine.matches import Matchups, read_matchups
from engine.matches.reading.table_files import (
    MOST_MEGABYTES,
    read_deck_names,
    read_results,
    write_matchups,
)
from pages._ui import background
from pages._ui.matches.desk import Desk
from pages._ui.matches.grid import rate_grid
from pages._ui.text import counted, plain
from pages._ui.widgets import download, lazy_tabs, take_upload

_HERE = "table"
_GAMES_FILE = "matches-games-file"


def table_editor(desk: Desk) -> None:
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
        lazy_tabs("matches-table-tab", {name: partial(view, desk) for name, view in views.items()})
        with messages:
            desk.show_message(_HERE)
        _summary(desk)


def _load(desk: Desk, table: Matchups) -> None:
    desk.change(desk.workspace.with_loaded_table(table))
    desk.tell(_HERE, f"Loaded {counted(len(table.mine), 'deck')} against {len(table.theirs):,}.")


def _upload(desk: Desk) -> None:
    def read_table(file: BinaryIO) -> None:
        with desk.trying(_HERE):
            names = read_deck_names(file)
            if names is None:
                _load(desk, read_matchups(file))
            elif names.keys() & set(desk.workspace.table.mine):
                desk.change(desk.workspace.renamed(names))
                desk.tell(_HERE, "The numbered decks now have their names.")
            else:
                raise InputError("This list names HSReplay's archetypes; load the matchups first.")

    def queue_games(file: BinaryIO) -> None:
        st.session_state[_GAMES_FILE] = file.read()

    grid = st.grid(2, min_column_width=300)
    grid.file_uploader(
        "A matchup table",
        help="CSV, Excel or HSReplay's JSON. Each row holds one of your decks' win rates.",
        max_upload_size=MOST_MEGABYTES,
        **take_upload("matches-table-file", read_table),
    )
    grid.file_uploader(
        "Or games played, to count",
        help="One row a game with both decks and the result, or replays that name archetypes.",
        **take_upload("matches-games", queue_games),
    )
    if _GAMES_FILE in st.session_state:
        with desk.trying(_HERE):
            content = st.session_state[_GAMES_FILE]
            work = partial(read_results, content)
            _load(desk, background.compute("games-file", hash(content), work, "Counting games…"))
        del st.session_state[_GAMES_FILE]
        st.rerun()


def _paste(desk: Desk) -> None:
    def load() -> None:
        _load(desk, read_matchups(io.BytesIO(st.session_state["matches-pasted"].encode())))

    with st.form("matches-paste", border=False):
        st.text_area(
            "Cells copied from a spreadsheet, with their deck names",
            key="matches-pasted",
            height=160,
            placeholder=",Zoo Warlock,Combo Priest\nTempo Mage,55%,48%\nRamp Druid,41%,60%",
        )
        st.form_submit_button("Use this table", on_click=desk.action(_HERE, load))


def _decks(desk: Desk) -> None:
    table, state = desk.workspace.table, st.session_state

    def add() -> None:
        side = state["matches-new-side"]
        grown = table.with_deck(
            state["matches-new-deck"], mine=side != "Theirs", theirs=side != "Mine"
        )
        desk.change(desk.workspace.with_table(grown))
        desk.tell(_HERE, "Added, with no data yet. Put it in a lineup, then type its win rates.")
        state["matches-new-deck"] = ""

    def rename() -> None:
        name = " ".join(state["matches-new-name"].split())
        desk.change(desk.workspace.renamed({state["matches-deck"]: name}))
        state["matches-deck"], state["matches-new-name"] = name, ""

    def remove() -> None:
        desk.change(desk.workspace.with_table(table.without(*state["matches-removed"])))
        state["matches-removed"] = []

    decks = list(dict.fromkeys(table.mine + table.theirs))
    grid = st.grid(3, min_column_width=240, gap="medium")
    with grid.container(), st.form("matches-add", border=False):
        st.text_input("New deck", key="matches-new-deck")
        st.radio("Whose", ["Both", "Mine", "Theirs"], key="matches-new-side", horizontal=True)
        st.form_submit_button("Add", on_click=desk.action(_HERE, add))
    with grid.container(), st.form("matches-rename", border=False):
        st.selectbox("Deck to rename", decks, key="matches-deck")
        st.text_input("New name", key="matches-new-name")
        st.form_submit_button("Rename", on_click=desk.action(_HERE, rename))
    with grid.container(), st.form("matches-remove", border=False):
        st.multiselect("Decks to remove", decks, key="matches-removed", wrap=True)
        st.form_submit_button("Remove", on_click=desk.action(_HERE, remove))


def _summary(desk: Desk) -> None:
    table = desk.workspace.table
    if table.notes:
        st.caption(
            "How the file was read:\n" + "".join(f"\n- {plain(note)}" for note in table.notes)
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        if table.uneven_pairs:
            st.button(
                f"Even out {counted(len(table.uneven_pairs), 'pair')}",
                on_click=lambda: desk.edit(table=table.evened()),
                help="Moves both win rates of a pair equally, until they sum to 100%.",
            )
        st.button(
            "Undo last change",
            key="matches-table-undo",
            on_click=desk.undo,
            disabled=not desk.earlier,
        )
        download("Download the table", partial(write_matchups, table), "matchups.csv")
