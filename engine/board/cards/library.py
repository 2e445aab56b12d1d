"""Every card, by name. Figures come from the card table, and behaviour from `data/cards/`.

A card with no entry there has what `scripts/card_patterns.py` could read of its text.
"""

import json
import lzma
import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, NamedTuple

from engine.board.cards.definition import Definition, Kind
from engine.board.cards.keywords import KEYWORDS
from engine.board.cards.language import Ability, Phrase, parse
from engine.hearthstone.cards import spelling_key
from engine.paths import DATA

FOLDER = DATA / "cards"
TABLE_FILE = FOLDER / "table.json.xz"
QUESTIONS_FILE = FOLDER / "questions.toml"
SHORTHAND_FILE = FOLDER / "shorthand.toml"
DEFINITION_FILES = tuple(FOLDER / f"{name}.toml" for name in ("standard", "wild", "tokens"))

NOTES = (
    "text",
    "printing",
    "choices",
    "as_damage",
    "assumes",
    "leaves_out",
    "leaves_out_in_play",
)
"""The fields of an entry that are not behaviour."""

BLANK = Definition("Unknown card", Kind.EFFECT)
"""What is drawn from a deck that is not given, or Discovered. It cannot be played."""
PLAIN_MINION = Definition("", Kind.MINION)
PLAIN_WEAPON = Definition("", Kind.WEAPON)
HERO = Definition("", Kind.HERO)

NAMING_WORDS = {
    "summon": Kind.MINION,
    "transform": Kind.MINION,
    "equip": Kind.WEAPON,
    "cast": Kind.SPELL,
    "set_power": Kind.POWER,
    "add": Kind.EFFECT,
    "become": Kind.EFFECT,
}
"""The words that take a card's name, with the kind of card that each means."""

_TOKEN = re.compile(r"(\d{1,4})/(\d{1,4}) (.+?)(?: with (.+))?")
_MOST_FOUND = 8
_KINDS_MEANT = {Kind.EFFECT: tuple(Kind), Kind.SPELL: (Kind.SPELL, Kind.LOCATION)}

Entry = Mapping[str, Any]


class Row(NamedTuple):
    """A line of the card table."""

    kind: str
    cost: int
    attack: int
    health: int
    keywords: list[str]
    tags: list[str]
    text: str
    given: dict[str, str]
    """Behaviour that is printed as a figure, such as Spell Damage or a Hero card's Hero Power."""
    read: dict[str, Any]
    """Behaviour that the patterns read in the text."""
    unread: str
    """Where the text that they could not read matters: in `hand`, in `play`, as a `secret`."""


@dataclass(frozen=True)
class Question:
    """Something that a card needs to know. With no answer it counts as 0, or no."""

    wording: str
    most: int = 1

    @property
    def is_switch(self) -> bool:
        return self.most == 1


def find(name: str, kind: Kind = Kind.EFFECT) -> Definition:
    """The card with this name or id, or a token such as "1/1 Hyena with Rush".

    A name that no card of this `kind` has gives one that does nothing and is not modelled.
    """
    known = known_name(name, kind)
    if known and table()[known].kind in _KINDS_MEANT.get(kind, (kind,)):
        return _definition(known)
    return _unlisted(name, kind)


def known_name(name: str, kind: Kind = Kind.EFFECT) -> str | None:
    """The table's spelling of a name or id."""
    for text in (f"{name} ({kind})", name):  # a suffix tells apart two kinds with one name
        if text in table():
            return text
    if _TOKEN.fullmatch(name):
        return None
    return _stored()["ids"].get(name.upper()) or _spellings().get(spelling_key(name))


def search(letters: str, kind: Kind | None = None) -> list[Definition]:
    """The cards that a few letters of a name may mean, likeliest first.

    >>> search("belcher")[0].name
    'Sludge Belcher'
    """
    if not (key := spelling_key(letters)):
        return []

    def rank(name: str) -> tuple[object, ...]:
        words, tags = [spelling_key(word) for word in name.split()], table()[name].tags
        starts = any("".join(words[start:]).startswith(key) for start in range(len(words)))
        played = "collectible" in tags or name in entries()
        exact = "".join(words) == key
        first = words[0].startswith(key)
        return (
            not played,
            not exact,
            not starts,
            "standard" not in tags,
            key not in words,
            not first,
            name,
        )

    names = [name for spelling, name in _spellings().items() if key in spelling]
    names = [name for name in names if kind in (None, table()[name].kind)]
    return [_definition(name) for name in sorted(names, key=rank)[:_MOST_FOUND]]


def related(*cards: Definition) -> set[Definition]:
    """These cards, and all that they may summon, equip, cast or add by name."""
    return {each for card in cards for each in _family(card)}


@lru_cache(maxsize=4096)
def _family(card: Definition) -> frozenset[Definition]:
    found, fresh = {card}, [card]
    while fresh:
        named = set(_named_by(fresh.pop())) - found
        found |= named
        fresh += named
    return frozenset(found)


def _named_by(card: Definition) -> Iterator[Definition]:
    for phrase in card.phrases:
        if phrase.word in NAMING_WORDS:
            kind = NAMING_WORDS[phrase.word]
            yield from (find(arg, kind) for arg in phrase.args if isinstance(arg, str))


@cache
def table() -> Mapping[str, Row]:
    return {name: Row(*row) for name, row in _stored()["cards"].items()}


@cache
def entries() -> Mapping[str, Entry]:
    """The definitions that were written card by card."""
    return {
        name: entry
        for file in DEFINITION_FILES
        for name, entry in tomllib.loads(file.read_text(encoding="utf-8")).items()
    }


@cache
def questions() -> Mapping[str, Question]:
    written = tomllib.loads(QUESTIONS_FILE.read_text(encoding="utf-8"))
    switches = {key: Question(wording) for key, wording in written["switches"].items()}
    return switches | {key: Question(*rest) for key, rest in written["numbers"].items()}


def read_script(script: str) -> Phrase:
    return parse(_spelt_out(script))


def _spelt_out(script: str) -> str:
    def longhand(word: re.Match[str]) -> str:
        return f"({_spelt_out(_shorthand()[word[0]])})" if word[0] in _shorthand() else word[0]

    return re.sub(r'"[^"]*"|\w+', longhand, script)


@cache
def _shorthand() -> Mapping[str, str]:
    return tomllib.loads(SHORTHAND_FILE.read_text(encoding="utf-8"))


@cache
def _stored() -> Mapping[str, Any]:
    stored: dict[str, Any] = json.loads(lzma.decompress(TABLE_FILE.read_bytes()))
    return stored


@cache
def _spellings() -> Mapping[str, str]:
    return {spelling_key(name): name for name in reversed(list(table()))}  # the first one wins


@cache
def _definition(name: str) -> Definition:
    row, entry = table()[name], entries().get(name, {})
    # A definition of text that a patch has since changed would be a guess.
    written = entry.get("text") == row.text
    scripts = {key: entry[key] for key in entry if key not in NOTES} if written else dict(row.read)
    unread = _left_out(entry) if written else row.unread
    plays, costs, needs = (scripts.pop(key, []) for key in ("play", "costs", "needs"))
    plays = [plays] if isinstance(plays, str) else plays
    given = dict(row.given)
    if first := given.pop("play", None):
        plays = [f"{first}; {play}" for play in plays] or [first]
    return Definition(
        name,
        Kind(row.kind),
        row.cost,
        row.attack,
        row.health,
        sum(KEYWORDS[keyword] for keyword in row.keywords),
        frozenset(row.tags),
        row.text.replace("$", ""),
        plays=tuple(map(read_script, plays)),
        choices=tuple(entry.get("choices", ())) if written else (),
        abilities=tuple(
            Ability.upon(read_script(trigger), read_script(script))
            for trigger, script in [*given.items(), *scripts.items()]
        ),
        costs=read_script(costs) if costs else None,
        needs=read_script(needs) if needs else 1,
        modelled_in_hand=unread in ("", "secret"),
        modelled_in_play=unread in ("", "hand"),
    )


def _left_out(entry: Entry) -> str:
    return "play" if "leaves_out_in_play" in entry else "hand" if "leaves_out" in entry else ""


@lru_cache(maxsize=4096)
def _unlisted(name: str, kind: Kind) -> Definition:
    if name == BLANK.name:
        return BLANK
    if token := _TOKEN.fullmatch(name):
        words = re.split(r", | and ", (token[4] or "").lower().replace("divine ", ""))
        if all(word in KEYWORDS for word in words if word):
            row = table().get(token[3])
            return Definition(
                name,
                Kind.WEAPON if kind is Kind.WEAPON else Kind.MINION,
                row.cost if row else 1,
                int(token[1]),
                int(token[2]),
                sum(KEYWORDS[word] for word in set(words) if word),
                frozenset(row.tags if row else [token[3].lower()]) - {"deathrattle", "battlecry"},
            )
    return Definition(name, kind, modelled_in_hand=False, modelled_in_play=False)
