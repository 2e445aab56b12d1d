"""Everything that the player has entered, as typed, and its form in a URL."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from msgspec import Meta

from engine.errors import InputError
from engine.liars_poker.bids import Bid, check_rising
from engine.liars_poker.cards import FULL_DECK, MOST_RANKS, MOST_SUITS, Deck
from engine.liars_poker.final_round.opening_grid import Cells, OpeningGrid, Preset
from engine.liars_poker.odds import MOST_UNSEEN
from engine.liars_poker.reading.bid_reader import read_bid
from engine.storage.links import LinkForm

Sizes = Literal["1 v 1", "2 v 1", "1 v 2", "2 v 2", "3 v 1", "1 v 3"]
NextOpener = Literal["The loser", "The winner"]

NEXT_OPENERS: Mapping[NextOpener, Literal["loser", "winner"]] = {
    "The loser": "loser",
    "The winner": "winner",
}


@dataclass(frozen=True)
class TypedPosition:
    """Any text will do. Only the methods refuse, so nothing typed is lost."""

    # For advice
    cards: str = "7♠"
    theirs: Literal[1, 2, 3] = 1
    faced: str = "jack high"
    earlier: str = ""
    # For odds
    held: str = "As Qd 2c"
    unseen: Annotated[int, Meta(ge=0, le=MOST_UNSEEN)] = 3
    claim: str = "pair of queens"
    raise_: str = ""
    # For the final round
    ranks: Annotated[int, Meta(ge=2, le=MOST_RANKS)] = FULL_DECK.ranks
    suits: Annotated[int, Meta(ge=1, le=MOST_SUITS)] = FULL_DECK.suits
    preset: Preset = "Honest"
    weights: tuple[str, ...] = ()
    # For games
    sizes: Sizes = "1 v 1"
    next: NextOpener = "The loser"

    @property
    def deck(self) -> Deck:
        return Deck(self.ranks, self.suits)

    @property
    def grid(self) -> OpeningGrid:
        return OpeningGrid(self.deck, self.preset, self.weights)

    def with_preset(self, preset: Preset) -> "TypedPosition":
        return replace(self, preset=preset, weights=())

    def with_weights(self, cells: Cells) -> "TypedPosition":
        return replace(self, weights=self.grid.edits_with(cells))

    def bidding(self) -> str:
        if self.earlier.strip() and not self.faced.strip():
            raise InputError("Type the bid that you face, or clear the earlier bids to open.")
        return f"{self.earlier};{self.faced}"

    def claims(self) -> list[Bid]:
        """The bid whose odds are wanted, and then any raise of it."""
        bids = [read_bid(self.claim), *([read_bid(self.raise_)] if self.raise_.strip() else [])]
        check_rising(bids)
        return bids


def hand_sizes(sizes: Sizes) -> tuple[int, int]:
    first, second = map(int, sizes.split(" v "))
    return first, second


LINK = LinkForm(TypedPosition, "lp_")
