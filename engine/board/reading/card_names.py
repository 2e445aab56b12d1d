"""Cards by a few letters of their names, and the shortest safe way to write a name in a link."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cache, lru_cache
from urllib.parse import quote, unquote

from engine.board.cards.definition import Definition, Kind
from engine.board.cards.language import Ability, Phrase
from engine.board.cards.library import entries, find, known_name, search, table
from engine.errors import InputError, quoted
from engine.hearthstone.cards import spelling_key

FEWEST_LETTERS = 3
_LEAST_LIKENESS = 0.8
_NOUNS = {Kind.POWER: "Hero Power", Kind.SPELL: "location or Secret"}


@lru_cache(maxsize=1024)
def meanings(letters: str, kind: Kind) -> tuple[Definition, ...]:
    """The cards that the letters may mean, likeliest first. A name in quotes means only itself."""
    if exact := unquoted(letters):
        return (find(exact, kind),)
    if len(spelling_key(letters)) < FEWEST_LETTERS:
        return ()
    found = search(letters, kind)
    if kind is Kind.SPELL:
        lasting = [card for card in found if card.abilities or "secret" in card.tags]
        found = [*search(letters, Kind.LOCATION), *lasting]
    return tuple(found)


def read_name(letters: str, kind: Kind) -> Definition:
    if found := meanings(letters, kind):
        return found[0]
    if len(spelling_key(letters)) < FEWEST_LETTERS:
        raise InputError(
            f"Cannot read {quoted(letters)}; put keyword letters right after the numbers, as in "
            f"3/2t, or type {FEWEST_LETTERS} or more letters of a name."
        )
    raise InputError(
        f"No {_NOUNS.get(kind, kind)} has {quoted(letters)} in its name; check the spelling."
    )


@lru_cache(maxsize=256)
def respelt(letters: str) -> str:
    """The collectible card's name that a slip of the finger may have made into these, or nothing.

    >>> respelt("arcane missles")
    'Arcane Missiles'
    """
    names = _collectible_names()
    near = get_close_matches(spelling_key(letters), names, 1, _LEAST_LIKENESS)
    return names[near[0]] if near else ""


@cache
def _collectible_names() -> dict[str, str]:
    return {spelling_key(name): name for name, row in table().items() if "collectible" in row.tags}


def ambiguous_names(typed: Iterable[str]) -> dict[str, str]:
    """Of the letters typed for minions, those that fit several, with the one that was taken."""
    found = {letters: meanings(letters, Kind.MINION) for letters in typed}
    return {
        letters: cards[0].name
        for letters, cards in found.items()
        if len(cards) > 1 and spelling_key(cards[0].name) != spelling_key(letters)
    }


def write_name(name: str, kind: Kind) -> str:
    """One word, such as `SludgeBelcher`, or else the name in quotes."""
    word = "".join(part[0].upper() + part[1:] for part in re.findall(r"[^\W\d_]+", name))
    found = meanings(word, kind)
    return word if found and found[0].name == name else in_quotes(name)


def runs_on(first: str, second: str, kind: Kind) -> bool:
    """Whether two words are parts of one name, as `sludge` and `bel` are."""
    spaced = _spaced(f"{first} {second}")
    return any(spaced in _spaced(card.name) for card in meanings(spaced, kind))


def in_quotes(name: str) -> str:
    return '"' + quote(name, safe=" /'!").replace("~", "%7E") + '"'


def unquoted(text: str) -> str:
    """The name inside quotes, or nothing."""
    return unquote(text[1:-1]).strip() if re.fullmatch(r'"[^"]+"', text) else ""


def shown_name(name: str) -> str:
    """Without the table's suffix. A token that is only its figures has no name."""
    return "" if re.match(r"\d+/\d+ ", name) else re.sub(r" \(\w+\)$", "", name)


def read_gain(text: str) -> Ability:
    """Text that one card gave to another: the giver, and which of its gifts it is.

    A link therefore never holds a script of its own.
    """
    name, _, number = text.rpartition(".")
    gifts = list(_gifts(find(known_name(unquote(name)) or "")))
    if number not in map(str, range(len(gifts))):
        raise InputError(f"No card gives the text {quoted(text)}; remove it.")
    return gifts[int(number)]


def write_gain(ability: Ability) -> str:
    if ability not in _givers():
        raise InputError("A card here has gained text that cannot be written down.")
    return _givers()[ability]


@cache
def _givers() -> dict[Ability, str]:
    scripted = [name for name, row in table().items() if row.read or row.given]
    return {
        ability: f"{quote(name, safe='')}.{number}"
        for name in (*scripted, *entries())
        for number, ability in enumerate(_gifts(find(name)))
    }


def _gifts(card: Definition) -> Iterator[Ability]:
    """What `enchant` and `reprice_next` give, and the card's own text, which Magnetic passes on."""
    for phrase in card.phrases:
        match phrase.word, phrase.args:
            case "enchant", (_, trigger, *steps):
                yield Ability.upon(trigger, steps[0] if len(steps) == 1 else Phrase("do", *steps))
            case "reprice_next", (test, price):
                yield Ability("next_card", test, Phrase("+", price, 0))
    yield from card.abilities


def _spaced(name: str) -> str:
    return " ".join(map(spelling_key, re.split(r"[\s_-]+", name)))
