"""A hand against the equilibrium, with a review of each of my moves."""

from dataclasses import dataclass, replace
from random import Random

from engine.errors import InputError
from engine.liars_poker.advice import Advice, Position
from engine.liars_poker.any_round.equilibrium import Equilibrium
from engine.liars_poker.bids import CHALLENGE, Bid, History, Move, check_bidding, describe
from engine.liars_poker.cards import FULL_DECK, SUITS, Card
from engine.liars_poker.rounds import OPENER, Hand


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
    reviews: tuple[Review, ...] = ()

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

    @property
    def cost(self) -> float:
        return sum(review.cost for review in self.reviews)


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
    position = Position(equilibrium, _ranks(hand.mine), hand.bids)
    review = Review(move, position.worth(move), position.advice())
    hand = _after(replace(hand, reviews=(*hand.reviews, review)), move)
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
