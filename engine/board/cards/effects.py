"""A card that is given as a list of effects, in the card language, for the general rules."""

from dataclasses import dataclass
from functools import lru_cache

from engine.board.cards.definition import Definition, Kind
from engine.board.cards.keywords import BOOSTED, POISONOUS, REWIND
from engine.board.cards.language import Phrase, Term, parse, step
from engine.board.scenario import ENEMY_HERO, FRIENDLY_HERO, Card, Effect, Op, Pick, Pool

POOLS = {
    Pool.ENEMIES: parse("enemies"),
    Pool.ENEMY_MINIONS: parse("enemy_minions"),
    Pool.FRIENDLY_MINIONS: parse("my_minions"),
    Pool.ALL_MINIONS: parse("minions"),
    Pool.ALL_CHARACTERS: parse("characters"),
}
POOL_NAMES = {phrase: pool for pool, phrase in POOLS.items()}
HEROES = {ENEMY_HERO: parse("enemy_hero"), FRIENDLY_HERO: parse("my_hero")}


@dataclass(frozen=True, eq=False)
class Improvised(Definition):
    """The definition of a card that the player spelt out."""

    spelt: Card | None = None


@lru_cache(maxsize=1024)
def improvise(card: Card) -> Improvised:
    steps = Phrase("do", *(_steps(effect, card) for effect in card.effects))
    return Improvised(
        card.name,
        Kind.SPELL if any(effect.spell for effect in card.effects) else Kind.EFFECT,
        card.cost,
        keywords=REWIND if card.rewind else 0,
        plays=(steps,),
        spelt=card,
    )


def _steps(effect: Effect, card: Card) -> Phrase:
    once = _destroy(effect, card) if effect.op is Op.DESTROY else _damage(effect, card)
    traits = (BOOSTED if effect.spell else 0) | (POISONOUS if effect.poisonous else 0)
    return Phrase("with_traits", traits, Phrase("repeat", effect.times, once))


def _damage(effect: Effect, card: Card) -> Phrase:
    pool = POOLS[effect.pool]
    amount: Term = Phrase("roll", *effect.damage) if effect.ranged else effect.damage[0]
    match effect.op:
        case Op.SPLIT:
            return Phrase("missiles", pool, effect.n)
        case Op.VOLLEY:
            if effect.pick is Pick.LOWEST:
                pool = Phrase("lowest", pool, Phrase("health"))
            return Phrase("repeat", effect.n, step("damage", Phrase("random", pool), amount))
        case Op.DISTINCT:
            if effect.pick is Pick.UNTARGETED:
                pool = Phrase("where", pool, parse("not target"))
            return step("damage", Phrase("random", pool, effect.n), amount)
        case Op.AREA:
            wave = step(
                "damage", Phrase("edges", pool) if effect.pick is Pick.EDGES else pool, amount
            )
            return Phrase("waves", effect.waves, wave) if effect.waves > 1 else wave
    steps = [step("damage", Phrase("it"), amount)]
    if effect.adjacent:
        steps.append(Phrase("damage", parse("adjacent(it)"), effect.adjacent))
    if effect.others:
        steps.append(Phrase("damage", Phrase("where", pool, parse("not it")), effect.others))
    return Phrase("each", _target(effect, card), *steps)


def _destroy(effect: Effect, card: Card) -> Phrase:
    pool = POOLS[effect.pool]
    if effect.pick is Pick.TARGET:
        return Phrase("destroy", _target(effect, card))
    if effect.keep is None:
        return step("destroy", Phrase("random", pool, effect.n))
    return step("destroy", Phrase("all_but", pool, effect.keep) if effect.keep else pool)


def _target(effect: Effect, card: Card) -> Phrase:
    if effect.always is None:
        return Phrase("chosen", POOLS[card.aim])
    return HEROES.get(effect.always) or Phrase("tagged", effect.always)
