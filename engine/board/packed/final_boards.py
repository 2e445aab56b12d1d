"""Whole boards and their chances, where there are few enough to list."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from engine.board.goals import CLEAR, read_goal
from engine.board.packed import states as unit
from engine.board.packed.branching import Boards, Listing, TooManyStates
from engine.board.packed.rules import Rules
from engine.board.packed.solver import BUDGET, by_listing
from engine.board.packed.states import Chances, States, starting_states
from engine.board.scenario import Scenario, Unit

_MOST_BOARDS = 100
_MOST_HITS_SHOWN = 30


@dataclass(frozen=True)
class BoardList:
    """The likeliest boards, likeliest first, out of `count` that are possible."""

    count: int
    boards: tuple[tuple[float, dict[str, Unit | None]], ...]
    """Each with its chance. It maps a name to what is left of that unit, or to None if dead."""


def end_boards(scenario: Scenario) -> BoardList | None:
    """The likeliest end boards, or None if there are too many to list."""
    try:
        listed = by_listing(scenario, Listing(BUDGET))
    except TooManyStates:
        return None
    outcome = listed.rewound_for(read_goal(scenario, CLEAR))
    return _likeliest(scenario, outcome.states, outcome.chances)


def boards_after_each_hit(scenario: Scenario) -> tuple[BoardList, ...]:
    """The boards after each missile in turn, without Rewind, for as long as they can be listed."""
    lists = []

    class Watching(Listing):
        def landed(self, boards: Boards) -> Boards:
            boards = super().landed(boards)
            lists.append(_likeliest(scenario, boards.states, boards.chances))
            if len(lists) == _MOST_HITS_SHOWN:
                raise TooManyStates
            return boards

    rules = Rules(scenario, Watching(BUDGET))
    boards = Boards.each_certain(starting_states(scenario))
    with suppress(TooManyStates):
        for card in scenario.cards:
            boards = rules.play(boards, card)
    return tuple(lists)


def _likeliest(scenario: Scenario, states: States, chances: Chances) -> BoardList:
    count = int(np.count_nonzero(chances))
    best = np.argsort(-chances, kind="stable")[: min(count, _MOST_BOARDS)]
    boards = [
        {
            name: unit.unpack(state, start)
            for (name, start), state in zip(scenario.units.items(), column, strict=True)
        }
        for column in states[: unit.NOBODY, best].T.tolist()
    ]
    shares = [1.0] if count == 1 else chances[best].tolist()
    return BoardList(count, tuple(zip(shares, boards, strict=True)))
