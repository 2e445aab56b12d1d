"""Liar's Poker: the games being followed, the practice games, and the hand asked about last."""

from collections.abc import Iterator

import streamlit as st

from engine import InputError
from engine.liars_poker.followed_game import FOLLOWED_GAME
from engine.liars_poker.play import PRACTICE
from engine.liars_poker.reading.card_reader import read_cards
from engine.liars_poker.typed_position import EXAMPLE, LINK
from engine.storage.positions import last_position
from pages._ui.home.tiles import Tile
from pages._ui.liars_poker.table import STYLE, face_down, face_up, hands, not_typed
from pages._ui.state import owner

_ROUTE = "liars-poker"


def tiles() -> Iterator[Tile]:
    st.html(STYLE)
    for key, game in owner.shelf(FOLLOWED_GAME).readable():
        standing = game.standing()
        if game.is_begun and not standing.is_over:
            whose = "Made-up game" if game.is_made_up else "Your game"
            html = _hands(game.hand, standing.mine, standing.theirs)
            query = {"lp_view": ["Your game"], "lp_game": [key]}
            yield Tile(_ROUTE, f"{whose}, round {len(game.results) + 1}", html, query)
    for key, sitting in owner.shelf(PRACTICE).readable():
        if sitting.is_begun:
            hand = sitting.hand
            html = f"<p>{sitting.sizes}, {hand.rule} hands</p>"
            html += hands(face_up(hand.mine), face_down(len(hand.theirs)))
            query = {"lp_view": ["Practice"], "lp_practice": [key]}
            yield Tile(_ROUTE, f"Practice: won {sitting.won}, lost {sitting.lost}", html, query)
    asked = last_position("liars-poker", LINK, owner.memory()) or EXAMPLE
    if asked.cards and (asked.cards, asked.faced) != (EXAMPLE.cards, EXAMPLE.faced):
        html = _hands(asked.cards, 1, asked.theirs)
        yield Tile(_ROUTE, "Your last hand", html, LINK.write(asked))


def _hands(typed: str, mine: int, theirs: int) -> str:
    try:
        cards = face_up(read_cards(typed))
    except InputError:  # its own page says what is wrong with them
        cards = []
    return hands(cards or not_typed(mine), face_down(theirs))
