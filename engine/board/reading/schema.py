"""A scenario from plain data, such as parsed JSON. docs/board-clear.md has the schema."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from numbers import Integral
from typing import Any, TypeVar

from engine.board.scenario import MOST_HITS, Card, Effect, Op, Pick, Pool, Scenario, Side, Unit
from engine.errors import InputError, quoted

Word = TypeVar("Word", bound=str)
Fields = Mapping[str, Any]

_NEEDED = {
    Op.SPLIT: ("n", "pool"),
    Op.VOLLEY: ("n", "damage", "pool"),
    Op.DISTINCT: ("n", "damage", "pool"),
    Op.AREA: ("damage", "pool"),
    Op.TARGET: ("damage",),
    Op.DESTROY: (),
}
_OPTIONAL = {
    Op.SPLIT: (),
    Op.VOLLEY: ("pick",),
    Op.DISTINCT: ("pick",),
    Op.AREA: ("pick", "repeat_on_death"),
    Op.TARGET: ("always", "adjacent", "others", "pool"),
    Op.DESTROY: ("pool", "n", "keep", "pick"),
}
_PICKS = {
    Op.VOLLEY: Pick.LOWEST,
    Op.DISTINCT: Pick.UNTARGETED,
    Op.AREA: Pick.EDGES,
    Op.DESTROY: Pick.TARGET,
}
_ANY_EFFECT = ("op", "times", "spell", "poisonous")
_CARD = ("id", "card", "cost", "rewind", "aim", "unit", "then")
_LABELS = ("id", "card", "name")


def read_scenario(mapping: Mapping[str, Any]) -> Scenario:
    """Check a scenario and freeze it.

    A misspelt field of a side or an effect is refused, since ignoring it would change the odds.
    Extra fields at the top, such as notes, are ignored.
    """
    fields = _fields(mapping, "A scenario", needed=("enemy", "effects"))
    with about("Enemy side"):
        enemy = _side(fields["enemy"])
    with about("Friendly side"):
        friendly = Side() if fields.get("friendly") is None else _side(fields["friendly"])
    cards = []
    for place, entry in enumerate(_items(fields, "effects"), start=1):
        with about(f"Card {place}"):
            cards.append(read_card(entry))
    return Scenario(enemy, friendly, tuple(cards), _whole(fields, "spell_damage"))


def read_card(entry: object) -> Card:
    """One entry of `effects`. A card that does several things lists the rest under `then`."""
    fields = _fields(entry, "An effect")
    first = {key: value for key, value in fields.items() if key not in _CARD}
    card = Card(
        effects=tuple(map(_effect, [first, *_items(fields, "then")])),
        name=str(fields.get("card") or ""),
        cost=_whole(fields, "cost"),
        rewind=_flag(fields, "rewind"),
        aim=_word(fields, "aim", list(Pool), Pool.ALL_CHARACTERS),
        target=_name(fields, "unit"),
    )
    if card.target is not None and not card.aimed:
        raise InputError("This card takes no target; remove “unit”.")
    return card


@contextmanager
def about(subject: str) -> Iterator[None]:
    """Say where an `InputError` raised inside arose."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{subject}: {error}") from None


def _side(entry: object) -> Side:
    fields = _fields(entry, "A side", ("hero",), ("armor", "immune", "shield", "minions", *_LABELS))
    hero = Unit(
        _whole(fields, "hero"), _whole(fields, "armor"), _shield(fields), _flag(fields, "immune")
    )
    return Side(hero, tuple(map(_minion, _items(fields, "minions"))))


def _minion(entry: object) -> Unit:
    flags = ("immune", "reborn", "dormant")
    fields = _fields(entry, "A minion", ("health",), ("shield", *flags, *_LABELS))
    return Unit(_whole(fields, "health"), 0, _shield(fields), *(_flag(fields, f) for f in flags))


def _effect(entry: object) -> Effect:
    op = _word(_fields(entry, "An effect", needed=("op",)), "op", list(Op), Op.SPLIT)
    fields = _fields(entry, f"The {op} effect", _NEEDED[op], (*_OPTIONAL[op], *_ANY_EFFECT))
    pick = _word(
        fields, "pick", [Pick.RANDOM, *([_PICKS[op]] if op in _PICKS else [])], Pick.RANDOM
    )
    ways = [pick is Pick.TARGET, *("pool" in fields and key in fields for key in ("n", "keep"))]
    if op is Op.DESTROY and sum(ways) != 1:
        raise InputError("The destroy effect needs a “pool” with either “n” or “keep”.")
    return Effect(
        op,
        pool=_word(fields, "pool", list(Pool), Pool.ENEMIES),
        n=_whole(fields, "n", 1),
        damage=_damage(fields.get("damage", 1)),
        pick=pick,
        waves=_whole(fields, "repeat_on_death") or 1,
        always=_name(fields, "always"),
        adjacent=_whole(fields, "adjacent"),
        others=_whole(fields, "others"),
        keep=_whole(fields, "keep") if "keep" in fields else None,
        times=_whole(fields, "times", 1),
        spell=_flag(fields, "spell"),
        poisonous=_flag(fields, "poisonous"),
    )


def _fields(
    entry: object, what: str, needed: Sequence[str] = (), optional: Collection[str] | None = None
) -> Fields:
    if not isinstance(entry, Mapping):
        raise InputError(f"{what} must be a mapping of fields, not {quoted(entry)}.")
    for key in needed:
        if key not in entry:
            raise InputError(f"{what} needs “{key}”.")
    for key in entry:
        if optional is not None and key not in needed and key not in optional:
            known = ", ".join([*needed, *optional])
            raise InputError(f"{what} has no field {quoted(key)}; its fields are {known}.")
    return entry


def _items(fields: Fields, key: str) -> Sequence[object]:
    items = fields.get(key, ())
    if not isinstance(items, list | tuple):
        raise InputError(f"“{key}” must be a list, not {quoted(items)}.")
    if len(items) > MOST_HITS:  # the true limits are lower; this one spares reading them all
        raise InputError(f"“{key}” is far too long, with {len(items):,} entries.")
    return items


def _whole(fields: Fields, key: str, default: int = 0) -> int:
    number = fields.get(key, default)
    whole = isinstance(number, Integral) or (isinstance(number, float) and number.is_integer())
    if isinstance(number, bool) or not whole:
        raise InputError(f"“{key}” must be a whole number, not {quoted(number)}.")
    return int(number)


def _flag(fields: Fields, key: str) -> bool:
    flag = fields.get(key, False)
    if not isinstance(flag, int) or flag not in (0, 1):
        raise InputError(f"“{key}” must be true or false, not {quoted(flag)}.")
    return bool(flag)


def _shield(fields: Fields) -> int:
    shield = fields.get("shield")
    return int(shield) if isinstance(shield, bool) else _whole(fields, "shield")


def _damage(damage: object) -> tuple[int, int]:
    rolls = damage if isinstance(damage, list | tuple) and len(damage) == 2 else (damage, damage)
    low, high = (_whole({"damage": roll}, "damage") for roll in rolls)
    return low, high


def _name(fields: Fields, key: str) -> str | None:
    return None if fields.get(key) is None else str(fields[key])


def _word(fields: Fields, key: str, words: Sequence[Word], default: Word) -> Word:
    given = fields.get(key, default)
    for word in words:
        if isinstance(given, str) and word == given:
            return word
    raise InputError(f"“{key}” must be one of {', '.join(words)}, not {quoted(given)}.")
