"""What to do with one hand after given bids, and what each move is worth.

Win chances assume that the opponent plays the equilibrium. Their bids so far then say how likely
each of their hands is, and every line of play from here can be followed to its end.
"""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.errors import InputError, check_count
from engine.liars_poker.any_round.equilibrium import Bounds, Equilibrium
from engine.liars_poker.any_round.solver import solve_round
from engine.liars_poker.bids import CHALLENGE, HAND_SIZE, Bid, History, Move
from engine.liars_poker.cards import SUITS, Card, with_suits
from engine.liars_poker.reading.bid_reader import read_bids
from engine.liars_poker.reading.card_reader import read_cards
from engine.liars_poker.rounds import MOST_CARDS, OPENER, Floats
from engine.liars_poker.rules import Rule

_TRACE = 0.01
"""A bid that no hand makes more often is a solver's noise, not a signal."""
_TIE = 1e-9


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
    improvised: bool
    """The advice is my best move as things look, and not the strategy whose bounds were proved."""
    suits_assumed: bool
    """Suits could matter, and some were not given."""
    bounds: Bounds
    """On my win chance in this round before the deal, if I follow the strategy."""
    true_by_luck: float | None = None
    """The chance that the bid that I face is true if their cards are random. None if I open."""


def advise(my_cards: str, bids: str = "", their_cards: int = 1, *, rule: str = "exact") -> Advice:
    """My move after `bids`, which end with the opponent's and are empty if I open."""
    cards = read_cards(my_cards)
    if not cards:
        raise InputError("Type your cards, such as Qs or As 10h.")
    if len(cards) > MOST_CARDS:
        raise InputError(
            f"Advice covers up to {MOST_CARDS} cards each, and you have {len(cards)}. "
            "For larger rounds, ask for the odds that a bid is there."
        )
    history = read_bids(bids)
    Rule.named(rule).check(history)
    check_count("The number of their cards", their_cards, 1, MOST_CARDS)
    sizes = (their_cards, len(cards)) if len(history) % 2 else (len(cards), their_cards)
    return Position(solve_round(*sizes, rule=rule), cards, history).advice()


class Position:
    """A turn as the player to move sees it.

    A *reach* gives each of the opponent's hands its chance of playing to a history, scaled so that
    with the chances of the deals, those at this turn sum to one.
    """

    def __init__(self, equilibrium: Equilibrium, cards: Sequence[Card], history: History) -> None:
        self._equilibrium, self._history = equilibrium, history
        self._round, self._seat = equilibrium.round, len(history) % 2
        hand = [(card.rank, SUITS.index(card.suit)) for card in with_suits(cards)]
        self._hand = self._round.kinds(self._seat).place(hand)
        self._outlook = self._round.outlook(self._seat, hand)
        self._suits_assumed = self._round.cards >= HAND_SIZE and not all(
            card.suit for card in cards
        )
        self._unexpected = self._off_course = False
        reach = (self._outlook.chances > 0).astype(float)
        for turn, bid in enumerate(history):
            decision = equilibrium.decide(history[:turn])
            made = np.zeros(len(decision.shares))
            if bid in decision.moves:
                made += decision.shares[:, decision.moves.index(bid)]
            if turn % 2 == self._seat:
                self._off_course |= not made[self._hand]
            elif made[reach > 0].max() > (_TRACE if equilibrium.gap else 0):
                reach = reach * made
            else:
                self._unexpected = True
        self._reach = reach / (reach @ self._outlook.chances)

    def advice(self) -> Advice:
        mix, improvised = self.mix(), self._must_improvise()
        if self._history:
            mix.setdefault(CHALLENGE, 0.0)
        options = [Option(move, share, self.worth(move)) for move, share in mix.items()]
        low, high = self._equilibrium.low, self._equilibrium.high
        anything = np.full_like(self._reach, 1 / self._outlook.chances.sum())
        true_by_luck = self._true(self._history[-1], anything) if self._history else None
        return Advice(
            tuple(sorted(options, key=lambda option: -option.share)),
            sum(option.share * option.win_chance for option in options),
            {rank: self._chance_they_hold(rank) for rank in self._round.deck.ladder},
            self._equilibrium.gap,
            true_by_luck == 0,
            self._unexpected,
            self._off_course,
            improvised and mix != {CHALLENGE: 1},
            self._suits_assumed,
            Bounds(low, high) if self._seat == OPENER else Bounds(1 - high, 1 - low),
            true_by_luck,
        )

    def mix(self) -> dict[Move, float]:
        """How often to make each move."""
        if self._must_improvise():
            return {self._best(self._history, self._reach)[1]: 1.0}
        return self._solved_mix()

    def worth(self, move: Move) -> float:
        """My win chance if I make this move, and the best ones after it."""
        if move is CHALLENGE:
            return max(0.0, 1 - self._true(self._history[-1], self._reach))
        return min(1.0, self._wins((*self._history, move), self._reach))

    def _solved_mix(self) -> dict[Move, float]:
        decision = self._equilibrium.decide(self._history)
        shares = decision.shares[self._hand].astype(float)
        return {decision.moves[i]: float(shares[i] / shares.sum()) for i in shares.nonzero()[0]}

    def _must_improvise(self) -> bool:
        """The solver leaves a plain challenge wherever that is enough to deter a bid."""
        if self._off_course or self._solved_mix() != {CHALLENGE: 1}:
            return self._off_course
        return self._unexpected or self.worth(CHALLENGE) < _TIE

    def _chance_they_hold(self, rank: int) -> float:
        holds = [rank in hand for hand in self._round.hands[1 - self._seat]]
        return float((self._reach * self._outlook.chances)[holds].sum())

    def _true(self, bid: Bid, reach: Floats) -> float:
        _, bids, hands, true = self._outlook
        cases = np.flatnonzero(bids == self._round.places.get(bid, -1))
        return float(true[cases] @ reach[hands[cases]])

    def _wins(self, history: History, reach: Floats, to_beat: float = -1.0) -> float:
        """After my bid. The search is given up once the result cannot be above `to_beat`."""
        decision = self._equilibrium.decide(history)
        chances = (reach * self._outlook.chances) @ decision.shares
        wins, open_chance = 0.0, chances.sum()
        for column in np.flatnonzero(chances):
            answer, onward = decision.moves[column], reach * decision.shares[:, column]
            if answer is CHALLENGE:
                wins += self._true(history[-1], onward)
            else:
                wins += self._best((*history, answer), onward)[0]
            open_chance -= chances[column]
            if wins + open_chance <= to_beat:
                break
        return wins

    def _best(self, history: History, reach: Floats) -> tuple[float, Move]:
        """After their bid. Ties go to the challenge, and then to the highest bid."""
        chances, bids, hands, true = self._outlook
        at_stake = self._true(history[-1], reach)
        best: tuple[float, Move] = float(reach @ chances) - at_stake, CHALLENGE
        if not at_stake:
            return best
        held = np.bincount(bids, true * reach[hands], len(self._round.bids))
        answered = self._equilibrium.answered(history)
        held[: bisect_right(self._round.bids, history[-1])] = 0
        held[[self._round.places[bid] for bid in answered]] = 0
        if held.max() > best[0] + _TIE:
            best = held.max(), self._round.bids[np.flatnonzero(held > held.max() - _TIE)[-1]]
        for bid in answered:
            if (wins := self._wins((*history, bid), reach, best[0])) > best[0] + _TIE:
                best = wins, bid
        return best
