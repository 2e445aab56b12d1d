"""A whole turn: what may be done, where each action leads, and the best line."""

import re
from dataclasses import dataclass

from engine.board.cards.definition import Kind
from engine.board.cards.library import questions
from engine.board.goals import CLEAR
from engine.board.rules.conversion import names, position_of, scenario_of
from engine.board.rules.game import Game
from engine.board.rules.moves import (
    END_TURN,
    Move,
    attacks,
    open_answers,
    playable,
    settled,
    ways_to_play,
)
from engine.board.rules.position import NOBODY, Position
from engine.board.rules.resolution import Effort, TooManyOutcomes, outcomes, started
from engine.board.scenario import Scenario, check_range, check_scenario
from engine.board.search.best_line import BUDGET, best_line
from engine.board.search.goals import Wish
from engine.board.search.outlook import Outlook
from engine.errors import InputError, quoted
from engine.progress import Progress, silent

MOST_BRANCHES = 50_000
"""That `play` follows for one action."""
_MOST_BUDGET = 300_000

_WRITTEN = re.compile(r"(\w+)(?:>(\w+))?(?:/(\d))?(?:@(\d))?((?:;\w+=\d{1,4})*)", re.ASCII)


@dataclass(frozen=True)
class Action:
    """An attack, a card, or a use of the Hero Power or a location.

    >>> str(Action("h0", "e1", choice=1))
    'h0>e1/1'
    >>> Action.read("f0>enemy_hero")
    Action(source='f0', target='enemy_hero', choice=0, place=None, answers=())
    """

    source: str
    """`f0`, …, `friendly_hero`, `power`, `h0`, …, or `o0`, … for a location."""
    target: str | None = None
    choice: int = 0
    """Which half of a Choose One."""
    place: int | None = None
    """For a minion, how many stand to its left. By default it goes on the right."""
    answers: tuple[tuple[str, int], ...] = ()
    """To the card's switches that the scenario leaves open."""

    def __str__(self) -> str:
        target = f">{self.target}" if self.target else ""
        choice = f"/{self.choice}" if self.choice else ""
        place = "" if self.place is None else f"@{self.place}"
        answers = "".join(f";{key}={answer}" for key, answer in self.answers)
        return self.source + target + choice + place + answers

    @classmethod
    def read(cls, text: str) -> "Action":
        if not (parts := _WRITTEN.fullmatch(text.strip())):
            raise InputError(f"Cannot read the action {quoted(text)}; write it as in f0>e1.")
        answers = tuple((key, int(n)) for key, n in re.findall(r"(\w+)=(\d+)", parts[5]))
        place = None if parts[4] is None else int(parts[4])
        return cls(parts[1], parts[2], int(parts[3] or 0), place, answers)


@dataclass(frozen=True)
class Turn:
    """The best line, with each move chosen after seeing the last one's result."""

    chance: float
    exact: bool
    """The search finished. If not, this is the best line so far, and a better one may exist."""
    steps: tuple[Action, ...]
    """Up to the first random result. Each names units as they stand after the one before."""
    ignored: tuple[str, ...] = ()
    """The cards whose text is not modelled."""
    notes: tuple[str, ...] = ()
    """Whatever else the chance assumes or leaves out, in sentences."""
    margin: float = 0.0
    """Half the 95% interval, if a move had too many results to list and was sampled."""


def legal_actions(scenario: Scenario) -> list[Action]:
    """Everything that may be done now. There is nothing once a hero is dead."""
    check_scenario(scenario)
    position = position_of(scenario)
    return [_action(position, move) for move in _legal_moves(position)]


def play(scenario: Scenario, action: Action) -> dict[Scenario, float]:
    """Each scenario that the action may lead to, with its chance before any Rewind."""
    check_scenario(scenario)
    position = position_of(scenario)
    legal = {_action(position, move): move for move in _legal_moves(position, lenient=True)}
    if not isinstance(action, Action) or action not in legal:
        raise InputError(f"The action {quoted(str(action))} is not legal here.")
    return _results(position, legal[action])


def end_turn(scenario: Scenario) -> dict[Scenario, float]:
    """Each scenario that end-of-turn effects may leave, with its chance."""
    check_scenario(scenario)
    position = position_of(scenario)
    return {scenario: 1.0} if position.over else _results(position, END_TURN)


def solve_turn(
    scenario: Scenario, goal: str = CLEAR, progress: Progress = silent, budget: int = BUDGET
) -> Turn:
    """Play for `"lethal"`, `"clear"`, `"clear_or_lethal"`, `"safe"`, `"safe_clear"` or an enemy.

    The goal is judged once end-of-turn effects have resolved, and fails if my hero dies. Of equal
    lines the shortest and cheapest is given. `budget` is roughly the positions that may be tried.
    """
    check_scenario(scenario)
    check_range("The budget", budget, 1, _MOST_BUDGET)
    wish = Wish.read(scenario, goal)
    start = position_of(scenario, follow=wish.followed)
    outlook = Outlook(start)
    worth, line, proved = best_line(start, wish, outlook, budget, progress)
    notes = _assumptions(start, outlook)
    blanks = ["discover", "get_unknown", *([] if start.deck else ["draw"])]
    if worth.chance < 1 and outlook.may_come_to(*blanks):
        notes.append("A drawn or Discovered card counts as a blank, so your chance may be higher.")
    if worth.margin:
        notes.append("A move had too many results to list, so its chance was sampled.")
    steps = tuple(_action(position, move) for position, move in line)
    return Turn(worth.chance, proved, steps, scenario.ignored, tuple(notes), worth.margin)


def _legal_moves(position: Position, lenient: bool = False) -> list[Move]:
    """If `lenient`, a card may also be played with its open switches left off."""
    if position.over:
        return []
    game = Game(position)
    moves = list(attacks(game))
    for unit in playable(game):
        settings = list(open_answers(game, unit))
        for answers in dict.fromkeys([*settings, ()] if lenient else settings):
            moves += ways_to_play(game, unit, every_place=True, answers=answers)
    return moves


def _action(position: Position, move: Move) -> Action:
    named = names(position)
    target = None if move.target == NOBODY else named[move.target]
    return Action(named[move.source], target, move.choice, move.place, move.answers)


def _results(position: Position, move: Move) -> dict[Scenario, float]:
    try:
        ends = outcomes(started(position, move), MOST_BRANCHES, Effort())
    except TooManyOutcomes:
        raise InputError(
            "This has too many possible results to list; enter the board that it left instead."
        ) from None
    results: dict[Scenario, float] = {}
    for end, chance in ends.items():
        scenario = scenario_of(end)
        results[scenario] = results.get(scenario, 0.0) + chance
    return dict(sorted(results.items(), key=lambda result: -result[1]))


def _assumptions(start: Position, outlook: Outlook) -> list[str]:
    game, notes = Game(start), []
    for unit, body in enumerate(game.bodies):
        in_play = unit not in game.hand and body.card.kind in (Kind.MINION, Kind.WEAPON)
        if in_play and not body.abilities:
            continue
        for key in body.card.questions_in_play if in_play else body.card.questions:
            if key not in settled(game, unit):
                question = questions()[key]
                taken = "no" if question.is_switch else "0"
                notes.append(f"{body.card.name}: “{question.wording}” is taken as {taken}.")
    if outlook.may_come_to("random_minion"):
        notes.append("A random minion has its Attack, Health and keywords, but no other text.")
    return list(dict.fromkeys(notes))
