"""A game at a real table, as typed: who won each round, and this round's cards and bids."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from engine.errors import InputError
from engine.liars_poker.advice import Advice, advise
from engine.liars_poker.bids import History
from engine.liars_poker.game import Standing
from engine.liars_poker.house_rules import HouseRules
from engine.liars_poker.reading.bid_reader import read_bid, read_bids
from engine.liars_poker.reading.card_reader import read_cards
from engine.storage.links import LinkForm
from engine.storage.parts import Whole

Result = Literal["won", "lost"]


@dataclass(frozen=True)
class FollowedGame(HouseRules):
    first: Literal["You", "They"] = "You"
    results: tuple[Result, ...] = ()
    hand: str = ""
    said: tuple[str, ...] = ()
    """This round's bids."""

    @property
    def is_made_up(self) -> bool:
        """Whether it is the example's round, or was bid on from there."""
        return (self.results, self.hand, self.said[:1]) == ((), EXAMPLE.hand, EXAMPLE.said)

    @property
    def is_begun(self) -> bool:
        """Whether the player has recorded anything."""
        is_example = self.is_made_up and self.said == EXAMPLE.said
        return bool(self.results or self.hand or self.said) and not is_example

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

    def advice(self) -> Advice:
        """On my turn."""
        standing, cards = self.standing(), len(read_cards(self.hand))
        if cards != standing.mine:
            raise InputError(
                f"You typed {cards} and should hold {standing.mine}. Correct your cards, or record "
                "who won each round so far."
            )
        return advise(self.hand, ";".join(self.said), standing.theirs, rule=self.chosen_rule)

    def with_bids(self, text: str) -> Self:
        bids = (*self.bids_said(), *(read_bids(text) or [read_bid(text)]))
        self.chosen_rule.check(bids)
        return replace(self, said=tuple(map(str, bids)))

    def with_my_bid(self, text: str) -> Self:
        if not self.is_my_turn:
            raise InputError("It is their turn: add their bid first.")
        return self.with_bids(text)

    def with_result(self, result: Result) -> Self:
        if self.standing().is_over:
            raise InputError("That round cannot be recorded: the game is over.")
        return replace(self, results=(*self.results, result), hand="", said=())

    def taken_back(self) -> Self:
        """Without the last bid or, if this round has none, the last result."""
        if self.said:
            return replace(self, said=self.said[:-1])
        return replace(self, results=self.results[:-1])

    def new_game(self) -> Self:
        return replace(self, results=(), hand="", said=())


FOLLOWED_GAME = Whole("poker-game", FollowedGame)
GAME_LINK = LinkForm(FollowedGame, "lp_")
EXAMPLE = FollowedGame(first="They", hand="K♠ 9♦ 4♣", said=("pair of 9s",))
