"""Quick work is done at once and remembered; slow work runs in a process of its own."""

from functools import partial

from engine.board import Ranking, Scenario, best_plays
from engine.board.packed.solver import is_quick
from engine.board.plays import is_quick_search
from engine.board.report import Report, board_report
from pages._ui import background


def report(scenario: Scenario) -> Report:
    work, quick = partial(board_report, scenario), is_quick(scenario)
    return background.compute("board_odds", scenario, work, "Working out the odds…", quick=quick)


def ranking(hand: Scenario, mana: int, goal: str) -> Ranking:
    inputs, quick = (hand, mana, goal), is_quick_search(hand, mana)
    work = partial(best_plays, *inputs)
    return background.compute("board_plays", inputs, work, "Comparing plays…", quick=quick)
