"""Finding the best split of every node in a layer, a block of nodes at a time."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from engine import work
from engine.arrays import Indices
from engine.trees.criteria import Criterion, criterion_for
from engine.trees.layer import Layer
from engine.trees.levels import rank_levels
from engine.trees.ranks import Ranks
from engine.trees.rules import Rules
from engine.trees.scan import Scan, Splits
from engine.trees.ties import TOLERANCE

BLOCK = 2**16
"""About how many cuts are scored at a time, so that the arrays stay in cache."""


def best_splits(
    ranks: Ranks, layer: Layer, rules: Rules, drawn: Indices | None, done: float
) -> Splits:
    """Search the predictors `drawn` (nodes, m) for each node, or all of them.

    `done` is the share of the job to report meanwhile.
    """
    m = len(ranks.levels) if drawn is None else drawn.shape[1]
    # A forest's threads wait for one another between numpy calls, so they make fewer, longer ones.
    size, blocks = BLOCK if drawn is None else 2 * BLOCK, []
    for first, stop in _blocks(layer, m, ranks.most_levels, size):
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


def _blocks(layer: Layer, m: int, levels: int, size: int) -> Iterator[tuple[int, int]]:
    """Runs of nodes with about `size` cuts between them. A node larger than that is alone."""
    table = levels // 8  # A table of levels takes room even in a small node.
    total = (len(layer.rows) + len(layer.n) * table) * m
    if total <= size:
        return iter([(0, len(layer.n))])
    cost = (layer.nodes.sizes + table) * m
    block = (cost.cumsum() - cost) // (total // round(total / size) + 1)
    edges = ((block[1:] > block[:-1]) | (cost[1:] > size)).nonzero()[0] + 1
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
    scan, best = Scan(criterion, ranks.bits, min_leaf), None
    for j in range(0, len(columns), at_once):
        work.report(done)
        some, values = columns[j : j + at_once], np.ascontiguousarray(every[j : j + at_once])
        # Two levels can be split in only one way, so their codes will do as ranks.
        if ranks.most_levels > 2:
            rank_levels(criterion, values, ranks.levels[some] > 2, min_leaf)
        found = scan.best(values, some)
        if best is None or found.gain[0] > best.gain[0] + TOLERANCE:
            best = found
    assert best is not None
    return best
