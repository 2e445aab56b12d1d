"""What to do with one hand after given bids, and what each move is worth.

Win chances assume that the opponent plays the equilibrium. Their bids so far then say how likely
each of their hands is, and every line of play from here can be followed to its end.
"""

from dataclasses import dataclass

import numpy as np

from engine.errors import InputError, check_count
from engine.liars_poker.any_round.equilibrium import Equilibrium
from engine.liars_poker.any_round.solver import Solver, solve_round
from engine.liars_poker.bids import CHALLENGE, Bid, History, Move, check_bidding
from engine.liars_poker.reading.bid_reader import read_bids
from engine.liars_poker.reading.card_reader import read_cards
from engine.liars_poker.rounds import MOST_CARDS, Floats, Hand, within

_TRACE = 20
"""A bid that no hand makes more often than this many gaps is the solver's noise, not a signal."""


@dataclass(frozen=True)
class Option:
    move: Move
    """A bid, or None for the challenge."""
    share: float
    """How often to make it."""
    win_chance: float


@dataclass(frozen=True)
class Advice:
    options: tuple[Option, ...]
    """The moves to mix, commonest first, and the challenge even if its share is zero."""
    win_chance: float
    they_hold: dict[int, float]
    """The chance that the opponent has a card of each rank."""
    gap: float
    """That of the round's solution; zero when it is exact."""
    certain: bool
    """My own cards rule out the bid that I face."""
    unexpected: bool
    """The equilibrium never makes one of the opponent's bids, so it was taken to reveal nothing."""
    off_course: bool
    """It never makes one of mine with this hand, so the advice is my best move from here."""


def advise(
    my_cards: str, bids: str = "", their_cards: int = 1, *, solve: Solver = solve_round
) -> Advice:
    """My move after `bids`, which end with the opponent's and are empty if I open."""
    hand = tuple(sorted((card.rank for card in read_cards(my_cards)), reverse=True))
    if not hand:
        raise InputError("Type your cards, such as Qs or As 10h.")
    history = read_bids(bids)
    check_bidding(history)
    total = len(hand) + check_count("The number of their cards", their_cards, 1, MOST_CARDS - 1)
    if total > MOST_CARDS:
        raise InputError(
            f"Advice covers rounds with up to {MOST_CARDS} cards in all, and this one has {total}. "
            "For larger rounds, ask for the odds that a bid is there."
        )
    sizes = (their_cards, len(hand)) if len(history) % 2 else (len(hand), their_cards)
    return Position(solve(*sizes), hand, history).advice()


class Position:
    """A turn as the player to move sees it."""

    def __init__(self, equilibrium: Equilibrium, hand: Hand, history: History) -> None:
        self._equilibrium, self._history = equilibrium, history
        self._round = equilibrium.round
        seat = len(history) % 2
        self._hand = self._round.hands[seat].index(hand)
        self._outcomes = self._round.outcomes(seat)[self._hand]
        self._unexpected = self._off_course = False
        belief = self._round.chances(seat)[self._hand]
        for turn, bid in enumerate(history):
            decision = equilibrium.decide(history[:turn])
            made = np.zeros(len(decision.shares))
            if bid in decision.moves:
                made += decision.shares[:, decision.moves.index(bid)]
            if turn % 2 == seat:
                self._off_course |= not made[self._hand]
            elif made[belief > 0].max() > _TRACE * equilibrium.gap:
                belief = belief * made
            else:
                self._unexpected = True
        self._belief = belief / belief.sum()

    def advice(self) -> Advice:
        if self._off_course:
            mix = {max(self._candidates(self._history), key=self.worth): 1.0}
        else:
            decision = self._equilibrium.decide(self._history)
            shares = decision.shares[self._hand].astype(float)
            mix = {decision.moves[i]: float(shares[i] / shares.sum()) for i in shares.nonzero()[0]}
        if self._history:
            mix.setdefault(CHALLENGE, 0.0)
        options = [Option(move, share, self.worth(move)) for move, share in mix.items()]
        return Advice(
            tuple(sorted(options, key=lambda option: -option.share)),
            sum(option.share * option.win_chance for option in options),
            {rank: self._chance_they_hold(rank) for rank in self._round.deck.ladder},
            self._equilibrium.gap,
            bool(self._history) and not self._completions(self._history[-1]),
            self._unexpected,
            self._off_course,
        )

    def worth(self, move: Move) -> float:
        """My win chance if I make this move, and the best ones after it."""
        return min(1.0, self._wins(self._history, move, self._belief))

    def _chance_they_hold(self, rank: int) -> float:
        hands = self._round.hands[1 - len(self._history) % 2]
        return float(self._belief[[rank in hand for hand in hands]].sum())

    def _wins(self, history: History, move: Move, reach: Floats) -> float:
        """`reach` is the chance that the opponent holds each hand and plays to this history."""
        if move is CHALLENGE:
            return float(reach[~within(self._outcomes, self._round.span(history[-1]))].sum())
        history = (*history, move)
        decision = self._equilibrium.decide(history)
        wins = 0.0
        for column in np.flatnonzero(reach @ decision.shares):
            answer, onward = decision.moves[column], reach * decision.shares[:, column]
            if answer is CHALLENGE:
                wins += onward[within(self._outcomes, self._round.span(move))].sum()
            else:
                raised = (*history, answer)
                wins += max(self._wins(raised, mine, onward) for mine in self._candidates(raised))
        return float(wins)

    def _completions(self, bid: Bid) -> set[int]:
        """The full descriptions that my cards allow and that make the bid true."""
        return set(self._outcomes[within(self._outcomes, self._round.span(bid))].tolist())

    def _candidates(self, history: History) -> list[Move]:
        """The answers to a bid that can matter; `tree` says why the others cannot."""
        span, possible = self._round.span(history[-1]), self._completions(history[-1])
        if not possible:
            return [CHALLENGE]
        raises = ((place, self._round.bids[place]) for place in span[1:])
        return [
            CHALLENGE,
            *(bid for place, bid in raises if place in possible or len(self._round.span(bid)) > 1),
        ]
