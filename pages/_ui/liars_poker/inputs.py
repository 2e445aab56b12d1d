"""The boxes that several tabs share."""

import streamlit as st

from engine.liars_poker.cards import MOST_RANKS, MOST_SUITS, Deck
from engine.liars_poker.reading.phrases import LONGEST_TEXT
from engine.liars_poker.typed_position import TypedPosition
from pages._ui.state.address import Linked

Typed = Linked[TypedPosition]


def line(typed: Typed, name: str, label: str, placeholder: str, help: str | None = None) -> None:
    typed.field(
        st.text_input,
        label,
        name,
        placeholder=placeholder,
        help=help,
        max_chars=LONGEST_TEXT,
        autocomplete="off",
    )


def pick_deck(typed: Typed) -> Deck:
    """The final round's."""
    with st.grid(2, min_column_width=140, width=520):
        help = "A short deck keeps the top ranks. Ranks above the ace are called 15, 16 and so on."
        typed.field(st.number_input, "Ranks", "ranks", min_value=2, max_value=MOST_RANKS, help=help)
        typed.field(st.number_input, "Suits", "suits", min_value=1, max_value=MOST_SUITS)
    return typed.value.deck
