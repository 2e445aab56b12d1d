"""`best_buy`: how long it takes, and how much more often a player who follows it wins.

The games are real ones, with shuffles that the advice cannot see, against a rival whom it did not
assume. Advice to ±1 at every turn of a thousand games would take hours, so the player gets rougher
advice, and keeps to the thresholds unless it is clearly better. Run this module by itself for
other rivals, or for finer advice.
"""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from math import hypot
from typing import get_args

import numpy as np

from benchmarks.measure import Figure, duration, side_by_side
from engine.dominion import BigMoney, DukePlayer, Game, best_buy, simulate
from engine.dominion.cards import PILES_TO_END, STARTING_DECK, Card
from engine.dominion.entered.rivals import RivalName, rival_named
from engine.dominion.playing_to_win.advice import best_buys
from engine.dominion.playing_to_win.plans import STRONG_DUKE_PLAYER, thresholds_against
from engine.dominion.playing_to_win.playouts import NO_GAMES, Tally, play_out
from engine.dominion.playing_to_win.watching_the_score import Player, ScoreWatcher, WatchedTurn
from engine.dominion.simulated.decks import Decks
from engine.dominion.simulated.games import buy
from engine.dominion.simulated.strategies import Strategy

_YARDSTICK_GAMES = 100_000
_ADVISED_GAMES = 1_100
_THRESHOLD_GAMES = 50_000
_ROUGH_MARGIN = 0.15
_CLEARLY = 0.5
"""Of the margin, which makes it about one standard error of the gap between two buys."""


def run() -> Iterator[Figure]:
    yield from _times()
    yield from _gain("Big Money Ultimate", "Duchy contester", _ROUGH_MARGIN)


def _times() -> Iterator[Figure]:
    start = {str(card): number for card, number in STARTING_DECK.items()}
    rich = start | {"Gold": 1, "Silver": 2}
    whole_games = partial(simulate, DukePlayer(), BigMoney.ULTIMATE, _YARDSTICK_GAMES)
    cases: dict[str, tuple[Game, Strategy]] = {
        "the opening": (Game(start, start, 4), BigMoney.ULTIMATE),
        "nine options early in a close game": (Game(rich, rich, 8, False), STRONG_DUKE_PLAYER),
    }
    for name, case in cases.items():
        taken, yardstick = side_by_side(partial(best_buy, *case), whole_games)
        yield Figure(
            f"Advice to ±{100 * best_buy(*case).margin:.2f} on {name}, "
            f"over {_YARDSTICK_GAMES:,} whole games",
            f"{taken / yardstick:.2f}× ({duration(taken)} against {duration(yardstick)})",
            "at most 2×",
            taken <= 2 * yardstick,
        )


def _gain(assumed_name: RivalName, real_name: RivalName, margin: float) -> Iterator[Figure]:
    assumed, real = (rival_named(name, STRONG_DUKE_PLAYER) for name in (assumed_name, real_name))
    advised = _both_seats(_Advised(assumed, margin), real, _ADVISED_GAMES)
    yield Figure(
        f"Advice to ±{100 * margin:.0f} that assumes {assumed_name}: wins against {real_name}",
        f"{advised.win_rate:.1%} ± {100 * advised.margin:.1f}",
    )
    others: dict[str, Player] = {
        f"the best thresholds against {assumed_name}": partial(
            buy, thresholds_against(assumed).rules()
        ),
        "the same, watching the score": ScoreWatcher(thresholds_against(assumed)),
        f"the best thresholds against {real_name}": partial(buy, thresholds_against(real).rules()),
    }
    for name, player in others.items():
        fixed = _both_seats(player, real, _THRESHOLD_GAMES)
        gain, spread = advised.win_rate - fixed.win_rate, hypot(advised.margin, fixed.margin)
        yield Figure(
            f"Its gain over {name} ({fixed.win_rate:.1%})",
            f"{100 * gain:+.1f} ± {100 * spread:.1f} points",
            "measured to ±3",
            spread <= 0.03,
        )


def _both_seats(me: Player, rival: Strategy, games: int) -> Tally:
    seats = (
        play_out([(Game.opening(first), me)], ScoreWatcher(rival), games // 2, (first, 1, 1))[0]
        for first in (True, False)
    )
    return sum(seats, NO_GAMES)


@dataclass(frozen=True)
class _Advised:
    assumed: Strategy
    margin: float
    seeds: Iterator[int] = field(default_factory=count)

    def __call__(self, turn: WatchedTurn) -> None:
        going_on = (turn.left[Card.PROVINCE] > 0) & (turn.empty_piles < PILES_TO_END)
        games = {
            n: Game(
                _cards(turn.deck, n), _cards(turn.rival, n), int(turn.coins[n]), turn.went_first[n]
            )
            for n in np.flatnonzero(going_on).tolist()
        }
        distinct = list(dict.fromkeys(games.values()))
        advice = dict(
            zip(
                distinct,
                best_buys(distinct, self.assumed, self.margin, next(self.seeds)),
                strict=True,
            )
        )
        ScoreWatcher(thresholds_against(self.assumed))(turn)
        for n, game in games.items():
            own = next((card for card in Card if turn.left[card][n] < game.left[card]), None)
            wins, best = advice[game].win, advice[game].buy
            if wins[best] - wins[own] > _CLEARLY * self.margin:
                for card, copies in ((own, -1), (best, 1)):
                    if card:
                        turn.deck.owned[card][n] += copies
                        turn.left[card][n] -= copies


def _cards(decks: Decks, game: int) -> dict[str, int]:
    return {card: int(counts[game]) for card, counts in decks.owned.items() if counts[game]}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assumed", choices=get_args(RivalName))
    parser.add_argument("real", choices=get_args(RivalName))
    parser.add_argument("margin", type=float)
    asked = parser.parse_args()
    for figure in _gain(asked.assumed, asked.real, asked.margin):
        print(f"| {figure.what} | {figure.measured} | {figure.target} |")
