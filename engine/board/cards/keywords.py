"""Keywords and states, as bits. They are plain integers because `enum.Flag` is far slower."""

TAUNT = 1 << 0
STEALTH = 1 << 1
ELUSIVE = 1 << 2
POISONOUS = 1 << 3
LIFESTEAL = 1 << 4
WINDFURY = 1 << 5
CHARGE = 1 << 6
RUSH = 1 << 7
REBORN = 1 << 8
IMMUNE = 1 << 9
FROZEN = 1 << 10
CANT_ATTACK = 1 << 11
CANT_ATTACK_HEROES = 1 << 12
IMMUNE_WHILE_ATTACKING = 1 << 13
SHIELD = 1 << 14
"""Only as printed or given: a body counts its charges instead."""
SILENCEABLE = (1 << 15) - 1

DORMANT = 1 << 15
ASLEEP = 1 << 16
"""It arrived this turn."""
ATTACKED = 1 << 17
SILENCED = 1 << 18
ECHO = 1 << 19
REWIND = 1 << 20
MAGNETIC = 1 << 21
ENEMY = 1 << 22
GONE = 1 << 23
"""It has left play, but still marks its place for what its Deathrattle summons."""
BOOSTED = 1 << 24
"""Of an effect: Spell Damage applies."""

UNIT_KEYWORDS = {
    "taunt": TAUNT,
    "stealth": STEALTH,
    "elusive": ELUSIVE,
    "poisonous": POISONOUS,
    "lifesteal": LIFESTEAL,
    "windfury": WINDFURY,
    "charge": CHARGE,
    "rush": RUSH,
    "reborn": REBORN,
    "immune": IMMUNE,
    "frozen": FROZEN,
    "cant_attack": CANT_ATTACK,
    "cant_attack_heroes": CANT_ATTACK_HEROES,
    "immune_while_attacking": IMMUNE_WHILE_ATTACKING,
    "dormant": DORMANT,
    "asleep": ASLEEP,
    "attacked": ATTACKED,
    "silenced": SILENCED,
}
"""Those that are also true-or-false fields of a scenario's `Unit`."""

KEYWORDS = UNIT_KEYWORDS | {"shield": SHIELD, "echo": ECHO, "rewind": REWIND, "magnetic": MAGNETIC}
