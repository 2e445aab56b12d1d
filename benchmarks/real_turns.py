"""Turns as the game client logged them, put to the rules.

An action is reproduced when it is legal here and the logged enemy side is among its outcomes: the
hero's Health plus Armor, and the minions' Attack and Health in any order.
"""

import json
import lzma
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from engine.board import Scenario, legal_actions, play, read_scenario
from engine.board.cards.library import BLANK, known_name
from engine.board.scenario import Side
from engine.errors import InputError

FILE = "turns/turns.jsonl.xz"

_KEYWORDS = (
    *("taunt", "shield", "stealth", "elusive", "reborn", "immune", "poisonous", "lifesteal"),
    *("windfury", "charge", "frozen", "silenced", "dormant", "cant_attack"),
)

Log = Mapping[str, Any]
Look = tuple[int, list[tuple[int, int]]]


@dataclass(frozen=True)
class LoggedAction:
    log: Log

    @property
    def is_attack(self) -> bool:
        return bool(self.log["kind"] == "attack")

    @property
    def untouched(self) -> bool:
        """An attack that set off no trigger, with no Deathrattle, aura or Secret to change it."""
        before = self.log["before"]
        units = [unit for side in before.values() for unit in (*side["minions"], side["weapon"])]
        text = any(unit and (unit.get("aura") or unit.get("deathrattle")) for unit in units)
        secrets = before["enemy"]["secrets"] > self.log["after"]["enemy"]["secrets"]
        return self.is_attack and not (self.log["fired"] or text or secrets)

    @property
    def kills(self) -> bool:
        before, after = self._enemies("before"), self._enemies("after")
        return bool(before.keys() - after.keys())

    @property
    def harms(self) -> bool:
        before, after = self._enemies("before"), self._enemies("after")
        return any(after.get(unit, 0) < life for unit, life in before.items())

    def chance(self) -> float:
        """That the rules give to what happened, with the choices that the log leaves out."""
        try:
            scenario, source, target = self.question()
            return max(
                (
                    sum(p for end, p in play(scenario, action).items() if self._happened(end))
                    for action in legal_actions(scenario)
                    if (action.source, action.target) == (source, target)
                ),
                default=0.0,
            )
        except InputError:
            return 0.0

    def question(self) -> tuple[Scenario, str | None, str | None]:
        """The scenario before it, and its source and its target by their names there."""
        before = self.log["before"]
        names = _unit_names(before)
        scenario = _scenario(before, [self])
        return scenario, names.get(self.log["source"]), names.get(self.log["target"])

    def _happened(self, end: Scenario) -> bool:
        return look(end.enemy) == logged_look(self.log["after"]["enemy"])

    def _enemies(self, moment: str) -> dict[int, int]:
        side = self.log[moment]["enemy"]
        living = [unit for unit in (side["hero"], *side["minions"]) if unit["health"] > 0]
        return {unit["id"]: unit["health"] + unit.get("armor", 0) for unit in living}


@dataclass(frozen=True)
class LoggedTurn:
    actions: tuple[LoggedAction, ...]

    @property
    def kills(self) -> bool:
        return any(action.kills for action in self.actions)

    @property
    def lethal(self) -> bool:
        after = self.actions[-1].log["after"]
        return bool(after["enemy"]["hero"]["health"] <= 0 < after["friendly"]["hero"]["health"])

    @property
    def judged(self) -> list[LoggedAction]:
        """Its attacks, and its plays that harmed an enemy."""
        return [action for action in self.actions if action.is_attack or action.harms]

    @property
    def hand_is_shown(self) -> bool:
        return all(card["card"] for card in self.actions[0].log["before"]["friendly"]["hand"])

    def start(self) -> Scenario:
        """A hidden card is known if the turn goes on to play it, and otherwise a blank."""
        return _scenario(self.actions[0].log["before"], list(self.actions))


def read_turns(path: Path, every: int = 1) -> Iterator[LoggedTurn]:
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        for number, line in enumerate(lines):
            if number % every == 0 and (actions := json.loads(line)["actions"]):
                yield LoggedTurn(tuple(map(LoggedAction, actions)))


class Verdicts(NamedTuple):
    untouched: list[bool]
    """For each attack that no text touched, whether it is reproduced."""
    killing: list[bool]
    """For each turn in which an enemy died, whether all its attacks and harmful plays are."""
    chances: list[float]
    """That the rules gave to the result of each of those attacks and plays."""


def judge(turns: Iterable[LoggedTurn]) -> Verdicts:
    verdicts = Verdicts([], [], [])
    for turn in turns:
        judged = [action for action in turn.judged if turn.kills or action.untouched]
        chances = [action.chance() for action in judged]
        verdicts.untouched.extend(
            p > 0 for p, each in zip(chances, judged, strict=True) if each.untouched
        )
        if turn.kills:
            verdicts.killing.append(all(chances))
            verdicts.chances.extend(chances)
    return verdicts


def look(side: Side) -> Look:
    minions = sorted((minion.attack, minion.health) for minion in side.minions)
    return side.hero.health + side.hero.armor, minions


def logged_look(side: Log) -> Look:
    hero = side["hero"]
    life = hero["health"] + hero.get("armor", 0) if hero["health"] > 0 else 0
    return life, sorted((max(unit["attack"], 0), unit["health"]) for unit in _living(side))


def _scenario(board: Log, played: list[LoggedAction]) -> Scenario:
    friendly = board["friendly"]
    plays = {action.log["source"]: action.log for action in played if not action.is_attack}
    return read_scenario(
        {
            "enemy": _side(board["enemy"], mine=False),
            "friendly": _side(friendly, mine=True),
            "hand": [_held(card, plays.get(card["id"])) for card in friendly["hand"]],
            "mana": max(friendly["mana"], 0),
            "spell_damage": sum(unit.get("spell_damage", 0) for unit in _living(friendly)),
        }
    )


def _held(card: Log, played: Log | None) -> Log:
    if card["card"]:
        return {"play": _name(card), "cost": max(card["cost"], 0)}
    if not played:
        return {"play": BLANK.name}
    paid = played["before"]["friendly"]["mana"] - played["after"]["friendly"]["mana"]
    return {"play": _name(played), "cost": max(paid, 0)}


def _side(side: Log, mine: bool) -> Log:
    hero, weapon, power = side["hero"], side["weapon"], side["power"]
    windfury = hero.get("windfury") or (weapon or {}).get("windfury")
    fields = {
        "hero": hero["health"],
        "max_health": hero["health"] + hero.get("damage_taken", 0),
        "attack": max(hero["attack"], 0),
        "attacks": max((2 if windfury else 1) - hero.get("attacks_made", 0), 0),
        **{key: hero[key] for key in ("armor", "immune", "frozen", "shield") if key in hero},
        "minions": [_minion(unit) for unit in _living(side)],
    }
    if weapon and weapon["health"] > 0:
        fields["weapon"] = {
            "name": _name(weapon),
            "attack": max(weapon["attack"], 0),
            "durability": weapon["health"],
            **{key: key in weapon for key in ("poisonous", "lifesteal", "windfury")},
        }
    if mine and power and not power["used"]:
        fields["power"] = {"name": _name(power), "cost": max(power["cost"], 0)}
    return fields


def _minion(unit: Log) -> Log:
    made = unit.get("attacks_made", 0)
    new = "exhausted" in unit and not made
    return {
        "abilities": _name(unit),
        "attack": max(unit["attack"], 0),
        "health": unit["health"],
        "max_health": unit["health"] + unit.get("damage_taken", 0),
        "attacks": max((2 if "windfury" in unit else 1) - made, 0),
        "asleep": new,
        "rush": new and "rush" in unit,
        **{keyword: keyword in unit for keyword in _KEYWORDS},
    }


def _name(card: Log) -> str:
    """Ids come first, because cards have been renamed."""
    return str(known_name(card["card"] or "?") or card["name"] or card["card"] or BLANK.name)


def _living(side: Log) -> list[Log]:
    return [unit for unit in side["minions"] if unit["health"] > 0]


def _unit_names(board: Log) -> dict[int | None, str]:
    friendly, enemy = board["friendly"], board["enemy"]
    return {
        enemy["hero"]["id"]: "enemy_hero",
        friendly["hero"]["id"]: "friendly_hero",
        **({friendly["power"]["id"]: "power"} if friendly["power"] else {}),
        **{unit["id"]: f"e{place}" for place, unit in enumerate(_living(enemy))},
        **{unit["id"]: f"f{place}" for place, unit in enumerate(_living(friendly))},
        **{card["id"]: f"h{place}" for place, card in enumerate(friendly["hand"])},
    }
