"""Everything that the player has entered, as typed, and its form in a URL."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from msgspec import Meta

from engine.errors import InputError
from engine.liars_poker.advice import Advice, advise
from engine.liars_poker.bids import History, check_rising
from engine.liars_poker.cards import FULL_DECK, MOST_RANKS, MOST_SUITS, Deck
from engine.liars_poker.final_round.opening_grid import Cells, OpeningGrid, Preset
from engine.liars_poker.game import NextOpener, Standing
from engine.liars_poker.odds import MOST_UNSEEN
from engine.liars_poker.reading.bid_reader import Claim, read_bid, read_bids, read_claim
from engine.liars_poker.reading.card_reader import read_cards
from engine.liars_poker.rules import Rule
from engine.storage.links import LinkForm

Result = Literal["won", "lost"]
Sizes = Literal[
    "Whole game", "1 v 1", "2 v 1", "1 v 2", "2 v 2", "3 v 1", "1 v 3", "3 v 2", "2 v 3", "3 v 3"
]

RULES = {"Exact": Rule.EXACT, "Present": Rule.PRESENT}
NEXT_OPENERS: Mapping[str, NextOpener] = {"The loser": "loser", "The winner": "winner"}


@dataclass(frozen=True)
class TypedPosition:
    """Any text will do. Only the methods refuse, so nothing typed is lost."""

    rule: Literal["Exact", "Present"] = "Exact"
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
    next: Literal["The loser", "The winner"] = "The loser"
    each: Literal[2, 3] = 2
    # For a game at a real table
    first: Literal["You", "They"] = "You"
    results: tuple[Result, ...] = ()
    hand: str = ""
    said: tuple[str, ...] = ()
    """This round's bids."""

    @property
    def chosen_rule(self) -> Rule:
        return RULES[self.rule]

    @property
    def next_opener(self) -> NextOpener:
        return NEXT_OPENERS[self.next]

    @property
    def hand_sizes(self) -> tuple[int, int] | None:
        """My cards and theirs against the solver, or None for a whole game."""
        mine, _, theirs = self.sizes.partition(" v ")
        return (int(mine), int(theirs)) if theirs else None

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

    def standing(self) -> Standing:
        standing = Standing(i_open=self.first == "You")
        for result in self.results:
            if not standing.is_over:
                standing = standing.after(result == "won", self.next_opener)
        return standing

    def bids_said(self) -> History:
        return tuple(map(read_bid, self.said))

    @property
    def is_my_turn(self) -> bool:
        return len(self.said) % 2 == self.standing().my_seat

    def tracked_advice(self) -> Advice:
        """On my turn."""
        standing, cards = self.standing(), len(read_cards(self.hand))
        if cards != standing.mine:
            raise InputError(
                f"You typed {cards} and should hold {standing.mine}. Correct your cards, or record "
                "who won each round so far."
            )
        return advise(self.hand, ";".join(self.said), standing.theirs, rule=self.chosen_rule)

    def with_bids(self, text: str) -> "TypedPosition":
        bids = (*self.bids_said(), *(read_bids(text) or [read_bid(text)]))
        self.chosen_rule.check(bids)
        return replace(self, said=tuple(map(str, bids)))

    def with_result(self, result: Result) -> "TypedPosition":
        return replace(self, results=(*self.results, result), hand="", said=())

    def with_new_game(self) -> "TypedPosition":
        return replace(self, results=(), hand="", said=())


EXAMPLE = TypedPosition(sizes="Whole game", first="They", hand="K♠ 9♦ 4♣", said=("pair of 9s",))
LINK = LinkForm(TypedPosition, "lp_")
