"""What the true win rates may be, given the games behind each cell.

Each cell has a Beta posterior. Its prior is even and worth 20 games, a spread of 11 points, about
as wide as real tables are; so a thin cell shrinks toward 50%. A matchup and its mirror are one
unknown and move together, and a deck against itself does not move.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from engine.matches.matchups import Matchups
from engine.matches.solver.matrix_games import Floats, Indices

PRIOR_GAMES = 20


@dataclass(frozen=True, eq=False)
class Posterior:
    table: Matchups
    confidence: float
    """How many games a cell is taken to be worth where the table gives no count."""
    skill: Mapping[str, float] = field(default_factory=dict)

    @cached_property
    def games(self) -> Floats:
        stated = np.nan if self.table.games is None else self.table.games
        return np.where(
            self.table.missing, 0.0, np.where(np.isnan(stated), self.confidence, stated)
        )

    @cached_property
    def means(self) -> Floats:
        return (self.table.winrates * self.games + PRIOR_GAMES / 2) / (self.games + PRIOR_GAMES)

    @cached_property
    def spreads(self) -> Floats:
        """Each cell's standard deviation."""
        variances = self.means * (1 - self.means) / (self.games + PRIOR_GAMES + 1)
        return np.where(self.table.mirrors == self._cells, 0.0, np.sqrt(variances))

    @property
    def thin_cells(self) -> int:
        """How many matchups rest on fewer games than the prior is worth."""
        return int(((self.games < PRIOR_GAMES) & (self.spreads > 0)).sum())

    @property
    def followers(self) -> Indices:
        """The flat indices of the cells that move opposite to an earlier cell, their mirror."""
        return np.flatnonzero((self.table.mirrors >= 0) & (self.table.mirrors < self._cells))

    @property
    def _cells(self) -> Indices:
        return np.arange(self.means.size).reshape(self.means.shape)

    def believed(self, shrink: bool) -> Matchups:
        """The table of posterior means, or else the win rates as given, with skill."""
        table = replace(self.table, winrates=self.means) if shrink else self.table
        return table.with_skill(self.skill)

    def between(self, mine: tuple[str, ...], theirs: tuple[str, ...]) -> "Posterior":
        return replace(self, table=self.table.between(mine, theirs))

    def draw(self, count: int, shrink: bool = True) -> Floats:
        """`[my deck, their deck, draw]`: tables that could be the true one, with skill.

        Without `shrink`, they scatter as widely, but around the win rates as given.
        """
        means, spreads = self.means.reshape(-1, 1), self.spreads.reshape(-1, 1)
        weight = self.games.reshape(-1, 1) + PRIOR_GAMES
        generator = np.random.default_rng(0)
        drawn = generator.beta(means * weight, (1 - means) * weight, (means.size, count))
        scores = (drawn - means) / np.where(spreads > 0, spreads, np.inf)
        scores[self.followers] = -scores[self.table.mirrors.flat[self.followers]]
        deviations = (scores * spreads).reshape(*self.means.shape, count)
        return (self.believed(shrink).winrates[..., None] + deviations).clip(0, 1)
