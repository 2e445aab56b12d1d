"""The cards in play: their costs, their piles and what they score."""

from collections.abc import Mapping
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
    CURSE = "Curse"


LARGEST_PILE = 40
PROVINCE_POINTS = 6
PILES_TO_END = 3
HAND_SIZE = 5
SMITHY_DRAWS = 3

COST = {
    Card.COPPER: 0,
    Card.SILVER: 3,
    Card.GOLD: 6,
    Card.ESTATE: 2,
    Card.DUCHY: 5,
    Card.PROVINCE: 8,
    Card.DUKE: 5,
    Card.SMITHY: 4,
    Card.CURSE: 0,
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
    Card.CURSE: 10,
}
OTHER_CARDS = {f"Other {coins}": coins for coins in range(6)}
"""Stand-ins for every other card, by the coins that it is worth in play. They score nothing."""
COINS = {Card.GOLD: 3, Card.SILVER: 2, Card.COPPER: 1} | OTHER_CARDS


def victory_pile(players: int) -> int:
    """How many Duchies a game starts with, and how many Dukes."""
    return 8 if players == 2 else 12


def points(duchies: Count, dukes: Count) -> Count:
    """A Duchy scores 3, and a Duke scores 1 for each Duchy."""
    total: Count = duchies * (3 + dukes)
    return total


def score(deck: Mapping[Any, Count]) -> Count:
    fixed = PROVINCE_POINTS * deck[Card.PROVINCE] + deck[Card.ESTATE] - deck[Card.CURSE]
    total: Count = fixed + points(deck[Card.DUCHY], deck[Card.DUKE])
    return total


def points_added(card: Card, deck: Mapping[Any, Count]) -> Count | int:
    if card is Card.DUCHY:
        return points(1, 0) + deck[Card.DUKE]
    if card is Card.DUKE:
        return deck[Card.DUCHY]
    return {Card.PROVINCE: PROVINCE_POINTS, Card.ESTATE: 1, Card.CURSE: -1}.get(card, 0)


def plural(card: str) -> str:
    return {"Duchy": "Duchies", "Smithy": "Smithies"}.get(card, f"{card}s")


def counted_cards(number: int, card: str) -> str:
    return f"{number:,} {card if number == 1 else plural(card)}"


def after_buying(card: Card, duchies: int, dukes: int) -> tuple[int, int]:
    return duchies + (card is Card.DUCHY), dukes + (card is Card.DUKE)
