"""The most that a card's text could do towards killing, whatever the position and the luck.

Every figure errs upwards, and a word that is not understood reaches infinitely far. So a line that
falls short on these figures is hopeless for certain.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import inf
from typing import Any, NamedTuple

from engine.board.cards import keywords as has
from engine.board.cards.definition import Definition, Kind
from engine.board.cards.language import Ability, Phrase
from engine.board.cards.library import BLANK, NAMING_WORDS, find
from engine.board.rules.position import MINE, THEIRS
from engine.board.rules.values import GEAR, POOLS
from engine.board.rules.zones import minion_pool, pool_tags
from engine.board.scenario import MOST_MINIONS


class Reach(NamedTuple):
    face: float = 0
    face_boosts: float = 0
    """How many times Spell Damage adds to `face`; likewise below."""
    area: float = 0
    """To each enemy minion."""
    area_boosts: float = 0
    spot: float = 0
    """To enemy minions, in all."""
    spot_boosts: float = 0
    hits: float = 0
    """That `spot` is divided into."""
    hit_boosts: float = 0
    kills: float = 0
    """Enemy minions that are removed or shrunk, whatever their Health."""
    swings: float = 0
    """New attacks."""
    charge: float = 0
    """The damage of new attacks that may go anywhere."""
    buff: float = 0
    """Attack for one attacker."""
    buff_all: float = 0
    spell_damage: float = 0
    mana: float = 0

    def plus(self, other: "Reach") -> "Reach":
        return self if other is NONE else Reach(*map(sum, zip(self, other, strict=True)))

    def times(self, count: float) -> "Reach":
        return Reach(*(product(figure, count) for figure in self)) if any(self) else NONE


NONE = Reach()
ANYTHING = Reach(*[inf] * len(NONE))

_HARMLESS = frozenset(
    {
        *("nothing", "heal", "gain_armor", "freeze", "note", "discover"),
        *(
            "get_unknown",
            "set_shield",
            "deaths",
            "healing",
            "prevent_fatal_damage",
            "summon_unknown",
        ),
        *("answer", "move_left"),
    }
)
_DEFENSIVE = frozenset(
    {
        *("taunt", "shield", "stealth", "elusive", "lifesteal", "immune"),
        *(
            "immune_while_attacking",
            "frozen",
            "dormant",
            "cant_attack",
            "cant_attack_heroes",
            "silenced",
        ),
    }
)
_MOST_FIRINGS = {
    "deathrattle": 1,
    "end_of_turn": 1,
    "end_of_any_turn": 1,
    "aura": 1,
    "used_power": 1,
}
_MOST_COUNTED = 2 * MOST_MINIONS + 2


def product(one: float, other: float) -> float:
    """Nothing, any number of times, is still nothing."""
    return one * other if one and other else 0


def total(reaches: Iterable[Reach]) -> Reach:
    found = NONE
    for reach in reaches:
        found = found.plus(reach)
    return found if any(found) else NONE


def best_of(reaches: Iterable[Reach]) -> Reach:
    return Reach(*map(max, zip(NONE, *reaches, strict=True)))


class Who(NamedTuple):
    """Whom a phrase may name, from my point of view."""

    their_hero: bool = True
    their_minions: bool = True
    my_attackers: bool = True
    most: float = 1


_NO_ONE = Who(False, False, False)
_ANYONE = Who()


@dataclass(frozen=True)
class Estimate:
    """Reads one card's scripts, for one side."""

    cards_left: float
    """How many more cards may be played this turn."""
    deck: tuple[Definition, ...]
    side: int = MINE
    boosted: bool = False
    myself: Who = _NO_ONE
    target: Who = _ANYONE
    it: Who = _ANYONE
    picked: Who = _ANYONE
    amount: float = inf
    within: tuple[Definition, ...] = (BLANK,)
    """The cards whose text led here, which would otherwise be followed round for ever."""

    def playing(self, card: Definition, attack: int) -> Reach:
        """The card played from hand with this Attack, and all that it does afterwards."""
        if card in self.within or card.keywords & has.MAGNETIC:
            return ANYTHING
        inner = self._inside(card)
        plays = best_of(
            replace(inner, target=inner.who(aim.pool) if aim else Who()).steps(play)
            for play, aim in zip(card.plays, card.aims, strict=True)
        )
        reach = plays.plus(self.arriving(card, attack))
        if card.keywords & has.POISONOUS and card.plays:
            reach = reach._replace(kills=inf)
        return reach.times(inf if card.keywords & has.ECHO else 1)

    def arriving(self, card: Definition, attack: int) -> Reach:
        if card in self.within:
            return NONE if self.side == THEIRS and "damage" not in card.words else ANYTHING
        reach = self._inside(card).abilities(card.abilities, card.keywords)
        if self.side == THEIRS or not self._can_attack(card):
            return reach
        swings = 2 if card.keywords & has.WINDFURY else 1
        kills = swings if card.keywords & has.POISONOUS else 0
        if card.kind is Kind.WEAPON:  # it makes no new attack, unless by Windfury
            own = Reach(buff=attack, swings=swings - 1, kills=2 * kills)
        elif card.keywords & has.CHARGE:
            own = Reach(charge=attack * swings, swings=swings, kills=kills)
        else:
            own = Reach(spot=attack * swings, swings=swings, kills=kills)
        reach = reach.plus(own)
        return reach.times(2 if card.keywords & has.REBORN else 1)

    def abilities(self, abilities: Iterable[Ability], keywords: int) -> Reach:
        reach = total(self.ability(ability) for ability in abilities)
        return reach.times(2) if keywords & has.REBORN else reach

    def ability(self, ability: Ability) -> Reach:
        event, test, steps = ability
        if event == "next_card":
            return Reach(mana=_discount(steps))
        if event == "own_spell_damage":
            return Reach(spell_damage=steps.args[0])
        firings = (
            self.cards_left if event in ("playing", "played") else _MOST_FIRINGS.get(event, inf)
        )
        if event in ("attacking", "after_attack") and test in (Phrase("self"), Phrase("my_hero")):
            firings = 2 if self.side == MINE else 0
        return replace(self, target=Who(), it=Who()).steps(steps).times(firings)

    def steps(self, *phrases: Phrase) -> Reach:
        return total(self._step(phrase.word, phrase.args) for phrase in phrases)

    def _step(self, word: str, args: tuple[Any, ...]) -> Reach:
        if word in _HARMLESS:
            return NONE
        match word, args:
            case ("do" | "unboosted", steps) | ("when", (_, *steps)):
                return self.steps(*steps)
            case ("if", (_, *steps)) | ("one_of" | "any_of", steps):
                return best_of(map(self.steps, steps))
            case "with_traits", (traits, *steps):
                reach = replace(self, boosted=bool(traits & has.BOOSTED)).steps(*steps)
                return reach._replace(kills=inf) if traits & has.POISONOUS else reach
            case ("repeat" | "waves", (count, *steps)) | ("repeat_while", (_, count, *steps)):
                return self.steps(*steps).times(self.most(count))
            case "boosted", steps:
                return replace(self, boosted=True).steps(*steps)
            case "let", (amount, *steps):
                return replace(self, amount=self.most(amount)).steps(*steps)
            case "pick_number", (_, high, step):
                return replace(self, amount=high).steps(step)
            case "pick_random", (pool, count, step):
                return replace(self, picked=self.who(pool)._replace(most=self.most(count))).steps(
                    step
                )
            case "pick_all_but", (pool, _, step):
                return replace(self, picked=self.who(pool)).steps(step)
            case "each", (who, *steps):
                each = self.who(who)
                return (
                    replace(self, it=each._replace(most=1))
                    .steps(*steps)
                    .times(min(each.most, _MOST_COUNTED))
                )
            case "by", (Phrase(word="enemy_hero"), *steps):
                return replace(self, side=1 - self.side, myself=Who()).steps(*steps)
            case "enchant", (who, trigger, *steps):
                holder = self.who(who)
                ability = Ability.upon(trigger, Phrase("do", *steps))
                if ability.event == "own_spell_damage":
                    return Reach(spell_damage=steps[0].args[0])
                sides = (MINE, THEIRS) if holder.their_minions else (MINE,)
                readers = (replace(self, side=s, myself=holder._replace(most=1)) for s in sides)
                return best_of(each.ability(ability) for each in readers).times(holder.most)
        return self._harm(word, args) or self._help(word, args) or ANYTHING

    def _harm(self, word: str, args: tuple[Any, ...]) -> Reach | None:
        match word, args:
            case "damage", (who, amount):
                return self._damage(self.who(who), self.most(amount))
            case "overflow", (who, amount, *steps):
                excess = replace(self, amount=self.most(amount)).steps(*steps)
                return self._damage(self.who(who), self.most(amount)).plus(excess)
            case "missiles", (pool, count):
                reach = self._damage(self.who(pool)._replace(most=1), self.most(count))
                return reach._replace(hits=reach.spot, hit_boosts=reach.spot_boosts)
            case "destroy" | "banish" | "silence" | "set_health", (who, *_):
                victims = self.who(who)
                face = inf if victims.their_hero and word != "silence" else 0
                return Reach(face=face, kills=victims.most if victims.their_minions else 0)
            case "bounce", (who, *_) if who in (Phrase("enemy_minions"), _AN_ENEMY_MINION):
                return Reach(kills=self.who(who).most) if self.side == MINE else None
            case "transform", (who, str() as name):
                victims, card = self.who(who), find(name, Kind.MINION)
                kills = victims.most if victims.their_minions else 0
                return self.arriving(card, card.attack).times(victims.most).plus(Reach(kills=kills))
        return None

    def _help(self, word: str, args: tuple[Any, ...]) -> Reach | None:
        match word, args:
            case "buff" | "buff_this_turn" | "boost" | "set_attack" | "set_stats", (
                who,
                attack,
                *rest,
            ):
                whom, size = self.who(who), max(self.most(attack), 0)
                if any(keyword.word not in _DEFENSIVE for keyword in rest[1:]):
                    return None
                shrinks = word == "set_stats" or (rest and isinstance(rest[0], int) and rest[0] < 0)
                reach = Reach(kills=whom.most if shrinks and whom.their_minions else 0)
                if not whom.my_attackers:
                    return reach
                return (
                    reach._replace(buff_all=size)
                    if whom.most > 2
                    else reach._replace(buff=product(size, whom.most))
                )
            case "give", (who, *keywords):
                if all(keyword.word in _DEFENSIVE for keyword in keywords):
                    return NONE
            case "spell_damage", (amount,):
                return Reach(spell_damage=self.most(amount)) if self.side == MINE else NONE
            case "gain_mana", (amount,):
                return Reach(mana=max(self.most(amount), 0)) if self.side == MINE else NONE
            case "reprice_next", (_, price):
                return Reach(mana=_discount(price))
            case "reprice" | "change_cost", _:
                return Reach(mana=inf)
            case "draw", _ if not self.deck or self.side == THEIRS:
                return NONE
            case "draw", (count,):
                drawn = best_of(self.playing(card, card.attack) for card in set(self.deck))
                return drawn.times(self.most(count))
            case "add", _ if self.side == THEIRS:
                return NONE
            case "summon" | "add" | "equip" | "cast" | "set_power", (what, *rest):
                return self._bring(word, what, rest)
        return None

    def _bring(self, word: str, what: str | Phrase, rest: list[Any]) -> Reach | None:
        if isinstance(what, str):
            cards = [find(what, NAMING_WORDS[word])]
        elif what.word == "random_minion" and isinstance(cost := what.args[0], int):
            pool = minion_pool(cost, pool_tags(self.within[-1], what.args[1:]))
            names = (name for name, _ in pool if " with " in name)
            cards = [find(name) for name in names] or [find("1/1 minion")]
        else:
            return None
        judge = self.arriving if word in ("summon", "equip") else self.playing
        reach = best_of(judge(card, card.attack) for card in cards)
        if word == "cast":
            return reach.times(self.who(rest[0]).most if rest else 1)
        count, *steps = rest or [1]
        new = Who(False, self.side == THEIRS, self.side == MINE and any(reach))
        return reach.plus(replace(self, it=new).steps(*steps)).times(self.most(count))

    def _damage(self, who: Who, size: float) -> Reach:
        boosts = 1 if self.boosted else 0
        reach = Reach(face=size, face_boosts=boosts) if who.their_hero else NONE
        if not who.their_minions:
            return reach
        if who.most >= MOST_MINIONS:
            return reach._replace(area=size, area_boosts=boosts)
        return reach._replace(
            spot=product(size, who.most), spot_boosts=boosts * who.most, hits=who.most
        )

    def who(self, phrase: Phrase) -> Who:
        word = phrase.word
        if word in POOLS:
            parts = {(self.side ^ enemy, minions) for enemy, minions in POOLS[word]}
            many = any(minions for _, minions in parts)
            mine = any(side == MINE for side, _ in parts)
            return Who(
                (THEIRS, False) in parts, (THEIRS, True) in parts, mine, inf if many else len(parts)
            )
        if word in GEAR:
            return Who(False, False, self.side ^ GEAR[word][0] == MINE)
        match word:
            case "self":
                return self.myself
            case "target" | "it" | "picked":
                named: Who = getattr(self, word)
                return named
            case "where" | "lowest" | "highest":
                return self.who(phrase.args[0])
            case "chosen" | "nth":
                return self.who(phrase.args[0])._replace(most=1)
            case "edges":
                return self.who(phrase.args[0])._replace(most=2)
            case "adjacent" | "right_of":
                centre = self.who(phrase.args[0])
                mine = centre.my_attackers or not centre.their_minions
                return Who(False, centre.their_minions, mine, 2 * centre.most)
            case "hand":
                return Who(False, False, True, inf)
        return Who(most=inf)

    def most(self, term: object) -> float:
        match term:
            case int():
                return term
            case Phrase(word="amount"):
                return self.amount
            case Phrase(word="if", args=(_, one, other)):
                return max(self.most(one), self.most(other))
            case Phrase(word="+", args=(one, other)):
                return self.most(one) + self.most(other)
            case Phrase(word="min", args=(one, other)):
                return min(self.most(one), self.most(other))
            case Phrase(word="count"):
                return _MOST_COUNTED
        return inf

    def _inside(self, card: Definition) -> "Estimate":
        theirs = self.side == THEIRS and card.kind is Kind.MINION
        myself = Who(False, theirs, self.side == MINE and self._can_attack(card))
        return replace(
            self, boosted=card.kind is Kind.SPELL, myself=myself, within=(*self.within, card)
        )

    @staticmethod
    def _can_attack(card: Definition) -> bool:
        return card.kind is Kind.WEAPON or bool(card.keywords & (has.CHARGE | has.RUSH))


_AN_ENEMY_MINION = Phrase("chosen", Phrase("enemy_minions"))


def _discount(price: object) -> float:
    match price:
        case Phrase(word="+", args=(inner, 0)):
            return _discount(inner)
        case Phrase(word="-", args=(Phrase(word="price"), int(less))):
            return less
    return inf
