"""What a player may be playing for."""

from dataclasses import dataclass

import numpy as np

from engine.board.packed import states as unit
from engine.board.packed.rules import rows_of
from engine.board.packed.states import Mask, States
from engine.board.scenario import ENEMY_HERO, FRIENDLY_HERO, Pool, Scenario
from engine.errors import InputError, quoted

CLEAR = "clear"
LETHAL = "lethal"
CLEAR_OR_LETHAL = "clear_or_lethal"
SAFE = "safe"
"""Lose none of mine."""
SAFE_CLEAR = "safe_clear"


@dataclass(frozen=True)
class Goal:
    """Units that must end dead, and units that must end alive."""

    kill: Mask
    spare: Mask
    whole_board: bool = False
    """Enemy minions that arrive on the way must end dead too."""

    def failures(self, states: States) -> Mask:
        """The units that are not as the goal wants them."""
        alive = unit.living(states)
        return (self.kill & alive) | (self.spare & ~alive)

    def met(self, states: States) -> Mask:
        return np.asarray(~self.failures(states).any(axis=0))


def check_goal(scenario: Scenario, goal: str) -> None:
    goals = [CLEAR, LETHAL, CLEAR_OR_LETHAL, SAFE, SAFE_CLEAR, *scenario.members(Pool.ENEMIES)]
    if goal not in goals:
        raise InputError(f"There is no goal {quoted(goal)}; choose from {', '.join(goals)}.")


def read_goal(scenario: Scenario, goal: str) -> Goal:
    """A goal for a fixed line: any above but `CLEAR_OR_LETHAL`, or the name of an enemy."""
    theirs = scenario.members(Pool.ENEMY_MINIONS)
    mine = (FRIENDLY_HERO, *scenario.members(Pool.FRIENDLY_MINIONS))
    goals: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
        CLEAR: (theirs, ()),
        LETHAL: ((ENEMY_HERO,), ()),
        SAFE: ((), mine),
        SAFE_CLEAR: (theirs, mine),
        **{name: ((name,), ()) for name in scenario.members(Pool.ENEMIES)},
    }
    if not isinstance(goal, str) or goal not in goals:
        raise InputError(f"There is no goal {quoted(goal)}; choose from {', '.join(goals)}.")
    kill, spare = goals[goal]
    return Goal(rows_of(scenario, *kill), rows_of(scenario, *spare), goal in (CLEAR, SAFE_CLEAR))


def goals_for(scenario: Scenario) -> list[str]:
    """The goals that mean something on this board, likeliest first."""
    minions = scenario.members(Pool.ENEMY_MINIONS)
    return [CLEAR, LETHAL, SAFE, SAFE_CLEAR, *minions] if minions else [LETHAL, SAFE]
