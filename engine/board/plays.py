"""Best play: which cards to play, in which order, and at what.

Lines are compared exactly if their boards can be listed. Otherwise they are compared on samples,
with the same luck for every line, and the shortlist is then solved in full.
"""

from dataclasses import dataclass, replace

from engine.board.goals import CLEAR, SAFE, Goal, read_goal
from engine.board.packed.branching import Listing, Sampling, TooManyStates
from engine.board.packed.rules import rows_of
from engine.board.packed.search import Line, Search
from engine.board.packed.solver import FEWEST_SAMPLES, UNUSED_REWIND, solve, steps
from engine.board.scenario import (
    FRIENDLY_HERO,
    MOST_MANA,
    Card,
    Scenario,
    check_range,
    check_scenario,
)
from engine.board.search.fast_path import packed_form
from engine.board.search.goals import Wish
from engine.board.search.line_search import LineSearch
from engine.progress import Progress, silent, stage

_SHOWN = 6
_SHORTLIST = 8
_MOST_SOLVED = 20
_MOST_SOLVED_STEPS = 1_000
_LISTING_BUDGET = 1_000_000
_SOLVING_BUDGET = 100_000
_GENERAL_SOLVING_BUDGET = 5_000


@dataclass(frozen=True)
class Play:
    """Cards in the order of play, each with its `target`, and their chance of the goal."""

    cards: tuple[Card, ...]
    chance: float
    margin: float = 0.0
    """Half the 95% interval if the chance was sampled; 0 if it is exact."""

    @property
    def cost(self) -> int:
        return sum(card.cost for card in self.cards)


@dataclass(frozen=True)
class Ranking:
    plays: tuple[Play, ...]
    """Best first. Empty if no card can be played."""
    lines: int
    """How many different lines were compared."""
    cut_short: bool
    """Whether some lines were never tried, so that a better play may exist."""
    screened: bool
    """Whether lines were shortlisted on samples, so that a near tie may be missing."""
    ignored: tuple[str, ...] = ()
    """The cards whose text is not modelled."""


def best_plays(
    scenario: Scenario, mana: int = 10, goal: str = CLEAR, progress: Progress = silent
) -> Ranking:
    """Rank the subsets, orders and targets of the scenario's cards that `mana` pays for.

    `goal` is `"clear"`, `"lethal"`, `"safe"` (lose none of mine), `"safe_clear"` (both), or an
    enemy's name, and fails if my hero dies. Targets are fixed before the first card is played.
    Equal chances go to the play that risks my hero least, then to the cheaper, except that safe or
    hopeless plays go by how near they come to killing.
    """
    check_scenario(scenario)
    check_range("Mana", mana, 0, MOST_MANA)
    wanted = read_goal(scenario, goal)
    wanted = replace(wanted, spare=wanted.spare | rows_of(scenario, FRIENDLY_HERO))
    scenario = replace(scenario, cards=scenario.held, hand=None)
    search: Search | LineSearch
    screened = False
    if plain := packed_form(scenario):
        scenario, search = plain, Search(plain, mana, wanted)
        listing = Listing(_LISTING_BUDGET)
        try:
            lines = search.run(lambda _: listing, 1, silent)
        except TooManyStates:
            samples, screened = search.affordable_samples(), True
            lines = search.run(
                lambda seed: Sampling(samples, seed), samples, stage(progress, 0, 0.7)
            )
    else:
        search = LineSearch(scenario, mana, Wish.read(scenario, goal))
        lines = search.run(stage(progress, 0, 0.7))

    lines.sort(key=lambda line: _rank(line, line.ceiling, goal))
    solved: list[tuple[Line, Play]] = []
    cut_short, best, spent = search.cut_short, 0.0, 0
    for line in lines:
        # Past the shortlist, only a line whose Rewind is not yet worked out can come first.
        if len(solved) >= _SHORTLIST and not (line.unsettled and line.ceiling > best + 1e-9):
            break
        if len(solved) == _MOST_SOLVED or spent > _MOST_SOLVED_STEPS:
            cut_short = True
            break
        progress(0.7 + 0.3 * len(solved) / _MOST_SOLVED)
        settled = not screened and not line.unsettled
        play = Play(line.cards, line.chance) if settled else _solve(scenario, search, line, wanted)
        solved.append((line, play))
        best = max(best, play.chance)
        spent += 0 if settled else sum(steps(scenario, card) for card in line.cards)
    solved.sort(key=lambda pair: _rank(pair[0], pair[1].chance, goal))
    return Ranking(
        tuple(play for _, play in solved[:_SHOWN]),
        len(lines),
        cut_short,
        screened,
        scenario.ignored,
    )


def _rank(line: Line, chance: float, goal: str) -> tuple[float, ...]:
    near = line.shortfall if goal == SAFE or chance == 0 else 0
    merits = (-chance, line.fatal, near, line.cost, line.losses, len(line.cards), line.shortfall)
    return tuple(float(f"{merit:.9e}") for merit in merits)  # rounding error must not break a tie


def _solve(scenario: Scenario, search: Search | LineSearch, line: Line, goal: Goal) -> Play:
    played = scenario.playing(*line.cards)
    if isinstance(search, LineSearch):
        solution = search.rules.solve(line.cards, silent, _GENERAL_SOLVING_BUDGET)
    else:
        solution = solve(played, silent, _SOLVING_BUDGET, FEWEST_SAMPLES)
    if UNUSED_REWIND in solution.notes:  # with the odds' own budget, listing may yet judge it
        solution = (
            search.rules.solve(line.cards) if isinstance(search, LineSearch) else solve(played)
        )
    goal = solution.goal(goal)
    outcome = solution.outcome.rewound_for(goal)
    return Play(line.cards, outcome.chance_of_none(goal.failures(outcome.states)), solution.margin)
