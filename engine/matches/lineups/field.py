"""The field: the lineups that I may meet, and how often."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from numbers import Real

import numpy as np

from engine.errors import InputError, quoted
from engine.matches.lineups.legal import Limits, legal_lineups
from engine.matches.solver.matrix_games import Floats, Indices

Lineup = tuple[str, ...]

MOST_ENTRIES = 20_000
MOST_BUILT_LINEUPS = 500
_MOST_WEIGHT = 10**15
_RAKING_ROUNDS = 60


@dataclass(frozen=True)
class Field:
    """Weights for lineups or, where every entry is a single deck, the decks' popularity."""

    weights: Mapping[Lineup, float]
    notes: tuple[str, ...] = ()
    players: Mapping[str, Lineup] = field(default_factory=dict)
    """Each player's lineup, where the file names them."""

    def __post_init__(self) -> None:
        if len(self.weights) > MOST_ENTRIES:
            raise InputError(f"The field has over {MOST_ENTRIES:,} lineups; keep the common ones.")
        for lineup, weight in self.weights.items():
            if isinstance(lineup, str) or not lineup:
                raise InputError(f"A lineup is a tuple of deck names, unlike {quoted(lineup)}.")
            if not isinstance(weight, Real) or weight < 0 or not weight <= _MOST_WEIGHT:
                raise InputError(f"The weight {quoted(weight)} is not a number from 0 up.")
        if not any(self.weights.values()):
            raise InputError("The field is empty; list at least one lineup with a weight above 0.")

    @property
    def decks(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(deck for entry in self.weights for deck in entry))

    @property
    def is_popularity(self) -> bool:
        return all(len(entry) == 1 for entry in self.weights)

    def lineups(self, limits: Limits) -> dict[Lineup, float]:
        """The field as lineups whose shares sum to 1, the most common first.

        From popularity, each lineup that they may bring is as likely as the product of its decks'
        shares. Past `MOST_BUILT_LINEUPS`, an evenly spaced sample of those stands in for them.
        """
        weights = {entry: float(weight) for entry, weight in self.weights.items() if weight}
        if self.is_popularity:
            weights = _from_popularity({deck: share for (deck,), share in weights.items()}, limits)
        total = sum(weights.values())
        return {
            entry: weights[entry] / total for entry in sorted(weights, key=lambda e: -weights[e])
        }


def _from_popularity(shares: Mapping[str, float], limits: Limits) -> dict[Lineup, float]:
    decks = list(shares)
    lineups = legal_lineups(decks, limits.for_opponent())
    logs = np.log(list(shares.values()))[lineups].sum(axis=1)
    chances = np.exp(logs - logs.max())
    chances /= chances.sum()
    if len(lineups) > MOST_BUILT_LINEUPS:
        lineups, chances = _stand_ins(lineups, chances)
    return {
        tuple(decks[deck] for deck in lineup): float(chance)
        for lineup, chance in zip(lineups, chances, strict=True)
    }


def _stand_ins(lineups: Indices, chances: Floats) -> tuple[Indices, Floats]:
    """An evenly spaced sample, raked until each deck has the share that it has in the whole.

    Keeping only the likeliest lineups would drop the rarer decks altogether.
    """
    shares = np.bincount(lineups.ravel(), chances.repeat(lineups.shape[1]))
    marks = (np.arange(MOST_BUILT_LINEUPS) + 0.5) / MOST_BUILT_LINEUPS
    chosen, hits = np.unique(np.searchsorted(chances.cumsum(), marks), return_counts=True)
    sample, weights = lineups[chosen], hits / MOST_BUILT_LINEUPS
    for _ in range(_RAKING_ROUNDS):
        sampled = np.bincount(sample.ravel(), weights.repeat(sample.shape[1]))
        weights *= np.exp(np.log(shares[sample] / sampled[sample]).mean(axis=1))
        weights /= weights.sum()
    return sample, weights
