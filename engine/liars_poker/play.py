"""Hands against the equilibrium, with a score and a review of each of my moves."""

from dataclasses import dataclass, replace
from random import Random

from engine.errors import InputError
from engine.liars_poker.advice import Advice, Position
from engine.liars_poker.any_round.equilibrium import Equilibrium
from engine.liars_poker.any_round.solver import Solver
from engine.liars_poker.bids import CHALLENGE, Bid, History, Move, check_bidding, describe
from engine.liars_poker.cards import FULL_DECK, SUITS, Card
from engine.liars_poker.rounds import OPENER, OTHER, Hand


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

    @property
    def sizes(self) -> tuple[int, int]:
        """The numbers of the opener's cards and the other's."""
        sizes = len(self.mine), len(self.theirs)
        return sizes if self.my_seat == OPENER else sizes[::-1]

    @property
    def pool(self) -> Bid:
        """What the cards really make."""
        return describe(_ranks(self.mine + self.theirs))

    @property
    def bid_is_true(self) -> bool:
        return self.bids[-1].covers(self.pool)

    @property
    def i_challenged(self) -> bool:
        return len(self.bids) % 2 == self.my_seat

    @property
    def i_won(self) -> bool:
        return self.bid_is_true != self.i_challenged

    def reviews(self, equilibrium: Equilibrium) -> list[Review]:
        moves: list[Move] = [*self.bids, *[CHALLENGE] * self.over]
        reviews = []
        for turn in range(self.my_seat, len(moves), 2):
            position = Position(equilibrium, _ranks(self.mine), self.bids[:turn])
            reviews.append(Review(moves[turn], position.worth(moves[turn]), position.advice()))
        return reviews


@dataclass(frozen=True)
class Sitting:
    """A run of hands. The players take turns to open, and the opponent starts."""

    hand: Deal
    won: int = 0
    lost: int = 0
    cost: float = 0.0

    @classmethod
    def start(cls, sizes: tuple[int, int], solve: Solver, random: Random) -> "Sitting":
        """`sizes` are my cards and theirs."""
        return cls(deal(solve(*sizes[::-1]), OTHER, random))

    def after(self, move: Move, solve: Solver, random: Random) -> "Sitting":
        equilibrium = solve(*self.hand.sizes)
        hand = play(equilibrium, self.hand, move, random)
        if not hand.over:
            return replace(self, hand=hand)
        cost = sum(review.cost for review in hand.reviews(equilibrium))
        return Sitting(hand, self.won + hand.i_won, self.lost + (not hand.i_won), self.cost + cost)

    def next_hand(self, solve: Solver, random: Random) -> "Sitting":
        if not self.hand.over:
            raise InputError("Finish this hand first: bid or challenge.")
        equilibrium = solve(*self.hand.sizes[::-1])
        return replace(self, hand=deal(equilibrium, 1 - self.hand.my_seat, random))


def deal(equilibrium: Equilibrium, my_seat: int, random: Random) -> Deal:
    """Shuffle a full deck and deal. If the opponent opens, their bid is made."""
    opener_cards, other_cards = equilibrium.round.opener_cards, equilibrium.round.other_cards
    deck = [Card(rank, suit) for rank in FULL_DECK.ladder for suit in SUITS]
    cards = random.sample(deck, opener_cards + other_cards)
    parts = (cards[:opener_cards], cards[opener_cards:])
    hands = [tuple(sorted(part, reverse=True)) for part in parts]
    dealt = Deal(my_seat, hands[my_seat], hands[1 - my_seat])
    return dealt if my_seat == OPENER else _opponent_moves(equilibrium, dealt, random)


def play(equilibrium: Equilibrium, hand: Deal, move: Move, random: Random) -> Deal:
    """Make my move, and let the opponent answer it."""
    if hand.over:
        raise InputError("This hand is over; deal the next one.")
    if move is not CHALLENGE:
        check_bidding((*hand.bids, move))
    elif not hand.bids:
        raise InputError("There is no bid to challenge yet; open with one.")
    hand = _after(hand, move)
    return hand if hand.over else _opponent_moves(equilibrium, hand, random)


def choose(equilibrium: Equilibrium, own_hand: Hand, bids: History, random: Random) -> Move:
    """The equilibrium's move, from its own cards and the bids alone."""
    decision = equilibrium.decide(bids)
    row = equilibrium.round.hands[len(bids) % 2].index(own_hand)
    return random.choices(decision.moves, decision.shares[row].tolist())[0]


def _opponent_moves(equilibrium: Equilibrium, hand: Deal, random: Random) -> Deal:
    return _after(hand, choose(equilibrium, _ranks(hand.theirs), hand.bids, random))


def _after(hand: Deal, move: Move) -> Deal:
    return replace(hand, over=True) if move is CHALLENGE else replace(hand, bids=(*hand.bids, move))


def _ranks(cards: tuple[Card, ...]) -> Hand:
    return tuple(sorted((card.rank for card in cards), reverse=True))
