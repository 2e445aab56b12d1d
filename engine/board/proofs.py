"""Proving that a turn had a certain lethal, with nothing assumed.

The solver finds the line. It is then played out against every possible result, and fails if a
card whose text is not modelled ever stands on the board.
"""

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from engine.board.cards.definition import Definition
from engine.board.cards.library import BLANK, FOLDER
from engine.board.coaching.wording import END, line_words
from engine.board.goals import LETHAL
from engine.board.reading.schema import read_card, read_scenario
from engine.board.rules.conversion import position_of
from engine.board.scenario import Scenario
from engine.board.search.outlook import Outlook
from engine.board.turn import Action, end_turn, play, solve_turn
from engine.errors import InputError, listed

_BUDGET = 3_000  # positions; a certain lethal is nearly always among the first hundreds
_MOST_RESULTS = 200
_CERTAIN = 1 - 1e-9
_ANSWERED_AT_THE_START = {"combo"}
"""Questions whose answer is known to be no before anything has been played."""

Line = list[tuple[Scenario, Action]]


def proved_lethal(at_the_start: Mapping[str, Any]) -> str:
    """The line in words, or nothing. `InputError` says why a board cannot be judged.

    >>> hand = [{"play": "Fireball"}]
    >>> proved_lethal({"enemy": {"hero": 6}, "hand": hand})
    'Fireball on their hero.'
    >>> proved_lethal({"enemy": {"hero": 7}, "hand": hand})
    ''
    """
    start = _with_known_cards(read_scenario(at_the_start))
    if unknown := _unknown_on_the_board(start):
        raise InputError(f"Not modelled: {listed(unknown)}.")
    line = _Proof().of(start)
    if line is None:
        return ""
    ending = "." if len(_results(*line[-1])) == 1 else "; whatever comes of that, you have lethal."
    return line_words(line) + ending


def edition() -> str:
    """Changes whenever the card definitions do."""
    files = sorted(file for file in FOLDER.iterdir() if file.is_file())
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


class _Proof:
    def __init__(self) -> None:
        self._results_left = _MOST_RESULTS

    def of(self, scenario: Scenario) -> Line | None:
        """The moves up to the first random result, if every result leads to lethal."""
        turn = solve_turn(scenario, LETHAL, budget=_BUDGET)
        if turn.chance < _CERTAIN:
            return None
        line: Line = []
        for action in (*turn.steps, END):
            line.append((scenario, action))
            results = _results(scenario, action)
            if len(results) > 1 and "random_minion" in Outlook(position_of(scenario)).words:
                return None  # it is played as its numbers, without its text
            if len(results) > 1 or action == END or _is_won(results[0]):
                return line if all(self._holds(each, action != END) for each in results) else None
            scenario = results[0]
            if _unknown_on_the_board(scenario) or scenario != _with_known_cards(scenario):
                return self._continued(line, scenario)
        return None

    def _continued(self, line: Line, scenario: Scenario) -> Line | None:
        """After a move that brought in a card which is not modelled."""
        rest = None if _unknown_on_the_board(scenario) else self.of(_with_known_cards(scenario))
        return line + rest if rest else None

    def _holds(self, result: Scenario, may_go_on: bool) -> bool:
        if _is_won(result):
            return True
        self._results_left -= 1
        return may_go_on and self._results_left >= 0 and bool(self._continued([], result))


def _results(scenario: Scenario, action: Action) -> list[Scenario]:
    return list(end_turn(scenario) if action == END else play(scenario, action))


def _is_won(scenario: Scenario) -> bool:
    return scenario.enemy.hero.health <= 0 < scenario.friendly.hero.health


def _unknown_on_the_board(scenario: Scenario) -> list[str]:
    cards = [card for side in (scenario.enemy, scenario.friendly) for _, card in side.cards_in_play]
    asking = [card.name for card in cards if {*card.questions_in_play} - _ANSWERED_AT_THE_START]
    return list(dict.fromkeys([*replace(scenario, hand=()).ignored, *asking]))


def _with_known_cards(scenario: Scenario) -> Scenario:
    """A card in hand that is not modelled becomes a blank, and such a Hero Power goes unused."""
    blank, me = read_card({"play": BLANK.name}), scenario.friendly
    hand = tuple(card if _is_known(card.definition) else blank for card in scenario.held)
    powers = [card for unit, card in me.cards_in_play if unit is me.power]
    if not all(_is_known(power) and power.modelled_in_play for power in powers):
        me = replace(me, power=None)
    return replace(scenario, hand=hand, friendly=me)


def _is_known(card: Definition | None) -> bool:
    return card is None or (card.modelled_in_hand and {*card.questions} <= _ANSWERED_AT_THE_START)
