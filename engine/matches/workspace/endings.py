"""What a change to a workspace does to a match that was under way."""

from enum import Enum, auto

from engine.matches.workspace.model import Workspace


class Ending(Enum):
    SHELVED = auto()
    """Put away, unfinished, in the history."""
    DROPPED = auto()
    """Ended by other lineups or rules before its first game, so the history keeps nothing."""


def ending(before: Workspace, after: Workspace) -> Ending | None:
    players = [(old, new) for key, old in before.players.items() if (new := after.players.get(key))]
    if any(
        len(new.history) > len(old.history) and new.history[-1].won is None for old, new in players
    ):
        return Ending.SHELVED
    if any(
        old.moves
        and not new.moves
        and len(new.history) == len(old.history)
        and (old.pairing, before.rules) != (new.pairing, after.rules)
        for old, new in players
    ):
        return Ending.DROPPED
    return None
