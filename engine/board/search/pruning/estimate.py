"""The reach of a card's text, whatever the position and the luck.

A word that is not understood reaches infinitely far. So a line that falls short on these figures is
hopeless for certain.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import inf
from typing import Any

from engine.board.cards import keywords as has
from engine.board.cards.definition import Definition, Kind
from engine.board.cards.language import Ability, Phrase
from engine.board.cards.library import BLANK, NAMING_WORDS, find
from engine.board.rules.position import MINE, THEIRS, Body
from engine.board.rules.triggers import bits
from engine.board.rules.words.random_minions import minion_pool, pool_tags
from engine.board.scenario import MOST_MINIONS
from engine.board.search.pruning.prospects import (
    FOR_ATTACKING,
    can_attack,
    is_self,
    keywords_of,
    keywords_to_come,
)
from engine.board.search.pruning.reach import ANYTHING, NONE, Reach, best_of, product, total
from engine.board.search.pruning.scope import ANYONE, MOST_COUNTED, Scope, Who, may_be_negative

_HARMLESS = frozenset(
    {
        *("nothing", "heal", "gain_armor", "freeze", "note", "answer", "discover", "get_unknown"),
        *("deaths", "healing", "prevent_fatal_damage", "absorb_hits", "move_left"),
    }
)
_HIDING = has.STEALTH | has.IMMUNE | has.DORMANT
_ONCE = ("deathrattle", "end_of_turn", "end_of_any_turn", "aura")
_DEAREST = 30
_SELF, _MY_HERO, _ENEMY_HERO = Phrase("self"), Phrase("my_hero"), Phrase("enemy_hero")


@dataclass(frozen=True)
class Estimate(Scope):
    """Reads one card's scripts, for one side."""

    boosted: bool = False
    within: tuple[Definition, ...] = (BLANK,)
    """The cards whose text led here, which would otherwise be followed round for ever."""
    busy: frozenset[str] = frozenset()
    """Likewise, whether a draw, a replay, a copy or a triggered Deathrattle led here."""

    def standing(self, body: Body) -> Reach:
        """What the abilities of a card in play may yet do."""
        card, mine, minion = body.card, body.side == MINE, body.card.kind is Kind.MINION
        if mine and "secret" in card.tags:
            return NONE
        myself = Who(not mine and card.kind is Kind.HERO, not mine and minion, mine and not minion)
        may_attack = body.attacks or body.keywords & has.REBORN or keywords_to_come(body.abilities)
        myself = myself._replace(my_minions=mine and minion and bool(may_attack))
        inner = replace(self._inside(card), side=body.side, myself=myself)
        return _poisoned(inner.abilities(body.abilities, body.keywords), body.keywords)

    def held(self, body: Body) -> Reach:
        """A card in hand, a Hero Power or a location."""
        card = body.card
        granted = self._inside(card).abilities(body.abilities[len(card.abilities) :], 0)
        return self.playing(card, max(body.attack, card.attack)).plus(granted)

    def playing(self, card: Definition, attack: int) -> Reach:
        """The card played from hand with this Attack, and all that it does afterwards."""
        if "replay" in self.busy and _only_returns_one(card):
            return NONE  # a chain of such cards ends in one other card, which is counted
        if card in self.within or card.keywords & has.MAGNETIC:
            return ANYTHING
        if self.side == MINE and "secret" in card.tags:
            return NONE
        inner = self._inside(card)
        plays = best_of(
            replace(inner, target=inner.who(aim.pool) if aim else ANYONE).steps(play)
            for play, aim in zip(card.plays, card.aims, strict=True)
        )
        reach = _poisoned(plays, keywords_of(card)).plus(self.arriving(card, attack))
        return reach.times(inf if card.keywords & has.ECHO else 1)

    def arriving(self, card: Definition, attack: float) -> Reach:
        keywords = keywords_of(card)
        attacks = self.side == MINE and can_attack(card)
        if card in self.within:
            harmless = not attacks and card.words <= _COPYING_WORDS
            return NONE if harmless else ANYTHING
        reach = _poisoned(self._inside(card).abilities(card.abilities, keywords), keywords)
        if not attacks:
            return reach
        swings = 2 if keywords & has.WINDFURY else 1
        kills = swings if keywords & has.POISONOUS else 0
        if card.kind is Kind.WEAPON:
            own = Reach(
                hero_buff=attack, hero_swings=swings - 1, kills=self.prospects.most_attacks * kills
            )
        elif keywords & has.CHARGE:
            own = Reach(charge=attack * swings, swings=swings, kills=kills)
        else:
            own = Reach(spot=attack * swings, swings=swings, kills=kills)
        return reach.plus(own.times(2 if keywords & has.REBORN else 1))

    def abilities(self, abilities: Iterable[Ability], keywords: int) -> Reach:
        reach = total(self.ability(ability) for ability in abilities)
        return reach.times(2) if keywords & has.REBORN else reach

    def ability(self, ability: Ability) -> Reach:
        event, test, steps = ability
        if event == "next_card":
            return Reach(mana=_discount(steps))
        if event == "own_spell_damage":
            return Reach(spell_damage=steps.args[0])
        if event == "in_hand":  # such a card is counted as free, and is played only once
            return NONE if steps.word == "change_cost" else self.steps(steps)
        firings = 1 if event in _ONCE else inf
        if event in ("playing", "played", "used_power"):
            firings = self.prospects.cards_left + (event == "used_power")
        elif event in ("attacking", "after_attack") and test in (_SELF, _MY_HERO):
            firings = self.prospects.most_attacks if self.side == MINE else 0
        elif event == "end_of_turn" and self.side == THEIRS:
            firings = 0
        reach = replace(self, target=ANYONE, it=ANYONE).steps(steps).times(firings)
        if event.startswith("end_of"):  # by then it is too late to attack or to spend
            return reach._replace(charge=0, buff=0, buff_all=0, hero_buff=0, mana=0)
        return reach

    def steps(self, *phrases: Phrase) -> Reach:
        return total(self._step(phrase.word, phrase.args) for phrase in phrases)

    def _step(self, word: str, args: tuple[Any, ...]) -> Reach:
        if word in _HARMLESS:
            return NONE
        return (
            self._flow(word, args) or self._harm(word, args) or self._help(word, args) or ANYTHING
        )

    def _flow(self, word: str, args: tuple[Any, ...]) -> Reach | None:
        match word, args:
            case "do" | "unboosted", steps:
                return self.steps(*steps)
            case "when", (test, *steps):
                return self.steps(*steps) if self.most(test) else NONE
            case "if", (test, _, otherwise) if not self.most(test):
                return self.steps(otherwise)
            case ("if", (_, *steps)) | ("one_of" | "any_of", steps):
                return best_of(map(self.steps, steps))
            case "with_traits", (traits, *steps):
                inner = replace(self, boosted=bool(traits & has.BOOSTED))
                return _poisoned(inner.steps(*steps), traits)
            case ("repeat" | "waves", (count, *steps)) | ("repeat_while", (_, count, *steps)):
                return self.steps(*steps).times(self.most(count))
            case "boosted", steps:
                return replace(self, boosted=True).steps(*steps)
            case "let", (amount, *steps):
                return replace(self, amount=self.most(amount)).steps(*steps)
            case "let_boosted", (_, *steps):
                return replace(self, amount=inf).steps(*steps)
            case "count_down", (start, *steps):
                return replace(self, amount=self.most(start)).steps(*steps).times(self.most(start))
            case "pick_number", (_, high, step):
                return replace(self, amount=high).steps(step)
            case "pick_random", (pool, count, step):
                picked = self.who(pool)._replace(most=self.most(count))
                return replace(self, picked=picked).steps(step)
            case "pick_all_but", (pool, _, step):
                return replace(self, picked=self.who(pool)).steps(step)
            case "each", (who, *steps):
                each = self.who(who)
                once = replace(self, it=each._replace(most=1)).steps(*steps)
                return once.times(min(each.most, MOST_COUNTED))
            case "by", (who, *steps):
                sides = [1 - self.side] if who is _ENEMY_HERO else [MINE, THEIRS]
                readers = (replace(self, side=side, myself=ANYONE) for side in sides)
                reach = best_of(reader.steps(*steps) for reader in readers)
                harms = _poisoned(reach, 0 if who is _ENEMY_HERO else has.POISONOUS)
                return harms.times(self.who(who).most)
            case "enchant", (who, trigger, *steps):
                holder = self.who(who)
                if trigger.word == "own_spell_damage":
                    return Reach(spell_damage=steps[0].args[0])
                ability = Ability.upon(trigger, Phrase("do", *steps))
                sides = [MINE, THEIRS] if holder.their_minions or holder.their_hero else [MINE]
                myself = holder._replace(most=1)
                readers = (replace(self, side=s, myself=myself, boosted=False) for s in sides)
                reach = best_of(reader.ability(ability) for reader in readers)
                return _poisoned(reach, has.POISONOUS).times(holder.most)
        return None

    def _harm(self, word: str, args: tuple[Any, ...]) -> Reach | None:
        match word, args:
            case "damage", (who, amount):
                return self._damage(self.who(who), self.most(amount))
            case "overflow", (who, amount, *steps):
                size = inf if self.boosted else self.most(amount)
                excess = replace(self, amount=size).steps(*steps).times(self.who(who).most)
                return self._damage(self.who(who), self.most(amount)).plus(excess)
            case "missiles", (pool, count):
                reach = self._damage(self.who(pool)._replace(most=1), self.most(count))
                return reach._replace(hits=reach.spot, hit_boosts=reach.spot_boosts)
            case "destroy" | "banish" | "set_health", (who, *_):
                return _removal(self.who(who))
            case "silence", (who,):
                return _removal(self.who(who)._replace(their_hero=False))
            case "bounce", (who, *_):
                whom = self.who(who)
                again = NONE if self._is_theirs(who) else self._replayed().times(whom.most)
                return _removal(whom._replace(their_hero=False)).plus(again)
            case "take_control", (who,) if self._is_theirs(who):
                return _removal(self.who(who)).plus(self._copied().times(self.who(who).most))
            case "transform", (who, into):
                victims, lost = self.who(who), _removal(self.who(who)._replace(their_hero=False))
                if self._is_theirs(who) and not isinstance(into, str):
                    return lost if into.word == "random_minion" else None
                sides = [MINE, THEIRS] if victims.their_minions else [MINE]
                new = [replace(self, side=side)._bring("summon", into, []) for side in sides]
                reach = best_of(each or ANYTHING for each in new)
                return reach.times(min(victims.most, MOST_MINIONS * len(sides))).plus(lost)
        return None

    def _help(self, word: str, args: tuple[Any, ...]) -> Reach | None:
        match word, args:
            case "buff" | "buff_this_turn" | "boost", (who, attack, *rest):
                health, *keywords = rest or [0]
                shrinks = _removal(self.who(who)) if may_be_negative(health) else NONE
                given = self._given(who, bits(*keywords))
                return total([self._raise(who, attack), shrinks, given])
            case "set_attack", (who, attack):
                return self._raise(who, attack)
            case "set_stats", (who, attack, _):
                return self._raise(who, attack).plus(_removal(self.who(who)))
            case "give", (who, *keywords):
                return self._given(who, bits(*keywords))
            case "spell_damage", (amount,):
                return Reach(spell_damage=self.most(amount)) if self.side == MINE else NONE
            case "gain_mana", (amount,):
                return Reach(mana=max(self.most(amount), 0)) if self.side == MINE else NONE
            case "reprice_next", (_, price):
                return Reach(mana=_discount(price))
            case "reprice", (_, price):
                return Reach(mana=product(_discount(price), self.prospects.cards_left + 1))
            case "change_cost", _:
                return Reach(mana=inf)
            case "draw" | "add", _ if self.side == THEIRS:
                return NONE
            case "draw", _ if not self.prospects.deck:
                return NONE
            case "draw", _ if "draw" not in self.busy:
                count, steps = args[0] if args else 1, args[2:]
                inner = replace(self, busy=self.busy | {"draw"})
                drawn = best_of(inner.playing(card, card.attack) for card in self.prospects.deck)
                return drawn.plus(replace(self, it=ANYONE).steps(*steps)).times(self.most(count))
            case "become", (Phrase(),):
                spells = (card for card in self.prospects.cards if card.kind is Kind.SPELL)
                return best_of(self.playing(card, 0) for card in spells if card not in self.within)
            case "trigger", (who, event):
                return self._triggered(event).times(min(self.who(who).most, MOST_COUNTED))
            case "summon" | "add" | "become" | "equip" | "cast" | "set_power", (what, *rest):
                return self._bring(word, what, rest)
        return None

    def _bring(self, word: str, what: str | Phrase, rest: list[Any]) -> Reach | None:
        if isinstance(what, str):
            cards = [find(what, NAMING_WORDS[word])]
        elif what.word == "random_minion":
            cards = self._random_minions(what)
        else:
            count, *steps = rest or [1]
            reach = self._replayed() if word == "add" else self._copied()
            reach = reach.plus(replace(self, it=self._newcomer(word, attacks=True)).steps(*steps))
            return reach.times(product(self.most(count), min(self.who(what).most, MOST_MINIONS)))
        judge = self.arriving if word in ("summon", "equip") else self.playing
        reach = best_of(judge(card, card.attack) for card in cards)
        if word == "cast":
            return reach.times(self.who(rest[0]).most if rest else 1)
        count, *steps = rest or [1]
        new = self._newcomer(word, any(map(can_attack, cards)))
        return reach.plus(replace(self, it=new).steps(*steps)).times(self.most(count))

    def _newcomer(self, word: str, attacks: bool) -> Who:
        mine = self.side == MINE
        return Who(False, not mine, mine and word == "add", mine and attacks)

    def _replayed(self) -> Reach:
        """Any of this turn's cards but a spell, played again for nothing."""
        if "replay" in self.busy or self.prospects.has_random_minions:
            return ANYTHING
        cards = (card for card in self.prospects.cards if card.kind in (Kind.MINION, Kind.WEAPON))
        mine = replace(self, side=MINE, busy=self.busy | {"replay"})
        return best_of(mine.playing(card, card.attack) for card in cards)

    def _copied(self) -> Reach:
        """One more of any minion that this turn may see, on this side."""
        if "copy" in self.busy or self.prospects.has_random_minions or self.prospects.enchants:
            return ANYTHING
        inner = replace(self, busy=self.busy | {"copy"}, within=(BLANK,))
        return best_of(inner.arriving(card, attack) for card, attack in self.prospects.minions)

    def _triggered(self, event: str) -> Reach:
        """The Deathrattle, or the like, of any minion that this turn may see."""
        if "trigger" in self.busy or self.prospects.enchants:
            return ANYTHING
        inner = replace(self, busy=self.busy | {"trigger"}, within=(BLANK,))
        return best_of(
            inner._inside(card).abilities(
                (each for each in card.abilities if each.event == event), 0
            )
            for card, _ in self.prospects.minions
        )

    def _random_minions(self, what: Phrase) -> list[Definition]:
        """Those of the pool that could attack. The rest reach nowhere."""
        cost, *tags = what.args
        costs = [cost] if isinstance(cost, int) else range(int(min(self.most(cost), _DEAREST)) + 1)
        pools = {pool_tags(card, tags) for card in self.within}
        tokens = (
            token for each in costs for pool in pools for token, _ in minion_pool(each, pool, True)
        )
        return [
            card for name in {token.args[0] for token in tokens} if can_attack(card := find(name))
        ]

    def _damage(self, who: Who, size: float) -> Reach:
        boosts = 1 if self.boosted else 0
        reach = Reach(face=size, face_boosts=boosts) if who.their_hero else NONE
        if not who.their_minions:
            return reach
        if who.most >= MOST_MINIONS:
            return reach._replace(area=size, area_boosts=boosts)
        spot = product(size, who.most)
        return reach._replace(spot=spot, spot_boosts=boosts * who.most, hits=who.most)

    def _raise(self, who: Phrase, attack: object) -> Reach:
        whom, size = self.who(who), max(self.most(attack), 0)
        reach = Reach(hero_buff=size) if whom.my_hero else NONE
        if not whom.my_minions:
            return reach
        if whom.most > 2:
            return reach._replace(buff_all=size)
        return reach._replace(buff=product(size, whom.most))

    def _given(self, who: Phrase, keywords: int) -> Reach:
        """What a card gives itself is counted with its own attacks."""
        whom = self.who(who)
        if keywords & has.REBORN or (keywords & FOR_ATTACKING and not is_self(who)):
            return ANYTHING
        hides = keywords & _HIDING and whom.their_minions
        return Reach(kills=whom.most) if hides else NONE

    def _is_theirs(self, who: Phrase) -> bool:
        pool = who.args[0] if who.word == "chosen" else who
        return self.side == MINE and pool.word == "enemy_minions"

    def _inside(self, card: Definition) -> "Estimate":
        mine, minion = self.side == MINE, card.kind is Kind.MINION
        attacks = mine and can_attack(card)
        myself = Who(False, minion and not mine, attacks and not minion, attacks and minion)
        within = (*self.within, card)
        return replace(self, boosted=card.kind is Kind.SPELL, myself=myself, within=within)


_RETURNING_WORDS = frozenset({"bounce", "add", "chosen", "where", "my_minions", "other"})
_COPYING_WORDS = frozenset({"summon", "took_damage", "deathrattle", "and", "not", "self", "dead"})
"""A card with no others does nothing but make more of itself."""


def _only_returns_one(card: Definition) -> bool:
    returns = sum(phrase.word in ("bounce", "add") for phrase in card.phrases)
    return returns == 1 and card.words <= _RETURNING_WORDS


def _poisoned(reach: Reach, keywords: int) -> Reach:
    deadly = keywords & has.POISONOUS and (reach.area or reach.spot)
    return reach._replace(kills=inf) if deadly else reach


def _removal(who: Who) -> Reach:
    return Reach(face=inf if who.their_hero else 0, kills=who.most if who.their_minions else 0)


def _discount(price: object) -> float:
    """The most that this takes off one card."""
    match price:
        case Phrase(word="+", args=(inner, 0)) | Phrase(word="max", args=(inner, _)):
            return _discount(inner)
        case Phrase(word="+", args=(Phrase(word="price"), int())):
            return 0
        case Phrase(word="-", args=(Phrase(word="price"), int(less))):
            return less
    return inf
