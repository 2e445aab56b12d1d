"""Which buy wins most often. Each card that I can afford is followed by the same playouts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from engine.dominion.cards import Card
from engine.dominion.game import Game, Result
from engine.dominion.playing_to_win.chances import MARGIN, Chance, chances, win_chances
from engine.dominion.playing_to_win.reasons import how_it_ended, why_buy
from engine.dominion.simulated.results import LARGEST_SEED
from engine.dominion.simulated.strategies import Strategy
from engine.errors import InputError, check_count, quoted

_NARROWEST_MARGIN = 0.001
_PLAN_MARGIN = 0.02
"""Choosing a plan needs less care than choosing a card: where it is close, either will do."""
_PLAN_SEED = LARGEST_SEED + 1
"""Games of its own, so that being chosen flatters no plan and every seed follows the same one."""


@dataclass(frozen=True)
class BuyAdvice:
    game: Game
    chances: Mapping[Card | None, Chance]
    """After each buy, best first."""

    @property
    def buy(self) -> Card | None:
        return next(iter(self.chances))

    @property
    def win(self) -> dict[Card | None, float]:
        return {card: chance.win for card, chance in self.chances.items()}

    @property
    def tie(self) -> dict[Card | None, float]:
        return {card: chance.tie for card, chance in self.chances.items()}

    @property
    def margin(self) -> float:
        """The widest."""
        return max(chance.margin for chance in self.chances.values())

    @property
    def reason(self) -> str:
        return why_buy(self.game, self.chances)


def best_buy(game: Game, rival: Strategy, *, margin: float = MARGIN, seed: int = 0) -> BuyAdvice:
    """The card, or none, that wins most often, with every chance to within `margin`."""
    check_count("The seed", seed, 0, LARGEST_SEED)
    if not _NARROWEST_MARGIN <= margin < 1:
        raise InputError(
            f"The margin cannot be {quoted(margin)}: give a chance of {_NARROWEST_MARGIN} or more."
        )
    if game.is_over:
        raise InputError(f"This game is over. {how_it_ended(game)}")
    if not game.my_turn:
        raise InputError("It is their turn: record their buy first.")
    return best_buys([game], rival, margin, seed)[0]


def best_buys(games: Sequence[Game], rival: Strategy, margin: float, seed: int) -> list[BuyAdvice]:
    """Many positions take much less time together than one by one."""
    before = win_chances(games, rival, max(margin, _PLAN_MARGIN), _PLAN_SEED)
    after = [{card: game.after_buying(card) for card in game.options()} for game in games]
    starts = [
        (start, chance.plan)
        for options, chance in zip(after, before, strict=True)
        for start in options.values()
    ]
    found = iter(chances(starts, rival, margin, seed))
    return [
        BuyAdvice(game, _ranked(options, {card: next(found) for card in options}))
        for game, options in zip(games, after, strict=True)
    ]


def _ranked(
    after: Mapping[Card | None, Game], found: Mapping[Card | None, Chance]
) -> dict[Card | None, Chance]:
    """Of equal chances, a sure win comes first and a sure loss last; ending the game is surest."""

    def merit(card: Card | None) -> tuple[float, ...]:
        sure = (after[card].result or Result.TIE) * (1 + after[card].is_over)
        return found[card].win, found[card].tie, sure, found[card].lead

    return {card: found[card] for card in sorted(found, key=merit, reverse=True)}
