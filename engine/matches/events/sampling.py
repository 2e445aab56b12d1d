"""Playing an event many times, and learning from every seat of it.

One seat holds a candidate and the others hold lineups drawn from the field. Counting how that seat
fares would take 90,000 events. Instead, forget which seat it was: by Bayes' rule, the chance that
a candidate sat in a seat is in proportion to how much likelier the seat's results are for that
candidate than for the lineup drawn for the seat. The share of that chance which lies in the cut
has the same mean as the count, and far less spread. Candidates take the seat in turn, and every
one is scored on every event (multiple importance sampling, with the balance heuristic).
"""

from dataclasses import dataclass

import numpy as np

from engine.matches.events.structure import Event
from engine.matches.solver.matrix_games import Floats, Indices
from engine.progress import Progress

_TOLERANCE = 0.005
_ERRORS_IN_TOLERANCE = 3  # so that a figure misses by more about once in 400
_ERRORS_IN_MARGIN = 1.96
_FEWEST_EVENTS = 1_000  # enough to meet any outcome that is as likely as the tolerance
_SEATS_AT_ONCE = 2**16  # keeps a batch within the processor's cache
_LEAST_UPSET = 1e-9  # a result within the field is divided by, so none may be impossible


@dataclass(frozen=True)
class Chances:
    """The chance to win a match against each lineup of the field."""

    shares: Floats
    field: Floats
    """`[lineup, opposing lineup]`"""
    candidates: Floats
    """`[candidate, opposing lineup]`"""


@dataclass(frozen=True)
class Estimates:
    """By candidate. The margins hold for both figures, at 95%."""

    cuts: Floats
    titles: Floats
    margins: Floats
    events: int


def sample_events(event: Event, chances: Chances, seed: int, progress: Progress) -> Estimates:
    """Play until every figure is within the tolerance."""
    rng, count = np.random.default_rng(seed), len(chances.candidates)
    batch = max(1, _SEATS_AT_ONCE // (event.players * count))
    referee = _Referee(chances, rng)
    # For each candidate, the sums of the weights in the whole event, the cut and the first place.
    sums, squares, by_whole = np.zeros((3, 3, count))
    played, done = 0, 0.0
    while done < 1:
        weights = referee.weigh(event, np.arange(played, played + batch) % count)
        played += batch
        sums += weights.sum(axis=1)
        squares += (weights**2).sum(axis=1)
        by_whole += (weights * weights[0]).sum(axis=1)
        if played < max(count, _FEWEST_EVENTS):
            progress(done)
            continue
        means = sums / sums[0]
        scatter = squares - 2 * means * by_whole + means**2 * squares[0]
        errors = np.sqrt(scatter.max(axis=0).clip(min=0)) / sums[0]
        # Both shortfalls shrink in step with the events played.
        too_wide = (errors.max() * _ERRORS_IN_TOLERANCE / _TOLERANCE) ** 2
        too_few = _FEWEST_EVENTS * (squares[0] / sums[0] ** 2).max()
        done = max(done, min(1.0, float(1 / max(too_wide, too_few))))
        progress(done)
    return Estimates(means[1], means[2], _ERRORS_IN_MARGIN * errors, played)


class _Referee:
    """Decides the matches of a batch of events, and keeps the likelihood of each seat's results."""

    def __init__(self, chances: Chances, rng: np.random.Generator) -> None:
        self.rng, self.shares = rng, chances.shares
        self.beats = np.pad(
            np.vstack([chances.field.clip(_LEAST_UPSET, 1 - _LEAST_UPSET), chances.candidates]),
            ((0, 0), (0, len(chances.candidates))),
        )
        self.candidate_wins = np.ascontiguousarray(chances.candidates.T)
        self.beats[: len(self.shares), len(self.shares) :] = 1 - self.candidate_wins

    def weigh(self, event: Event, seated: Indices) -> Floats:
        """`[whole event or cut or first place, event, candidate]`, given who is really seated."""
        seats = np.arange(len(seated) * event.players).reshape(len(seated), event.players)
        drawn = self.rng.choice(len(self.shares), seats.size, p=self.shares)
        held = drawn.copy()
        held[seats[:, 0]] = len(self.shares) + seated
        ratios = np.ones((seats.size, self.candidate_wins.shape[1]))

        def play(first: Indices, second: Indices) -> Indices:
            won = self.rng.random(first.shape) < self.beats[held[first], held[second]]
            winners = np.where(won, first, second)
            losers = first + second - winners
            winning, losing = drawn[winners], drawn[losers]
            as_drawn = self.beats[winning, losing][..., None]
            ratios[winners] *= self.candidate_wins[losing] / as_drawn
            ratios[losers] *= (1 - self.candidate_wins[winning]) / as_drawn
            return winners

        cut, champion = event.run(seats, play, self.rng)
        weights = np.array([ratios[some].sum(axis=1) for some in (seats, cut, champion)])
        balanced: Floats = weights / weights[0].mean(axis=1, keepdims=True)
        return balanced
