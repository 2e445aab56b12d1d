"""Units, moves and lines of play as a player would say them."""

import re
from collections.abc import Sequence
from itertools import groupby

from engine.board.cards.definition import Definition, Kind
from engine.board.cards.library import find
from engine.board.reading.card_names import shown_name
from engine.board.rules.conversion import POWER
from engine.board.scenario import ENEMY_HERO, FRIENDLY_HERO, Card, Pool, Scenario, Unit
from engine.board.turn import Action

END = Action("end")
"""Ends the turn."""

KEYWORDS = {
    "taunt": "Taunt",
    "shield": "Shield",
    "reborn": "Reborn",
    "stealth": "Stealth",
    "elusive": "Elusive",
    "poisonous": "Poisonous",
    "lifesteal": "Lifesteal",
    "windfury": "Windfury",
    "charge": "Charge",
    "rush": "Rush",
    "frozen": "Frozen",
    "immune": "Immune",
    "dormant": "Dormant",
    "silenced": "Silenced",
}
_HEROES = {ENEMY_HERO: "their hero", FRIENDLY_HERO: "your hero"}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")


def keywords_of(unit: Unit) -> list[str]:
    words = [word for field, word in KEYWORDS.items() if getattr(unit, field)]
    return [f"Shield ×{unit.shield}" if w == "Shield" and unit.shield > 1 else w for w in words]


def figures(unit: Unit) -> str:
    return f"{unit.attack}/{unit.health}" if unit.attack else f"{unit.health}-Health"


def unit_words(scenario: Scenario, name: str) -> str:
    """Such as `the 2/3`, `your left Wisp` or `their hero`."""
    if name in _HEROES:
        return _HEROES[name]
    theirs, place = Pool.ENEMIES.holds(name), int(name[1:])
    row = (scenario.enemy if theirs else scenario.friendly).minions
    nouns = [shown_name(m.abilities) or figures(m) + " minion" * (not m.attack) for m in row]
    alike = [each for each, noun in enumerate(nouns) if noun == nouns[place]]
    which = {1: ("",), 2: ("left", "right")}.get(len(alike), _ORDINALS)[alike.index(place)]
    return " ".join(filter(None, ("the" if theirs else "your", which, nouns[place])))


def source_of(scenario: Scenario, source: str) -> Definition | None:
    """The real card, Hero Power or location that an action plays."""
    if source == POWER and (power := scenario.friendly.power):
        return find(power.abilities, Kind.POWER)
    if source.startswith("o"):
        return find(scenario.friendly.ongoing[int(source[1:])].abilities, Kind.SPELL)
    return scenario.held[int(source[1:])].definition if source.startswith("h") else None


def choices_of(card: Definition) -> list[str]:
    """The halves of a Choose One, in its own words where its text can be parted."""
    halves = re.split(r"; (?:or )?", card.text.partition(" - ")[2].rstrip("."))
    if card.choices or len(halves) == len(card.plays):
        return list(card.choices or halves)
    return [f"{ordinal} choice" for ordinal in _ORDINALS[: len(card.plays)]]


def move_words(scenario: Scenario, action: Action) -> str:
    if action == END:
        return "end your turn"
    target = unit_words(scenario, action.target) if action.target else ""
    if action.source in scenario.units:
        return f"attack {target} with {unit_words(scenario, action.source)}"
    card = source_of(scenario, action.source)
    words = shown_name(card.name) or card.name if card else _card_name(scenario, action.source)
    if card and len(card.plays) > 1:
        words += f" ({choices_of(card)[action.choice]})"
    if action.place is not None:
        words += f" to the left of {unit_words(scenario, f'f{action.place}')}" + "," * bool(target)
    return f"{words} on {target}" if target else words


def line_words(moves: Sequence[tuple[Scenario, Action]]) -> str:
    """Each move comes with the scenario that it is made in. Attacks on the hero run together."""
    phrases = []
    for at_face, run in groupby(moves, key=lambda move: _attacks_face(*move)):
        if at_face:
            attackers = joined([unit_words(scenario, action.source) for scenario, action in run])
            phrases.append(f"attack {_HEROES[ENEMY_HERO]} with {attackers}")
        else:
            phrases += (move_words(*move) for move in run)
    return capitalised(", then ".join(phrases))


def cards_words(scenario: Scenario) -> str:
    """The scenario's cards in their fixed order."""

    def words(card: Card) -> str:
        return f"{card.name} on {unit_words(scenario, card.target)}" if card.target else card.name

    return ", then ".join(map(words, scenario.cards))


def joined(words: Sequence[str]) -> str:
    *most, last = words
    return f"{', '.join(most)} and {last}" if most else last


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def _card_name(scenario: Scenario, source: str) -> str:
    return scenario.held[int(source[1:])].name or "your card"


def _attacks_face(scenario: Scenario, action: Action) -> bool:
    return action.source in scenario.units and action.target == ENEMY_HERO
