"""Exact match values of many lineups against a field, and the work that they take."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

import numpy as np

from engine.errors import InputError, quoted
from engine.matches.lineups.field import Lineup
from engine.matches.lineups.legal import LARGEST_LINEUP
from engine.matches.matchups import Matchups
from engine.matches.rules import Match, Rules
from engine.matches.solver.matrix_games import Floats, Indices
from engine.matches.solver.tree import Tree
from engine.matches.solver.workload import count_games
from engine.progress import Progress, in_stages, silent

_GAMES_AT_ONCE = 25_000_000  # 200 MB of values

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
    """How many small games it takes to play these lineups against the field."""
    no_table = np.empty((0, 0, 1))
    return sum(Tree(no_table, mine, theirs, rules).games for theirs, _ in field)


def most_field_workload(size: int, mine: tuple[int, int], field: FieldGroups, rules: Rules) -> int:
    """A bound on that for lineups not yet listed: `mine` is (lineups, distinct decks in them)."""
    return sum(
        count_games(Match(rules, size, theirs.shape[1]), mine, _extent(theirs))
        for theirs, _ in field
    )


def field_values(
    tables: Floats, mine: Indices, field: FieldGroups, rules: Rules, progress: Progress = silent
) -> Floats:
    """`[my lineup, table]`: the match win chance against an opponent drawn from the field."""
    expected = np.zeros((len(mine), tables.shape[2]))
    for (theirs, shares), report in in_stages(field, progress):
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
    for first, report in in_stages(range(0, len(theirs), step), progress):
        part = slice(first, first + step)
        tree = Tree(tables, mine, theirs[part], rules)
        yield part, tree.lineup_values(tree.equilibrium_values(report))


def _extent(lineups: Indices) -> tuple[int, int]:
    return len(lineups), int(np.count_nonzero(np.bincount(lineups.ravel())))
