"""The odds in detail: follow-up damage, and the original article's statistics."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from engine.board.goals import CLEAR, LETHAL, read_goal
from engine.board.odds import Odds, solve_line, summarise
from engine.board.packed import states as unit
from engine.board.packed.outcomes import Outcome, chance
from engine.board.packed.rules import rows_of
from engine.board.packed.solver import Solution, is_quick
from engine.board.packed.states import Mask, States
from engine.board.scenario import ENEMY_HERO, FRIENDLY_HERO, Pool, Scenario
from engine.board.search.fast_path import packed_form
from engine.board.search.fixed_lines import FixedLines
from engine.progress import Progress, silent, stage

FOLLOW_UPS = (1, 2, 3)
_QUICK_LISTING = 1_000


@dataclass(frozen=True)
class FollowUp:
    """The chance that the job is done once `damage` more is dealt, if it was not already."""

    damage: int
    clear_with_one_hit: float
    clear_with_area: float
    lethal: float


@dataclass(frozen=True)
class Overview:
    odds: Odds
    follow_ups: tuple[FollowUp, ...]
    lose_any: float
    """One of my minions, or my hero, dies."""


@dataclass(frozen=True)
class Report(Overview):
    """Figures about the enemy's minions count the dead as being at 0 Health."""

    kill_anything: float
    """An enemy minion, or the enemy hero, dies."""
    kill_at_least: dict[int, float]
    kill_any_of_health: dict[int, float]
    """By starting Health: at least one such minion dies."""
    any_at_most: dict[int, float]
    """By Health: at least one minion ends there or lower."""
    all_at_most: dict[int, float]


def board_overview(scenario: Scenario, progress: Progress = silent) -> Overview:
    """The part of the report that every change of the board calls for."""
    return _overview(scenario, solve_line(scenario, stage(progress, 0, 0.9)))


def board_report(scenario: Scenario, progress: Progress = silent) -> Report:
    solution = solve_line(scenario, stage(progress, 0, 0.8))
    overview = _overview(scenario, solution)
    progress(0.9)
    outcome = _played_for(CLEAR, scenario, solution)
    left = unit.life(outcome.states)
    names = scenario.members(Pool.ENEMY_MINIONS)
    minions = solution.rows(rows_of(scenario, *names), newcomers=True)
    started = solution.rows(rows_of(scenario, *names))

    def any_dies(*units: str) -> float:
        return outcome.chance_of_any(solution.rows(rows_of(scenario, *units)) & (left == 0))

    healths = {name: scenario.units[name].health for name in names}
    killed = overview.odds.enemy_killed
    return Report(
        **vars(overview),
        kill_anything=any_dies(ENEMY_HERO, *names),
        kill_at_least={k: chance(sum(killed[k:]), sum(killed[:k])) for k in range(1, len(killed))},
        kill_any_of_health={
            health: any_dies(*(name for name in names if healths[name] == health))
            for health in sorted(set(healths.values()))
        },
        any_at_most={k: outcome.chance_of_any(started & (left <= k)) for k in FOLLOW_UPS},
        all_at_most={k: outcome.chance_of_none(minions & (left > k)) for k in FOLLOW_UPS},
    )


@lru_cache(maxsize=64)
def is_quick_report(scenario: Scenario) -> bool:
    """Whether it will be done within about a second."""
    if plain := packed_form(scenario):
        return is_quick(plain)
    return FixedLines(scenario, scenario.cards).can_list(scenario.cards, _QUICK_LISTING)


def _played_for(goal: str, scenario: Scenario, solution: Solution) -> Outcome:
    return solution.outcome.rewound_for(solution.goal(read_goal(scenario, goal)))


def _overview(scenario: Scenario, solution: Solution) -> Overview:
    outcome, for_lethal = (_played_for(goal, scenario, solution) for goal in (CLEAR, LETHAL))
    theirs = rows_of(scenario, *scenario.members(Pool.ENEMY_MINIONS))
    mine = rows_of(scenario, FRIENDLY_HERO, *scenario.members(Pool.FRIENDLY_MINIONS))
    minions = solution.rows(theirs, newcomers=True)
    hero = solution.rows(rows_of(scenario, ENEMY_HERO))
    return Overview(
        summarise(scenario, solution),
        tuple(_follow_up(outcome, for_lethal, minions, hero, damage) for damage in FOLLOW_UPS),
        lose_any=outcome.chance_of_any(solution.rows(mine) & (unit.life(outcome.states) == 0)),
    )


def _follow_up(
    outcome: Outcome, for_lethal: Outcome, minions: Mask, hero: Mask, damage: int
) -> FollowUp:
    def survive(states: States) -> Mask:
        return unit.living(unit.resolved(unit.hit(states, damage)))

    stubborn = minions & survive(outcome.states)
    # A survivor scores 1 if the hit would kill it, else 2. One hit then covers a total of 1.
    scores = (minions & unit.living(outcome.states)).astype(np.int8) + stubborn
    none, one, more = outcome.totals(scores, 2)
    return FollowUp(
        damage,
        clear_with_one_hit=chance(none + one, more),
        clear_with_area=outcome.chance_of_none(stubborn),
        lethal=for_lethal.chance_of_none(hero & survive(for_lethal.states)),
    )


def running_sum(table: dict[int, float]) -> dict[int, float]:
    """From one of `Odds.health`, the chance of ending at each Health or more."""
    chances = list(table.values())
    above, below = np.cumsum(chances), np.cumsum([0, *chances[:0:-1]])[::-1]
    return dict(zip(table, map(chance, above, below), strict=True))
