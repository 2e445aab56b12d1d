"""Best play again, slowly and plainly: every line tried, in exact fractions.

It shares no code with the engine. It reads the same plain data, for attacks, keywords, weapons,
damage effects, and the four cards of `ABILITIES`.
"""

from fractions import Fraction
from functools import cache
from itertools import combinations
from typing import NamedTuple

ABILITIES = ("Leper Gnome", "Explosive Sheep", "Haunted Creeper", "Wild Pyromancer")


class Character(NamedTuple):
    mine: bool
    health: int
    most: int
    hero: bool = False
    attack: int = 0
    attacks: int = 1
    armor: int = 0
    durability: int = 0
    shield: bool = False
    taunt: bool = False
    stealth: bool = False
    elusive: bool = False
    immune: bool = False
    dormant: bool = False
    poisonous: bool = False
    lifesteal: bool = False
    reborn: bool = False
    rush: bool = False
    abilities: str = ""


MY_HERO, THEIR_HERO = 0, 1


def best_chance(data, goal):
    heroes, minions = [], []
    for mine, side in ((True, data["friendly"]), (False, data["enemy"])):
        weapon = side.get("weapon", {"attack": 0, "durability": 0})
        heroes.append(Character(mine, side["hero"], 30, True, armor=side["armor"], **weapon))
        minions += [Character(mine, most=fields["health"], **fields) for fields in side["minions"]]
    cards = data["hand"]

    @cache
    def value(board, hand, mana):
        cleared = all(each.mine or each.hero or each.dormant for each in board)
        lethal = board[THEIR_HERO].health <= 0
        if board[MY_HERO].health <= 0:
            return Fraction(0)
        if {"lethal": lethal, "clear": cleared, "clear_or_lethal": lethal or cleared}[goal]:
            return Fraction(1)
        if lethal:
            return Fraction(0)
        chances = [value(after, hand, mana) for after in attacks(board)]
        for place in hand:
            card, rest = cards[place], tuple(each for each in hand if each != place)
            for target in targets(board, card) if card["cost"] <= mana else ():
                ends = cast(board, card, target, data["spell_damage"] if card["spell"] else 0)
                chances.append(sum(p * value(end, rest, mana - card["cost"]) for end, p in ends))
        return max(chances, default=Fraction(0))

    return value((*heroes, *minions), tuple(range(len(cards))), data["mana"])


def changed(board, place, **fields):
    return (*board[:place], board[place]._replace(**fields), *board[place + 1 :])


def hit(board, place, damage, source=None):
    victim = board[place]
    if damage == 0 or victim.immune:
        return board
    if victim.shield:
        return changed(board, place, shield=False)
    soaked = min(victim.armor, damage)
    health = victim.health - damage + soaked
    if source and source.poisonous and not victim.hero:
        health = 0
    return changed(board, place, health=health, armor=victim.armor - soaked)


def hidden(character):
    return character.dormant or (not character.mine and (character.stealth or character.immune))


def attacks(board):
    visible = [place for place, each in enumerate(board) if not each.mine and not hidden(each)]
    defenders = [place for place in visible if board[place].taunt] or visible
    for one, attacker in enumerate(board):
        if attacker.mine and attacker.attack and attacker.attacks and not attacker.dormant:
            for other in defenders:
                if not (attacker.rush and board[other].hero):
                    yield resolved(fought(board, one, other))


def fought(board, one, other):
    attacker, defender = board[one], board[other]
    answer = 0 if defender.hero else defender.attack
    board = hit(hit(board, other, attacker.attack, attacker), one, answer, defender)
    for source, victim, damage in (
        (attacker, defender, attacker.attack),
        (defender, attacker, answer),
    ):
        if source.lifesteal and not victim.shield and not victim.immune:
            hero = MY_HERO if source.mine else THEIR_HERO
            board = changed(board, hero, health=min(board[hero].health + damage, board[hero].most))
    if attacker.hero:
        spent = attacker.durability == 1
        attack = 0 if spent else attacker.attack
        board = changed(board, one, durability=attacker.durability - 1, attack=attack)
    return changed(board, one, attacks=attacker.attacks - 1, stealth=False)


def pool(board, name):
    belongs = {
        "enemies": lambda each: not each.mine,
        "enemy_minions": lambda each: not each.mine and not each.hero,
        "all_minions": lambda each: not each.hero,
        "all_characters": lambda each: True,
    }[name]
    return [
        p for p, each in enumerate(board) if belongs(each) and each.health > 0 and not each.dormant
    ]


def blast(board, name, damage):
    for place in pool(board, name):
        board = hit(board, place, damage)
    return board


def targets(board, card):
    if card["op"] != "target":
        return [None]
    shy = [hidden(each) or (each.elusive and card["spell"]) for each in board]
    return [place for place in range(len(board)) if not shy[place]]


def cast(board, card, target, bonus):
    for end, chance in effect(board, card, target, bonus):
        end = resolved(end)
        for each in end if card["spell"] else ():
            if each.mine and each.abilities == "Wild Pyromancer":
                end = blast(end, "all_minions", 1)
        yield resolved(end), chance


def effect(board, card, target, bonus):
    if card["op"] == "target":
        return [(hit(board, target, card["damage"] + bonus), 1)]
    if card["op"] == "area":
        return [(blast(board, card["pool"], card["damage"] + bonus), 1)]
    if card["op"] == "split":
        return volley(board, card["pool"], card["n"] + bonus, 1)
    if card["op"] == "volley":
        return volley(board, card["pool"], card["n"], card["damage"] + bonus)
    members = pool(board, card["pool"])
    groups = list(combinations(members, max(len(members) - card["keep"], 0)))
    return [
        (
            tuple(each._replace(health=0) if p in group else each for p, each in enumerate(board)),
            Fraction(1, len(groups)),
        )
        for group in groups
    ]


def volley(board, name, hits, damage):
    if not hits or not (members := pool(board, name)):
        return [(board, Fraction(1))]
    return [
        (end, chance / len(members))
        for place in members
        for end, chance in volley(hit(board, place, damage), name, hits - 1, damage)
    ]


def resolved(board):
    """Remove the dead, run their Deathrattles, bring back the Reborn, and look again."""
    dead = [each for each in board if not each.hero and each.health <= 0]
    if not dead:
        return board
    board = tuple(each for each in board if each.hero or each.health > 0)
    for each in sorted(dead, key=lambda each: not each.mine):
        if each.abilities == "Leper Gnome":
            board = hit(board, THEIR_HERO if each.mine else MY_HERO, 2)
        if each.abilities == "Explosive Sheep":
            board = blast(board, "all_minions", 2)
        if each.abilities == "Haunted Creeper":
            board += (Character(each.mine, 1, 1, attack=1, attacks=0),) * 2
    returning = (each for each in dead if each.reborn)
    return resolved(
        board
        + tuple(e._replace(health=1, shield=False, reborn=False, attacks=0) for e in returning)
    )
