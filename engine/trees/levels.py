"""Ranking a qualitative predictor's levels, so that its best split is a cut like any other.

A pair is one predictor in one node, and a cell is one level present in one pair.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Indices, Mask, Matrix, Vector
from engine.trees.criteria import Criterion, Sides
from engine.trees.layer import Runs
from engine.trees.ties import TOLERANCE

MAX_GROUPED = 12
"""The most levels in a node for which every grouping can be tried."""

_GROUPINGS_AT_ONCE = 2**14
_POWER_STEPS = 4


@dataclass(frozen=True, eq=False)
class _Cells:
    criterion: Criterion
    pairs: Runs
    """Which cells each pair has, in the order of their labels."""
    node: Indices
    """Each pair's node."""
    n: Vector
    sums: Matrix
    """Each tally's sum in each cell, (tallies, cells)."""

    def sides(self, node: Indices, n_left: Matrix) -> Sides:
        return Sides(node, self.criterion.layer.n[node].astype(np.float64), n_left)


def rank_levels(
    criterion: Criterion, values: NDArray[np.uint32], is_qualitative: Mask, min_leaf: int
) -> None:
    """In `values` (m, slots), replace each level's code by its rank within its pair.

    `is_qualitative` marks the pairs to rank: (m, nodes), or (m, 1) if the nodes share them.
    """
    layer = criterion.layer
    j, node = (is_qualitative & (layer.n > 0)).nonzero()
    if not len(node):
        return
    entries = Runs(layer.nodes.sizes[node])
    slots = np.arange(len(entries.owner))
    slots += entries.spread(layer.nodes.starts[node] - entries.starts)
    at = slots + entries.spread(j * len(layer.rows))
    codes = values.take(at)
    width = int(codes.max()) + 1
    place = entries.owner * width + codes  # In a table of (pairs, levels).

    n = np.bincount(place, None if layer.weights is None else layer.weights.take(slots))
    present = (n > 0).nonzero()[0]
    sums = np.array(
        [np.bincount(place, t.take(slots))[present] for t in criterion.tallies()], float
    )
    pairs = Runs(np.bincount(present // width))
    cells = _Cells(criterion, pairs, node, n[present].astype(np.float64), sums)
    table = np.empty(len(n), dtype=np.uint32)
    table[present] = _ranks(cells, min_leaf)
    values.ravel()[at] = table.take(place)


def _ranks(cells: _Cells, min_leaf: int) -> Indices:
    pairs, order = cells.pairs, _in_order(cells)
    ranks = np.empty_like(order)
    ranks[order] = np.arange(len(order)) - pairs.spread(pairs.starts)

    # Cutting that order is exact for one tally, unless min_leaf forbids its best cut.
    if len(cells.sums) == 1 and min_leaf == 1:
        return ranks
    doubtful = (pairs.sizes > 2) & (pairs.sizes <= MAX_GROUPED)
    if len(cells.sums) == 1:
        doubtful &= _best_cut_is_forbidden(cells, order, min_leaf)
    waiting = doubtful.nonzero()[0]
    waiting = waiting[pairs.sizes[waiting].argsort()[::-1]]
    while len(waiting):  # Largest first, with as many of the next as there is room for.
        at_once = _GROUPINGS_AT_ONCE >> (pairs.sizes[waiting[0]] - 1)
        members, goes_right = _best_grouping(cells, waiting[:at_once], min_leaf)
        ranks[members], waiting = goes_right, waiting[at_once:]
    return ranks


def _in_order(cells: _Cells) -> Indices:
    """Each pair's cells by mean response; for many classes and levels, by first component."""
    pairs = cells.pairs
    means = cells.sums / (cells.n * pairs.spread(cells.criterion.largest[cells.node]))
    is_enough = len(means) == 1 or pairs.sizes.max() <= MAX_GROUPED
    score = means[0] if is_enough else _first_component(cells, means)
    # One key holds the pair, the score (within ±2) and the cell. Rounding the score lets the
    # labels, rather than the last bit, decide between equal means.
    first = pairs.spread(pairs.starts)
    bits = int(pairs.sizes.max()).bit_length()
    keys = (pairs.owner << 34) + np.rint(score * 2.0**31).astype(np.intp)
    keys = (keys << bits) + np.arange(len(keys)) - first
    keys.sort()
    return np.asarray((keys & ((1 << bits) - 1)) + first)


def _first_component(cells: _Cells, means: Matrix) -> Vector:
    """The cells' class shares along the direction in which they vary most, pair by pair."""
    pairs = cells.pairs
    shares = np.vstack([means, -means.sum(axis=0)])  # Less the node's own, (classes, cells).
    weighted = shares * cells.n
    # Power iteration, from the class whose share varies most.
    widest = pairs.sum(weighted * shares).argmax(axis=0)
    score: Vector = shares[pairs.spread(widest), np.arange(len(cells.n))]
    for _ in range(_POWER_STEPS):
        direction = pairs.sum(weighted * score)  # (classes, pairs)
        direction /= np.maximum(np.abs(direction).max(axis=0), 1e-300)
        score = (shares * pairs.spread(direction)).sum(axis=0)
    return score


def _best_cut_is_forbidden(cells: _Cells, order: Indices, min_leaf: int) -> Mask:
    """The pairs in which a cut of the order would do better if it were not for `min_leaf`."""
    criterion, pairs = cells.criterion, cells.pairs
    n = criterion.layer.n[cells.node]
    n_left = cells.n[order].cumsum() - pairs.spread(n.cumsum() - n)
    sides = cells.sides(pairs.spread(cells.node), n_left)
    gains = criterion.gains([cells.sums[0][order].cumsum()], sides)
    permitted = pairs.max(np.where(sides.keep(min_leaf), gains, -np.inf))
    return np.asarray(permitted < pairs.max(gains) - TOLERANCE * criterion.whole[cells.node])


def _best_grouping(cells: _Cells, pairs: Indices, min_leaf: int) -> tuple[Indices, Mask]:
    """The cells of `pairs`, and which of them go right in the best permitted grouping."""
    node, sizes = cells.node[pairs], cells.pairs.sizes[pairs, None]
    # (pairs, levels), padded with empty cells to the size of the first.
    level = np.arange(sizes[0, 0])
    is_real = level < sizes
    members = cells.pairs.starts[pairs, None] + level * is_real
    on_left = _groupings(len(level))

    def left_sums(values: Vector) -> Matrix:
        return np.asarray((values[members] * is_real) @ on_left)  # (pairs, groupings)

    sides = cells.sides(node[:, None], left_sums(cells.n))
    gains, permitted = (
        cells.criterion.gains(map(left_sums, cells.sums), sides),
        sides.keep(min_leaf),
    )
    gains *= permitted
    permitted &= gains >= (gains.max(axis=1) - TOLERANCE * cells.criterion.whole[node])[:, None]
    return members[is_real], on_left.T[permitted.argmax(axis=1)][is_real] == 0


@cache
def _groupings(levels: int) -> Matrix:
    """Every two-way grouping as a 0-1 column with the first level on the left."""
    odd_numbers = np.arange(1, 2**levels - 1, 2)
    return ((odd_numbers >> np.arange(levels)[:, None]) & 1).astype(np.float64)
