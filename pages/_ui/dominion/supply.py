"""A real game's table, drawn: the score, your coins, and the supply that is tapped to buy."""

from pathlib import Path
from typing import get_args

import streamlit as st

from engine.dominion import Game
from engine.dominion.cards import COST, OTHER_CARDS, Card
from engine.dominion.entered.followed_game import Coins
from engine.dominion.entered.planner import EXAMPLE, Planner
from engine.dominion.playing_to_win.advice import BuyAdvice
from pages._ui import cards, markup
from pages._ui.dominion.words import last_buy
from pages._ui.state.address import Linked
from pages._ui.state.controls import on_tap

STYLE = Path(__file__).parent / "supply.css"

_TOP_ROW = (Card.ESTATE, Card.DUCHY, Card.DUKE, Card.PROVINCE)
_BOTTOM_ROW = (Card.COPPER, Card.SILVER, Card.GOLD, Card.SMITHY)
_COINS = get_args(Coins)


def show_purse(planner: Linked[Planner], game: Game) -> None:
    entered = planner.value
    coins = "".join(
        f'<button role="radio" aria-checked="{str(number == entered.coins).lower()}" '
        f"{on_tap(f'coins {number}', planner.action(Planner.with_coins, number))}"
        f"{' disabled' if game.is_over else ''}>"
        f"{number}{'+' if number == max(_COINS) else ''}</button>"
        for number in _COINS
    )
    mine, theirs = game.scores
    st.html(
        f'<div class="standing"><span>{_stage(entered, game)}</span> '
        f"<b>Points: yours {mine}, theirs {theirs}</b></div>"
        '<div class="purse" role="radiogroup" aria-label="Your coins">'
        f"<span>Your coins</span>{coins}</div>"
    )


def show_turn(planner: Linked[Planner], game: Game, advice: BuyAdvice | None, answer: str) -> None:
    """The `answer`, and under it all that can be tapped in a turn."""
    entered = planner.value
    buttons = [markup.button("Undo", planner.undo, enabled=planner.can_undo)]
    if len(entered.steps) == 1:
        other = not entered.went_first
        starter = "You start instead" if other else "They start instead"
        buttons.append(markup.button(starter, planner.action(Planner.with_first_player, other)))
    if entered.record:
        buttons.append(markup.button("New game", planner.action(Planner.new_game)))

    piles = [
        *(_pile(planner, card, game, advice) for card in _TOP_ROW),
        _pile(planner, None, game, advice),
        *(_pile(planner, card, game, advice) for card in _BOTTOM_ROW),
        _other_cards(planner, game),
    ]
    buyer = "you" if game.my_turn else "they"
    prompt = "The supply" if game.is_over else f"Tap what <b>{buyer}</b> buy"
    st.html(
        f'<div class="turn">{answer}<p class="prompt">{prompt}</p>'
        + cards.row(piles, "The supply")
        + markup.buttons([f"<span>{last_buy(entered.steps)}</span>", *buttons])
        + "</div>"
    )


def _stage(entered: Planner, game: Game) -> str:
    if game.is_over:
        return "Game over"
    if entered.record == EXAMPLE.record:
        return f"Made-up game, turn {entered.turn}"
    return f"Turn {entered.turn}" if entered.turn else "Game under way"


def _pile(planner: Linked[Planner], card: Card | None, game: Game, advice: BuyAdvice | None) -> str:
    """A card beyond your coins is dimmed but can be tapped, in case the coins were a slip."""
    on_sale = not game.is_over and (card is None or game.left[card] > 0)
    name, looks = card or "Nothing", []
    if not on_sale:
        looks = ["shut"]
    elif advice and card == advice.buy:
        looks = ["best"]
    elif advice and card not in advice.chances:
        looks = ["dear"]
    return cards.card(
        name,
        COST[card] if card else None,
        f"{game.left[card]} left" if card else "no buy",
        currency="coins",
        looks=[name.lower(), *looks],
        tap=on_tap(f"buy {card}", planner.action(Planner.after_turn, card)) if on_sale else "",
    )


def _other_cards(planner: Linked[Planner], game: Game) -> str:
    card = cards.card("Other", None, "card", looks=["other", *["shut"] * game.is_over])
    if game.is_over:
        return card
    worths = (
        markup.button(f"+{coins}", planner.action(Planner.after_turn, name), f"buy {name}")
        for name, coins in OTHER_CARDS.items()
    )
    return (
        f'<details><summary>{card}</summary><div class="worths">'
        f"About how many coins does it add to a hand?{markup.buttons(worths)}</div></details>"
    )
