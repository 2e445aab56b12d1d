"""Whether enough damage is left for the goal, on the most hopeful count."""

from math import inf
from operator import ge

from engine.board.cards import keywords as has
from engine.board.cards.definition import Kind
from engine.board.rules.position import MINE, THEIRS, Body, Position
from engine.board.search.goals import Wish
from engine.board.search.outlook import Outlook
from engine.board.search.reach import Estimate, Reach, Who, best_of, product, total

_HELD_BACK = has.FROZEN | has.CANT_ATTACK
_NO_GUARD = has.STEALTH | has.IMMUNE | has.DORMANT
_MOST_PLANS = 24

_Priced = tuple[float, Reach]


class Bounds:
    def __init__(self, start: Position, wish: Wish, outlook: Outlook) -> None:
        self._wish = wish
        grows = start.deck or outlook.words & {"add", "bounce"}
        echoes = any(body.keywords & has.ECHO for body in start.hand)
        self._estimate = Estimate(inf if grows or echoes else len(start.hand), start.deck)
        self._may_free = bool(outlook.words & {"silence"})
        self._in_play: dict[Body, Reach] = {}
        self._priced: dict[Body, _Priced] = {}
        self._plans: dict[tuple[object, ...], list[Reach]] = {}

    def slack(self, position: Position) -> float:
        """The damage to spare. Below 0, no line and no luck can reach the goal."""
        wish = self._wish
        if not (wish.lethal or wish.clear or wish.victim):
            return 0
        bodies = (
            position.hero,
            position.enemy_hero,
            *position.mine,
            *position.theirs,
            *position.gear,
        )
        standing = total(self.standing(body) for body in bodies if body.abilities)
        attackers = self._attackers(position)
        best = -inf
        for plan in self._affordable(position, standing.mana):
            force = _Force(plan.plus(standing), attackers, max(position.spell_damage, 0))
            if wish.lethal:
                best = max(best, force.over_hero(position))
            if wish.clear or wish.victim:
                victims = [
                    body
                    for body in position.theirs
                    if (wish.clear or body.tag == wish.victim) and not body.keywords & has.DORMANT
                ]
                best = max(best, force.over_minions(victims))
        return best

    def may_attack(self, position: Position) -> bool:
        return any(attack > 0 and left for attack, left, _ in self._attackers(position))

    def standing(self, body: Body) -> Reach:
        """What the abilities of a card in play may yet do."""
        if body not in self._in_play:
            minion = body.card.kind is Kind.MINION
            theirs = body.side == THEIRS
            armed = not theirs and (body.attacks > 0 or not minion)
            estimate = Estimate(
                self._estimate.cards_left,
                self._estimate.deck,
                body.side,
                body.card.kind is Kind.SPELL,
                Who(theirs and body.card.kind is Kind.HERO, theirs and minion, armed),
                within=(body.card,),
            )
            reach = estimate.abilities(body.abilities, body.keywords)
            if body.keywords & has.POISONOUS and (reach.area or reach.spot):
                reach = reach._replace(kills=inf)
            self._in_play[body] = reach
        return self._in_play[body]

    def priced(self, body: Body, in_hand: bool = True) -> _Priced:
        """The least that a card may cost, less the mana that it gives, and its reach."""
        if body not in self._priced:
            card = body.card
            reach = self._estimate.playing(card, max(body.attack, card.attack))
            reach = reach.plus(self._estimate.abilities(body.abilities[len(card.abilities) :], 0))
            free = card.costs or (card.kind is Kind.LOCATION and not in_hand)
            self._priced[body] = (0 if free else body.cost) - reach.mana, reach._replace(mana=0)
        return self._priced[body]

    def _affordable(self, position: Position, extra: float) -> list[Reach]:
        """The reach of each set of cards that the mana pays for, and that no other set beats."""
        usable = tuple(
            body._replace(keywords=body.keywords & ~has.ASLEEP)
            for body in position.gear
            if body.side == MINE and body.attacks and body.card.kind in (Kind.POWER, Kind.LOCATION)
        )
        key = position.hand, usable, position.mana + extra
        if key not in self._plans:
            cards = [*map(self.priced, position.hand), *(self.priced(b, False) for b in usable)]
            self._plans[key] = _plans(cards, position.mana + extra)
        return self._plans[key]

    def _attackers(self, position: Position) -> list[tuple[int, int, int]]:
        """The Attack, the attacks left and the keywords of each that might still attack."""
        found = []
        for body in position.mine:
            keywords, attack = body.keywords, body.attack - min(body.aura[0], 0)
            if self._may_free:
                keywords &= ~(_HELD_BACK | has.CANT_ATTACK_HEROES)
                attack = max(attack, body.card.attack + body.aura[0])
            ready = not keywords & has.ASLEEP or keywords & (has.CHARGE | has.RUSH)
            if body.attacks and ready and not keywords & (_HELD_BACK | has.DORMANT):
                found.append((attack, body.attacks, keywords))
        hero = position.hero
        attack, keywords = max(hero.attack, 0), hero.keywords
        for body in position.gear:
            if body.card.kind is Kind.WEAPON and body.side == MINE:
                attack, keywords = attack + body.attack, keywords | body.keywords & has.POISONOUS
        if not keywords & _HELD_BACK and (hero.attacks or keywords & has.ATTACKED):
            found.append((attack, hero.attacks, keywords))
        return found


class _Force:
    """A plan's reach and the attackers, added up."""

    def __init__(self, reach: Reach, attackers: list[tuple[int, int, int]], bonus: float) -> None:
        bonus += reach.spell_damage
        self.face = reach.face + product(reach.face_boosts, bonus)
        self.area = reach.area + product(reach.area_boosts, bonus)
        self.spot = reach.spot + product(reach.spot_boosts, bonus)
        self.kills = reach.kills
        self.anywhere = reach.charge
        """The damage of attacks that may go to the hero."""
        swings, idle, most = reach.swings, 0, 2 if reach.swings else 0
        for attack, attacks, keywords in attackers:
            if attack > 0:
                swings += attacks
            else:
                idle += attacks
            most = max(most, attacks)
            if keywords & has.POISONOUS:
                self.kills += attacks
            rushing = keywords & has.ASLEEP and not keywords & has.CHARGE
            if rushing or keywords & has.CANT_ATTACK_HEROES:
                self.spot += attack * attacks
            else:
                self.anywhere += attack * attacks + (attack if reach.swings and not attacks else 0)
        if reach.buff or reach.buff_all:
            swings += idle
            self.anywhere += product(reach.buff, most) + product(reach.buff_all, swings)
        self.hits = reach.hits + product(reach.hit_boosts, bonus) + swings

    def over_hero(self, position: Position) -> float:
        guards = [
            body
            for body in position.theirs
            if body.keywords & ~body.aura[2] & has.TAUNT and not body.keywords & _NO_GUARD
        ]
        through = self.anywhere
        if guards and through < inf:
            through -= max(sum(self._left(guards)) - self.spot, 0)
        hero = position.enemy_hero
        return self.face + max(through, 0) - hero.health - hero.armor

    def over_minions(self, minions: list[Body]) -> float:
        left = self._left(minions)
        needed = len(left)
        if not self.area and not self.kills:
            needed += sum(body.shield + bool(body.keywords & has.REBORN) for body in minions)
        return self.spot + self.anywhere - sum(left) if self.hits >= needed else -1

    def _left(self, minions: list[Body]) -> list[float]:
        """The Health that area damage and removal would leave, of those that they leave."""
        if self.kills >= len(minions):
            return []
        healths = (max(body.health - max(body.aura[1], 0), 1) - self.area for body in minions)
        return sorted((health for health in healths if health > 0), reverse=True)[int(self.kills) :]


def _plans(cards: list[_Priced], mana: float) -> list[Reach]:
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
