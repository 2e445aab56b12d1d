"""A board in a few keystrokes: `3/2t 4/5d belcher 2` is four minions.

A unit is one word: Attack/Health or a bare Health, then keyword letters. A few letters of a name
bring the card's own, and a colon changes them, as in `belcher:3/2-t`. `(5)` is a maximum Health and
`+5` a hero's Armor. Whatever has no letter is spelt out, as in `3/2~silenced~attacks:0`, so every
unit can be written. In a line of minions, `3/2 taunt` is `3/2t`.
"""

import re
import unicodedata
from dataclasses import fields, replace
from typing import Any

from engine.board.cards.definition import Kind
from engine.board.cards.keywords import UNIT_KEYWORDS
from engine.board.cards.library import find
from engine.board.reading import sides
from engine.board.reading.card_names import (
    read_gain,
    read_name,
    runs_on,
    write_gain,
    write_name,
)
from engine.board.scenario import FULL_HEALTH, MOST_POINTS, Unit, check_range
from engine.errors import InputError, quoted

LETTERS = {
    "t": "taunt",
    "d": "shield",
    "r": "reborn",
    "s": "stealth",
    "e": "elusive",
    "p": "poisonous",
    "l": "lifesteal",
    "w": "windfury",
    "c": "charge",
    "u": "rush",
    "f": "frozen",
    "i": "immune",
    "z": "dormant",
    "n": "asleep",
    "a": "attacked",
}
ANSWER = "if_"
"""Before the key of a card's question, as in `~if_combo:1`."""
GAIN = "gains"

_LETTERS_OF = {Kind.MINION: "".join(LETTERS), Kind.HERO: "dfia", Kind.WEAPON: "plw"}
_HELP = {
    Kind.MINION: "use d for Divine Shield, t for Taunt, r for Reborn, or another letter of the key",
    Kind.HERO: "use +5 for Armor, d for Divine Shield, f for Frozen or i for Immune",
    Kind.WEAPON: "use p for Poisonous, l for Lifesteal or w for Windfury",
}
_EXAMPLES = {Kind.MINION: "3/2t, 2 or belcher", Kind.HERO: "21 or 30+5", Kind.WEAPON: "3/2"}
_SWITCHES = (*UNIT_KEYWORDS, "dead")
_NUMBERS = ("attack", "attacks", "armor", "shield", "max_health", "fleeting", "cost")

_LONGEST_LINE = 1_000
_MOST_WORDS = 50
_KEYWORDS = {word: letter for letter, word in LETTERS.items()} | {"divine shield": "d"}
_WORD = re.compile(r'(?i:divine shield)(?![^\s,;])|(?:"[^"]*"|[^\s,;])+')
_NAME = re.compile(r'("[^"]*"|[^\W\d][^:~]*?)(?::|(?=\d+/\d|~|$))')
_FIGURES = re.compile(
    r"(?:(?:(\d{1,9})/)?(\d{1,9})(?:\((\d{1,9})\))?)?([^\d/. ][^/. ]*)?", re.ASCII
)
_PART = re.compile(r"[d+a]\d{1,9}|-?.", re.ASCII)
_SPELT = re.compile(r"(\w+)(?::(\d{1,9}))?", re.ASCII)


def split_line(line: str, kind: Kind = Kind.MINION) -> list[str]:
    """A word for each unit. The words of one name stay together, unless a comma parts them."""
    line, end = _tidy(line), 0
    words: list[str] = []
    for match in _WORD.finditer(line):
        name = _NAME.match(match[0])
        follows = words and line[end : match.start()].isspace()
        if follows and name and _is_name(words[-1]) and runs_on(words[-1], name[1], kind):
            words[-1] += f" {match[0]}"
        elif follows and kind is Kind.MINION and (letter := _keyword_letter(match)):
            words[-1] = _with_letter(words[-1], letter)
        else:
            words.append(match[0])
        end = match.end()
        if len(words) > _MOST_WORDS:
            raise InputError("The line is too long; type one word for each, as in 3/2t 4/5d 2.")
    return words


def join_line(words: list[str]) -> str:
    """With a comma between two names, which might otherwise read as one."""
    pairs = zip(words, [*words[1:], ""], strict=False)
    return " ".join(word + "," * (_is_name(word) and bool(_NAME.match(to))) for word, to in pairs)


def typed_name(word: str) -> str:
    """The part of a word that names a card, if any does."""
    return name[1] if (name := _NAME.match(word)) else ""


def figures_given(word: str) -> tuple[str, ...]:
    """The figures of a minion that its word does not leave to its card."""
    name = _NAME.match(word)
    figures = name and _FIGURES.fullmatch(word[name.end() :].partition("~")[0])
    if not figures or figures[1]:
        return "attack", "health", "max_health"
    return ("health", "max_health") if figures[2] else ()


def read_units(line: str, kind: Kind = Kind.MINION) -> tuple[Unit, ...]:
    """Minions from left to right or, of the kind `SPELL`, locations and Secrets."""
    return tuple(read_unit(word, kind) for word in split_line(line, kind))


def read_hero(text: str, weapon: Unit | None = None) -> Unit:
    """A blank hero has 30 Health, and the Attack of the weapon."""
    word = re.sub(r"\s*\+\s*", "+", _tidy(text)) or str(FULL_HEALTH)
    return _changed(_hero_with(weapon), word, word, Kind.HERO)


def read_unit(word: str, kind: Kind = Kind.MINION) -> Unit:
    word = _tidy(word)
    name = _NAME.match(word)
    if not name and kind not in _EXAMPLES:
        raise InputError(f"Cannot read {quoted(word)}; type a few letters of a name.")
    card = read_name(name[1], kind) if name else None
    printed = _printed(card.name if card else "", kind)
    return _changed(printed, word[name.end() :] if name else word, word, kind)


def write_hero(hero: Unit, weapon: Unit | None = None) -> str:
    word = _figures(hero, _hero_with(weapon), Kind.HERO)
    return word + _spelt_out(hero, read_hero(word, weapon), Kind.HERO)


def write_unit(unit: Unit, kind: Kind = Kind.MINION) -> str:
    """A word that `read_unit` reads back."""
    name = write_name(unit.abilities, kind) if unit.abilities else ""
    word = ":".join(filter(None, (name, _figures(unit, _printed(unit.abilities, kind), kind))))
    return word + _spelt_out(unit, read_unit(word, kind), kind)


def _tidy(line: str) -> str:
    if len(line) > _LONGEST_LINE:
        raise InputError("The line is too long; type one word for each, as in 3/2t 4/5d 2.")
    return re.sub("[“”„]", '"', unicodedata.normalize("NFKC", line)).strip()  # as phones curl them


def _keyword_letter(word: re.Match[str]) -> str:
    """Of a keyword in full, unless it begins a name, as in `frozen crusher`."""
    if not (letter := _KEYWORDS.get(word[0].lower())):
        return ""
    after = _WORD.match(word.string[word.end() :].lstrip())
    name = typed_name(after[0]) if after else ""
    return "" if name and runs_on(word[0], name, Kind.MINION) else letter


def _with_letter(word: str, letter: str) -> str:
    short, mark, spelt = word.partition("~")
    return short + ":" * (typed_name(short) == short) + letter + mark + spelt


def _is_name(word: str) -> bool:
    return typed_name(word) == word and not word.startswith('"')


def _hero_with(weapon: Unit | None) -> Unit:
    if weapon is None:
        return Unit(FULL_HEALTH)
    return Unit(FULL_HEALTH, attack=weapon.attack, attacks=1 + weapon.windfury)


def _printed(name: str, kind: Kind) -> Unit:
    """The card as it comes. One that the table lacks has 1 Health."""
    if not name:
        return Unit(1)
    blank = not find(name, kind).health
    if kind is Kind.MINION:
        return sides.read_minion({"abilities": name} | ({"health": 1} if blank else {}))
    if kind is Kind.WEAPON:
        return sides.read_weapon({"name": name} | ({"attack": 0, "durability": 1} if blank else {}))
    return sides.read_gear(name, kind)


def _changed(printed: Unit, text: str, word: str, kind: Kind) -> Unit:
    short, *spelt = text.split("~")
    parts = _FIGURES.fullmatch(short.lower())
    if not parts or not (parts[2] or printed.abilities):
        example = _EXAMPLES.get(kind, "a few letters of a name")
        raise InputError(f"Cannot read {quoted(word)}; write it as in {example}.")
    attack, health, most, letters = parts.groups()
    changes = _lettered(printed, letters or "", word, kind)
    if attack:
        changes["attack"] = int(attack)
    if health:
        changes["health"] = int(health)
        changes["max_health"] = printed.max_health and max(printed.max_health, int(health))
    if most:
        changes["max_health"] = int(most)
    if kind is Kind.WEAPON and not (attack or printed.abilities):
        raise InputError(f"Cannot read {quoted(word)}; write Attack/Durability, as in 3/2.")
    try:
        changes |= _read_spelt(spelt, printed, kind)
        if changes.get("dead"):
            changes["health"] = 0
        return replace(printed, **changes)
    except InputError as error:
        raise InputError(f"{str(error).removesuffix('.')}, in {quoted(word)}.") from None


def _lettered(printed: Unit, letters: str, word: str, kind: Kind) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    for part in _PART.findall(letters):
        letter = part.removeprefix("-")
        if kind is Kind.HERO and re.fullmatch(r"\+\d*|a\d+", part):
            # A bare + is a number still being typed.
            changes["armor"] = changes.get("armor", 0) + int(part[1:] or 0)
        elif part[0] == "d" and "d" in _LETTERS_OF.get(kind, ""):
            changes["shield"] = changes.get("shield", 0) + int(part[1:] or 1)
        elif len(letter) == 1 and letter in _LETTERS_OF.get(kind, ""):
            changes[LETTERS[letter]] = int(letter == part) if letter == "d" else letter == part
        else:
            cure = _HELP.get(kind, "type only its name")
            raise InputError(f"Cannot read {quoted(part)} in {quoted(word)}; {cure}.")
    attacks = printed.attacks
    if kind is Kind.MINION:
        attacks = 1 + changes.get("windfury", printed.windfury)
    return changes | {"attacks": attacks - changes.get("attacked", 0)}


def _read_spelt(spelt: list[str], printed: Unit, kind: Kind) -> dict[str, Any]:
    changes: dict[str, Any] = {"granted": ()}
    answers = {}
    for text in spelt:
        parts = _SPELT.fullmatch(text.lower())
        key, number = (parts[1], int(parts[2] or 1)) if parts else ("", 0)
        if text.startswith(f"{GAIN}:"):
            changes["granted"] += (read_gain(text.partition(":")[2]),)
        elif key.startswith(ANSWER) and printed.abilities:
            answers[key.removeprefix(ANSWER)] = number
        elif key in _SWITCHES or key in _NUMBERS:
            check_range(quoted(key), number, 0, 1 if key in _SWITCHES else MOST_POINTS)
            changes[key] = bool(number) if key in _SWITCHES else number
        else:
            raise InputError(f"There is no setting {quoted(text)}.")
    if answers:
        card = find(printed.abilities, kind)
        changes["answers"] = sides.read_answers({"answers": answers}, card)
    return changes


def _figures(unit: Unit, printed: Unit, kind: Kind) -> str:
    """As much as figures and letters can say. A name leaves none to a patch or an aura."""
    health = max(unit.health, 1)
    numbers = ""
    if kind in _EXAMPLES or unit.health != printed.health:
        both = unit.attack != printed.attack or bool(unit.abilities) or kind is Kind.WEAPON
        numbers = f"{unit.attack}/{health}" if both else str(health)
        usual = max(health, _most_health(printed, kind))
        if kind is Kind.MINION and _most_health(unit, kind) != usual:
            numbers += f"({_most_health(unit, kind)})"
    letters = f"+{unit.armor}" if unit.armor and kind is Kind.HERO else ""
    for letter in _LETTERS_OF.get(kind, ""):
        now, before = (getattr(each, LETTERS[letter]) for each in (unit, printed))
        if now == before or (letter == "n" and unit.rush):
            continue
        letters += f"-{letter}" if not now else f"d{now}" if now > 2 else letter * now
    return numbers + letters


def _spelt_out(unit: Unit, so_far: Unit, kind: Kind) -> str:
    """What `so_far` lacks of being the unit."""
    wanted, read = (
        replace(each, max_health=_most_health(each, kind), asleep=each.asleep or each.rush)
        for each in (unit, so_far)
    )
    spelt = [
        field.name if value is True else f"{field.name}:{int(value)}"
        for field in fields(Unit)
        if field.name in (*_SWITCHES, *_NUMBERS)
        and (value := getattr(wanted, field.name)) != getattr(read, field.name)
    ]
    spelt += [f"{ANSWER}{key}:{answer}" for key, answer in unit.answers]
    spelt += [f"{GAIN}:{write_gain(ability)}" for ability in unit.granted]
    return "".join(f"~{each}" for each in spelt)


def _most_health(unit: Unit, kind: Kind) -> int:
    return unit.max_health or max(unit.health, FULL_HEALTH if kind is Kind.HERO else 0)
