"""Beside a real game's answer: every option, the win chance so far, and the cards."""

from collections.abc import Sequence
from functools import partial

from engine.dominion import DukePlayer, Game
from engine.dominion.cards import OTHER_CARDS, Card
from engine.dominion.entered.planner import Planner
from engine.dominion.playing_to_win.advice import BuyAdvice
from engine.dominion.playing_to_win.chances import MARGIN, Chance, win_chances
from engine.dominion.simulated.strategies import Strategy
from pages._ui import background, charts
from pages._ui.dominion import figures
from pages._ui.dominion.words import chance_to_win
from pages._ui.text import counted
from pages._ui.widgets import section, table

_CHART_MARGIN = 0.03
_TURNS_AT_ONCE = 8
"""A new turn has only the last of these stretches of the chart played out again."""


def chances_from(games: Sequence[Game], rival: Strategy, margin: float = MARGIN) -> list[Chance]:
    inputs = tuple(games), rival, margin
    work = partial(win_chances, *inputs)
    return background.compute(f"duke_chances_{margin}", inputs, work, "", quick=True, shared=True)


def show(entered: Planner, advice: BuyAdvice | None) -> None:
    if advice:
        _show_options(advice)
    if len(entered.steps) > 1:
        _show_course(entered)
    _show_cards(entered.game())


def _show_options(advice: BuyAdvice) -> None:
    plan = advice.chances[advice.buy].plan
    aim = "Duchies and Dukes" if isinstance(plan, DukePlayer) else "Provinces"
    section(
        "Your chance after each buy",
        f"With both decks shuffled afresh, and you going for {aim} from here.",
    )
    texts = {card or "Nothing": chance_to_win(chance) for card, chance in advice.chances.items()}
    colors = [charts.MINE if card == advice.buy else charts.NEUTRAL for card in advice.chances]
    charts.show(
        charts.bars(list(texts), list(advice.win.values()), list(texts.values()), colors, most=1),
        "; ".join(f"{card} wins {text}" for card, text in texts.items()),
    )


def _show_course(entered: Planner) -> None:
    section(
        "Your chance over the game",
        f"Before each hand is seen, to ±{100 * _CHART_MARGIN:.0f} or better.",
    )
    *games, latest = (step.game for step in entered.steps)
    rival = entered.assumed_rival()
    (now,) = chances_from([latest], rival)
    earlier = [
        chance
        for first in range(0, len(games), _TURNS_AT_ONCE)
        for chance in chances_from(games[first : first + _TURNS_AT_ONCE], rival, _CHART_MARGIN)
    ]
    charts.show(
        figures.chance_over_the_game(entered.steps, [*earlier, now]),
        f"Your chance to win went from {chance_to_win(earlier[0])} to {chance_to_win(now)}.",
    )


def _show_cards(game: Game) -> None:
    import pandas as pd

    section("Decks and supply", f"{counted(game.empty_piles, 'empty pile')}. Three end the game.")
    others = [card for card in OTHER_CARDS if game.mine[card] or game.theirs[card]]
    rows = [(str(card), game.mine[card], game.theirs[card], game.left[card]) for card in Card]
    frame = pd.DataFrame(
        [*rows, *((card, game.mine[card], game.theirs[card], None) for card in others)],
        columns=["Card", "You", "Rival", "Left"],
    ).convert_dtypes()
    table(frame, "decks", "How many of each card you own, the rival owns, and the supply holds.")
