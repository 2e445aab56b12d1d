"""A deck's Hearthstone class, as far as its name tells."""

import re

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


def named_class(text: str) -> str | None:
    """The class, if the text is nothing but a class's name."""
    letters = re.sub(r"\W|_", "", text).lower()
    return next((name for name in CLASSES if name.replace(" ", "").lower() == letters), None)
