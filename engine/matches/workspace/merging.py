"""Two changes that were made to one workspace at once, as one."""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

import numpy as np

from engine.errors import InputError
from engine.matches.events.structure import Event
from engine.matches.layers import Layer
from engine.matches.lineups.legal import Limits
from engine.matches.matchups import Matchups
from engine.matches.rules import Rules
from engine.matches.workspace.model import Workspace
from engine.matches.workspace.roster import Player
from engine.matches.workspace.seat import Seat
from engine.matches.workspace.typed_rates import rate_in

_ABSENT = object()


class Conflict(Exception):
    """Both changed the same thing, each in their own way."""


def merged(base: Workspace, ours: Workspace, theirs: Workspace) -> Workspace:
    """`base` with both sides' changes, down to a single cell, skill, rule or player's match."""
    try:
        both: Workspace = _by_attribute(base, ours, theirs)
    except InputError as error:  # such as a cell of a deck that the other side removed
        raise Conflict from error
    for side in (ours, theirs):
        # Games are recorded by places in the lineups, so they fit no other match.
        for key, player in side.players.items():
            before = base.players.get(key)
            has_moved = player.moves and player.moves != (before and before.moves)
            if has_moved and not Seat(side, key).is_same_match(Seat(both, key)):
                raise Conflict
    # A format is its rules and the size of its lineups, and half of one is no format.
    if base.rules not in (ours.rules, theirs.rules) and ours.limits.size != theirs.limits.size:
        raise Conflict
    return both


def _merged(base: Any, ours: Any, theirs: Any) -> Any:
    if _equal(ours, base):
        return theirs
    if _equal(theirs, base) or _equal(theirs, ours):
        return ours
    if any(side is _ABSENT for side in (base, ours, theirs)):
        raise Conflict
    if isinstance(base, Rules | Limits | Event | Layer | Player):
        return _by_attribute(base, ours, theirs)
    if isinstance(base, Mapping):
        return _by_key(base, ours, theirs)
    if isinstance(base, Matchups):
        return _by_cell(base, ours, theirs)
    raise Conflict


def _equal(one: object, other: object) -> bool:
    if one is not other and isinstance(one, Matchups) and isinstance(other, Matchups):
        return one.fingerprint == other.fingerprint
    return one == other


def _by_attribute(*sides: Any) -> Any:
    names = [field.name for field in fields(sides[0])]
    return replace(
        sides[0], **{name: _merged(*(getattr(side, name) for side in sides)) for name in names}
    )


def _by_key(*sides: Mapping[str, object]) -> dict[str, object]:
    keys = {key: None for side in sides for key in side}
    values = {key: _merged(*(side.get(key, _ABSENT) for side in sides)) for key in keys}
    return {key: value for key, value in values.items() if value is not _ABSENT}


def _by_cell(base: Matchups, ours: Matchups, theirs: Matchups) -> Matchups:
    """Our typed cells, typed again into their table, wherever its decks now stand."""
    if not _is_retyped(base, ours):
        ours, theirs = theirs, ours
    if not _is_retyped(base, ours):
        raise Conflict
    theirs = theirs.covering(ours.mine[len(base.mine) :], ours.theirs[len(base.theirs) :])
    base, typed = base.covering(ours.mine, ours.theirs), {}
    for row, column in np.argwhere(_differs(base, ours)):
        cell = base.mine[row], base.theirs[column]
        typed[cell] = rate_in(ours, cell)
        if rate_in(theirs, cell) not in (rate_in(base, cell), typed[cell]):
            raise Conflict
    return theirs.edited(typed, mirror=False)


def _differs(base: Matchups, table: Matchups) -> Any:
    return (table.winrates != base.winrates) | (table.missing != base.missing)


def _is_retyped(base: Matchups, table: Matchups) -> bool:
    """Whether typing over some cells makes one table from the other, as a new file does not."""
    base = base.covering(table.mine, table.theirs)
    if (table.mine, table.theirs, table.notes) != (base.mine, base.theirs, base.notes):
        return False
    if base.games is None or table.games is None:
        return base.games is table.games
    typed = _differs(base, table)
    counts = np.where(typed, np.where(table.missing, 0, np.nan), base.games)
    return np.array_equal(table.games, counts, equal_nan=True)
