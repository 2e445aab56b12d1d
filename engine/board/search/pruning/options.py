"""The moves that are worth trying: the legal ones, less mirror images and idle attacks."""

from collections.abc import Iterator

from engine.board.cards.definition import Kind
from engine.board.cards.keywords import LIFESTEAL
from engine.board.rules.game import Game
from engine.board.rules.moves import Move, attacks, playable, ways_to_play
from engine.board.rules.position import MINE, NOBODY, THEIRS
from engine.board.search.outlook import Outlook


def options(game: Game, outlook: Outlook, hero_will_live: bool = False) -> Iterator[Move]:
    bodies, seen = game.bodies, set()
    moves = [
        move for unit in playable(game) for move in ways_to_play(game, unit, outlook.places_matter)
    ]
    futile = hero_will_live and not outlook.minds_attacks
    moves += [move for move in attacks(game) if not (futile and _only_hits_face(game, move))]
    for move in moves:
        source, target = bodies[move.source], None if move.target == NOBODY else bodies[move.target]
        reacts = (target and target.abilities) or (
            source.abilities and move.source not in game.hand
        )
        look = source, move.source in game.hand, target, move.choice, move.place
        if outlook.order_matters or reacts or look not in seen:
            seen.add(look)
            yield move


def _only_hits_face(game: Game, attack: Move) -> bool:
    weapons = game.gear_of(MINE, Kind.WEAPON) if attack.source == MINE else []
    bodies = [game.bodies[unit] for unit in (attack.source, *weapons)]
    gains = any(body.keywords & LIFESTEAL for body in bodies) or any(
        b.abilities for b in bodies[1:]
    )
    return attack.target == THEIRS and not gains
