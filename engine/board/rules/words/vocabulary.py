"""The words for what happens, each with the function that does it."""

from collections.abc import Callable
from typing import TypeVar

from engine.board.rules.game import Branches

Verb = TypeVar("Verb", bound=Callable[..., Branches | None])

VERBS: dict[str, Callable[..., Branches | None]] = {}
"""Each takes the game, the scope and the phrase's arguments. A random one returns its branches."""


def verb(function: Verb) -> Verb:
    """Make the function's name a word of the card language."""
    VERBS[function.__name__.rstrip("_")] = function
    return function
