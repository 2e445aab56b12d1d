"""The board's five boxes, the card search and Reset."""

import streamlit as st

from engine.board.catalog import catalog
from engine.board.reading.held_cards import HeldCard
from engine.board.reading.typed_board import Entry
from engine.board.scenario import MOST_CARDS
from pages._ui.board import state

_SEARCH = "board_add"
_NOTATION = (
    "Health, left to right, as in **3d 4r 5**. Armor:&nbsp;**30+5**.  \n"
    "**d**&nbsp;Divine&nbsp;Shield · **r**&nbsp;Reborn · **i**&nbsp;Immune · **z**&nbsp;Dormant"
)


def inputs(entry: Entry) -> None:
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        state.line("enemy", "Enemy minions", "Such as 3d 4r 5")
        state.line("hero", "Enemy hero", "30", width=84)
    st.caption(_NOTATION)
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        state.line("mine", "My minions", "None")
        state.line("me", "My hero", "30", width=68)
        state.line("spell", "Spell Damage", "0", width=84)
    full = len(entry.hand) >= MOST_CARDS
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        st.selectbox(
            "Add a card",
            list(catalog()),
            index=None,
            key=_SEARCH,
            placeholder=f"A hand holds {MOST_CARDS} cards" if full else "Add a card, or “custom”",
            disabled=full,
            label_visibility="collapsed",
            on_change=_add,
        )
        st.button("Reset", key="board_reset", width=84, on_click=state.change, args=(Entry(),))


def _add() -> None:
    if name := st.session_state[_SEARCH]:
        state.change(state.current().holding([*state.current().hand, HeldCard(name)]))
    st.session_state[_SEARCH] = None
