"""For a real game: how the opponent plays, and what happens besides one buy a turn."""

from collections.abc import Iterable
from functools import partial

import streamlit as st

from engine.dominion import Game
from engine.dominion.cards import OTHER_CARDS, PILES_TO_END, Card, plural
from engine.dominion.entered.followed_game import FollowedGame
from engine.dominion.entered.rivals import CONTESTER, DUKE_RIVAL, RivalName
from engine.dominion.game import MOST_OF_A_CARD
from pages._ui.dominion.inputs import pairs
from pages._ui.dominion.thresholds import list_rules
from pages._ui.dominion.words import label
from pages._ui.state.controls import control
from pages._ui.state.games import OpenGame
from pages._ui.widgets import lazy_expander

_RIVALS: dict[RivalName, str] = {
    "Big Money Ultimate": "Treasure, then Provinces. Duchies only near the end.",
    "Smithy Big Money": "Treasure, Smithies and Provinces. Never a Duchy.",
    "Smithy Ultimate": "Big Money Ultimate, with a Smithy or two.",
    CONTESTER: "Goes for Provinces, but takes Duchies on seeing your plan.",
    DUKE_RIVAL: "Goes for Duchies and Dukes from the start.",
}


def ask_settings(followed: OpenGame[FollowedGame], game: Game) -> None:
    decks = partial(_ask_decks, followed, game)
    lazy_expander("Edit the decks: join mid-game, gain or trash", "duke_decks", decks)
    lazy_expander("Choose how they play", "duke_strategy", partial(_ask_strategy, followed))


def _ask_strategy(followed: OpenGame[FollowedGame]) -> None:
    captions = list(_RIVALS.values())
    question = "Which is most like them?"
    followed.field(st.radio, question, "against", _RIVALS, format_func=label, captions=captions)
    st.caption("They buy the first card here that they can afford:")
    list_rules(followed.value.assumed_rival())


def _ask_decks(followed: OpenGame[FollowedGame], game: Game) -> None:
    st.caption(
        "Count the starting cards too. Raise a number for an extra buy, a gain or a Curse, and "
        "lower it for a trashed card. To join a game under way, tap **New game** first."
    )
    _ask_copies(followed, game, Card)
    with pairs():
        control(
            st.segmented_control,
            "Whose turn is it?",
            (True, False),
            key="duke_my_turn",
            shows=game.my_turn,
            edit=followed.action("whose turn", FollowedGame.with_turn),
            format_func=lambda mine: "Yours" if mine else "Theirs",
            required=True,
            disabled=game.is_over,
        )
        control(
            st.number_input,
            "Other empty piles",
            key="duke_other_piles",
            shows=game.other_empty_piles,
            edit=followed.action("empty piles", FollowedGame.with_other_empty_piles),
            min_value=0,
            max_value=max(PILES_TO_END, game.other_empty_piles),
        )
    others = partial(_ask_copies, followed, game, OTHER_CARDS)
    lazy_expander("Other cards, by the coins that they add", "duke_other_cards", others)


def _ask_copies(followed: OpenGame[FollowedGame], game: Game, cards: Iterable[str]) -> None:
    with pairs(gap="xsmall"):
        for card in cards:
            name = f"+{OTHER_CARDS[card]} cards" if card in OTHER_CARDS else plural(card)
            for whose, deck, mine in (("Your", game.mine, True), ("Their", game.theirs, False)):
                control(
                    st.number_input,
                    f"{whose} {name}",
                    key=f"duke_{whose.lower()}_{card}",
                    shows=deck[card],
                    edit=followed.action(
                        f"{whose.lower()} {name}",
                        partial(FollowedGame.with_copies, mine=mine),
                        card,
                    ),
                    min_value=0,
                    max_value=MOST_OF_A_CARD,
                )
