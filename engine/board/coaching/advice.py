"""The best line from where the turn stands, and how far its chance can be trusted."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from engine.board.coaching.following import Course, Made, goal_after
from engine.board.coaching.results import Result, results_of
from engine.board.coaching.wording import END, line_words
from engine.board.goals import CLEAR, LETHAL, SAFE_CLEAR, goals_for
from engine.board.rules.conversion import position_of
from engine.board.scenario import Pool, Scenario
from engine.board.search.goals import Wish
from engine.board.search.outlook import Outlook
from engine.board.turn import Action, solve_turn
from engine.progress import Progress, silent, stage

GLANCE, STUDY, LAST_WORD = 2_000, 12_000, 60_000
"""Budgets for a goal. They last about a fifth of a second, a second or two, and under ten seconds,
which is all that a turn's timer can spare."""

_LEAST_SHARE = 40
"""Of a budget, for each of the many scenarios that one answer may rest on."""
_BRANCHES_FOR_WORDS, _RESULTS_FOR_WORDS = 300, 8
"""How far a line's last move is followed, only to say whether more will come."""
TIE = 1e-9


@dataclass(frozen=True)
class Prospect:
    """The chance of a goal under best play."""

    chance: float
    proved: bool = True
    ignored: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    steps: tuple[Action, ...] = ()
    words: str = ""
    """The steps, and whether more will follow once their result is seen."""

    @property
    def exact(self) -> bool:
        """Nothing is unproved, left out or assumed."""
        return self.proved and not self.ignored and not self.notes


UNKNOWN = Prospect(0.0, proved=False)
"""What a search that was never made counts as."""


@dataclass(frozen=True)
class Advice:
    prospects: dict[str, Prospect]
    """For lethal, a clear, and the goal that the player chose."""
    goal: str
    """The one to play for."""
    at_start: Prospect
    """For that goal, before the player's own moves."""
    own: Prospect
    """Those moves, as far as the first that is left to chance, and then best play."""
    rewind: Prospect | None = None
    """What a fresh roll of the last move is worth, while it may still be rewound."""

    @property
    def best(self) -> Prospect:
        return self.prospects[self.goal]

    @property
    def should_rewind(self) -> bool:
        return self.rewind is not None and self.rewind.chance > self.best.chance + TIE

    @property
    def proved(self) -> bool:
        parts = (*self.prospects.values(), self.at_start, self.own, self.rewind)
        return all(part.proved for part in parts if part)


def advise(course: Course, budget: int, progress: Progress = silent) -> Advice:
    chosen = course.goal if course.goal in (CLEAR, SAFE_CLEAR, *goals_for(course.now)) else ""
    goals = list(dict.fromkeys(filter(None, (LETHAL, CLEAR, chosen))))
    prospects = {
        goal: _from_here(course, goal, budget, stage(progress, k / 4, (k + 1) / 4))
        for k, goal in enumerate(goals)
    }
    goal = chosen or _likelier(course, prospects)
    if not course.made:
        return Advice(prospects, goal, prospects[goal], prospects[goal])

    def as_before(made: Made) -> str:
        return made.goal if goal in course.now.units else goal

    progress = stage(progress, 0.75, 1)
    first, last = course.made[0], course.made[-1]
    at_start = best_play(first.before, as_before(first), budget, progress)
    own = prospects[goal]
    if lucky := next((made for made in course.made if len(made.results) > 1), None):
        own = _mean(lucky, lucky.results, as_before(lucky), budget, progress, lucky.has_rewind)
    rewind = None
    if last.may_rewind and not course.question:
        rewind = _mean(last, last.results, as_before(last), budget, progress, rewinds=False)
    return Advice(prospects, goal, at_start, own, rewind)


def best_play(scenario: Scenario, goal: str, budget: int, progress: Progress = silent) -> Prospect:
    """With its line in words."""
    prospect = prospect_of(scenario, goal, budget, progress)
    moves, goes_on = [], False
    for action in prospect.steps:
        moves.append((scenario, action))
        results = results_of(scenario, action, _BRANCHES_FOR_WORDS)
        if len(moves) == len(prospect.steps):
            goes_on = any(_goes_on(each, scenario, goal) for each in results[:_RESULTS_FOR_WORDS])
        scenario, goal = results[0].scenario, goal_after(results[0], scenario, goal)
    return replace(prospect, words=line_words(moves) + ", then see what happens" * goes_on)


def prospect_of(
    scenario: Scenario, goal: str, budget: int, progress: Progress = silent
) -> Prospect:
    """A hopeless goal has no steps."""
    turn = solve_turn(_without_idle_deck(scenario), goal, progress, budget)
    steps = turn.steps if turn.chance else ()
    return Prospect(turn.chance, turn.exact, turn.ignored, turn.notes, steps)


def mixture(parts: Iterable[tuple[Prospect, float]]) -> Prospect:
    """The mean, by weight, with every part's doubts. It is certain only if every part is."""
    prospects, weights = zip(*parts, strict=True)
    mean = sum(each.chance * weight for each, weight in zip(prospects, weights, strict=True))
    certain = all(each.chance == 1 for each in prospects)
    return Prospect(
        1.0 if certain else min(mean / sum(weights), 1 - TIE),
        all(each.proved for each in prospects),
        tuple(dict.fromkeys(name for each in prospects for name in each.ignored)),
        tuple(dict.fromkeys(note for each in prospects for note in each.notes)),
    )


def shares_of(budget: int, count: int) -> list[int]:
    """A budget for each of `count` searches. Those that it cannot stretch to get 0."""
    paid = min(count, max(budget // _LEAST_SHARE, 1))
    return [max(2 * budget // (paid + 1), 1)] * paid + [0] * (count - paid)


def _from_here(course: Course, goal: str, budget: int, progress: Progress) -> Prospect:
    if course.question:
        last = course.made[-1]
        rewinds = last.may_rewind and not last.step.seen
        return _mean(last, last.fitting, goal, budget, progress, rewinds)
    return best_play(course.now, goal, budget, progress)


def _mean(
    made: Made, results: Sequence[Result], goal: str, budget: int, progress: Progress, rewinds: bool
) -> Prospect:
    parts: list[tuple[Prospect, float]] = []
    for result, share in zip(results, shares_of(budget, len(results)), strict=True):
        progress(len(parts) / len(results))
        parts.append((_after(made, result, goal, share), result.chance))
    mean = mixture(parts)
    if rewinds:  # a poor roll is rolled again, and the second stands
        return mixture((mean if mean.chance > each.chance else each, p) for each, p in parts)
    return mean


def _after(made: Made, result: Result, goal: str, budget: int) -> Prospect:
    now, aim = result.scenario, goal_after(result, made.before, goal)
    if not aim:  # the minion is gone, or one that was to be spared is
        return Prospect(float(goal in made.before.units and not now.friendly.hero.dead))
    if made.step.action == END:
        wish = Wish.read(now, aim)
        return Prospect(float(wish.met(position_of(now, wish.followed))), ignored=now.ignored)
    return prospect_of(now, aim, budget) if budget else UNKNOWN


def _likelier(course: Course, prospects: dict[str, Prospect]) -> str:
    lethal, clear = prospects[LETHAL].chance, prospects[CLEAR].chance
    if not course.has_minions:
        return LETHAL
    cleared = not course.now.members(Pool.ENEMY_MINIONS)
    return LETHAL if lethal and (lethal >= clear or cleared) else CLEAR


def _goes_on(result: Result, before: Scenario, goal: str) -> bool:
    aim = goal_after(result, before, goal)
    return bool(aim and prospect_of(result.scenario, aim, _LEAST_SHARE).steps)


def _without_idle_deck(scenario: Scenario) -> Scenario:
    """If nothing draws, the deck's cards would only slow the search and be named as ignored."""
    bare = replace(scenario, deck=())
    return scenario if scenario.deck and "draw" in Outlook(position_of(bare)).words else bare
