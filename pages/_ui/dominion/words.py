"""Cards and scores in a player's words."""

from collections.abc import Iterable
from itertools import groupby

from engine.dominion.cards import Card
from pages._ui.text import counted

_LONGEST_ALTERNATION = 8


def plural(card: str) -> str:
    return "Duchies" if card == Card.DUCHY else f"{card}s"


def cards(number: int, card: str) -> str:
    return counted(number, card, plural(card))


def runs(order: Iterable[str]) -> str:
    """`4 Duchies, Duke, Duchy, 2 Dukes`, with any long alternation summed up."""
    lengths = [(card, len(list(run))) for card, run in groupby(order)]
    parts = []
    for single, group in groupby(lengths, lambda run: run[1] == 1):
        names = [card if single else cards(length, card) for card, length in group]
        if single and len(names) > _LONGEST_ALTERNATION:
            names = [f"{names[0]} and {names[1]} in turn for {len(names)} buys"]
        parts += names
    return ", ".join(parts)


def amount(points: float) -> str:
    """Expected points, which never read as none unless there are none."""
    return "<0.01" if 0 < points < 0.01 else f"{points:.2f}"
