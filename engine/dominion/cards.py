"""The cards in play: their costs, their piles and what they score."""

from enum import StrEnum
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Count = TypeVar("Count", int, NDArray[np.signedinteger[Any]])
"""A number of cards, or one such number for each of many games or positions."""


class Card(StrEnum):
    COPPER = "Copper"
    SILVER = "Silver"
    GOLD = "Gold"
    ESTATE = "Estate"
    DUCHY = "Duchy"
    PROVINCE = "Province"
    DUKE = "Duke"
    SMITHY = "Smithy"


LARGEST_PILE = 40
PROVINCE_POINTS = 6
PILES_TO_END = 3

COST = {
    Card.COPPER: 0,
    Card.SILVER: 3,
    Card.GOLD: 6,
    Card.ESTATE: 2,
    Card.DUCHY: 5,
    Card.PROVINCE: 8,
    Card.DUKE: 5,
    Card.SMITHY: 4,
}
STARTING_DECK = {Card.COPPER: 7, Card.ESTATE: 3}
TWO_PLAYER_SUPPLY = {
    Card.COPPER: 46,
    Card.SILVER: 40,
    Card.GOLD: 30,
    Card.ESTATE: 8,
    Card.DUCHY: 8,
    Card.PROVINCE: 8,
    Card.DUKE: 8,
    Card.SMITHY: 10,
}


def victory_pile(players: int) -> int:
    """How many Duchies a game starts with, and how many Dukes."""
    return 8 if players == 2 else 12


def points(duchies: Count, dukes: Count) -> Count:
    """A Duchy scores 3, and a Duke scores 1 for each Duchy."""
    score: Count = duchies * (3 + dukes)
    return score


def after_buying(card: Card, duchies: int, dukes: int) -> tuple[int, int]:
    return duchies + (card is Card.DUCHY), dukes + (card is Card.DUKE)
