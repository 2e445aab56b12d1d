"""Hearthstone's classes, by any of their names, and as far as a deck's name tells."""

import re

from engine.hearthstone.cards import class_spellings, spelling_key

_SPELLINGS = {
    "Death Knight": r"death[ _-]?knight|\bdk\b",
    "Demon Hunter": r"demon[ _-]?hunter|\bdh\b",
    "Druid": r"druid",
    "Hunter": r"hunter",
    "Mage": r"(?<!da)(?<!\bi)mage\b",
    "Paladin": r"paladin|\bpala?\b|\bpally\b",
    "Priest": r"priest",
    "Rogue": r"rogue",
    "Shaman": r"shaman",
    "Warlock": r"(?<!over)(?<!\bb)(?<!\bc)lock\b",  # Handlock and Zoolock too
    "Warrior": r"warrior",
}
CLASSES = tuple(_SPELLINGS)
_ANY_CLASS = re.compile(
    "|".join(f"({spelling})" for spelling in _SPELLINGS.values()), re.IGNORECASE
)


def class_of(deck: str) -> str | None:
    """The last class that the name mentions: OTK DK Paladin is a Paladin deck."""
    groups = [mention.lastindex for mention in _ANY_CLASS.finditer(deck) if mention.lastindex]
    return CLASSES[groups[-1] - 1] if groups else None


def find_class(name: str) -> str | None:
    """The class with this name in any language, or that of the hero with this name or id."""
    return class_spellings().get(spelling_key(name))
