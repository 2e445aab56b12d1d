"""A game followed closely enough to know the recording player's hands and boards."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from hearthstone.enums import CardType, GameTag, Mulligan, Step, Zone

from engine.replays.formats.game_state import Entity, GameState, Tags
from engine.replays.formats.recordings import MyTurn, Recording, View

_SECRET = "an enemy Secret"
_ENCHANTMENT = "an enchantment with text of its own"
_FATIGUE = "a risk of Fatigue"

_WEAPON_KEYWORDS = {
    "poisonous": GameTag.POISONOUS,
    "lifesteal": GameTag.LIFESTEAL,
    "windfury": GameTag.WINDFURY,
}
_HERO_KEYWORDS = {
    "immune": GameTag.IMMUNE,
    "frozen": GameTag.FROZEN,
    "shield": GameTag.DIVINE_SHIELD,
}
_MINION_KEYWORDS = {
    **_WEAPON_KEYWORDS,
    **_HERO_KEYWORDS,
    "taunt": GameTag.TAUNT,
    "stealth": GameTag.STEALTH,
    "reborn": GameTag.REBORN,
    "charge": GameTag.CHARGE,
    "silenced": GameTag.SILENCED,
}
_TEXT = (GameTag.DEATHRATTLE, GameTag.TRIGGER_VISUAL)
_FEWEST_SAFE_DRAWS = 3
_MOST_TURNS = 90
_MOST_ENTITIES = 5_000  # each turn looks at them all, and no real game makes so many

Fields = dict[str, Any]


class WatchedGame(GameState):
    def __init__(self) -> None:
        super().__init__()
        self._views: defaultdict[int, View] = defaultdict(View)
        self._looks_left = 2 * _MOST_TURNS
        self._mulligan_is_over = False

    def update(self, entity: int, card_id: str, tags: Tags) -> None:
        changes = dict(tags)
        super().update(entity, card_id, changes.items())
        changed, turn = self._entities[entity], self._game[GameTag.TURN]
        if changes.get(GameTag.ZONE) == Zone.HAND and (self._mulligan_is_over or turn > 1):
            self._views[changed[GameTag.CONTROLLER]].drawn.setdefault(entity, turn)
        elif changes.get(GameTag.MULLIGAN_STATE) == Mulligan.INPUT:
            for player in (number for number, seat in self._players.items() if seat is changed):
                self._views[player].offered = list(self._look().zone(player, Zone.HAND))
        elif changed is self._game and GameTag.STEP in changes:
            self._begin_step(changes[GameTag.STEP], turn)

    def transform(self, entity: int, card_id: str, tags: Tags) -> None:
        self._entities[entity].tags.update(tags)
        self._entities[entity].shown_as = card_id

    def recording(self, *arguments: Any) -> Recording:
        recording = super().recording(*arguments)
        return replace(recording, view=self._views[recording.recorder or 0])

    def _begin_step(self, step: int, turn: int) -> None:
        if step == Step.MAIN_READY and turn == 1:
            self._mulligan_is_over = True
            for player in self._players:
                self._views[player].drawn = dict.fromkeys(self._look().zone(player, Zone.HAND), 0)
        movers = [n for n, seat in self._players.items() if seat[GameTag.CURRENT_PLAYER]]
        if len(movers) != 1 or len(self._players) != 2:
            return
        view = self._views[movers[0]]
        if step == Step.MAIN_END:
            view.held[turn] = list(self._look().zone(movers[0], Zone.HAND))
        elif step == Step.MAIN_ACTION and (not view.turns or view.turns[-1].turn_of_both < turn):
            view.turns += self._look().turn_of(movers[0], turn)

    def _look(self) -> "_Table":
        self._looks_left -= 1
        is_real = self._looks_left >= 0 and len(self._entities) <= _MOST_ENTITIES
        return _Table(dict(self._entities) if is_real else {}, self._players)


class _Table:
    """The game's entities at one moment."""

    def __init__(self, entities: dict[int, Entity], players: dict[int, Entity]) -> None:
        self._entities, self._players = entities, players
        self._zones: defaultdict[tuple[int, int], dict[int, Entity]] = defaultdict(dict)
        for number in sorted(entities, key=lambda n: entities[n][GameTag.ZONE_POSITION]):
            entity = entities[number]
            self._zones[entity[GameTag.CONTROLLER], entity[GameTag.ZONE]][number] = entity

    def zone(self, player: int, zone: Zone) -> dict[int, Entity]:
        """From left to right."""
        return self._zones[player, zone]

    def turn_of(self, me: int, turn: int) -> list[MyTurn]:
        """Nothing, unless this player's hand and both heroes can be seen."""
        (enemy,) = self._players.keys() - {me}
        hand, seat = self.zone(me, Zone.HAND).values(), self._players[me]
        if not (all(card.shown_as for card in hand) and self._hero(me) and self._hero(enemy)):
            return []
        mana = seat[GameTag.RESOURCES] + seat[GameTag.TEMP_RESOURCES] - seat[GameTag.RESOURCES_USED]
        in_play = self._in_play(me, CardType.MINION, CardType.WEAPON, CardType.HERO)
        board = {
            "enemy": self._side(enemy),
            "friendly": self._side(me) | self._power(me),
            "hand": [{"play": card.shown_as, "cost": max(card[GameTag.COST], 0)} for card in hand],
            "mana": max(mana, 0),
            "spell_damage": sum(each[GameTag.SPELLPOWER] for each in in_play),
        }
        return [MyTurn(turn, board, tuple(dict.fromkeys(self._hidden(me, enemy))))]

    def _side(self, player: int) -> Fields:
        hero = self._hero(player) or Entity()
        side = _figures(hero) | _keywords(hero, _HERO_KEYWORDS) | {"armor": hero[GameTag.ARMOR]}
        side["hero"] = side.pop("health")
        side["minions"] = [_minion(each) for each in self._in_play(player, CardType.MINION)]
        for weapon in self._in_play(player, CardType.WEAPON):
            side["weapon"] = {
                "name": weapon.shown_as,
                "attack": max(weapon[GameTag.ATK], 0),
                "durability": _durability(weapon),
                **_keywords(weapon, _WEAPON_KEYWORDS),
            }
        locations = [
            {
                "name": each.shown_as,
                "durability": _durability(each),
                "used": bool(each[GameTag.EXHAUSTED]),
            }
            for each in self._in_play(player, CardType.LOCATION)
        ]
        lasting = (each for each in self.zone(player, Zone.SECRET).values() if not _is_secret(each))
        return side | {"ongoing": [*locations, *(each.shown_as for each in lasting)]}

    def _power(self, player: int) -> Fields:
        for power in self._in_play(player, CardType.HERO_POWER):
            if not power[GameTag.EXHAUSTED] and not power[GameTag.HERO_POWER_DISABLED]:
                return {"power": {"name": power.shown_as, "cost": max(power[GameTag.COST], 0)}}
        return {}

    def _hidden(self, me: int, enemy: int) -> Iterator[str]:
        if any(map(_is_secret, self.zone(enemy, Zone.SECRET).values())):
            yield _SECRET
        if len(self.zone(me, Zone.DECK)) < _FEWEST_SAFE_DRAWS:
            yield _FATIGUE
        for player in (me, enemy):
            for enchantment in self._in_play(player, CardType.ENCHANTMENT):
                host = self._entities.get(enchantment[GameTag.ATTACHED], Entity())
                if host[GameTag.ZONE] == Zone.PLAY and any(enchantment[tag] for tag in _TEXT):
                    yield _ENCHANTMENT
                # What the enemy has put on a player or a hero is never only figures.
                on_a_player = host in (*self._players.values(), self._hero(me), self._hero(enemy))
                if on_a_player and player == enemy and enchantment.shown_as:
                    yield _ENCHANTMENT

    def _hero(self, player: int) -> Entity | None:
        return self._entities.get(self._players[player][GameTag.HERO_ENTITY])

    def _in_play(self, player: int, *kinds: CardType) -> list[Entity]:
        in_play = self.zone(player, Zone.PLAY).values()
        return [each for each in in_play if each[GameTag.CARDTYPE] in kinds]


def _minion(minion: Entity) -> Fields:
    asleep = minion[GameTag.EXHAUSTED] and not minion[GameTag.NUM_ATTACKS_THIS_TURN]
    is_titan = minion[GameTag.TITAN] and not minion[GameTag.SILENCED]
    return {
        "abilities": minion.shown_as,
        **_figures(minion),
        **_keywords(minion, _MINION_KEYWORDS),
        "asleep": bool(asleep),
        "rush": bool(asleep and minion[GameTag.RUSH]),
        "elusive": bool(minion[GameTag.CANT_BE_TARGETED_BY_SPELLS] or minion[GameTag.ELUSIVE]),
        "dormant": bool(minion[GameTag.DORMANT] or minion[GameTag.UNTOUCHABLE]),
        "cant_attack": bool(minion[GameTag.CANT_ATTACK] or is_titan),
    }


def _figures(unit: Entity) -> Fields:
    attacks = 2 if unit[GameTag.WINDFURY] else 1
    return {
        "health": unit[GameTag.HEALTH] - unit[GameTag.DAMAGE],
        "max_health": unit[GameTag.HEALTH],
        "attack": max(unit[GameTag.ATK], 0),
        "attacks": max(attacks - unit[GameTag.NUM_ATTACKS_THIS_TURN], 0),
    }


def _keywords(unit: Entity, tags: dict[str, GameTag]) -> Fields:
    """Those that it lacks too, or its card would supply them."""
    return {keyword: bool(unit[tag]) for keyword, tag in tags.items()}


def _durability(gear: Entity) -> int:
    return (gear[GameTag.HEALTH] or gear[GameTag.DURABILITY_DEPRECATED]) - gear[GameTag.DAMAGE]


def _is_secret(card: Entity) -> bool:
    return bool(card[GameTag.SECRET]) or not card.shown_as
