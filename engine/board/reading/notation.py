"""A board in a few keystrokes: `2 2 1` is three minions, and `3d 4r 5` gives two of them keywords.

A unit is its Health, then any of `d` (Divine Shield; `dd` or `d2` for two charges), `r` (Reborn),
`i` (Immune) and `z` (Dormant). A hero may add Armor, as in `30+5`.
"""

import re
import unicodedata
from typing import Any

from engine.board.scenario import Side, Unit
from engine.errors import InputError, quoted

_LONGEST_LINE = 200
_UNIT = re.compile(r"(\d+)(.*)", re.ASCII)
_PART = re.compile(r"[d+a]\d+|.", re.ASCII)
_FLAGS = {"r": "reborn", "i": "immune", "z": "dormant"}
_MINION_HELP = "use d for Divine Shield, r for Reborn, i for Immune or z for Dormant"
_HERO_HELP = "use +5 for Armor, d for Divine Shield or i for Immune"


def read_side(hero: str, minions: str) -> Side:
    """A hero, who has 30 Health if left blank, and minions from left to right."""
    words = re.findall(r"[^\s,;]+", _tidy(minions))
    hero = re.sub(r"\s*\+\s*", "+", _tidy(hero)) or "30"
    return Side(_unit(hero, hero=True), tuple(_unit(word, hero=False) for word in words))


def write_unit(unit: Unit) -> str:
    shield = "d" * unit.shield if unit.shield <= 2 else f"d{unit.shield}"
    flags = "".join(letter for letter, flag in _FLAGS.items() if getattr(unit, flag))
    return f"{unit.health}{f'+{unit.armor}' if unit.armor else ''}{shield}{flags}"


def _tidy(line: str) -> str:
    if len(line) > _LONGEST_LINE:
        raise InputError("The line is too long; type just one number for each, as in 3d 4r 5.")
    return unicodedata.normalize("NFKC", line).lower().strip()


def _unit(word: str, hero: bool) -> Unit:
    match = _UNIT.fullmatch(word)
    if not match or re.search(r"[\s/.]", word):
        example = "21 or 30+5" if hero else "3 or 3d"
        raise InputError(
            f"Cannot read {quoted(word)}; start with the Health alone, as in {example}."
        )
    armor = shield = 0
    flags: dict[str, Any] = {}
    for part in _PART.findall(match[2]):
        if part[0] == "d":
            shield += int(part[1:] or 1)
        elif hero and part[0] in "+a":
            armor += int(part[1:] or 0)  # a bare + is a number still being typed
        elif part in _FLAGS and (part == "i" or not hero):
            flags[_FLAGS[part]] = True
        else:
            raise InputError(
                f"Cannot read {quoted(part)} in {quoted(word)}; "
                f"{_HERO_HELP if hero else _MINION_HELP}."
            )
    return Unit(int(match[1]), armor, shield, **flags)
