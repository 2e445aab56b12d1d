"""Hands and whole games against the solver, with a score and a review of each of my moves."""

from dataclasses import dataclass, replace
from random import Random
from typing import Literal, cast

from engine.errors import InputError
from engine.liars_poker.advice import Advice, Position
from engine.liars_poker.any_round.solver import solver_for
from engine.liars_poker.bids import CHALLENGE, Bid, History, Move
from engine.liars_poker.cards import FULL_DECK, SUITS, Card
from engine.liars_poker.game import NextOpener, Standing
from engine.liars_poker.rounds import MOST_CARDS, OPENER
from engine.liars_poker.rules import Pool, Rule
from engine.storage.parts import Whole

Sizes = Literal[
    "Whole game", "1 v 1", "2 v 1", "1 v 2", "2 v 2", "3 v 1", "1 v 3", "3 v 2", "2 v 3", "3 v 3"
]
"""My cards and theirs."""


@dataclass(frozen=True)
class Review:
    move: Move
    win_chance: float
    """After my move, judged by what I could know."""
    advice: Advice

    @property
    def cost(self) -> float:
        """The win chance given up. Within an advised mix, differences are only the solver's gap."""
        if any(option.move == self.move and option.share for option in self.advice.options):
            return 0.0
        return max(0.0, self.advice.win_chance - self.win_chance)


@dataclass(frozen=True)
class Deal:
    """A hand in play. Unless it is over, it is my turn."""

    my_seat: int
    mine: tuple[Card, ...]
    theirs: tuple[Card, ...]
    bids: History = ()
    over: bool = False
    rule: Rule = Rule.EXACT

    @property
    def standing(self) -> Standing:
        return Standing(len(self.mine), len(self.theirs), self.my_seat == OPENER)

    @property
    def true_bids(self) -> set[Bid]:
        return self.rule.true_bids(Pool.of(self.mine + self.theirs))

    @property
    def bid_is_true(self) -> bool:
        return self.bids[-1] in self.true_bids

    @property
    def i_challenged(self) -> bool:
        return len(self.bids) % 2 == self.my_seat

    @property
    def i_won(self) -> bool:
        return self.bid_is_true != self.i_challenged

    def reviews(self) -> list[Review]:
        moves: list[Move] = [*self.bids, *[CHALLENGE] * self.over]
        reviews = []
        for turn in range(self.my_seat, len(moves), 2):
            position = self._position(self.mine, self.bids[:turn])
            reviews.append(Review(moves[turn], position.worth(moves[turn]), position.advice()))
        return reviews

    def after(self, move: Move, random: Random) -> "Deal":
        """Make my move, and let the opponent answer it."""
        if self.over:
            raise InputError("This hand is over; deal the next one.")
        if move is not CHALLENGE:
            self.rule.check((*self.bids, move))
        elif not self.bids:
            raise InputError("There is no bid to challenge yet; open with one.")
        hand = self._with(move)
        return hand if hand.over else hand._answered(random)

    @classmethod
    def shuffled(cls, standing: Standing, rule: Rule, random: Random) -> "Deal":
        """From a full deck. If the opponent opens, their bid is made."""
        deck = [Card(rank, suit) for rank in FULL_DECK.ladder for suit in SUITS]
        cards = random.sample(deck, standing.mine + standing.theirs)
        parts = cards[: standing.mine], cards[standing.mine :]
        mine, theirs = (tuple(sorted(part, reverse=True)) for part in parts)
        hand = cls(standing.my_seat, mine, theirs, rule=rule)
        return hand if standing.i_open else hand._answered(random)

    def _answered(self, random: Random) -> "Deal":
        """The opponent follows the advice, from its own cards and the bids alone."""
        mix = self._position(self.theirs, self.bids).mix()
        return self._with(random.choices(list(mix), list(mix.values()))[0])

    def _with(self, move: Move) -> "Deal":
        return (
            replace(self, over=True)
            if move is CHALLENGE
            else replace(self, bids=(*self.bids, move))
        )

    def _position(self, cards: tuple[Card, ...], bids: History) -> Position:
        return Position(solver_for(self.rule)(*self.standing.sizes), cards, bids)


@dataclass(frozen=True)
class Sitting:
    """A run of single hands or of whole games. The players take turns to open them."""

    hand: Deal
    whole_games: bool = False
    won: int = 0
    lost: int = 0
    cost: float = 0.0

    @classmethod
    def start(cls, sizes: Sizes, rule: Rule, random: Random) -> "Sitting":
        mine, _, theirs = sizes.partition(" v ")
        cards = (int(mine), int(theirs)) if theirs else (MOST_CARDS, MOST_CARDS)
        hand = Deal.shuffled(Standing(*cards, i_open=False), rule, random)
        return cls(hand, whole_games=not theirs)

    @property
    def sizes(self) -> Sizes:
        hands = f"{len(self.hand.mine)} v {len(self.hand.theirs)}"
        return "Whole game" if self.whole_games else cast(Sizes, hands)

    @property
    def is_begun(self) -> bool:
        """Whether I have made a move."""
        hand = self.hand
        is_later_round = self.whole_games and hand.standing.sizes != Standing().sizes
        has_moved = hand.over or len(hand.bids) > hand.my_seat
        return bool(self.won or self.lost or is_later_round or has_moved)

    def is_like(self, other: "Sitting") -> bool:
        return (self.sizes, self.hand.rule) == (other.sizes, other.hand.rule)

    def cleared(self, random: Random) -> "Sitting":
        return self.start(self.sizes, self.hand.rule, random)

    @property
    def is_decided(self) -> bool:
        """Whether the hand has just ended a game. Played singly, each hand does."""
        losers = self.hand.theirs if self.hand.over and self.hand.i_won else self.hand.mine
        return self.hand.over and (len(losers) == 1 or not self.whole_games)

    @property
    def prize(self) -> str:
        """What a finished hand has settled."""
        if not self.whole_games:
            return "hand"
        return "game" if self.is_decided else "round"

    def after(self, move: Move, random: Random) -> "Sitting":
        sitting = replace(self, hand=(hand := self.hand.after(move, random)))
        if hand.over:
            sitting = replace(sitting, cost=self.cost + sum(each.cost for each in hand.reviews()))
        if sitting.is_decided:
            return replace(sitting, won=self.won + hand.i_won, lost=self.lost + (not hand.i_won))
        return sitting

    def next_hand(self, next_opener: NextOpener, random: Random) -> "Sitting":
        if not self.hand.over:
            raise InputError("Finish this hand first: bid or challenge.")
        standing = self.hand.standing
        if self.is_decided:
            standing = Standing() if self.whole_games else standing
            standing = replace(standing, i_open=(self.won + self.lost) % 2 == 1)
        else:
            standing = standing.after(self.hand.i_won, next_opener)
        return replace(self, hand=Deal.shuffled(standing, self.hand.rule, random))


PRACTICE = Whole("poker-practice", Sitting)
"""Each rule and size of round has its own, so that choosing another loses no score."""
