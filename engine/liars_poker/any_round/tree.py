"""The histories that a solver has met, numbered in that order."""

import numpy as np
from scipy.sparse import csr_array

from engine.liars_poker.rounds import Indices

ROOT = 0
NO_BID = -1


class Tree:
    """A *node* is a history: its parent and one more bid, given as a place in the round's."""

    def __init__(self) -> None:
        self.parents, self.bids, self.depths = np.array([[NO_BID], [NO_BID], [0]])
        self._numbers: dict[tuple[int, int], int] = {}

    def __len__(self) -> int:
        return len(self.parents)

    def children(self, nodes: Indices, bids: Indices) -> Indices:
        """The node after each of these bids, added if it is new."""
        known, steps = self._numbers, zip(nodes.tolist(), bids.tolist(), strict=True)
        found = np.array([known.setdefault(step, len(known) + 1) for step in steps], dtype=np.intp)
        numbers, firsts = np.unique(found, return_index=True)
        new = firsts[numbers >= len(self)]
        self.parents = np.append(self.parents, nodes[new])
        self.bids = np.append(self.bids, bids[new])
        self.depths = np.append(self.depths, self.depths[nodes[new]] + 1)
        return found

    def padded(self, by_node: csr_array) -> csr_array:
        """With empty rows for the nodes that were added since the matrix was made."""
        rows, columns = by_node.shape
        starts = np.pad(by_node.indptr, (0, len(self) - rows), "edge")
        return csr_array((by_node.data, by_node.indices, starts), (len(self), columns))
