"""A card as the player holds it: its name, and whatever they changed.

It is written `Cinderstorm`, or with edits `Fireball~damage:7~at:e1`. The edits stay text until
the card is played, so a bad one costs a message and nothing else.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

from engine.board.catalog import Printed, find_card
from engine.board.reading.fields import about
from engine.board.scenario import Card, Effect, Op, Pick, Pool, Scenario
from engine.errors import InputError, quoted

TARGET = "at"
UNPLAYED = "unplayed"
"""The edit that keeps a card in hand, where only the search for the best play sees it."""

_NUMBER = re.compile(r"\d{1,9}", re.ASCII)
_RANGE = re.compile(r"(\d{1,9})(?:\s*[-–]\s*(\d{1,9}))?", re.ASCII)


@dataclass(frozen=True)
class Setting:
    """Something about a card that the player may change."""

    key: str
    label: str
    kind: Literal["number", "damage", "switch", "pool"]
    printed: str
    field: str
    effect: int | None = None
    """Which of the card's effects it belongs to, if not to the card itself."""


@dataclass(frozen=True)
class HeldCard:
    name: str
    edits: tuple[tuple[str, str], ...] = ()

    @classmethod
    def read(cls, text: str) -> "HeldCard":
        name, *edits = text[:500].split("~")
        return cls(name, tuple(dict(edit.partition(":")[::2] for edit in edits).items()))

    def __str__(self) -> str:
        return "~".join([self.name, *(f"{key}:{value}" for key, value in self.edits)])

    @property
    def played(self) -> bool:
        return self.get(UNPLAYED, "0") != "1"

    def get(self, key: str, default: str) -> str:
        return dict(self.edits).get(key, default)

    def edited(self, key: str, value: str | None) -> "HeldCard":
        """With this edit made, or with None undone."""
        edits = tuple(edit for edit in self.edits if edit[0] != key)
        return replace(
            self, edits=edits if value is None else (*edits, (key, value.replace("~", "-")))
        )

    def card(self, board: Scenario) -> Card:
        """The card with its edits, aimed at its target on this board if there is any."""
        printed = find_card(self.name)
        known = {setting.key: setting for setting in settings(printed)}
        changes: dict[int | None, dict[str, Any]] = {}
        with about(printed.card.name):
            for key, text in self.edits:
                if key in known:
                    setting = known[key]
                    changes.setdefault(setting.effect, {})[setting.field] = _value(setting, text)
                elif key not in (TARGET, UNPLAYED):
                    raise InputError(
                        f"There is no setting {quoted(key)}; remove the card and add it again."
                    )
            effects = [replace(e, **changes.get(i, {})) for i, e in enumerate(printed.card.effects)]
            card = replace(printed.card, effects=tuple(effects), **changes.get(None, {}))
        return card.at(self.target(card, board))

    def target(self, card: Card, board: Scenario) -> str | None:
        """The chosen target while it is on the board, and otherwise the first on offer."""
        offered = targets(card, board)
        chosen = self.get(TARGET, "")
        return chosen if chosen in offered else next(iter(offered), None)


def targets(card: Card, board: Scenario) -> list[str]:
    """Enemy minions, the enemy hero, then my side, as far as the card allows."""
    legal = board.members(card.aim) if card.aimed else ()
    return sorted(legal, key=lambda name: (not Pool.ENEMIES.holds(name), name.endswith("hero")))


def settings(printed: Printed) -> list[Setting]:
    """A real card's numbers, or everything about a custom one."""
    card, found = printed.card, []
    for index, effect in enumerate(card.effects):
        suffix, prefix = (str(index + 1), "Then: ") if index else ("", "")
        for field, label, kind in _effect_settings(effect, printed.custom):
            shown = _text(getattr(effect, field))
            found.append(Setting(field + suffix, prefix + label, kind, shown, field, index))
    if card.rewind or (printed.custom and card.random):
        found.append(Setting("rewind", "Rewind", "switch", _text(card.rewind), "rewind"))
    return [*found, Setting("cost", "Cost", "number", str(card.cost), "cost")]


def _effect_settings(effect: Effect, custom: bool) -> Iterator[tuple[str, str, Any]]:
    op = effect.op
    if op is Op.DESTROY:
        if effect.keep:
            yield "keep", "Survivors", "number"
        elif effect.random:
            yield "n", "Destroyed", "number"
    else:
        if op not in (Op.AREA, Op.TARGET):
            yield "n", {Op.SPLIT: "Missiles", Op.VOLLEY: "Hits"}.get(op, "Targets"), "number"
        if op is not Op.SPLIT:
            yield "damage", "Damage", "damage"
    if effect.adjacent or (custom and op is Op.TARGET):
        yield "adjacent", "To neighbors", "number"
    if effect.others or (custom and op is Op.TARGET):
        yield "others", "To the rest", "number"
    if effect.waves > 1 or (custom and op is Op.AREA):
        yield "waves", "Most waves", "number"
    if op is not Op.DESTROY or (effect.random and not effect.keep):
        yield "times", "Times", "number"
    if custom:
        yield "pool", "The rest are" if op is Op.TARGET else "Among", "pool"
    if custom and op is Op.VOLLEY:
        yield "pick", "Lowest Health first", "switch"
    if custom and op is not Op.DESTROY:
        yield "spell", "Spell Damage applies", "switch"
        yield "poisonous", "Poisonous", "switch"


def _text(value: object) -> str:
    if isinstance(value, tuple):
        return "-".join(map(str, dict.fromkeys(value)))
    if isinstance(value, bool | Pick):
        return "1" if value in (True, Pick.LOWEST) else "0"
    return str(value)


def _value(setting: Setting, text: str) -> object:
    text = text.strip()
    if setting.kind == "number" and _NUMBER.fullmatch(text):
        return int(text)
    if setting.kind == "damage" and (rolls := _RANGE.fullmatch(text)):
        return int(rolls[1]), int(rolls[2] or rolls[1])
    if setting.kind == "switch" and text in ("0", "1"):
        return (Pick.RANDOM, Pick.LOWEST)[int(text)] if setting.field == "pick" else text == "1"
    if setting.kind == "pool" and text in list(Pool):
        return Pool(text)
    wanted = {
        "number": "a whole number, such as 3",
        "damage": "a number or a range, such as 3 or 3-6",
        "switch": "0 or 1",
        "pool": f"one of {', '.join(Pool)}",
    }
    raise InputError(f"“{setting.label}” must be {wanted[setting.kind]}, not {quoted(text)}.")
