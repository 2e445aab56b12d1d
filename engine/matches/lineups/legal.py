"""Which lineups may be brought."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from engine.errors import InputError, check_count, quoted
from engine.hearthstone.classes import class_of
from engine.matches.matchups import DeckList
from engine.matches.solver.matrix_games import Indices

LARGEST_LINEUP = 5
MOST_LINEUPS = 3_000_000


@dataclass(frozen=True)
class Limits:
    """What a lineup must be like."""

    size: int = 4
    one_per_class: bool = False
    required: tuple[str, ...] = ()
    excluded: tuple[str, ...] = ()
    classes: Mapping[str, str] = field(default_factory=dict)
    """Classes set by the coach, over those read from the names. An empty one clashes with none."""

    def __post_init__(self) -> None:
        check_count("The decks in a lineup to search", self.size, 1, LARGEST_LINEUP)

    def class_of(self, deck: str) -> str:
        return self.classes.get(deck, class_of(deck) or "")

    def for_opponent(self) -> "Limits":
        """The tournament's rules bind them too; my own wishes do not."""
        return replace(self, required=(), excluded=())


def count_lineups(decks: Sequence[str], limits: Limits) -> tuple[int, int]:
    """How many lineups are legal, and how many decks they draw on, without listing them."""
    required, free, groups = _choices(decks, limits)
    ways = [1] + [0] * (limits.size - len(required))  # ways[k]: to take k decks, one a group
    for members in Counter(groups).values():
        ways = [1] + [ways[k] + ways[k - 1] * members for k in range(1, len(ways))]
    if not ways[-1]:
        raise InputError(
            f"No lineup of {limits.size} decks can be made from the {len(required) + len(free)} "
            "that are allowed; add decks, or relax the limits on classes and on decks left out."
        )
    if ways[-1] > MOST_LINEUPS:
        raise InputError(
            f"There are {ways[-1]:,} possible lineups, and the limit is {MOST_LINEUPS:,}; "
            "leave some decks out, or require one."
        )
    return ways[-1], len(required) + len(free)


def legal_lineups(decks: Sequence[str], limits: Limits) -> Indices:
    """Every legal lineup, as a row of rising indices into `decks`."""
    count_lineups(decks, limits)
    required, free, groups = _choices(decks, limits)
    # With the decks sorted by group, a lineup grows by any deck past its last deck's group.
    order = np.argsort(groups, kind="stable")
    sorted_groups = np.array(groups, dtype=np.intp)[order]
    next_group = np.searchsorted(sorted_groups, sorted_groups, side="right")
    chosen, first = np.zeros((1, 0), dtype=np.intp), np.zeros(1, dtype=np.intp)
    for _ in range(limits.size - len(required)):
        choices = len(free) - first
        added = np.arange(choices.sum()) + np.repeat(first - (choices.cumsum() - choices), choices)
        chosen, first = np.column_stack([chosen.repeat(choices, axis=0), added]), next_group[added]
    fixed = np.tile(np.array(required, dtype=np.intp), (len(chosen), 1))
    return np.sort(np.hstack([fixed, np.array(free, dtype=np.intp)[order][chosen]]), axis=1)


def _choices(decks: Sequence[str], limits: Limits) -> tuple[list[int], list[int], list[int]]:
    """The required decks, the others on offer, and each one's group: a lineup takes one a group."""
    axis = DeckList(decks)
    required = sorted(set(axis.places(limits.required).tolist()))
    excluded = set(axis.places(limits.excluded).tolist())
    if both := excluded.intersection(required):
        raise InputError(f"{quoted(decks[min(both)])} is both required and left out; choose one.")
    if len(required) > limits.size:
        raise InputError(f"{len(required)} decks are required, but a lineup holds {limits.size}.")

    firsts: dict[object, int] = {}
    group = [
        firsts.setdefault((limits.one_per_class and limits.class_of(name)) or deck, deck)
        for deck, name in enumerate(decks)
    ]
    taken: dict[int, int] = {}
    for deck in required:
        if (other := taken.setdefault(group[deck], deck)) != deck:
            raise InputError(
                f"{quoted(decks[other])} and {quoted(decks[deck])} are both required but share a "
                "class; drop one, or allow more than one deck a class."
            )
    free = [deck for deck in range(len(decks)) if deck not in excluded and group[deck] not in taken]
    return required, free, [group[deck] for deck in free]
