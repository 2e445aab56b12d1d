"""Whether enough damage is left for the goal, on the most hopeful count."""

from collections.abc import Hashable, Iterable, Iterator
from math import inf
from operator import ge
from typing import NamedTuple

from engine.board.cards import keywords as has
from engine.board.cards.definition import Kind
from engine.board.cards.library import BLANK
from engine.board.rules.position import MINE, Body, Position
from engine.board.search.goals import Wish
from engine.board.search.outlook import Outlook
from engine.board.search.pruning.estimate import Estimate
from engine.board.search.pruning.prospects import Prospects, keywords_to_come
from engine.board.search.pruning.reach import Reach, best_of, product, total

_HELD_BACK = has.FROZEN | has.CANT_ATTACK
_NO_GUARD = has.STEALTH | has.IMMUNE | has.DORMANT
_MOST_PLANS = 24

_Priced = tuple[float, Reach]


class _Attacker(NamedTuple):
    attack: int
    attacks: int
    keywords: int
    is_hero: bool = False
    lent: int = 0
    """The Attack that auras give it, which is counted with their sources."""


class Bounds:
    def __init__(self, start: Position, wish: Wish, outlook: Outlook) -> None:
        self._wish = wish
        self._estimate = Estimate(Prospects.of(start, outlook))
        self._may_free = "silence" in outlook.words
        self._in_play: dict[Hashable, Reach] = {}
        self._priced: dict[Body, _Priced] = {}
        self._plans: dict[tuple[object, ...], list[Reach]] = {}
        self._forces: dict[Hashable, list[_Force]] = {}

    def slack(self, position: Position) -> float:
        """The damage to spare. Below 0, no line and no luck can reach the goal."""
        wish = self._wish
        if not (wish.lethal or wish.clear or wish.victim):
            return 0
        forces = self._forces_of(position)
        best = max(force.over_hero(position) for force in forces) if wish.lethal else -inf
        if wish.clear or wish.victim:
            victims = [
                body
                for body in position.theirs
                if (wish.clear or body.tag == wish.victim) and not body.keywords & has.DORMANT
            ]
            best = max(best, *(force.over_minions(victims) for force in forces))
        return best

    def attack_left(self, position: Position) -> int:
        return sum((each.attack + each.lent) * each.attacks for each in self._attackers(position))

    def may_kill_hero(self, position: Position) -> bool:
        return any(force.over_hero(position) >= 0 for force in self._forces_of(position))

    def may_harm(self, position: Position) -> bool:
        """Whether anything is left that could hurt or remove an enemy."""
        return any(force.harms for force in self._forces_of(position))

    def may_react_harmfully(self, position: Position) -> bool:
        """Whether the cards in play could hurt or remove an enemy by their abilities alone."""
        in_play = position._replace(hand=()).bodies
        reaches = (self._standing(body) for body in in_play if body.abilities)
        return any(reach.face or reach.area or reach.spot or reach.kills for reach in reaches)

    def _forces_of(self, position: Position) -> list["_Force"]:
        """One for each way of spending the mana that no other way beats."""
        hero, enemy_hero, mine, theirs, gear, hand, mana, bonus, *_ = position
        reacting = tuple(body for body in (enemy_hero, *theirs) if body.abilities)
        key = hero, mine, reacting, gear, hand, mana
        if (forces := self._forces.get(key)) is None:
            in_play = (hero, *mine, *reacting, *gear)
            standing = total(self._standing(body) for body in in_play if body.abilities)
            attackers = list(self._attackers(position))
            forces = self._forces[key] = [
                _Force(plan.plus(standing), attackers, max(bonus, 0))
                for plan in self._affordable(position, mana + standing.mana)
            ]
        return forces

    def _standing(self, body: Body) -> Reach:
        key = body.card, body.abilities, body.keywords, body.attacks > 0
        if key not in self._in_play:
            self._in_play[key] = self._estimate.standing(body)
        return self._in_play[key]

    def _price(self, body: Body) -> _Priced:
        """The least that a card may cost, and its reach."""
        if body not in self._priced:
            changes = (each.steps.walk() for each in body.abilities if each.event == "in_hand")
            words = {phrase.word for phrases in changes for phrase in phrases}
            cost = 0 if body.card.costs or words & {"become", "change_cost"} else body.cost
            self._priced[body] = cost, self._estimate.held(body)
        return self._priced[body]

    def _affordable(self, position: Position, mana: float) -> list[Reach]:
        usable = tuple(
            body if body.card.kind is Kind.POWER else body._replace(cost=0)
            for body in position.gear
            if body.side == MINE and body.attacks and body.card.kind in (Kind.POWER, Kind.LOCATION)
        )
        key = position.hand, usable, mana
        if key not in self._plans:
            cards = [self._price(b) for b in (*position.hand, *usable) if b.card is not BLANK]
            self._plans[key] = _plans(_within_reach(cards, mana), mana)
        return self._plans[key]

    def _attackers(self, position: Position) -> Iterator[_Attacker]:
        for body in position.mine:
            card, (more, _, given) = body.card, body.aura
            keywords = body.keywords & ~(given & _HELD_BACK) | keywords_to_come(body.abilities)
            attack = max(body.attack - more, 0)
            if self._may_free:
                keywords &= ~(_HELD_BACK | has.CANT_ATTACK_HEROES)
                attack = max(attack, card.attack)
            ready = not keywords & has.ASLEEP or keywords & (has.CHARGE | has.RUSH)
            attacks = body.attacks + bool(keywords & ~body.keywords & has.WINDFURY)
            if attacks and ready and not keywords & (_HELD_BACK | has.DORMANT):
                yield _Attacker(attack, attacks, keywords, lent=more)
            keywords = card.keywords | keywords_to_come(card.abilities)
            if body.keywords & has.REBORN and keywords & (has.CHARGE | has.RUSH):
                yield _Attacker(card.attack, 2, keywords)
        hero = position.hero
        attack, keywords = max(hero.attack, 0), hero.keywords & ~has.ASLEEP
        for body in position.gear:
            if body.card.kind is Kind.WEAPON and body.side == MINE:
                attack, keywords = attack + body.attack, keywords | body.keywords & has.POISONOUS
        if not keywords & _HELD_BACK and (hero.attacks or keywords & has.ATTACKED):
            yield _Attacker(attack, hero.attacks, keywords, is_hero=True)


class _Force:
    """A plan's reach and the attackers, added up."""

    def __init__(self, reach: Reach, attackers: list[_Attacker], bonus: float) -> None:
        bonus += reach.spell_damage
        self.face = reach.face + product(reach.face_boosts, bonus)
        self.area = reach.area + product(reach.area_boosts, bonus)
        self.spot = reach.spot + product(reach.spot_boosts, bonus)
        self.kills = reach.kills
        self.anywhere = reach.charge
        """The damage of attacks that may go to the hero."""
        self.blows: list[float] = []
        """That of each such attack, by a character that is already there."""
        swings, most = reach.swings, min(reach.swings, 2)
        for attack, attacks, keywords, is_hero, _ in attackers:
            more = reach.hero_buff if is_hero else reach.buff_all
            attacks += is_hero and reach.hero_swings > 0
            if not is_hero:
                most = max(most, attacks)
            if not attacks or (attack + more <= 0 and (is_hero or not reach.buff)):
                continue
            swings += attacks
            self.kills += attacks if keywords & has.POISONOUS else 0
            rushing = keywords & has.ASLEEP and not keywords & has.CHARGE
            if rushing or keywords & has.CANT_ATTACK_HEROES:
                self.spot += (attack + more) * attacks
            else:
                self.blows += [attack + more] * attacks
        self.blows.sort()
        self.anywhere += sum(self.blows)
        self.anywhere += product(reach.buff, most) + product(reach.buff_all, reach.swings)
        self.hits = reach.hits + product(reach.hit_boosts, bonus) + swings
        self.harms = any((self.face, self.area, self.spot, self.kills, self.anywhere))

    def over_hero(self, position: Position) -> float:
        guards = [
            body
            for body in position.theirs
            if body.keywords & ~body.aura[2] & has.TAUNT and not body.keywords & _NO_GUARD
        ]
        # One may come back without the Taunt that it was given.
        guards = [body._replace(keywords=body.keywords & ~has.REBORN) for body in guards]
        through = self.anywhere
        if guards and through < inf:
            left = self._left(guards)
            blows = max(self._hits_needed(guards, left) - (self.hits - len(self.blows)), 0)
            through -= max(sum(left) - self.spot, sum(self.blows[: int(blows)]))
        hero = position.enemy_hero
        return self.face + max(through, 0) - hero.health - hero.armor

    def over_minions(self, minions: list[Body]) -> float:
        left = self._left(minions)
        enough = self.hits >= self._hits_needed(minions, left)
        return self.spot + self.anywhere - sum(left) if enough else -1

    def _hits_needed(self, minions: list[Body], left: list[float]) -> int:
        if self.area or self.kills:
            return len(left)
        return sum(1 + body.shield + bool(body.keywords & has.REBORN) for body in minions)

    def _left(self, minions: list[Body]) -> list[float]:
        """The Health that area damage and removal would leave, of those that they leave."""
        if self.kills >= len(minions):
            return []
        healths = (max(body.health - max(body.aura[1], 0), 1) - self.area for body in minions)
        return sorted((health for health in healths if health > 0), reverse=True)[int(self.kills) :]


def _within_reach(cards: list[_Priced], mana: float) -> Iterator[_Priced]:
    """The cards that could be paid for at all, each less the mana that it gives."""
    for cost, reach in sorted(cards):
        if cost <= mana:
            mana += max(reach.mana - cost, 0)
            yield cost - reach.mana, reach._replace(mana=0)


def _plans(priced: Iterable[_Priced], mana: float) -> list[Reach]:
    cards = list(priced)
    mana -= sum(cost for cost, _ in cards if cost <= 0)
    plans = {total(reach for cost, reach in cards if cost <= 0): mana}
    for cost, reach in cards:
        if cost > 0 and any(reach):
            for plan, left in list(plans.items()):
                if cost <= left:
                    more = plan.plus(reach)
                    plans[more] = max(plans.get(more, 0), left - cost)
    kept: list[Reach] = []
    for plan in sorted(plans, reverse=True):
        if not any(all(map(ge, other, plan)) for other in kept):
            kept.append(plan)
        if len(kept) > _MOST_PLANS:
            return [best_of(plans)]
    return kept
