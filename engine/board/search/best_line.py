"""The best line for a turn, within a budget.

Most turns are proved in the first round. For the rest, narrow rounds look for a good line all over
the tree before the last one tries again for a proof. A certain line is then made as short and as
cheap as it can be.
"""

from collections.abc import Hashable

from engine.board.rules.game import Game
from engine.board.rules.moves import Move
from engine.board.rules.position import NOBODY, Position
from engine.board.search.expectimax import MOST_MOVES, Line, Search, Step
from engine.board.search.goals import Wish
from engine.board.search.outlook import Outlook
from engine.board.search.pruning.bounds import Bounds
from engine.board.search.pruning.options import options
from engine.progress import Progress

BUDGET = 100_000
"""Roughly the positions that may be tried, at 6,000 to 15,000 a second."""

_ROUNDS = ((0.1, None), (0.13, 1), (0.18, 2), (0.25, 4), (1.0, None))
"""The share of the budget that is spent by the end of each, and the moves tried in a position."""
_LEAST_TO_DIVIDE = 5_000
_SHORTENING_BUDGET = 2_000


def best_line(
    start: Position, wish: Wish, outlook: Outlook, budget: int, progress: Progress
) -> Line:
    bounds = Bounds(start, wish, outlook)
    search = Search(wish, outlook, bounds, lambda spent: progress(min(spent / budget, 1)))
    best = None
    for share, width in _ROUNDS if budget > _LEAST_TO_DIVIDE else _ROUNDS[-1:]:
        if best and search.effort.spent >= share * budget:
            continue
        line = search.run(start, round(share * budget), width)
        if best is None or line.proved or line.worth.beats(best.worth):
            best = line
        if best.proved:
            break
    assert best
    if best.worth.chance < 1 or not best.steps:
        return best

    steps = _without_waste(best.steps, search, outlook)
    thrifty = Search(wish, outlook, bounds, lambda _: None, thrifty=True)
    for depth in range(1, MOST_MOVES):
        line = thrifty.run(start, min(budget, _SHORTENING_BUDGET), depth=depth)
        if line.worth.chance == 1:
            return line
        if not line.proved:
            break
    return best._replace(steps=steps)


def _without_waste(steps: list[Step], search: Search, outlook: Outlook) -> list[Step]:
    """A certain line, less each move that it can do without."""
    for place in reversed(range(len(steps))):
        shorter = _replayed(steps[place][0], steps[place + 1 :], search, outlook)
        if shorter is not None:
            steps = steps[:place] + shorter
    return steps


def _replayed(
    position: Position, steps: list[Step], search: Search, outlook: Outlook
) -> list[Step] | None:
    """Moves like these from another position, if they still reach the goal for certain."""
    replayed = []
    for before, wanted in steps:
        if position.over:
            break
        moves = options(Game(position), outlook)
        move = next((m for m in moves if _look(m, position) == _look(wanted, before)), None)
        if not move or not (after := search.sure_result(position, move)):
            return None
        replayed.append((position, move))
        position = after
    return replayed if search.if_turn_ends(position).chance == 1 else None


def _look(move: Move, position: Position) -> Hashable:
    """What a move looks like, wherever its cards stand."""
    bodies = position.bodies
    source, target = (
        None if unit == NOBODY else (bodies[unit].card, bodies[unit].side, bodies[unit].attack)
        for unit in (move.source, move.target)
    )
    return source, target, move.choice, move.place
