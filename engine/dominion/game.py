"""A two-player game as it stands: both decks and whose turn it is. The supply follows from them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from enum import IntEnum
from functools import cached_property
from typing import Any

from engine.dominion.cards import (
    COINS,
    COST,
    OTHER_CARDS,
    PILES_TO_END,
    STARTING_DECK,
    TWO_PLAYER_SUPPLY,
    Card,
    counted_cards,
    plural,
    score,
)
from engine.errors import InputError, check_count, quoted

MOST_OF_A_CARD = 99
MOST_COINS_IN_HAND = 99
MOST_OTHER_CARDS = 60
_KINGDOM_PILES = 10
_NAMES = {name.casefold(): name for name in (*Card, *OTHER_CARDS)}


class Result(IntEnum):
    LOSS = -1
    TIE = 0
    WIN = 1


@dataclass(frozen=True)
class Game:
    """Decks count cards by name, the starting ones included.

    `coins` are what I have to spend. `other_empty_piles` are those of cards that go by "Other".
    """

    mine: Mapping[str, int]
    theirs: Mapping[str, int]
    coins: int = 0
    went_first: bool = True
    _: KW_ONLY
    my_turn: bool = True
    trashed: Mapping[str, int] = field(default_factory=dict)
    other_empty_piles: int = 0

    def __post_init__(self) -> None:
        for name, place in (
            ("mine", "your deck"),
            ("theirs", "their deck"),
            ("trashed", "the trash"),
        ):
            object.__setattr__(self, name, _read_cards(getattr(self, name), place))
        check_count("Coins", self.coins, 0, MOST_COINS_IN_HAND)
        check_count("Other empty piles", self.other_empty_piles, 0, _KINGDOM_PILES)
        for card, dealt in STARTING_DECK.items():
            missing = sum(max(dealt - deck[card], 0) for deck in (self.mine, self.theirs))
            if missing > self.trashed[card]:
                raise InputError(
                    f"Each deck starts with {counted_cards(dealt, card)}, but yours has "
                    f"{self.mine[card]} and theirs {self.theirs[card]}, with "
                    f"{self.trashed[card]} trashed: count the starting cards too."
                )
        for card, left in self.left.items():
            if left < 0:
                raise InputError(
                    f"That takes {counted_cards(TWO_PLAYER_SUPPLY[card] - left, card)} from a "
                    f"pile of {TWO_PLAYER_SUPPLY[card]}: remove {-left}."
                )

    def __hash__(self) -> int:
        return hash((frozenset(self.mine.items()), frozenset(self.theirs.items()), self.coins))

    @classmethod
    def opening(cls, went_first: bool) -> "Game":
        deck = {str(card): number for card, number in STARTING_DECK.items()}
        return cls(deck, deck, went_first=went_first, my_turn=went_first)

    @cached_property
    def left(self) -> dict[Card, int]:
        """The supply."""
        return {
            card: size
            + 2 * STARTING_DECK.get(card, 0)
            - (self.mine[card] + self.theirs[card] + self.trashed[card])
            for card, size in TWO_PLAYER_SUPPLY.items()
        }

    @property
    def scores(self) -> tuple[int, int]:
        return score(self.mine), score(self.theirs)

    @property
    def lead(self) -> int:
        return score(self.mine) - score(self.theirs)

    @property
    def my_coins_a_card(self) -> float:
        coins = sum(COINS.get(card, 0) * number for card, number in self.mine.items())
        return coins / max(sum(self.mine.values()), 1)

    @property
    def empty_piles(self) -> int:
        return list(self.left.values()).count(0) + self.other_empty_piles

    @cached_property
    def is_over(self) -> bool:
        return not self.left[Card.PROVINCE] or self.empty_piles >= PILES_TO_END

    @property
    def has_other_cards(self) -> bool:
        return any(self.mine[card] or self.theirs[card] for card in OTHER_CARDS)

    @cached_property
    def result(self) -> Result | None:
        """Mine, if the game is over or one side is out of reach whatever is bought.

        Equal scores go to the player who has had fewer turns.
        """
        if self.is_over:
            extra_turns = 0 if self.my_turn == self.went_first else 1 if self.went_first else -1
            edge = self.lead or -extra_turns
            return Result((edge > 0) - (edge < 0))
        if self._is_out_of_reach(self.mine, self.theirs):
            return Result.WIN
        return Result.LOSS if self._is_out_of_reach(self.theirs, self.mine) else None

    def _is_out_of_reach(self, leader: Mapping[str, int], chaser: Mapping[str, int]) -> bool:
        everything = {card: chaser[card] + left for card, left in self.left.items()}
        everything[Card.CURSE] = chaser[Card.CURSE]
        curses_to_come = self.left[Card.CURSE] if self._has_cursing else 0
        return score(leader) - curses_to_come > score(everything)

    @property
    def _has_cursing(self) -> bool:
        return self.left[Card.CURSE] < TWO_PLAYER_SUPPLY[Card.CURSE]

    def options(self) -> list[Card | None]:
        """What my coins can buy, dearest first, and then nothing.

        A Curse is only ever bought to end the game, so an untouched pile of them is passed over.
        """
        on_sale = (card for card in Card if card is not Card.CURSE or self._has_cursing)
        affordable = (card for card in on_sale if self.left[card] and COST[card] <= self.coins)
        return [*sorted(affordable, key=lambda card: -COST[card]), None]

    def after_buying(self, card: str | None) -> "Game":
        """The player whose turn it is buys `card`, or nothing, and the turn passes."""
        passed: dict[str, Any] = {"my_turn": not self.my_turn, "coins": 0}
        return replace(self, **passed, **(self._gaining(card, self.my_turn) if card else {}))

    def after_gaining(self, card: str, by_me: bool) -> "Game":
        return replace(self, **self._gaining(card, by_me))

    def after_trashing(self, card: str, by_me: bool) -> "Game":
        if not (self.mine if by_me else self.theirs)[card]:
            raise InputError(f"{'You' if by_me else 'They'} have no {card} to trash.")
        trashed = {**self.trashed, card: self.trashed[card] + 1}
        return replace(self, trashed=trashed, **self._deck_with(card, -1, by_me))

    def _gaining(self, card: str, by_me: bool) -> dict[str, Any]:
        if card in self.left and not self.left[Card(card)]:
            raise InputError(f"There is no {card} left to take.")
        return self._deck_with(card, 1, by_me)

    def _deck_with(self, card: str, more: int, mine: bool) -> dict[str, Any]:
        name, deck = ("mine", self.mine) if mine else ("theirs", self.theirs)
        return {name: {**deck, card: deck[card] + more}}


def _read_cards(cards: Mapping[str, int], place: str) -> Counter[str]:
    read: Counter[str] = Counter()
    for name, number in cards.items():
        card = _NAMES.get(str(name).strip().casefold())
        if card is None:
            raise InputError(
                f"{quoted(name)}, in {place}, is not among {', '.join(Card)}. Give any other card "
                "by the coins that it is worth in play, from “Other 0” to “Other 5”."
            )
        read[card] += check_count(f"{plural(card)} in {place}", number, 0, MOST_OF_A_CARD)
    check_count(
        f"Other cards in {place}", sum(map(read.__getitem__, OTHER_CARDS)), 0, MOST_OTHER_CARDS
    )
    return +read
