"""Which lineup to bring against a known field."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from engine.errors import InputError, quoted
from engine.matches.lineups.field import Field, Lineup
from engine.matches.lineups.legal import LARGEST_LINEUP, Limits, count_lineups, legal_lineups
from engine.matches.matchups import Matchups
from engine.matches.rules import Match, Rules
from engine.matches.solver.matrix_games import VALUE_DIGITS, Floats, Indices
from engine.matches.solver.tree import Tree
from engine.matches.solver.workload import check_workload, count_games
from engine.progress import Progress, silent, stage

if TYPE_CHECKING:
    import pandas as pd

_GAMES_AT_ONCE = 25_000_000  # 200 MB of values


@dataclass(frozen=True, eq=False)
class Ranking:
    """Lineups as rows of indices into `decks`, with their match win chances; the best first."""

    decks: tuple[str, ...]
    lineups: Indices
    win_rates: Floats

    def lineup(self, rank: int) -> Lineup:
        return tuple(self.decks[deck] for deck in self.lineups[rank])

    def rank_of(self, lineup: Lineup) -> int | None:
        """Where a lineup stands, from 0; None if it is not legal."""
        ranks = np.flatnonzero(self._shared_with(lineup) == len(lineup))
        return int(ranks[0]) if ranks.size and len(lineup) == self.lineups.shape[1] else None

    def best_swap(self, lineup: Lineup) -> int | None:
        """The rank of the best lineup that differs from this one in a single deck."""
        ranks = np.flatnonzero(self._shared_with(lineup) == len(lineup) - 1)
        return int(ranks[0]) if ranks.size else None

    def frame(self, most: int | None = None) -> "pd.DataFrame":
        import pandas as pd

        # Millions of tuples are dear enough without a list of lists on the way.
        names = np.array(self.decks, dtype=object)[self.lineups[:most]]
        lineups = np.fromiter(zip(*names.T, strict=True), dtype=object, count=len(names))
        return pd.DataFrame(
            {"lineup": pd.Series(lineups, dtype=object), "win_rate": self.win_rates[:most]}
        )

    def _shared_with(self, lineup: Lineup) -> Indices:
        held = np.array([deck in lineup for deck in self.decks])
        shared: Indices = held[self.lineups].sum(axis=1)
        return shared


def rank_lineups(
    m: Matchups,
    field: Mapping[Lineup, float],
    rules: Rules,
    size: int = 4,
    one_per_class: bool = False,
    *,
    required: Sequence[str] = (),
    excluded: Sequence[str] = (),
    progress: Progress = silent,
) -> "pd.DataFrame":
    """Every legal lineup with its exact match win chance against the field, best first.

    `field` maps opposing lineups to weights. The columns are `lineup` and `win_rate`. A deck of
    the field that the table lacks counts as 50%, and is listed in the frame's `attrs["no_data"]`.
    """
    limits = Limits(size, one_per_class, tuple(required), tuple(excluded))
    table = m.with_opponents(Field(field).decks)
    frame = search_lineups(table, field, rules, limits, progress).frame()
    frame.attrs["no_data"] = table.theirs[len(m.theirs) :]
    return frame


def search_lineups(
    table: Matchups,
    field: Mapping[Lineup, float],
    rules: Rules,
    limits: Limits,
    progress: Progress = silent,
) -> Ranking:
    search_workload(table, field, rules, limits)
    lineups = legal_lineups(table.mine, limits)
    win_rates = field_values(
        table.winrates[..., None], lineups, field_groups(table, field), rules, progress
    )
    order = np.argsort(-win_rates[:, 0].round(VALUE_DIGITS), kind="stable")
    return Ranking(table.mine, lineups[order], win_rates[order, 0])


def search_workload(
    table: Matchups, field: Mapping[Lineup, float], rules: Rules, limits: Limits
) -> int:
    """How many small games a search solves. One that is too large is refused here."""
    mine = count_lineups(table.mine, limits)
    games = sum(
        count_games(Match(rules, limits.size, theirs.shape[1]), mine, _extent(theirs))
        for theirs, _ in field_groups(table, field)
    )
    check_workload(games, "leave some decks out, require one, or shorten the field")
    return games


FieldGroups = list[tuple[Indices, Floats]]


def field_groups(table: Matchups, field: Mapping[Lineup, float]) -> FieldGroups:
    """The field's lineups as columns of the table, with their shares, grouped by size."""
    groups: dict[int, list[tuple[list[int], float]]] = defaultdict(list)
    total = sum(field.values())
    for lineup, weight in field.items():
        try:
            columns = sorted(set(table.their_decks.places(lineup).tolist()))
        except InputError as error:
            raise InputError(f"In the field, {error}") from error
        if len(columns) < len(lineup) or len(lineup) > LARGEST_LINEUP:
            raise InputError(
                f"The lineup {quoted(', '.join(lineup), 80)} must have up to {LARGEST_LINEUP} "
                "decks, all different."
            )
        groups[len(columns)].append((columns, weight / total))
    return [
        (np.array([columns for columns, _ in group]), np.array([share for _, share in group]))
        for group in map(sorted, groups.values())
    ]


def field_workload(mine: Indices, field: FieldGroups, rules: Rules) -> int:
    """At most how many small games it takes to play these lineups against the field."""
    return sum(
        count_games(Match(rules, mine.shape[1], theirs.shape[1]), _extent(mine), _extent(theirs))
        for theirs, _ in field
    )


def field_values(
    tables: Floats, mine: Indices, field: FieldGroups, rules: Rules, progress: Progress = silent
) -> Floats:
    """`[my lineup, table]`: the match win chance against an opponent drawn from the field."""
    expected = np.zeros((len(mine), tables.shape[2]))
    for number, (theirs, shares) in enumerate(field):
        report = stage(progress, number / len(field), (number + 1) / len(field))
        for part, values in pairing_values(tables, mine, theirs, rules, report):
            expected += np.einsum("mft,f->mt", values, shares[part])
    return expected


def pairing_values(
    tables: Floats, mine: Indices, theirs: Indices, rules: Rules, progress: Progress = silent
) -> Iterator[tuple[slice, Floats]]:
    """`[my lineup, their lineup, table]`, for as many of their lineups at a time as fit."""
    match, my_extent = Match(rules, mine.shape[1], theirs.shape[1]), _extent(mine)

    def size(count: int) -> int:
        games = count_games(match, my_extent, (count, _extent(theirs)[1]))
        return (games + len(mine) * count) * int(tables.shape[2])

    step = len(theirs)
    while step > 1 and size(step) > _GAMES_AT_ONCE:
        step = (step + 1) // 2
    for first in range(0, len(theirs), step):
        part = slice(first, first + step)
        tree = Tree(tables, mine, theirs[part], rules)
        report = stage(progress, first / len(theirs), min(1, (first + step) / len(theirs)))
        yield part, tree.lineup_values(tree.equilibrium_values(report))


def _extent(lineups: Indices) -> tuple[int, int]:
    return len(lineups), int(np.count_nonzero(np.bincount(lineups.ravel())))
