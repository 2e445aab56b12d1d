"""A round in sequence form, pruned to the moves that can matter.

Three kinds of move are left out, and none of them gains against a player who simply challenges:

- A raise that does not add kickers to the last bid. It is true only where the last bid is false,
  and there a challenge wins as well.
- Any raise of a bid that my own cards rule out. The challenge is sure to win.
- A full description that my own cards rule out. It will be challenged, and is sure to lose.

A player's *choices* are numbered: one for each history, hand and move, after number 0 for having
done nothing yet. A *plan* gives each choice the chance that the player makes it and all their own
choices before it: the realisation plan of the literature.

Say that a bid *holds* if it is raised, or challenged and found true. Then the opener's win is the
number of the opener's bids that hold, less the number of the other player's. Few deals make a
given bid true, so that part is a sparse matrix; being raised does not depend on the truth, so
that part is one dense product with the chances of the deals.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from engine.liars_poker.bids import CHALLENGE, History, Move
from engine.liars_poker.rounds import OPENER, OTHER, Floats, Indices, Round, within

ABSENT = -1


@dataclass(frozen=True)
class Node:
    """A history at which the player to move may have something to decide."""

    history: History
    moves: list[Move]
    hands: Indices
    """The mover's hands that do not rule out the last bid."""
    choices: NDArray[np.int32]
    """The choice's number for each of those hands and each move, or `ABSENT`."""
    before: Indices
    """For every hand of the mover, their last choice on the way here, or `ABSENT`."""
    arrival: Indices
    """The same for the opponent, whose last choice was the bid."""


@dataclass(frozen=True)
class Level:
    """A player's choices after a given number of bids, grouped by decision."""

    choices: slice
    starts: Indices
    sizes: Indices
    parents: Indices
    """For each decision, the player's own choice that led to it."""


class Tree:
    def __init__(self, round: Round) -> None:
        self.round = round
        self.nodes: tuple[list[Node], list[Node]] = ([], [])
        self.levels: tuple[list[Level], list[Level]] = ([], [])
        self.sizes = [1, 1]
        self._raisable = np.array([len(round.span(bid)) > 1 for bid in round.bids])
        self._grow()
        self._truths = self._true_when_challenged()
        self._raises = [self._raise_matrices(seat) for seat in (OPENER, OTHER)]

    def payoffs(self, seat: int, their_plan: Floats) -> Floats:
        """What each of my choices adds to my result, which is the opener's win or its negative."""
        their_seat = 1 - seat
        deals = self.round.chances(their_seat)
        my_raises, their_bids = self._raises[seat]
        their_raises, my_bids = self._raises[their_seat]
        held = my_bids.T @ ((their_raises @ their_plan).reshape(-1, len(deals)) @ deals).ravel()
        conceded = my_raises.T @ ((their_bids @ their_plan).reshape(-1, len(deals)) @ deals).ravel()
        proved = self._truths @ their_plan if seat == OPENER else -(self._truths.T @ their_plan)
        return np.asarray(held - conceded + proved)

    def _grow(self) -> None:
        start, other_start = (np.zeros(len(hands), dtype=np.intp) for hands in self.round.hands)
        layer = [self._node((), start, other_start)]
        while layer:
            seat = len(layer[0].history) % 2
            self.nodes[seat].extend(layer)
            sizes = np.concatenate([(node.choices != ABSENT).sum(axis=1) for node in layer])
            parents = np.concatenate([node.before[node.hands] for node in layer])
            choices = slice(self.sizes[seat] - int(sizes.sum()), self.sizes[seat])
            self.levels[seat].append(Level(choices, np.cumsum(sizes) - sizes, sizes, parents))
            layer = [child for node in layer for child in self._children(node)]

    def _children(self, node: Node) -> Iterator[Node]:
        for column, move in enumerate(node.moves):
            if move is not CHALLENGE and len(self.round.span(move)) > 1:
                arrival = np.full(len(node.before), ABSENT, dtype=np.intp)
                arrival[node.hands] = node.choices[:, column]
                yield self._node((*node.history, move), node.arrival, arrival)

    def _node(self, history: History, before: Indices, arrival: Indices) -> Node:
        seat = len(history) % 2
        span = self._span(history)
        outcomes = self.round.outcomes(seat)
        true = within(outcomes, span)
        hands = np.flatnonzero(true.any(axis=1))
        allowed = np.tile(self._raisable[span.start : span.stop], (len(hands), 1))
        rows, columns = np.nonzero(true[hands])
        allowed[rows, outcomes[hands[rows], columns] - span.start] = True
        choices = np.full(allowed.shape, ABSENT, dtype=np.int32)
        choices[allowed] = self.sizes[seat] + np.arange(allowed.sum())
        self.sizes[seat] += int(allowed.sum())
        moves: list[Move] = [*self.round.bids[span.start : span.stop]]
        if history:
            moves[0] = CHALLENGE  # in the place of the last bid itself
        return Node(history, moves, hands, choices, before, arrival)

    def _span(self, history: History) -> range:
        return self.round.span(history[-1]) if history else range(len(self.round.bids))

    def _true_when_challenged(self) -> csr_array:
        """The opener's choices by the other's: the signed chance of a true bid and a challenge."""
        entries = []
        for seat in (OPENER, OTHER):
            sign = 1 if seat == OPENER else -1
            outcomes, chances = self.round.outcomes(seat), self.round.chances(seat)
            for node in self.nodes[seat]:
                span = self._span(node.history)
                rows, theirs = np.nonzero(within(outcomes[node.hands], span))
                deals = node.hands[rows], theirs
                # The mover names the deal in full, which the opponent can only challenge...
                ends = [(node.choices[rows, outcomes[deals] - span.start], sign)]
                if node.history:  # ...or challenges the opponent's true bid.
                    ends.append((node.choices[rows, 0], -sign))
                for mine, result in ends:
                    pair = (mine, node.arrival[theirs])
                    entries.append((result * chances[deals], pair[seat], pair[1 - seat]))
        weights, openers, others = map(np.concatenate, zip(*entries, strict=True))
        return csr_array((weights, (openers, others)), shape=(self.sizes[0], self.sizes[1]))

    def _raise_matrices(self, seat: int) -> tuple[csr_array, csr_array]:
        """From plans to two chances by node and hand: that this seat raises, and faces the bid."""
        nodes = [node for node in self.nodes[seat] if node.history]
        mine, theirs = len(self.round.hands[seat]), len(self.round.hands[1 - seat])
        reached, challenged = np.full((2, len(nodes), mine), ABSENT, dtype=np.intp)
        arrivals = np.full((len(nodes), theirs), ABSENT, dtype=np.intp)
        for row, node in enumerate(nodes):
            reached[row, node.hands] = node.before[node.hands]
            challenged[row, node.hands] = node.choices[:, 0]
            arrivals[row] = node.arrival
        size = self.sizes[seat]
        raises = _picker(reached, size) - _picker(challenged, size)
        return raises, _picker(arrivals, self.sizes[1 - seat])


def _picker(choices: Indices, size: int) -> csr_array:
    """The matrix that reads these choices from a plan, and 0 for an absent one."""
    rows = np.flatnonzero(choices != ABSENT)
    return csr_array((np.ones(len(rows)), (rows, choices.flat[rows])), shape=(choices.size, size))
