"""A turn that ends with many missiles, answered by the clock instead of board by board."""

from engine.board.cards import keywords as has
from engine.board.cards.effects import POOL_NAMES, POOLS
from engine.board.cards.language import Phrase
from engine.board.goals import Goal
from engine.board.packed.rules import rows_of
from engine.board.packed.solver import by_clock
from engine.board.rules.conversion import names, scenario_of
from engine.board.rules.game import Game
from engine.board.rules.moves import Move
from engine.board.rules.position import Position
from engine.board.rules.resolution import advance, started
from engine.board.rules.words.combat import raised
from engine.board.rules.words.values import value
from engine.board.scenario import (
    ENEMY_HERO,
    FRIENDLY_HERO,
    MOST_HITS,
    MOST_POINTS,
    Card,
    Effect,
    Op,
    Pool,
)
from engine.board.search.fast_path import is_quiet
from engine.board.search.goals import Wish

_FEWEST_PATHS = 5_000
"""Targets to the power of hits. With fewer, listing the boards is as quick."""
_AFTERMATH = ("deaths", "after_play", "after_power")


def finishing_chance(position: Position, move: Move, wish: Wish) -> float | None:
    """The exact chance of the goal if the turn ends with this move, where the clock can tell."""
    game = started(position, move)
    while not (barrage := _barrage(game)):
        if not game.agenda or advance(game):
            return None
    rewinds = bool(game.bodies[move.source].keywords & has.REWIND)
    if game.listeners or (rewinds and wish.lethal and wish.clear):
        return None
    position = game.position()._replace(hand=())
    scenario = scenario_of(position).playing(Card((barrage,), rewind=rewinds))
    few = len(scenario.members(barrage.pool)) ** barrage.n < _FEWEST_PATHS
    outcome = None if few or not is_quiet(scenario) else by_clock(scenario)
    if outcome is None:
        return None

    tags = dict(zip(names(position), (body.tag for body in position.bodies), strict=True))
    spared = [name for name in scenario.units if name[0] == "f" and tags[name] in wish.spared]
    if len(spared) < len(wish.spared):
        return 0.0
    minions = scenario.members(Pool.ENEMY_MINIONS)
    victims = [name for name in minions if wish.clear or tags[name] == wish.victim != ""]

    def chance(*kill: str) -> float:
        goal = Goal(rows_of(scenario, *kill), rows_of(scenario, FRIENDLY_HERO, *spared))
        rewound = outcome.rewound_for(goal)
        return rewound.chance_of_none(goal.failures(rewound.states))

    if wish.lethal and wish.clear:
        either = chance(ENEMY_HERO), chance(*victims)
        return 1.0 if 1 in either else sum(either) - chance(ENEMY_HERO, *victims)
    return chance(ENEMY_HERO) if wish.lethal else chance(*victims)


def _barrage(game: Game) -> Effect | None:
    """The next step as an effect, if it is random hits of one size and nothing else is left."""
    if not game.agenda or any(step.word not in _AFTERMATH for step, _ in game.agenda[:-1]):
        return None
    step, scope = game.agenda[-1]
    match step.word, step.args:
        case "missiles", (pool, count):
            op, hits, size = Op.SPLIT, raised(game, scope, value(count, game, scope)), 1
        case "repeat", (
            count,
            Phrase(word="pick_random", args=(pool, 1, Phrase(word="damage", args=(_, int(each))))),
        ):
            op, hits, size = Op.VOLLEY, value(count, game, scope), raised(game, scope, each)
        case _:
            return None
    keywords = game.bodies[scope.source].keywords | scope.traits
    heals_a_target = keywords & has.LIFESTEAL and pool is POOLS[Pool.ALL_CHARACTERS]
    in_range = 0 < hits <= MOST_HITS and 0 < size <= MOST_POINTS
    if pool not in POOL_NAMES or keywords & has.ENEMY or heals_a_target or not in_range:
        return None
    poisonous = bool(keywords & has.POISONOUS)
    return Effect(op, POOL_NAMES[pool], hits, (size, size), poisonous=poisonous)
