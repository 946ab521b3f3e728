"""Finding the best split of every node in a layer.

For each of m predictors, one sort puts the slots in order of node and then of x. Running totals
along that order score every cut of every node, in arrays of shape (m, slots).
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from engine import work
from engine.arrays import Indices, Matrix, Vector
from engine.data.dataset import Dataset
from engine.trees.criteria import Criterion, criterion_for, too_small
from engine.trees.layer import Layer
from engine.trees.levels import rank_levels
from engine.trees.rules import Rules
from engine.trees.ties import TOLERANCE

BLOCK = 2**16
"""About how many cuts are scored at a time, so that the arrays stay in cache."""


@dataclass(frozen=True, eq=False)
class Ranks:
    """The predictors as whole numbers, since only their order matters to a split."""

    values: NDArray[np.int32]
    """Place among the column's distinct values, or the level's code, (p, n)."""
    bits: int
    """Enough to hold any of those."""
    levels: Indices
    """Each predictor's number of levels; 0 if it is quantitative."""

    @classmethod
    def of(cls, data: Dataset) -> "Ranks":
        values = np.zeros((data.p, data.n), dtype=np.int32)
        for j, feature in enumerate(data.features):
            work.report(0)
            column = np.ascontiguousarray(data.x[:, j])
            if feature.qualitative:
                values[j] = column
            else:
                order = column.argsort()
                rising = column[order]
                values[j][order[1:]] = (rising[1:] > rising[:-1]).cumsum()
        levels = np.array([len(feature.levels) for feature in data.features], dtype=np.intp)
        return cls(values, int(values.max(initial=0)).bit_length(), levels)


@dataclass(frozen=True, eq=False)
class Splits:
    """The best split of each node."""

    gain: Vector
    """The drop in impurity, as a share of the node's; negative if no split is permitted."""
    feature: Indices
    left_size: Indices
    order: Indices
    """The layer's slots, rearranged within each node so that its left side comes first."""


def best_splits(
    ranks: Ranks, layer: Layer, rules: Rules, drawn: Indices | None, done: float
) -> Splits:
    """Search the predictors `drawn` (nodes, m) for each node, or all of them.

    `done` is the share of the job to report meanwhile.
    """
    m = len(ranks.values) if drawn is None else drawn.shape[1]
    blocks = []
    for first, stop in _blocks(layer, m, int(ranks.levels.max())):
        criterion = criterion_for(layer.between(first, stop), rules.criterion)
        columns = np.arange(m)[:, None] if drawn is None else drawn[first:stop].T
        # Only a block of one large node takes its predictors a few at a time.
        at_once = m if stop - first > 1 else max(1, BLOCK // int(layer.sizes[first]))
        best = None
        for j in range(0, m, at_once):
            work.report(done)
            found = _best_cuts(ranks, criterion, columns[j : j + at_once], rules.min_leaf)
            if best is None or found.gain[0] > best.gain[0] + TOLERANCE:
                best = found
        assert best is not None
        blocks.append((best.gain, best.feature, best.left_size, best.order + layer.starts[first]))
    return Splits(
        *(blocks[0] if len(blocks) == 1 else map(np.concatenate, zip(*blocks, strict=True)))
    )


def score_every_cut(
    ranks: Ranks, criterion: Criterion, columns: Indices, min_leaf: int
) -> tuple[Indices, Matrix]:
    """The slots in order of each predictor, and the gain from cutting after each; (m, slots).

    `columns` is (m, nodes), or (m, 1) if the nodes share them. A forbidden cut gains −∞.
    """
    layer = criterion.layer
    slots, nodes = len(layer.rows), len(layer.n)
    node = np.arange(nodes).repeat(layer.sizes)
    starts = layer.starts.repeat(layer.sizes)

    # One key holds the node, the rank and the slot's place in its node. Short keys sort faster.
    place_bits = int(layer.sizes.max() - 1).bit_length()
    node_shift = place_bits + ranks.bits
    kind = np.int32 if nodes << node_shift < 2**31 else np.int64
    keys = _ranks_in(ranks, criterion, columns, min_leaf).astype(kind, copy=False)
    keys <<= place_bits
    keys |= ((node << node_shift) + np.arange(slots) - starts).astype(kind)
    keys.sort(axis=1)
    order = (keys & ((1 << place_bits) - 1)) + starts
    keys >>= place_bits

    n = layer.n.astype(np.float64).repeat(layer.sizes)
    if layer.weights is None:
        n_left = np.arange(1.0, slots + 1) - starts
    else:
        before = (layer.n.cumsum() - layer.n).repeat(layer.sizes)
        n_left = (layer.weights.take(order).cumsum(axis=1) - before).astype(np.float64)
    sums = (tally.take(order).cumsum(axis=1) for tally in criterion.tallies())
    gains = criterion.gains(sums, n_left, n, node)

    forbidden = np.ones(keys.shape, dtype=np.bool_)
    np.equal(keys.ravel()[:-1], keys.ravel()[1:], out=forbidden.ravel()[:-1])
    forbidden |= too_small(n_left, n, min_leaf)
    np.putmask(gains, forbidden, -np.inf)
    return order, gains


def _blocks(layer: Layer, m: int, levels: int) -> Iterator[tuple[int, int]]:
    """Runs of nodes with about `BLOCK` cuts between them. A node larger than that is alone."""
    if (len(layer.rows) + len(layer.n) * levels // 8) * m <= BLOCK:
        return iter([(0, len(layer.n))])
    cost = (layer.sizes + levels // 8) * m  # Tables of levels take room even in a small node.
    block = (cost.cumsum() - cost) // BLOCK
    edges = ((block[1:] > block[:-1]) | (cost[1:] > BLOCK)).nonzero()[0] + 1
    return pairwise([0, *edges.tolist(), len(cost)])


def _ranks_in(
    ranks: Ranks, criterion: Criterion, columns: Indices, min_leaf: int
) -> NDArray[np.int32]:
    """Each slot's rank in each of its node's predictors, (m, slots)."""
    layer = criterion.layer
    offsets = columns * ranks.values.shape[1]
    if columns.shape[1] > 1:
        offsets = offsets.repeat(layer.sizes, axis=1)
    values = ranks.values.take(offsets + layer.rows)

    # Two levels can be split in only one way, so their codes will do as ranks.
    needs_ranking = ranks.levels[columns] > 2
    if needs_ranking.any():
        j, node = (needs_ranking & (layer.sizes > 0)).nonzero()
        sizes = layer.sizes[node]
        ends = sizes.cumsum()
        slots = np.arange(ends[-1]) + (layer.starts[node] + sizes - ends).repeat(sizes)
        at = slots + (j * len(layer.rows)).repeat(sizes)
        codes = values.take(at).astype(np.intp)
        values.ravel()[at] = rank_levels(criterion, node, slots, codes, min_leaf)
    return values


def _best_cuts(ranks: Ranks, criterion: Criterion, columns: Indices, min_leaf: int) -> Splits:
    layer = criterion.layer
    slots, nodes = len(layer.rows), np.arange(len(layer.n))
    order, gains = score_every_cut(ranks, criterion, columns, min_leaf)
    best = np.maximum.reduceat(gains.max(axis=0), layer.starts)

    # Of the cuts that tie for best, the first in this flat order has the first column and
    # then the lowest cut.
    whole = criterion.whole
    enough = np.maximum(best, 0) - TOLERANCE * whole
    tied = (gains >= enough.repeat(layer.sizes)).ravel().nonzero()[0]
    first = np.full(len(nodes), gains.size - 1)
    np.minimum.at(first, nodes.repeat(layer.sizes)[tied % slots], tied)
    j, last_left = np.divmod(first, slots)
    return Splits(
        gain=np.where(best >= enough, np.maximum(best, 0) / whole, -1),
        feature=columns[j, nodes % columns.shape[1]],
        left_size=last_left + 1 - layer.starts,
        order=order.take((j * slots).repeat(layer.sizes) + np.arange(slots)),
    )
