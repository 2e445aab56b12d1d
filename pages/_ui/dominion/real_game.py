"""A real game, followed turn by turn: the answer, and the taps that record it."""

from functools import partial
from typing import get_args

import streamlit as st

from engine.dominion import Game, best_buy
from engine.dominion.cards import OTHER_CARDS, Card
from engine.dominion.entered.followed_game import Coins
from engine.dominion.entered.planner import EXAMPLE, Planner
from engine.dominion.game import Result
from engine.dominion.playing_to_win.chances import Chance
from engine.dominion.playing_to_win.reasons import how_it_ended, named
from pages._ui import background
from pages._ui.dominion import game_details
from pages._ui.dominion.game_settings import ask_settings
from pages._ui.dominion.words import chance_to_win
from pages._ui.state.address import Linked
from pages._ui.state.controls import button, control
from pages._ui.state.streamlit_internals import Place
from pages._ui.state.visit import digest
from pages._ui.widgets import refusing

_METHOD = """\
For each card that you can afford, the rest of the game is played thousands of times, with the same
luck for every card. Each ± is a 95% margin in percentage points. A figure marked *certain* is
exact: the buy ends the game, or one side is out of reach. Ties are not wins, and equal scores go to
the player who had fewer turns.

In those games the rival keeps to the list that you chose. You follow the best Duke thresholds known
against that list, or go for Provinces, whichever does better from here. Both of you watch the
score: you end the game when that wins it, never end it on a loss, and leave the last Province but
one to an opponent who would win with the last and has the money for it. Held back like that,
you buy points.

Where each deck has got to in its shuffle is unknown, so **both are shuffled afresh**. Only the
basic cards, Duke and Smithy are played out. Any other card counts as so many coins, which is rough.
"""

_STYLE = """<style>
.st-key-duke_answer { min-height: 11.5rem }
.st-key-duke_answer h2 { padding: 0 0 0.75rem }
.st-key-duke_coins button { min-width: 0; padding-inline: 0; flex: 1 }
.st-key-duke_buys button { padding-inline: 0 }
</style>"""
_BUYS = (
    *(Card.COPPER, Card.SILVER, Card.GOLD),
    *(Card.ESTATE, Card.DUCHY, Card.PROVINCE),
    *(Card.SMITHY, Card.DUKE, None),
)
_ENDINGS = {Result.WIN: "You won", Result.TIE: "A tie", Result.LOSS: "You lost"}


def draw(planner: Linked[Planner]) -> None:
    """The answer sits above the buttons, and is filled in after them so that they never wait."""
    st.html(_STYLE)
    left, right = st.columns(2, gap="medium")
    answer, details = left.container(), right.container()
    game = None
    with answer, refusing():
        game = planner.value.game()
    with left:
        _ask(planner, game)
        ask_settings(planner)
    if game:
        _answer(planner.value, game, answer, details)
    st.expander("How it works").markdown(_METHOD)


def _ask(planner: Linked[Planner], game: Game | None) -> None:
    playing = game if game and not game.is_over else None
    with st.container(gap="xsmall"):
        planner.field(
            st.segmented_control,
            "Your coins",
            "coins",
            get_args(Coins),
            format_func=lambda coins: f"{coins}+" if coins == max(get_args(Coins)) else str(coins),
            disabled=not playing,
            width="stretch",
        )
        buyer = "The rival" if playing and not playing.my_turn else "You"
        st.markdown(f":small[{buyer} bought]")
        with st.container(key="duke_buys"), st.grid(3, min_column_width=80, gap="xsmall"):
            for card in _BUYS:
                button(
                    f"{card} :small[:gray[{game.left[card]} left]]"
                    if card and game
                    else card or "Nothing",
                    planner.action(Planner.after_turn, card),
                    key=f"duke_buy_{card}",
                    disabled=not playing or bool(card and not playing.left[card]),
                    width="stretch",
                )
        with st.container(horizontal=True, wrap=False, gap="xsmall"):
            control(
                st.selectbox,
                "Another card",
                OTHER_CARDS,
                key=f"duke_other_{digest(planner.value.record)}",
                shows=None,
                edit=lambda card: planner.change(planner.value.after_turn(card)),
                index=None,
                format_func=lambda card: f"Worth {OTHER_CARDS[card]}",
                placeholder="Other card",
                disabled=not playing,
                label_visibility="collapsed",
            )
            planner.undo_button()
            _offer_a_start(planner)


def _offer_a_start(planner: Linked[Planner]) -> None:
    if planner.value.record:
        button("New game", planner.action(Planner.new_game), key="duke_new_game")
    else:
        swapped = not planner.value.went_first
        label = "I start" if swapped else "Rival starts"
        button(label, planner.action(Planner.new_game, swapped), key=f"duke_first_{swapped}")


def _answer(entered: Planner, game: Game, place: Place, details: Place) -> None:
    rival, advice = entered.assumed_rival(), None
    if game.my_turn and entered.coins is not None and not game.is_over:
        work = partial(best_buy, game, rival)
        advice = background.compute("duke_buy", (game, rival), work, "", quick=True, shared=True)
        now = advice.chances[advice.buy]
    else:
        (now,) = game_details.chances_from([entered.steps[-1].game], rival)

    with place.container(border=True, gap="xsmall", key="duke_answer"):
        st.caption(_standing(entered, game))
        if game.is_over:
            st.header(_ENDINGS[game.result or Result.TIE], anchor=False)
            st.markdown(how_it_ended(game))

        elif advice:
            st.header(f"Buy {named(advice.buy)}", anchor=False)
            st.markdown(f"That wins {_chance(game, now)}. {advice.reason}")
        else:
            st.header("Your turn" if game.my_turn else "The rival's turn", anchor=False)
            prompt = "Tap your coins for advice." if game.my_turn else "Tap what they buy."
            st.markdown(f"You win {_chance(game, now)}. {prompt}")

    with details:
        game_details.show(entered, advice)


def _standing(entered: Planner, game: Game) -> str:
    mine, theirs = game.scores
    example = "Made-up example · " if entered.record == EXAMPLE.record else ""
    turn = "Game over" if game.is_over else f"Turn {(len(entered.steps) + 1) // 2}"
    return f"{example}{turn} · **You {mine}, rival {theirs}**"


def _chance(game: Game, chance: Chance) -> str:
    rough = ", roughly, as other cards count only as coins" if game.has_other_cards else ""
    return f"**{chance_to_win(chance)}**{rough}"
