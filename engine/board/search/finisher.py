"""A turn that ends with many missiles, answered by the clock instead of board by board."""

from functools import lru_cache

from engine.board.cards.damage import only_damage
from engine.board.cards.definition import Definition
from engine.board.cards.effects import Improvised
from engine.board.goals import Goal
from engine.board.packed.rules import rows_of
from engine.board.packed.solver import by_clock
from engine.board.rules.conversion import names, scenario_of
from engine.board.rules.moves import Move
from engine.board.rules.position import NOBODY, Position
from engine.board.rules.resolution import Effort
from engine.board.scenario import ENEMY_HERO, FRIENDLY_HERO, Card, Op, Pool
from engine.board.search.fast_path import is_quiet
from engine.board.search.goals import Wish

_FEWEST_BRANCHES = 5_000
"""Targets to the power of missiles. With fewer, listing the boards is as quick."""
_CLOCK_EFFORT = 100


def is_long_shot(position: Position, move: Move) -> bool:
    card = _as_effects(position.bodies[move.source].card)
    if card is None:
        return False
    missiles = sum(effect.hits for effect in card.effects if effect.op in (Op.SPLIT, Op.VOLLEY))
    return bool((len(position.theirs) + 1) ** missiles >= _FEWEST_BRANCHES)


def finishing_chance(position: Position, move: Move, wish: Wish, effort: Effort) -> float | None:
    """The exact chance of the goal if the turn ends with this card, where the clock can tell."""
    body = position.bodies[move.source]
    card = _as_effects(body.card)
    if card is None or body.abilities or (card.rewind and wish.lethal and wish.clear):
        return None
    scenario = scenario_of(position)
    target = None if move.target == NOBODY else names(position)[move.target]
    outcome = by_clock(scenario.playing(card.at(target))) if is_quiet(scenario) else None
    if outcome is None:
        return None
    effort.spent += _CLOCK_EFFORT
    tags = dict(zip(names(position), (each.tag for each in position.bodies), strict=True))
    spared = [name for name, tag in tags.items() if tag in wish.spared and name[0] == "f"]
    if len(spared) < len(wish.spared):
        return 0.0
    victims = [
        name
        for name in scenario.members(Pool.ENEMY_MINIONS)
        if wish.clear or tags[name] == wish.victim
    ]

    def chance(*kill: str) -> float:
        goal = Goal(rows_of(scenario, *kill), rows_of(scenario, FRIENDLY_HERO, *spared))
        rewound = outcome.rewound_for(goal)
        return rewound.chance_of_none(goal.failures(rewound.states))

    if wish.lethal and wish.clear:
        either = chance(ENEMY_HERO), chance(*victims)
        return 1.0 if 1 in either else sum(either) - chance(ENEMY_HERO, *victims)
    return (
        chance(ENEMY_HERO) if wish.lethal else chance(*victims if wish.clear or wish.victim else ())
    )


@lru_cache(maxsize=1024)
def _as_effects(card: Definition) -> Card | None:
    return card.spelt if isinstance(card, Improvised) else only_damage(card)
