"""Every deal of a round and the bids that it makes true, as tables for the solver."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, eye_array, kron, vstack

from engine.liars_poker.rounds import OPENER, OTHER, Indices, Round

Table = NDArray[np.float32]


@dataclass(frozen=True)
class Showdowns:
    """The deals of a round from one seat."""

    round: Round
    seat: int
    dealt: Table
    """The chance of each deal: my hands down, the opponent's across."""
    true: csr_array
    """For each deal, in the order of `dealt`, the chance that it comes and each bid is true."""

    @classmethod
    def of(cls, round: Round, seat: int) -> "Showdowns":
        """With every hand that a best response tells apart."""
        mine, shape = round.all_kinds(seat), (len(round.hands[1 - seat]), len(round.bids))
        dealt, true = [], []
        for hand, chance in zip(mine.examples, mine.chances, strict=True):
            outlook = round.outlook(seat, hand)
            dealt.append(chance * outlook.chances)
            cells = outlook.hands.astype(np.int32), outlook.bids.astype(np.int32)
            true.append(csr_array(((chance * outlook.true).astype(np.float32), cells), shape))
        return cls(round, seat, np.array(dealt, dtype=np.float32), vstack(true, format="csr"))

    def for_strategy(self) -> "Showdowns":
        """With only the hands that my strategy tells apart."""
        kinds = self.round.kinds(self.seat)
        places = [kinds.place(hand) for hand in self.round.all_kinds(self.seat).examples]
        merge = eye_array(len(kinds), dtype=np.float32, format="csr")[places].T
        true = kron(merge, eye_array(self.dealt.shape[1], dtype=np.float32), "csr") @ self.true
        return Showdowns(self.round, self.seat, merge @ self.dealt, true.sorted_indices())

    def true_in(self, bids: Indices, mine: Indices, theirs: Indices) -> Table:
        """The chance of each of these deals with each of these bids true."""
        deals = mine * self.dealt.shape[1] + theirs
        return self.true[deals, bids] if len(deals) else self.true.data[:0]


def both_seats(round: Round) -> tuple[Showdowns, Showdowns]:
    openers = Showdowns.of(round, OPENER)
    is_even = round.opener_cards == round.other_cards
    return openers, replace(openers, seat=OTHER) if is_even else Showdowns.of(round, OTHER)
