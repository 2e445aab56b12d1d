"""The board that was entered last."""

from collections.abc import Iterator
from contextlib import suppress

import streamlit as st

from engine import InputError
from engine.board.coaching.following import as_it_stands
from engine.board.reading.typed_board import EXAMPLE, LINK
from engine.storage.positions import last_position
from pages._ui import cards
from pages._ui.board.drawing import STYLE
from pages._ui.board.tiles import row_of, side, tile
from pages._ui.home.tiles import Tile
from pages._ui.state import owner


def tiles() -> Iterator[Tile]:
    entered = last_position("board", LINK, owner.memory()) or EXAMPLE
    typed = as_it_stands(entered)
    if typed == EXAMPLE:
        return
    st.html(STYLE)
    title, html = "Your board, still being entered", ""
    with suppress(InputError):
        turn = typed.turn()
        sides = (side(who, [tile(turn, name) for name in row_of(turn, who)]) for who in "ef")
        hand = (
            cards.card(held.title, card.cost)
            for held, card in zip(typed.hand, turn.held, strict=True)
        )
        title = f"Your turn, with {turn.mana} mana"
        html = f'<div class="field">{"".join(sides)}</div>{cards.row(hand, "Your hand")}'
    yield Tile("board-clear", title, html, LINK.write(entered))
