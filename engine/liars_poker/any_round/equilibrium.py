"""A solved round: what each player does with any hand, after any bids."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil, floor

import numpy as np
from numpy.typing import NDArray

from engine.liars_poker.bids import CHALLENGE, History, Move
from engine.liars_poker.final_round.solution import FinalRound, opening_strategy, reply_strategy
from engine.liars_poker.rounds import Round, within


@dataclass(frozen=True)
class Decision:
    moves: tuple[Move, ...]
    shares: NDArray[np.float32]
    """How often each hand (down) makes each move (across)."""


@dataclass(frozen=True)
class Bounds:
    """A win chance that lies between two proved limits."""

    low: float
    high: float

    @property
    def value(self) -> float:
        return (self.low + self.high) / 2

    @property
    def gap(self) -> float:
        return self.high - self.low

    def rounded(self, digits: int) -> "Bounds":
        """Rounded outwards, so that the limits still hold."""
        scale = 10**digits
        return Bounds(floor(self.low * scale) / scale, ceil(self.high * scale) / scale)


@dataclass(frozen=True)
class Equilibrium(Bounds):
    """Against best responses, the opener's strategy wins `low` and the other's allows `high`."""

    round: Round
    decisions: Mapping[History, Decision]

    def decide(self, history: History) -> Decision:
        """The strategy of the player to move. It never depends on the opponent's cards."""
        return self.decisions.get(history) or self._improvise(history)

    def _improvise(self, history: History) -> Decision:
        """The answer to a bid that the solver left out.

        The challenge is always safe: it leaves the bidder no better off than if they had
        challenged instead. But a hand that rules out its own last bid would have lost to that
        challenge for certain. It has nothing to protect, so it makes its likeliest winning move.
        """
        round, seat = self.round, len(history) % 2
        span = round.span(history[-1])
        moves: list[Move] = [CHALLENGE, *round.bids[span.start + 1 : span.stop]]
        best = np.zeros(len(round.hands[seat]), dtype=np.intp)
        if len(history) > 1 and len(moves) > 1:
            free = ~round.possible(seat, history[-2])
            chances, outcomes = round.chances(seat)[free], round.outcomes(seat)[free]
            wins = [~within(outcomes, span)]
            wins += [within(outcomes, round.span(round.bids[place])) for place in span[1:]]
            best[free] = np.argmax([(chances * won).sum(axis=1) for won in wins], axis=0)
        made = np.unique(best)
        shares = (best[:, None] == made).astype(np.float32)
        return Decision(tuple(moves[place] for place in made), shares)


def final_equilibrium(solved: FinalRound) -> Equilibrium:
    """The exact solution, in the form that serves every round."""
    strategy = {**opening_strategy(solved.openings), **reply_strategy(solved.replies)}
    decisions = {}
    for history, mixes in strategy.items():
        moves = tuple(dict.fromkeys(move for mix in mixes.values() for move in mix))
        shares = [[mixes[card].get(move, 0) for move in moves] for card in solved.deck.ladder]
        decisions[history] = Decision(moves, np.array(shares, dtype=np.float32))
    value = float(solved.value)
    return Equilibrium(value, value, Round(1, 1, solved.deck), decisions)
