"""The board's five boxes, the card search and Reset."""

import streamlit as st

from engine.board.catalog import catalog
from engine.board.reading.typed_board import TypedBoard
from engine.board.scenario import MOST_CARDS
from pages._ui.state.address import Linked
from pages._ui.state.controls import button, control
from pages._ui.state.visit import digest

_NOTATION = (
    "Health, left to right, as in **3d 4r 5**. Armor:&nbsp;**30+5**.  \n"
    "**d**&nbsp;Divine&nbsp;Shield · **r**&nbsp;Reborn · **i**&nbsp;Immune · **z**&nbsp;Dormant"
)


def inputs(typed: Linked[TypedBoard]) -> None:
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        line(typed, "enemy", "Enemy minions", "Such as 3d 4r 5")
        line(typed, "hero", "Enemy hero", "30", width=84)
    st.caption(_NOTATION)
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        line(typed, "mine", "My minions", "None")
        line(typed, "me", "My hero", "30", width=68)
        line(typed, "spell", "Spell Damage", "0", width=84)
    full = len(typed.value.hand) >= MOST_CARDS
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        control(
            st.selectbox,
            "Add a card",
            catalog(),
            key=f"board_add_{digest(typed.value.card)}",
            shows=None,
            edit=lambda name: typed.change(typed.value.with_card(name)),
            index=None,
            placeholder=f"A hand holds {MOST_CARDS} cards" if full else "Add a card, or “custom”",
            disabled=full,
            label_visibility="collapsed",
        )
        typed.undo_button()
        button("Reset", lambda: typed.change(TypedBoard()), key="board_reset")


def line(
    typed: Linked[TypedBoard], name: str, label: str, placeholder: str, width: int | None = None
) -> None:
    """A text box that answers as the visitor types."""
    typed.field(
        st.text_input,
        label,
        name,
        placeholder=placeholder,
        autocomplete="off",
        live=True,
        width=width or "stretch",
    )
