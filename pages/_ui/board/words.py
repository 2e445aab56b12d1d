"""Goals, chances and doubts as the page words them."""

from engine.board import Odds, Scenario
from engine.board.coaching.advice import Prospect
from engine.board.coaching.wording import KEYWORDS, capitalised, unit_words
from engine.board.goals import CLEAR, LETHAL, SAFE, SAFE_CLEAR
from pages._ui.text import listed, percent

STATES = KEYWORDS | {"asleep": "New this turn", "attacked": "Attacked"}
FIRST_ANSWER = "First tap what happened, at the top of the page."

_GOALS = {
    CLEAR: "Clear",
    LETHAL: "Lethal",
    SAFE: "Lose nothing",
    SAFE_CLEAR: "Clear and lose nothing",
}


def unit_name(scenario: Scenario, unit: str) -> str:
    return capitalised(unit_words(scenario, unit))


def goal_name(scenario: Scenario, goal: str) -> str:
    return _GOALS.get(goal) or f"Kill {unit_words(scenario, goal)}"


def chance(value: float, exact: bool, digits: int = 1) -> str:
    """The engine gives an exact 0 or 1 only for a certainty, so nothing else may round to one."""
    return percent(value, digits, exact=exact and value in (0, 1))


def is_sure(odds: Odds, scenario: Scenario) -> bool:
    """Whether the odds of a fixed line may be called exact."""
    return odds.exact and not scenario.ignored


def starred(prospect: Prospect) -> str:
    """A chance, with a star if `doubts` has something to say of it."""
    return chance(prospect.chance, exact=True) + "*" * (not prospect.exact)


def doubts(*prospects: Prospect) -> str:
    """What the stars stand for, if there are any."""
    ignored = dict.fromkeys(name for each in prospects for name in each.ignored)
    sentences = []
    if not all(each.proved for each in prospects):
        sentences.append("The best line found so far; there may be a better one.")
    if ignored:
        sentences.append(f"Not modelled, so played without its text: {listed(ignored)}.")
    sentences += dict.fromkeys(note for each in prospects for note in each.notes)
    return "*" + " ".join(sentences) if sentences else ""
