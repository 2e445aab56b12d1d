"""How the simulated players buy: the first card on their list that they can afford."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from engine.dominion.buy_orders import BuyOrder
from engine.dominion.cards import COST, TWO_PLAYER_SUPPLY, Card
from engine.dominion.simulated.decks import Counts, Decks, Mask
from engine.errors import check_count

PILE = TWO_PLAYER_SUPPLY[Card.DUCHY]
# Whoever gets half the Silver and Gold has more than this, so no game can stall.
MOST_COINS = 40
MOST_SMITHIES = TWO_PLAYER_SUPPLY[Card.SMITHY]
_TREASURES_A_SMITHY = 11
_DUKE_DECK_SHOWS = 2
_DUCHIES_FOR_A_DUKE = 3


@dataclass(frozen=True)
class Turn:
    """What a player knows when buying, in every game at once."""

    coins: Counts
    deck: Decks
    rival: Decks
    left: Mapping[Card, Counts]


@dataclass(frozen=True)
class Rule:
    """Buy `card` when the rule `holds`. `condition` says the same in words."""

    card: Card
    condition: str = ""
    holds: Callable[[Turn], Mask | bool] = lambda turn: True

    def __str__(self) -> str:
        return f"{self.card} {self.condition}".strip()


class Strategy(Hashable, Protocol):
    def rules(self) -> Sequence[Rule]: ...


class BigMoney(StrEnum):
    """Players who go for Provinces.

    `ULTIMATE` is WanderingWinder's list, as in the Dominiate simulator. `SMITHY` and
    `SMITHY_ULTIMATE` are the lists that pyminion calls BigMoneySmithy and BigMoneyUltimate.
    """

    ULTIMATE = "Big Money Ultimate"
    SMITHY = "Smithy Big Money"
    SMITHY_ULTIMATE = "Smithy Ultimate"

    def rules(self) -> list[Rule]:
        if self is BigMoney.SMITHY:
            smithy = Rule(
                Card.SMITHY, "with exactly 4 coins", lambda turn: turn.coins == COST[Card.SMITHY]
            )
            return [Rule(Card.PROVINCE), Rule(Card.GOLD), smithy, Rule(Card.SILVER)]
        coins_for_provinces = 19 if self is BigMoney.ULTIMATE else 16
        smithy = Rule(
            Card.SMITHY,
            f"if the deck has over {_TREASURES_A_SMITHY} Treasures for each Smithy",
            lambda turn: turn.deck.treasures > _TREASURES_A_SMITHY * turn.deck.owned[Card.SMITHY],
        )
        return [
            Rule(
                Card.PROVINCE,
                f"once the deck holds {coins_for_provinces} coins",
                lambda turn: turn.deck.coins >= coins_for_provinces,
            ),
            _when_low(Card.DUCHY, Card.PROVINCE, down_to=4),
            _when_low(Card.ESTATE, Card.PROVINCE, down_to=2),
            Rule(Card.GOLD),
            _when_low(Card.DUCHY, Card.PROVINCE, down_to=6),
            *([smithy] if self is BigMoney.SMITHY_ULTIMATE else []),
            Rule(Card.SILVER),
        ]


@dataclass(frozen=True)
class Contester:
    """A Province player who, on seeing a Duke deck, fights it for the Duchies and the Dukes.

    Half measures lose: taking Duchies but no Dukes does worse than never reacting.
    """

    def rules(self) -> list[Rule]:
        def sees_a_duke_deck(turn: Turn) -> Mask:
            owned = turn.rival.owned
            return owned[Card.DUCHY] + owned[Card.DUKE] - owned[Card.PROVINCE] >= _DUKE_DECK_SHOWS

        duchy = Rule(
            Card.DUCHY,
            f"if the other deck has {_DUKE_DECK_SHOWS} more Duchies and Dukes than Provinces",
            sees_a_duke_deck,
        )
        duke = Rule(
            Card.DUKE,
            f"likewise, once the deck has {_DUCHIES_FOR_A_DUKE} Duchies",
            lambda turn: (
                sees_a_duke_deck(turn) & (turn.deck.owned[Card.DUCHY] >= _DUCHIES_FOR_A_DUKE)
            ),
        )
        province, *rest = BigMoney.SMITHY_ULTIMATE.rules()
        return [duchy, province, duke, *rest]


@dataclass(frozen=True)
class DukePlayer:
    """A player who goes for Duchies and Dukes, in an `order`."""

    order: BuyOrder = BuyOrder()  # noqa: RUF009 (it is frozen)
    coins: int = 14
    """Buy no Duchy until the deck's Treasure is worth this much."""
    provinces_below: int = 7
    """Once the Duchies are gone, prefer a Province to a Duke while owning fewer Duchies."""
    estates_at: int = 3
    """Buy Estates once this many Dukes are left, to empty a third pile."""
    smithies: int = 0
    coppers: bool = True
    """Buy a Copper rather than nothing."""

    def __post_init__(self) -> None:
        check_count("Coins before the first Duchy", self.coins, 0, MOST_COINS)
        check_count("Duchies needed to pass up a Province", self.provinces_below, 0, PILE + 1)
        check_count("Dukes left when Estates start", self.estates_at, 0, PILE)
        check_count("Smithies", self.smithies, 0, MOST_SMITHIES)

    def rules(self) -> list[Rule]:
        def duchy_next(turn: Turn) -> Mask:
            owned = turn.deck.owned
            wanted: Mask = self.order.wants_duchy(owned[Card.DUCHY], owned[Card.DUKE])
            wanted |= turn.left[Card.DUKE] == 0
            return wanted & (turn.left[Card.DUCHY] > 0)

        duchy = Rule(
            Card.DUCHY,
            f"once the deck holds {self.coins} coins{_limits(self.order)}",
            lambda turn: duchy_next(turn) & (turn.deck.coins >= self.coins),
        )
        province = Rule(
            Card.PROVINCE,
            f"if the Duchies are gone and the deck has fewer than {self.provinces_below} of them",
            lambda turn: (
                (turn.left[Card.DUCHY] == 0) & (turn.deck.owned[Card.DUCHY] < self.provinces_below)
            ),
        )
        smithy = Rule(
            Card.SMITHY,
            f"until the deck has {self.smithies}",
            lambda turn: turn.deck.owned[Card.SMITHY] < self.smithies,
        )
        return [
            duchy,
            *([province] if self.provinces_below else []),
            Rule(Card.DUKE, "if no Duchy is wanted or left", lambda turn: ~duchy_next(turn)),
            _when_low(Card.ESTATE, Card.DUKE, self.estates_at),
            Rule(Card.GOLD),
            *([smithy] if self.smithies else []),
            Rule(Card.SILVER),
            *([Rule(Card.COPPER)] if self.coppers else []),
        ]


def _when_low(card: Card, pile: Card, down_to: int) -> Rule:
    state = f"down to {down_to}" if down_to else "empty"
    return Rule(card, f"once the {pile} pile is {state}", lambda turn: turn.left[pile] <= down_to)


def _limits(order: BuyOrder) -> str:
    """An order in words, leaving out the limits that two-player piles never reach."""
    limits = []
    if order.duchies < PILE:
        limits.append(f"up to {order.duchies}")
    if order.lead < min(order.duchies, PILE):
        limits.append(f"at most {order.lead} ahead of the Dukes")
    if not limits:
        return ""
    lifted = f"the deck has {order.dukes} Dukes or they" if order.dukes < PILE else "the Dukes"
    return f": {' and '.join(limits)}, until {lifted} are gone"
