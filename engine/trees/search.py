"""Finding the best split of every node in a layer.

For each of m predictors, one sort puts the slots in order of node and then of x. Running totals
along that order score every cut of every node, in arrays of shape (m, slots).
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine import work
from engine.arrays import Indices, Mask, Matrix, Vector
from engine.trees.criteria import Criterion, Sides, criterion_for
from engine.trees.layer import Layer
from engine.trees.levels import rank_levels
from engine.trees.ranks import Ranks
from engine.trees.rules import Rules
from engine.trees.ties import TOLERANCE

BLOCK = 2**16
"""About how many cuts are scored at a time, so that the arrays stay in cache."""


class Splits(NamedTuple):
    """The best split of each node."""

    gain: Vector
    """The drop in impurity, as a share of the node's; negative if no split is permitted."""
    feature: Indices
    last_left: Indices
    """The place in `order` of the left side's last slot."""
    order: Indices
    """The layer's slots, rearranged within each node so that its left side comes first."""


def best_splits(
    ranks: Ranks, layer: Layer, rules: Rules, drawn: Indices | None, done: float
) -> Splits:
    """Search the predictors `drawn` (nodes, m) for each node, or all of them.

    `done` is the share of the job to report meanwhile.
    """
    m = len(ranks.levels) if drawn is None else drawn.shape[1]
    blocks = []
    for first, stop in _blocks(layer, m, ranks.most_levels):
        criterion = criterion_for(layer.between(first, stop), rules.criterion)
        own = None if drawn is None else drawn[first:stop]
        block = _search_block(ranks, criterion, own, rules.min_leaf, done)
        if first:
            block.last_left[:] += layer.nodes.starts[first]
            block.order[:] += layer.nodes.starts[first]
        blocks.append(block)
    if len(blocks) == 1:
        return blocks[0]
    return Splits(*map(np.concatenate, zip(*blocks, strict=True)))


def score_every_cut(
    criterion: Criterion, values: NDArray[np.uint32], bits: int, min_leaf: int
) -> tuple[Indices, Matrix, Mask]:
    """Given ranks (m, slots) of `bits` bits, three arrays of that shape.

    They are the slots in order of rank, the gain from a cut after each, and whether that cut is
    permitted.
    """
    layer, nodes = criterion.layer, criterion.layer.nodes
    start = nodes.spread(nodes.starts)
    place = np.arange(len(layer.rows)) - start

    # One key holds the node, the rank and the slot's place in its node. Short keys sort faster.
    place_bits = int(nodes.sizes.max() - 1).bit_length()
    node_shift = place_bits + bits
    kind = np.uint32 if len(nodes) << node_shift <= 2**32 else np.int64
    keys: NDArray[Any] = np.left_shift(values, place_bits, dtype=kind)
    keys |= ((nodes.owner << node_shift) + place).astype(kind, copy=False)
    keys.sort(axis=1)
    order = (keys & ((1 << place_bits) - 1)).astype(np.intp, copy=False)
    order += start
    keys >>= place_bits

    if layer.weights is None:
        n_left = place + 1.0
    else:
        weights = layer.weights.take(order)
        weights[1:, 0] -= layer.n.sum()  # Starts each predictor's running total afresh.
        n_left = _running_total(weights).astype(np.float64)
        n_left -= nodes.spread((layer.n.cumsum() - layer.n).astype(np.float64))
    sides = Sides(nodes.owner, nodes.spread(layer.n.astype(np.float64)), n_left)
    gains = criterion.gains((_running_total(t.take(order)) for t in criterion.tallies()), sides)

    permitted = np.zeros(keys.shape, dtype=np.bool_)
    np.not_equal(keys.ravel()[:-1], keys.ravel()[1:], out=permitted.ravel()[:-1])
    permitted &= sides.keep(min_leaf)
    return order, gains, permitted


def _running_total(values: Indices) -> Indices:
    """Through all the rows as one, which unlike `axis=1` lets other threads run meanwhile."""
    flat = values.ravel()
    return flat.cumsum(out=flat).reshape(values.shape)


def _blocks(layer: Layer, m: int, levels: int) -> Iterator[tuple[int, int]]:
    """Runs of nodes with about `BLOCK` cuts between them. A node larger than that is alone."""
    table = levels // 8  # A table of levels takes room even in a small node.
    total = (len(layer.rows) + len(layer.n) * table) * m
    if total <= BLOCK:
        return iter([(0, len(layer.n))])
    cost = (layer.nodes.sizes + table) * m
    block = (cost.cumsum() - cost) // (total // round(total / BLOCK) + 1)
    edges = ((block[1:] > block[:-1]) | (cost[1:] > BLOCK)).nonzero()[0] + 1
    return pairwise([0, *edges.tolist(), len(cost)])


def _search_block(
    ranks: Ranks, criterion: Criterion, drawn: Indices | None, min_leaf: int, done: float
) -> Splits:
    layer = criterion.layer
    # `columns` is (m, nodes), or (m, 1) if the nodes share them.
    if drawn is None:
        columns, every = np.arange(len(ranks.levels))[:, None], ranks.values.take(layer.rows, 0).T
    else:
        columns, every = drawn.T, ranks.at(layer.rows, layer.nodes.spread(drawn.T))
    # Only a block of one large node takes its predictors a few at a time.
    at_once = len(columns) if len(layer.n) > 1 else max(1, BLOCK // len(layer.rows))
    best = None
    for j in range(0, len(columns), at_once):
        work.report(done)
        some, values = columns[j : j + at_once], np.ascontiguousarray(every[j : j + at_once])
        # Two levels can be split in only one way, so their codes will do as ranks.
        if ranks.most_levels > 2:
            rank_levels(criterion, values, ranks.levels[some] > 2, min_leaf)
        found = _best_cuts(
            criterion, some, *score_every_cut(criterion, values, ranks.bits, min_leaf)
        )
        if best is None or found.gain[0] > best.gain[0] + TOLERANCE:
            best = found
    assert best is not None
    return best


def _best_cuts(
    criterion: Criterion, columns: Indices, order: Indices, gains: Matrix, permitted: Mask
) -> Splits:
    nodes, slots = criterion.layer.nodes, len(criterion.layer.rows)
    gains *= permitted
    best = nodes.max(gains.max(axis=0))

    # Of the cuts that tie for best, the first in this flat order has the first column and
    # then the lowest cut. The very last place is never a permitted cut, so it stands for none.
    permitted &= gains >= nodes.spread(best - TOLERANCE * criterion.whole)
    tied = permitted.ravel().nonzero()[0]
    first = np.full(len(nodes), gains.size - 1)
    np.minimum.at(first, nodes.owner.take(tied % slots), tied)
    j = first // slots
    return Splits(
        gain=best / criterion.whole - (first == gains.size - 1),
        feature=columns[j, np.arange(columns.shape[1])],
        last_left=first - j * slots,
        order=order.take(nodes.spread(j * slots) + np.arange(slots)),
    )
