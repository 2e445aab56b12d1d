"""The same players in pyminion, an independent Dominion engine that handles card after card.

The buy lists are written out again here, or are pyminion's own, so that a slip in ours shows too.
"""

import logging
import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pyminion.bots.bot import Bot, BotDecider
from pyminion.bots.examples import BigMoneySmithy, BigMoneyUltimate
from pyminion.core import Pile
from pyminion.expansions.base import copper, duchy, estate, gold, province, silver, smithy
from pyminion.expansions.intrigue import duke
from pyminion.game import Game

from engine.dominion import BigMoney, DukePlayer
from engine.dominion.cards import PROVINCE_POINTS
from engine.dominion.simulated.results import Results

Player = BigMoney | DukePlayer

# pyminion turns on the root logger when imported, and would spend much of its time logging.
logging.getLogger().setLevel(logging.WARNING)


@dataclass(frozen=True, eq=False)
class Sample:
    """What happened in each of pyminion's games, under the name of what it measures."""

    columns: dict[str, NDArray[np.float64]]

    def errors_from(self, results: Results) -> dict[str, float]:
        """How far each of our averages lies from pyminion's, in standard errors."""
        ours = {
            "win rate": results.win_rate,
            "tie rate": results.tie_rate,
            "turns": results.mean_length,
            "my points": results.my_points[-1],
            "their points": results.their_points[-1],
            "Province endings": results.province_ending_rate,
        }
        errors = {}
        for name, column in self.columns.items():
            # An event too rare to have turned up, such as a Province lost to the Duke player,
            # still has the spread of one occurrence.
            step = PROVINCE_POINTS if name.endswith("points") else 1
            variance = max(column.var(), step**2 / len(column))
            error = np.sqrt(variance * (1 / len(column) + 1 / results.games))
            errors[name] = float(abs(column.mean() - ours[name]) / error)
        return errors


def play(me: Player, rival: Player, games: int, seed: int) -> Sample:
    random.seed(seed)
    mine, theirs = _bot(me), _bot(rival)
    rows = []
    for number in range(games):
        seats = [theirs, mine] if number % 2 else [mine, theirs]
        game = _DukeGame(seats, expansions=[], random_order=False, log_stdout=False)
        winners = game.play().winners
        rows.append(
            {
                "win rate": winners == [mine],
                "tie rate": len(winners) == 2,
                "turns": seats[0].turns,
                "my points": mine.get_victory_points(),
                "their points": theirs.get_victory_points(),
                "Province endings": game.supply.pile_length("Province") == 0,
            }
        )
    return Sample({name: np.array([row[name] for row in rows], float) for name in rows[0]})


class _DukeGame(Game):  # type: ignore[misc]
    def _create_kingdom_piles(self) -> list[Any]:
        """pyminion deals 10 Dukes; two players get 8 of any Victory card."""
        return [Pile([duke] * 8), Pile([smithy] * 10)]


class _Shopper(BotDecider):  # type: ignore[misc]
    def __init__(self, strategy: Player) -> None:
        self.strategy = strategy

    def action_priority(self, player: Any, game: Any) -> Iterator[Any]:
        yield smithy

    def buy_priority(self, player: Any, game: Any) -> Iterator[Any]:
        left = game.supply.pile_length
        if isinstance(self.strategy, DukePlayer):
            wishes = _duke_wishes(self.strategy, player, left)
        else:
            wishes = _ultimate_wishes(player, left)
        coins = player.state.money
        return (card for card, wanted in wishes if wanted and card.get_cost(player, game) <= coins)


def _ultimate_wishes(player: Any, left: Any) -> Iterator[tuple[Any, bool]]:
    yield province, player.get_deck_money() > 18
    yield duchy, left("Province") <= 4
    yield estate, left("Province") <= 2
    yield gold, True
    yield duchy, left("Province") <= 6
    yield silver, True


def _duke_wishes(strategy: DukePlayer, player: Any, left: Any) -> Iterator[tuple[Any, bool]]:
    order = strategy.order
    duchies, dukes = player.get_card_count(duchy), player.get_card_count(duke)
    wants_duchy = dukes >= order.dukes or duchies < min(order.duchies, dukes + order.lead)
    yield duchy, (wants_duchy or not left("Duke")) and player.get_deck_money() >= strategy.coins
    yield province, not left("Duchy") and duchies < strategy.provinces_below
    yield duke, not wants_duchy or not left("Duchy")
    yield estate, left("Duke") <= strategy.estates_at
    yield gold, True
    yield smithy, player.get_card_count(smithy) < strategy.smithies
    yield silver, True
    yield copper, strategy.coppers


def _bot(strategy: Player) -> Any:
    if strategy is BigMoney.SMITHY:
        return BigMoneySmithy()
    if strategy is BigMoney.SMITHY_ULTIMATE:
        return BigMoneyUltimate()
    return Bot(decider=_Shopper(strategy))
