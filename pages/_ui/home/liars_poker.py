"""The game of Liar's Poker that is being tracked, or else the hand that was asked about last."""

from collections.abc import Iterator
from contextlib import suppress

import streamlit as st

from engine import InputError
from engine.liars_poker.reading.card_reader import read_cards
from engine.liars_poker.typed_position import EXAMPLE, LINK
from engine.storage.memory import Memory
from engine.storage.positions import PositionHistory
from pages._ui.home.tiles import Work
from pages._ui.liars_poker.table import STYLE, face_down, face_up, hands, not_typed


def works(memory: Memory) -> Iterator[Work]:
    typed = PositionHistory("liars-poker", LINK, EXAMPLE, memory).value
    standing = typed.standing()
    st.html(STYLE)
    with suppress(InputError):  # its own page says what is wrong with it
        if (typed.results or typed.hand) and not standing.is_over:
            mine = face_up(read_cards(typed.hand)) or not_typed(standing.mine)
            html = hands(mine, face_down(standing.theirs))
            title = f"Your game, round {len(typed.results) + 1}"
            yield Work("liars-poker", title, html, {"lp_view": "Track"})
        elif (typed.cards, typed.faced) != (EXAMPLE.cards, EXAMPLE.faced):
            html = hands(face_up(read_cards(typed.cards)), face_down(typed.theirs))
            yield Work("liars-poker", "Your last hand", html)
