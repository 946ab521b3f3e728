"""Ranking a qualitative predictor's levels, so that its best split is a cut like any other.

A pair is one predictor in one node, and a cell is one level present in one pair.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from engine.arrays import Indices, Mask, Matrix, Vector
from engine.trees.criteria import Criterion, too_small
from engine.trees.ties import TOLERANCE

MAX_GROUPED = 12
"""The most levels in a node for which every grouping can be tried."""

_GROUPINGS_AT_ONCE = 2**14


@dataclass(frozen=True, eq=False)
class _Cells:
    criterion: Criterion
    node: Indices
    """Each pair's node, (pairs,)."""
    pair: Indices
    """Each cell's pair, (cells,). A pair's cells are adjacent, in the order of their labels."""
    starts: Indices
    sizes: Indices
    n: Vector
    sums: Matrix
    """Each tally's sum in each cell, (tallies, cells)."""

    def gains(
        self, sums: Matrix, n_left: Vector, node: Indices, min_leaf: int
    ) -> tuple[Matrix, Mask]:
        """Candidate splits' gains, as shares of the node's impurity, and which are forbidden."""
        n = self.criterion.layer.n[node].astype(np.float64)
        gains = self.criterion.gains(sums.astype(np.intp), n_left, n, node)
        return gains / self.criterion.whole[node], too_small(n_left, n, min_leaf)


def rank_levels(
    criterion: Criterion, node: Indices, slots: Indices, codes: Indices, min_leaf: int
) -> Indices:
    """The rank within its pair of each entry's level.

    `node` gives each pair's node. `slots` and `codes` list the pairs' rows, pair after pair.
    """
    layer = criterion.layer
    width = int(codes.max()) + 1
    place = np.arange(0, len(node) * width, width).repeat(layer.sizes[node]) + codes
    n = np.bincount(place, None if layer.weights is None else layer.weights[slots])
    present = (n > 0).nonzero()[0]
    sums = np.array([np.bincount(place, tally[slots])[present] for tally in criterion.tallies()])
    pair = present // width
    sizes = np.bincount(pair)
    starts = sizes.cumsum() - sizes
    cells = _Cells(criterion, node, pair, starts, sizes, n[present].astype(np.float64), sums)

    order = np.lexsort((_position(cells), pair))
    ranks = np.empty(len(n), dtype=np.intp)
    ranks[present[order]] = np.arange(len(order)) - starts[pair]

    # Cutting that order is exact for one tally, unless min_leaf forbids its best cut.
    doubtful = (sizes > 2) & (sizes <= MAX_GROUPED)
    if len(sums) == 1:
        doubtful &= min_leaf > 1 and _best_cut_is_forbidden(cells, order, min_leaf)
    for size in set(sizes[doubtful].tolist()):
        pairs = (doubtful & (sizes == size)).nonzero()[0]
        at_once = _GROUPINGS_AT_ONCE >> (size - 1)
        for first in range(0, len(pairs), at_once):
            some = pairs[first : first + at_once]
            members = starts[some, None] + np.arange(size)
            ranks[present[members]] = _best_grouping(cells, members, node[some], min_leaf)
    return ranks[place]


def _position(cells: _Cells) -> Vector:
    """Each cell's mean response, or with three or more classes its first principal component."""
    if len(cells.sums) == 1:
        mean = cells.sums[0] / cells.n
    else:
        # Shares of each class, less the node's, (classes, cells).
        shares = np.vstack([cells.sums, -cells.sums.sum(axis=0)]) / cells.n
        mean = _first_component(cells, shares) if cells.sizes.max() > MAX_GROUPED else shares[0]
    # Rounding lets the labels, rather than the last bit, decide between equal means.
    spread = np.sqrt(cells.criterion.whole[cells.node[cells.pair]])
    return np.asarray(np.rint(mean / (spread * TOLERANCE)))


def _first_component(cells: _Cells, shares: Matrix) -> Vector:
    """Power iteration in every pair at once, from the class whose share varies most."""
    weighted = shares * cells.n
    widest = np.add.reduceat(weighted * shares, cells.starts, axis=1).argmax(axis=0)
    score: Vector = shares[widest[cells.pair], np.arange(len(cells.pair))]
    for _ in range(8):
        direction = np.add.reduceat(weighted * score, cells.starts, axis=1)  # (classes, pairs)
        direction /= np.maximum(np.abs(direction).max(axis=0), 1)
        score = (shares * direction[:, cells.pair]).sum(axis=0)
    return score


def _best_cut_is_forbidden(cells: _Cells, order: Indices, min_leaf: int) -> Mask:
    """The pairs in which a cut of the order would do better if it were not for `min_leaf`."""
    n = cells.n[order]
    n_left = n.cumsum()
    n_left -= (n_left - n)[cells.starts][cells.pair]
    sums = cells.sums[:, order].cumsum(axis=1)
    gains, forbidden = cells.gains(sums, n_left, cells.node[cells.pair], min_leaf)
    permitted = np.maximum.reduceat(np.where(forbidden, -1, gains), cells.starts)
    return np.asarray(permitted < np.maximum.reduceat(gains, cells.starts) - TOLERANCE)


def _best_grouping(cells: _Cells, members: Indices, node: Indices, min_leaf: int) -> Mask:
    """Which of the cells `members` (pairs, levels) go right in the best permitted grouping."""
    on_left = _groupings(members.shape[1])
    sums, n_left = cells.sums[:, members] @ on_left, cells.n[members] @ on_left
    gains, forbidden = cells.gains(sums, n_left, node[:, None], min_leaf)  # (pairs, groupings)
    gains[forbidden] = -1
    best = (gains >= gains.max(axis=1, keepdims=True) - TOLERANCE).argmax(axis=1)
    return np.asarray(on_left.T[best] == 0)


@cache
def _groupings(levels: int) -> Matrix:
    """Every two-way grouping as a 0-1 column with the first level on the left."""
    odd_numbers = np.arange(1, 2**levels - 1, 2)
    return ((odd_numbers >> np.arange(levels)[:, None]) & 1).astype(np.float64)
