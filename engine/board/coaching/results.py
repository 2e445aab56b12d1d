"""What a move may lead to, told apart by what the player can see."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random

from engine.board.coaching.wording import END, capitalised, figures, joined, keywords_of, unit_words
from engine.board.reading.card_names import shown_name
from engine.board.rules.conversion import names, position_of, scenario_of
from engine.board.rules.game import Game
from engine.board.rules.moves import END_TURN, Move
from engine.board.rules.position import NOBODY, Position
from engine.board.rules.resolution import Effort, TooManyOutcomes, outcomes, sample, started
from engine.board.rules.triggers import price
from engine.board.scenario import Pool, Scenario, Unit
from engine.board.search.outlook import Outlook
from engine.board.turn import Action, legal_actions
from engine.errors import InputError, quoted

DIES = "dies"
NOTHING = "nothing"

_MOST_BRANCHES = 4_000
"""About half a second. A player would sooner type the board than pick from more results."""
_MOST_WHOLE_RESULTS = 8
_MOST_CHANGES_LISTED = 12
_ARRIVALS = {"theirs": "They get", "mine": "You get", "hand": "Your hand gets"}

Seen = tuple[tuple[str, str], ...]
"""How some of the units, or some of `_ARRIVALS`, look after a move."""


@dataclass(frozen=True, eq=False)
class Result:
    scenario: Scenario
    chance: float
    looks: Mapping[str, str]
    renamed: Mapping[str, str]
    """The new name of each unit that is still on the board."""
    guessed: bool = False
    """There were too many results to list, and this is one of them."""

    def fits(self, seen: Seen) -> bool:
        return all(self.looks.get(key) == look for key, look in seen)


@dataclass(frozen=True)
class Option:
    words: str
    chance: float
    seen: Seen


@dataclass(frozen=True)
class Question:
    """What the player is asked after a random move. Each option narrows its results."""

    words: str
    options: tuple[Option, ...]


@lru_cache(maxsize=16)
def open_actions(scenario: Scenario) -> tuple[Action, ...]:
    """The legal actions, with each card's unanswered switches left off."""
    return tuple(dict.fromkeys(replace(action, answers=()) for action in legal_actions(scenario)))


@lru_cache(maxsize=16)
def prices(scenario: Scenario) -> Mapping[str, int]:
    """What each card, my Hero Power and my locations cost to use now, by source."""
    position = position_of(scenario)
    game, named = Game(position), names(position)
    return {
        named[unit]: 0 if named[unit].startswith("o") else price(game, unit)
        for unit in (*game.hand, *game.gear)
        if named[unit]
    }


def places_matter(scenario: Scenario) -> bool:
    return Outlook(position_of(scenario)).places_matter


@lru_cache(maxsize=128)
def results_of(
    scenario: Scenario, action: Action, most_branches: int = _MOST_BRANCHES
) -> tuple[Result, ...]:
    """Likeliest first. Alike minions are told apart, unless that is all that chance decides."""
    position = position_of(scenario, follow=scenario.units)
    move = _move(scenario, position, action)
    try:
        ends, guessed = outcomes(started(position, move), most_branches, Effort()), False
    except TooManyOutcomes:
        ends, guessed = {sample(started(position, move), Random(0), Effort()): 1.0}, True
    results = [_result(scenario, end, chance, guessed) for end, chance in ends.items()]
    if len({result.scenario for result in results}) == 1:
        return (replace(results[0], chance=1.0),)
    return tuple(sorted(results, key=lambda result: -result.chance))


def question_about(before: Scenario, results: Sequence[Result]) -> Question | None:
    """A few results are offered whole, and many one unit at a time. None if they look the same."""
    keys = [key for key in results[0].looks if len({each.looks[key] for each in results}) > 1]
    if not keys:
        return None
    keys.sort(key=lambda key: key.endswith("hero"))
    wholes = _shares(results, keys)
    minions = [key for key in keys if not key.endswith("hero")]
    if len(without_heroes := _shares(results, minions)) == len(wholes):  # they settle the rest
        keys, wholes = minions, without_heroes
    if len(wholes) <= _MOST_WHOLE_RESULTS:
        usual = {key: _usual(before, results, key) for key in keys}
        changes = {seen: [s for s in seen if s[1] != usual[s[0]]] for seen in wholes}
        if sum(map(len, changes.values())) <= _MOST_CHANGES_LISTED:
            options = (
                Option(_changes_words(before, changes[seen] or seen), share, seen)
                for seen, share in wholes.items()
            )
            return Question("What happened?", tuple(options))
    key = keys[0]
    words = (
        f"{_ARRIVALS[key]}:" if key in _ARRIVALS else f"What became of {unit_words(before, key)}?"
    )
    shares = sorted(_shares(results, [key]).items(), key=lambda each: _size(each[0][0][1]))
    return Question(words, tuple(Option(capitalised(s[0][1]), share, s) for s, share in shares))


def _move(scenario: Scenario, position: Position, action: Action) -> Move:
    if action == END:
        return END_TURN
    if action not in open_actions(scenario):
        raise InputError(f"The move {quoted(action)} cannot be made on this board; tap Take back.")
    named = names(position)
    target = named.index(action.target) if action.target else NOBODY
    return Move(named.index(action.source), target, action.choice, action.place)


def _result(before: Scenario, end: Position, chance: float, guessed: bool) -> Result:
    after = scenario_of(end)
    tags = {name: body.tag for name, body in zip(names(end), end.bodies, strict=True)}
    renamed = {tags[name]: name for name in reversed(after.units) if tags[name]}
    looks = {
        name: _look(after.units[renamed[name]], was, name) if name in renamed else DIES
        for name, was in before.units.items()
    }
    new = [name for name in after.units if name not in renamed.values()]
    held = Counter(card.name for card in after.held) - Counter(card.name for card in before.held)
    arrivals = {
        "theirs": [_newcomer(after.units[name]) for name in new if name.startswith("e")],
        "mine": [_newcomer(after.units[name]) for name in new if name.startswith("f")],
        "hand": sorted(held.elements()),
    }
    looks |= {key: ", ".join(each) or NOTHING for key, each in arrivals.items()}
    return Result(after, chance, looks, renamed, guessed)


def _look(unit: Unit, was: Unit, name: str) -> str:
    if unit.dead:
        return DIES
    if unit.abilities != was.abilities:
        return _newcomer(unit)
    words = [figures(unit) if unit.attack and not name.endswith("hero") else str(unit.health)]
    words[0] += f"+{unit.armor}" if unit.armor else ""
    now, before = keywords_of(unit), keywords_of(was)
    words += [word for word in now if word not in before]
    return ", ".join(words + [f"no {word}" for word in before if word not in now])


def _newcomer(unit: Unit) -> str:
    words = (shown_name(unit.abilities), f"{unit.attack}/{unit.health}", *keywords_of(unit))
    return " ".join(filter(None, words))


def _shares(results: Sequence[Result], keys: Sequence[str]) -> dict[Seen, float]:
    total, shares = sum(each.chance for each in results), dict[Seen, float]()
    for each in results:
        seen = tuple((key, each.looks[key]) for key in keys)
        shares[seen] = shares.get(seen, 0.0) + each.chance / total
    return shares


def _usual(before: Scenario, results: Sequence[Result], key: str) -> str:
    """What goes without saying: no change or, where most results kill the unit, its death."""
    if key in _ARRIVALS:
        return NOTHING
    if 2 * sum(each.looks[key] == DIES for each in results) > len(results):
        return DIES
    return _look(before.units[key], before.units[key], key)


def _changes_words(before: Scenario, changes: Sequence[tuple[str, str]]) -> str:
    fates: dict[str, list[str]] = {"die": [], "live": []}
    others = []
    for key, look in changes:
        if key in _ARRIVALS:
            others.append(f"{_ARRIVALS[key].lower()} {look}")
        elif look in (DIES, unchanged := _look(before.units[key], before.units[key], key)):
            fates["die" if look == DIES else "live"].append(key)
        elif look == f"{unchanged}, no Shield":
            others.append(f"{unit_words(before, key)} loses its Shield")
        else:
            others.append(f"{unit_words(before, key)} → {look}")
    together = [_fate(before, units, verb) for verb, units in fates.items() if units]
    return capitalised("; ".join(together + others))


def _fate(before: Scenario, units: list[str], verb: str) -> str:
    if len(units) == 1:
        return f"{unit_words(before, units[0])} {verb}s"
    if tuple(units) == before.members(Pool.ENEMY_MINIONS):
        return f"all their minions {verb}"
    return f"{joined([unit_words(before, unit) for unit in units])} {verb}"


def _size(look: str) -> tuple[bool, int, str]:
    """Death first, then numbers in their order."""
    return look != DIES, len(look), look
