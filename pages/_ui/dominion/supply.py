"""A real game's table, drawn: the score, your coins, and the supply that is tapped to buy."""

from collections.abc import Callable
from pathlib import Path
from typing import get_args

import streamlit as st

from engine.dominion import Game
from engine.dominion.cards import COST, OTHER_CARDS, Card
from engine.dominion.entered.followed_game import Coins, FollowedGame, entry_name
from engine.dominion.playing_to_win.advice import BuyAdvice
from pages._ui import cards, markup
from pages._ui.dominion.words import last_buy
from pages._ui.state import undo
from pages._ui.state.games import CLEARING, OpenGame
from pages._ui.text import counted

STYLE = Path(__file__).parent / "supply.css"

_TOP_ROW = (Card.ESTATE, Card.DUCHY, Card.DUKE, Card.PROVINCE)
_BOTTOM_ROW = (Card.COPPER, Card.SILVER, Card.GOLD, Card.SMITHY)
_COINS = get_args(Coins)


def show_purse(followed: OpenGame[FollowedGame], game: Game) -> None:
    def holding(coins: Coins) -> str:
        hold = followed.action(counted(coins, "coin"), FollowedGame.with_coins, coins)
        return followed.on_tap(f"coins {coins}", hold)

    entered = followed.value
    coins = "".join(
        f'<button role="radio" aria-checked="{str(number == entered.coins).lower()}" '
        f"{holding(number)}{' disabled' if game.is_over else ''}>"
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


def show_turn(
    followed: OpenGame[FollowedGame], game: Game, advice: BuyAdvice | None, answer: str
) -> None:
    """The `answer`, and under it all that can be tapped in a turn."""
    entered = followed.value
    news = f"<span>{last_buy(entered.steps)}</span>"
    if len(entered.steps) == 1:
        other = not entered.went_first
        swap = followed.action("who starts", FollowedGame.with_first_player, other)
        news = followed.button("You start instead" if other else "They start instead", swap)

    piles = [
        *(_pile(followed, card, game, advice) for card in _TOP_ROW),
        _pile(followed, None, game, advice),
        *(_pile(followed, card, game, advice) for card in _BOTTOM_ROW),
        _other_cards(followed, game),
    ]
    buyer = "you" if game.my_turn else "they"
    prompt = "The supply" if game.is_over else f"Tap what <b>{buyer}</b> buy"
    st.html(
        f'<div class="turn">{answer}<p class="prompt">{prompt}</p>'
        + cards.row(piles, "The supply")
        + ways_back(followed, news)
        + "</div>"
    )


def ways_back(followed: OpenGame[FollowedGame], news: str = "") -> str:
    """Undo has a row of its own, so that it stays under the thumb."""
    entered, row = followed.value, [news]
    if entered.is_begun:
        take_back = followed.action("taking back", FollowedGame.taken_back)
        row.append(followed.button(f"Take back {entered.last_entry}", take_back, "Take back"))
    if entered.record:
        row.append(
            followed.button(
                "New game", followed.action("new game", FollowedGame.new_game, subject=CLEARING)
            )
        )
    return markup.buttons(row) + markup.buttons(undo.buttons(followed))


def _stage(entered: FollowedGame, game: Game) -> str:
    if game.is_over:
        return "Game over"
    if entered.is_made_up:
        return f"Made-up game, turn {entered.turn}"
    return f"Turn {entered.turn}" if entered.turn else "Game under way"


def _pile(
    followed: OpenGame[FollowedGame], card: Card | None, game: Game, advice: BuyAdvice | None
) -> str:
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
        tap=followed.on_tap(f"buy {card}", _buying(followed, card)) if on_sale else "",
    )


def _buying(followed: OpenGame[FollowedGame], card: str | None) -> Callable[[], None]:
    return followed.action(entry_name(card), FollowedGame.after_turn, card)


def _other_cards(followed: OpenGame[FollowedGame], game: Game) -> str:
    card = cards.card("Other", None, "card", looks=["other", *["shut"] * game.is_over])
    if game.is_over:
        return card
    worths = (
        followed.button(f"+{coins}", _buying(followed, name), f"buy {name}")
        for name, coins in OTHER_CARDS.items()
    )
    return (
        f'<details><summary>{card}</summary><div class="worths">'
        f"About how many coins does it add to a hand?{markup.buttons(worths)}</div></details>"
    )
