"""What the player asks about, as typed, and its form in a URL."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from msgspec import Meta

from engine.errors import InputError
from engine.liars_poker.bids import check_rising
from engine.liars_poker.cards import FULL_DECK, MOST_RANKS, MOST_SUITS, Deck
from engine.liars_poker.final_round.opening_grid import Cells, OpeningGrid, Preset
from engine.liars_poker.house_rules import HouseRules
from engine.liars_poker.odds import MOST_UNSEEN
from engine.liars_poker.play import Sizes
from engine.liars_poker.reading.bid_reader import Claim, read_claim
from engine.storage.links import LinkForm


@dataclass(frozen=True)
class TypedPosition(HouseRules):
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
    each: Literal[2, 3] = 2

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

    def with_nothing_asked(self) -> "TypedPosition":
        return replace(self, cards="", faced="", earlier="")

    def claims(self) -> list[Claim]:
        """The bid whose odds are wanted, and then any raise of it."""
        claims = [read_claim(self.claim), *map(read_claim, filter(str.strip, [self.raise_]))]
        if not any(claim.suit for claim in claims):  # tables differ on how suits rank
            check_rising([claim.bid for claim in claims])
        return claims


EXAMPLE = TypedPosition(sizes="Whole game")
LINK = LinkForm(TypedPosition, "lp_")
