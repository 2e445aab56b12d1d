"""A card as the player holds it: its name, and whatever they changed.

It is written `Cinderstorm`, or with edits `Fireball~damage:7~at:e1`. The edits stay text until
the card is played, so a bad one costs a message and nothing else.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal

import msgspec

from engine.board.cards.library import known_name
from engine.board.catalog import Printed, find_card
from engine.board.reading.card_names import in_quotes, read_gain, unquoted, write_gain
from engine.board.reading.fields import about
from engine.board.reading.notation import ANSWER, GAIN
from engine.board.reading.schema import read_card
from engine.board.scenario import Card, Effect, Op, Pick, Pool, Scenario
from engine.board.search.fixed_lines import needs_target
from engine.board.turn import legal_actions
from engine.errors import InputError, quoted

COST = "cost"
TARGET = "at"
GONE = "gone"
"""The target of a card that was aimed at a minion since deleted."""
UNPLAYED = "unplayed"
"""The edit that keeps a card out of the fixed line. The best line may still play it."""

_BASE_COST, _BUFF, _EFFECTS = "base_cost", "buff", "effects"
_GAINED = re.compile(r"(-?\d{1,4})/(-?\d{1,4})", re.ASCII)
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
        name, *edits = text.split("~")
        return cls(name, tuple(dict(edit.partition(":")[::2] for edit in edits).items()))

    @classmethod
    def named(cls, name: str) -> "HeldCard":
        """A name that the card table lacks goes in quotes, which say that it is no slip."""
        return cls(name if known_name(name) == name or _printed(name) else in_quotes(name))

    @classmethod
    def of(cls, card: Card) -> "HeldCard":
        """A held card whose `in_hand` plays as this one."""
        held = cls.named(card.abilities) if card.definition else _spelt(card)
        printed = card.definition.cost if card.definition else None
        edits: dict[str, object] = {ANSWER + key: answer for key, answer in card.answers}
        if card.base_cost is None or not card.definition:
            edits[COST] = card.cost
        if card.base_cost not in (None, printed):
            edits[_BASE_COST] = card.base_cost
        if any(card.buff):
            edits[_BUFF] = "{}/{}".format(*card.buff)
        if card.granted:
            edits[GAIN] = ",".join(map(write_gain, card.granted))
        if card.target:
            edits[TARGET] = card.target
        return replace(held, edits=(*held.edits, *((k, str(v)) for k, v in edits.items())))

    def __str__(self) -> str:
        return "~".join([self.name, *(f"{key}:{value}" for key, value in self.edits)])

    @property
    def title(self) -> str:
        return unquoted(self.name) or known_name(self.name) or self.name

    @property
    def is_real(self) -> bool:
        """Not a custom effect, nor a slip."""
        return bool(unquoted(self.name) or known_name(self.name))

    @property
    def played(self) -> bool:
        return self.get(UNPLAYED, "0") != "1"

    @property
    def printed(self) -> Printed | None:
        """The card as its damage alone, if it has such a form."""
        return _printed(self.name)

    def get(self, key: str, default: str) -> str:
        return dict(self.edits).get(key, default)

    def edited(self, key: str, value: str | None) -> "HeldCard":
        """With this edit made, or with None undone."""
        edits = tuple(edit for edit in self.edits if edit[0] != key)
        return replace(
            self, edits=edits if value is None else (*edits, (key, value.replace("~", "-")))
        )

    def in_hand(self) -> Card:
        """The real card or, once its damage has been edited, that damage alone."""
        edited = any(_is_of_damage(key) for key, _ in self.edits)
        return self._real() if self.is_real and not edited else self._as_damage()

    def in_order(self, board: Scenario) -> Card | None:
        """As part of a line that is fixed in advance, or None if it has nobody to aim at."""
        card = self._fixed(board)
        offered = _targets(card, board)
        chosen = self.get(TARGET, "")
        if chosen == GONE or (card.aimed and needs_target(card) and not offered):
            return None
        return card.at(chosen if chosen in offered else next(iter(offered), None))

    def targets(self, board: Scenario) -> list[str]:
        """For a fixed line: enemy minions, the enemy hero, then my side."""
        return _targets(self._fixed(board), board)

    def assumption(self, board: Scenario) -> str:
        """What a fixed line takes for granted about the card."""
        return self.printed.condition if self.printed and not self._fixed(board).definition else ""

    def _fixed(self, board: Scenario) -> Card:
        """A board of Health alone cannot settle a card's conditions, so there it is its damage."""
        bare = not any(unit.attack or unit.abilities for unit in board.units.values())
        answered = any(key.startswith(ANSWER) for key, _ in self.edits)
        return self._as_damage() if bare and self.printed and not answered else self.in_hand()

    def _real(self) -> Card:
        with about(self.title):
            answers = {
                key.removeprefix(ANSWER): _number(key, text)
                for key, text in self.edits
                if key.startswith(ANSWER)
            }
            return self._with_changes(read_card({"play": self.title, "answers": answers}))

    def _as_damage(self) -> Card:
        if not (self.printed or self.is_real):
            find_card(self.name)  # to refuse it
        with about(self.title):
            if whole := self.get(_EFFECTS, ""):
                return self._with_changes(_decoded(whole))
            known = {each.key: each for each in settings(self.printed)} if self.printed else {}
            changes: dict[int | None, dict[str, Any]] = {}
            for key, text in self.edits:
                if key in known:
                    setting = known[key]
                    changes.setdefault(setting.effect, {})[setting.field] = _value(setting, text)
                elif _is_of_damage(key):
                    raise InputError(
                        f"There is no setting {quoted(key)}; remove the card and add it again."
                    )
            card = find_card(self.name).card
            effects = [replace(e, **changes.get(i, {})) for i, e in enumerate(card.effects)]
            card = replace(card, effects=tuple(effects), **changes.get(None, {}))
            return self._with_changes(card)

    def _with_changes(self, card: Card) -> Card:
        """With the edits that any card may have."""
        edits = dict(self.edits)
        if COST in edits:
            card = replace(card, cost=_number("Cost", edits[COST]), base_cost=None)
        if _BASE_COST in edits:
            card = replace(card, base_cost=_number(_BASE_COST, edits[_BASE_COST]))
        if _BUFF in edits:
            if not (buff := _GAINED.fullmatch(edits[_BUFF])):
                raise InputError(f"“{_BUFF}” must be as in 1/1, not {quoted(edits[_BUFF])}.")
            card = replace(card, buff=(int(buff[1]), int(buff[2])))
        if GAIN in edits:
            card = replace(card, granted=tuple(map(read_gain, edits[GAIN].split(","))))
        return card


def _is_of_damage(key: str) -> bool:
    general = (TARGET, UNPLAYED, COST, GAIN, _BASE_COST, _BUFF)
    return key not in general and not key.startswith(ANSWER)


def _printed(name: str) -> Printed | None:
    try:
        return None if unquoted(name) else find_card(name)
    except InputError:
        return None


def _targets(card: Card, board: Scenario) -> list[str]:
    legal: Iterable[str] = ()
    if card.aimed and card.definition:
        alone = replace(board, hand=(replace(card, cost=0, base_cost=None),))
        legal = {a.target for a in legal_actions(alone) if a.source == "h0" and a.target}
    elif card.aimed:
        legal = board.members(card.aim)
    return sorted(legal, key=lambda n: (not Pool.ENEMIES.holds(n), n.endswith("hero"), n))


def _spelt(card: Card) -> HeldCard:
    """A list of effects: as edits of the card with its name if they can say it, or else whole."""
    plain = Card(card.effects, card.name, 0, card.rewind, card.aim)
    if (printed := _printed(card.name)) and len(printed.card.effects) == len(card.effects):
        pairs = zip(settings(printed), settings(replace(printed, card=plain)), strict=False)
        edits = [(new.key, new.printed) for old, new in pairs if new != old or old.effect == 0]
        held = HeldCard(card.name, tuple(edits))
        with suppress(InputError):
            if replace(held.in_hand(), cost=0) == plain:
                return held
    whole = {"card": card.name, "rewind": card.rewind, "aim": card.aim}
    whole["effects"] = [
        {key: value for key, value in vars(effect).items() if value != getattr(Effect, key, None)}
        for effect in card.effects
    ]
    text = msgspec.json.encode(whole).decode().replace("~", r"\u007e")
    return HeldCard(in_quotes(card.name or "Custom"), ((_EFFECTS, text),))


class _Whole(msgspec.Struct):
    card: str
    rewind: bool
    aim: Pool
    effects: tuple[Effect, ...]


def _decoded(text: str) -> Card:
    try:
        whole = msgspec.json.decode(text, type=_Whole)
    except msgspec.DecodeError:
        raise InputError(f"Cannot read the effects {quoted(text)}; remove the card.") from None
    return Card(whole.effects, whole.card, 0, whole.rewind, whole.aim)


def _number(label: str, text: str) -> int:
    if not _NUMBER.fullmatch(text.strip()):
        raise InputError(f"“{label}” must be a whole number, such as 3, not {quoted(text)}.")
    return int(text)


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
    return found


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
        yield "adjacent", "To neighbours", "number"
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
