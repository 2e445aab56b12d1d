"""A card's damage alone, as a list of effects: the form that the packed arrays play."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from engine.board.cards.definition import Definition, Kind
from engine.board.cards.effects import HEROES, POOL_NAMES
from engine.board.cards.keywords import POISONOUS, REWIND
from engine.board.cards.language import Phrase, parse
from engine.board.scenario import Card, Effect, Op, Pick, Pool

_HERO_NAMES = {phrase: name for name, phrase in HEROES.items()}
_OTHER, _NOT_TARGET = parse("other"), parse("not target")


class _NoEffect(Exception):
    """The phrase has no form as an effect."""


@dataclass
class Damage:
    """What a script does that effects can say."""

    effects: list[Effect] = field(default_factory=list)
    aim: Pool = Pool.ALL_CHARACTERS
    whole: bool = True
    """Whether they say all that it does."""
    assumes: bool = False
    """Whether they leave out some damage, or take a figure that may vary at its least."""
    conditional: bool = False
    """Whether they take some condition as met."""


@lru_cache(maxsize=4096)
def only_damage(card: Definition) -> Card | None:
    """The card as effects, if it is a spell and they say all that it does."""
    plain = not (card.abilities or card.keywords & ~(REWIND | POISONOUS))
    plain &= card.costs is None and card.needs == 1
    if card.kind is not Kind.SPELL or not plain or len(card.plays) != 1:
        return None
    damage = damage_in(card.plays[0], card)
    return as_card(card, damage) if damage.whole and damage.effects else None


def as_card(card: Definition, damage: Damage) -> Card:
    traits: dict[str, Any] = {"poisonous": bool(card.keywords & POISONOUS)}
    effects = tuple(replace(effect, **traits) for effect in damage.effects)
    return Card(effects, card.name, card.cost, bool(card.keywords & REWIND), damage.aim)


def damage_in(script: Phrase, card: Definition) -> Damage:
    """The first damage in the script, whatever it depends on, and any sure damage after it."""
    damage = Damage()
    _Reader(card, damage).read(script, {})
    return damage


@dataclass
class _Reader:
    card: Definition
    damage: Damage

    def read(self, phrase: Phrase, bound: dict[str, Any]) -> None:
        """`bound` holds what `it`, `picked` and `amount` stand for, and whether it is a `spell`."""
        match phrase.word, phrase.args:
            case "do", steps:
                self._read_all(steps, bound)
            case "each", (who, *steps):
                self._read_all(steps, bound | {"it": bound.get(who.word, who)})
            case "pick_random" | "pick_all_but", (pool, count, step):
                self.read(step, bound | {"picked": Phrase(phrase.word, pool, count)})
            case "pick_number", (low, high, step):
                self.read(step, bound | {"amount": (low, high)})
            case "boosted" | "unboosted", steps:
                self._read_all(steps, bound | {"spell": phrase.word == "boosted"})
            case "when", (_, *steps):
                self.damage.conditional |= not self.damage.effects and any(map(_harms, steps))
                self._suppose(steps, bound)
            case "if", (_, _, otherwise):
                self._suppose([otherwise], bound)
            case "repeat", (count, *steps):
                self._repeat(count, steps, bound)
            case "waves", (int(most), wave):
                self.read(wave, bound)
                if self.damage.effects:
                    self.damage.effects[-1] = replace(self.damage.effects[-1], waves=most)
            case _:
                try:
                    self.damage.effects += self._effects(phrase, bound)
                except _NoEffect:
                    self.damage.whole = False
                    self.damage.assumes |= _harms(phrase)

    def _read_all(self, steps: Sequence[Phrase], bound: dict[str, Any]) -> None:
        for step in steps:
            self.read(step, bound)

    def _suppose(self, steps: Sequence[Phrase], bound: dict[str, Any]) -> None:
        self.damage.whole = False
        self.damage.assumes |= any(map(_harms, steps))
        if not self.damage.effects:
            self._read_all(steps, bound)

    def _repeat(self, count: object, steps: Sequence[Phrase], bound: dict[str, Any]) -> None:
        before = len(self.damage.effects)
        self._read_all(steps, bound)
        new = self.damage.effects[before:]
        if not isinstance(count, int) or len(new) > 1:
            self.damage.whole, self.damage.assumes = False, True
        elif new:
            repeated = "n" if new[0].op is Op.VOLLEY else "times"
            changes: dict[str, Any] = {repeated: count * getattr(new[0], repeated)}
            self.damage.effects[-1] = replace(new[0], **changes)

    def _effects(self, phrase: Phrase, bound: dict[str, Any]) -> Iterator[Effect]:
        if phrase.word not in ("damage", "missiles", "destroy"):
            raise _NoEffect
        who = bound.get(phrase.args[0].word, phrase.args[0])
        spell = bound.get("spell", self.card.kind is Kind.SPELL)
        if phrase.word == "destroy":
            yield replace(self._destroy(who), spell=spell)
            return
        low, high = rolls = self._amount(phrase.args[1], bound)
        last = self.damage.effects[-1] if self.damage.effects else None
        splash = last is not None and last.op is Op.TARGET and last.times == 1 and low == high
        if phrase.word == "missiles":
            yield Effect(Op.SPLIT, self._pool(who), n=low, spell=spell)
        elif last and splash and who is parse("adjacent(target)"):
            self.damage.effects[-1] = replace(last, adjacent=low)
        elif last and splash and who.word == "where" and who.args[1] is _NOT_TARGET:
            self.damage.effects[-1] = replace(last, others=low, pool=self._pool(who.args[0]))
        else:
            yield replace(self._hit(who), damage=rolls, spell=spell)

    def _hit(self, who: Phrase) -> Effect:
        if who in _HERO_NAMES:
            return Effect(Op.TARGET, always=_HERO_NAMES[who])
        match who.word, who.args:
            case "chosen" | "target", pools:
                self._aim(pools)
                return Effect(Op.TARGET)
            case "edges", (pool,):
                return Effect(Op.AREA, self._pool(pool), pick=Pick.EDGES)
            case "pick_random", (Phrase(word="lowest", args=(pool, Phrase(word="health"))), 1):
                return Effect(Op.VOLLEY, self._pool(pool), pick=Pick.LOWEST)
            case "pick_random", (Phrase(word="where", args=(pool, test)), int(n)) if (
                test is _NOT_TARGET
            ):
                return Effect(Op.DISTINCT, self._pool(pool), n, pick=Pick.UNTARGETED)
            case "pick_random", (pool, int(n)):
                return Effect(Op.VOLLEY if n == 1 else Op.DISTINCT, self._pool(pool), n)
        return Effect(Op.AREA, self._pool(who))

    def _destroy(self, who: Phrase) -> Effect:
        match who.word, who.args:
            case "chosen" | "target", pools:
                self._aim(pools)
                return Effect(Op.DESTROY, pick=Pick.TARGET)
            case "pick_random", (pool, int(n)):
                return Effect(Op.DESTROY, self._pool(pool), n)
            case "pick_all_but", (pool, int(n)):
                return Effect(Op.DESTROY, self._pool(pool), keep=n)
        return Effect(Op.DESTROY, self._pool(who), keep=0)

    def _aim(self, pools: Sequence[Phrase]) -> None:
        for pool in pools or [aim.pool for aim in self.card.aims if aim][:1]:
            if pool.word == "where":
                self.damage.whole, self.damage.conditional = False, True
            self.damage.aim = self._pool(pool.args[0] if pool.word == "where" else pool)

    def _pool(self, who: Phrase) -> Pool:
        if who.word == "where" and who.args[1] is _OTHER:
            who = who.args[0]
        if who not in POOL_NAMES:
            raise _NoEffect
        return POOL_NAMES[who]

    def _amount(self, term: object, bound: dict[str, Any]) -> tuple[int, int]:
        """A figure that may vary is taken as printed, or at its least."""
        match term:
            case int() if term > 0:
                return term, term
            case Phrase(word="amount") if "amount" in bound:
                low, high = bound["amount"]
                return low, high
        self.damage.whole, self.damage.assumes = False, True
        match term:
            case Phrase(word="if", args=(_, _, least)) | Phrase(word="+", args=(least, _)):
                return self._amount(least, bound)
            case Phrase(word="attack" | "health" as figure, args=(Phrase(word="self"),)):
                return self._amount(getattr(self.card, figure), bound)
        raise _NoEffect


def _harms(phrase: Phrase) -> bool:
    return any(each.word in ("damage", "missiles", "destroy") for each in phrase.walk())
