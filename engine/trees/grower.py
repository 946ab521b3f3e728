"""Recursive binary splitting: the one loop behind single trees, folds, forests and boosting.

Each predictor is sorted once. A leaf is then a span, start to stop, of each of those orders, and
splitting it rearranges the span so that the left child's rows come first and are still in order.

Here an early `return` or `continue` can make a loop several times slower, since numba then counts
the references to every array in `Growth`. Time a forest after any change.
"""

from typing import Any, NamedTuple

import numpy as np

from engine.arrays import Indices, Mask, Matrix, Records, Rows, Vector
from engine.compiling import compiled, inlined
from engine.trees.cutting import GINI, RSS, best_class_cut, best_cut, impurity_after, midpoint
from engine.trees.grouping import LevelTable, best_grouping, tabulate
from engine.trees.nodes import goes_right
from engine.trees.ties import TOLERANCE

SPAN = np.dtype([("start", np.intp), ("stop", np.intp), ("drop", np.float64)])
"""A node's rows, and how far its best split would lower the impurity."""
PROGRESS = np.dtype(
    [(name, np.intp) for name in ("nodes", "waiting", "sides", "rows")] + [("seed", np.uint64)]
)
"""How many nodes are made, leaves waiting, sides listed and rows in the sample."""


class Growth(NamedTuple):
    """A tree that is growing: its data, its rules, and what has been done so far."""

    columns: Matrix
    """(p, n)"""
    is_qualitative: Mask
    y: Vector
    criterion: int
    """How splits are searched. For two classes Gini is twice the RSS, which is quicker to find."""
    min_split: int
    min_leaf: int
    max_leaves: int
    """0 for no limit."""
    m: int
    """The predictors that each node draws; 0 to take them all, in order."""
    order: Rows
    """(2, p, n): the sample's rows in order of each predictor, with missing values last. The
    first copy is the root's, which the next tree can use again. The second is for all below."""
    tallies: Records
    nodes: Records
    counts: Matrix
    """(nodes, classes)"""
    drawn: Indices
    """(nodes, m) if the draws are to be kept, and otherwise (nodes, 0)."""
    sides: Records
    spans: Records
    waiting: Indices
    """The leaves that have a split to offer."""
    progress: Records
    # Room to work in.
    predictors: Indices
    is_right: Mask
    spare: Rows
    left_counts: Vector
    table: LevelTable


@compiled
def split_leaves(tree: Growth, effort: int) -> bool:
    """Grow until the tree is whole, and say so. It pauses, to be called again, once it has
    looked at `effort` values or has no room to list more sides."""
    progress, nodes, spans = tree.progress[0], tree.nodes, tree.spans
    per_row = len(tree.columns) * max(1, tree.counts.shape[1])
    while effort > 0 and progress.sides + 2 * len(tree.table.lines) <= len(tree.sides):
        first = progress.nodes
        if first == 0:
            spans[0].start, spans[0].stop, progress.nodes = 0, progress.rows, 1
        elif progress.waiting and first != 2 * tree.max_leaves - 1:
            progress.nodes += 2
            _split(tree, _next_leaf(tree), first)
        else:
            return True
        for leaf in range(first, progress.nodes):
            _summarise(tree, leaf)
            if tree.counts.shape[1]:
                _count_classes(tree, leaf)
            is_ripe = nodes[leaf].impurity > 0 and _may_split(tree, float(nodes[leaf].n))
            if is_ripe and _search(tree, leaf):
                tree.waiting[progress.waiting] = leaf
                progress.waiting += 1
            effort -= (spans[leaf].stop - spans[leaf].start) * per_row
    return False


@inlined
def _may_split(tree: Growth, n: float) -> bool:
    is_full = tree.progress[0].nodes == 2 * tree.max_leaves - 1
    return n >= max(tree.min_split, 2 * tree.min_leaf) and not is_full


@inlined
def _next_leaf(tree: Growth) -> int:
    """The leaf with the largest drop. With no limit on leaves every one gets its turn, so the
    newest will do."""
    tree.progress[0].waiting -= 1
    waiting, last = tree.waiting, tree.progress[0].waiting
    for i in range(last if tree.max_leaves else 0):
        a, b = tree.nodes[waiting[i]], tree.nodes[waiting[last]]
        drop, best = tree.spans[waiting[i]].drop, tree.spans[waiting[last]].drop
        if abs(drop - best) > TOLERANCE * best:
            is_better = drop > best
        else:
            is_better = (a.feature, a.threshold) < (b.feature, b.threshold)
        if is_better:
            waiting[i], waiting[last] = waiting[last], waiting[i]
    return int(waiting[last])


@inlined
def _summarise(tree: Growth, leaf: int) -> None:
    """Find a new leaf's size, prediction and impurity, and the tallies for its search."""
    node, span, y, tallies = tree.nodes[leaf], tree.spans[leaf], tree.y, tree.tallies
    rows = tree.order[min(leaf, 1), 0, span.start : span.stop]
    # Measuring from one of the rows keeps the digits of a response with a large mean.
    n, total, first, rss = 0.0, 0.0, y[rows[0]], 0.0
    for row in rows:
        n += tallies[row].weight
        total += tallies[row].weight * (y[row] - first)
    for row in rows:
        residual = y[row] - first - total / n
        rss += tallies[row].weight * residual * residual
        tallies[row].value = tallies[row].weight * residual if tree.criterion == RSS else y[row]
    node.n, node.prediction, node.impurity = n, first + total / n, rss
    node.left, node.last_level = -1, 0


@inlined
def _count_classes(tree: Growth, leaf: int) -> None:
    """For classes, the prediction is the commonest, and the impurity is the criterion's."""
    node, span, counts = tree.nodes[leaf], tree.spans[leaf], tree.counts[leaf]
    y, tallies, none = tree.y, tree.tallies, tree.left_counts
    criterion = GINI if tree.criterion == RSS else tree.criterion
    for k in range(len(counts)):
        counts[k] = none[k] = 0.0
    for row in tree.order[min(leaf, 1), 0, span.start : span.stop]:
        counts[int(y[row])] += tallies[row].weight
    commonest = 0
    for k in range(len(counts)):
        commonest = k if counts[k] > counts[commonest] else commonest
    node.prediction = commonest
    node.impurity = impurity_after(none, counts, 0.0, float(node.n), criterion)


@inlined
def _search(tree: Growth, leaf: int) -> bool:
    """Try each predictor, and note the best split in the leaf's node. False if none is allowed."""
    tree.nodes[leaf].feature, tree.spans[leaf].drop = -1, -np.inf
    for draw in range(tree.m or len(tree.columns)):
        j = _draw(tree.progress[0], tree.predictors, draw) if tree.m else draw
        varies = _varies(tree, leaf, j)
        if varies and tree.is_qualitative[j]:
            _try_groupings(tree, leaf, j)
        elif varies:
            _try_cuts(tree, leaf, j)
    for draw in range(tree.drawn.shape[1]):
        tree.drawn[leaf, draw] = tree.predictors[draw]
    tree.progress[0].sides = max(tree.progress[0].sides, tree.nodes[leaf].last_level)
    return bool(tree.nodes[leaf].feature >= 0)


@inlined
def _varies(tree: Growth, leaf: int, j: int) -> bool:
    """The rows are in order of predictor j, so only the first and the last need be compared."""
    span, rows = tree.spans[leaf], tree.order[min(leaf, 1), j]
    return bool(tree.columns[j, rows[span.start]] != tree.columns[j, rows[span.stop - 1]])


@inlined
def _try_cuts(tree: Growth, leaf: int, j: int) -> None:
    node, span, tallies = tree.nodes[leaf], tree.spans[leaf], tree.tallies
    x, rows = tree.columns[j], tree.order[min(leaf, 1), j, span.start : span.stop]
    whole, left, criterion = tree.counts[leaf], tree.left_counts, tree.criterion
    n, min_leaf, margin = float(node.n), tree.min_leaf, TOLERANCE * node.impurity
    known = len(rows)
    while known and np.isnan(x[rows[known - 1]]):
        known -= 1
    for turn in range(1 if known == len(rows) else 2):  # Missing values go right, and then left.
        missing_left, to_beat = turn == 1, max(-1.0, span.drop + margin)
        if criterion == RSS:
            drop, i = best_cut(x, rows, known, missing_left, tallies, n, min_leaf, to_beat, margin)
        else:
            drop, i = best_class_cut(
                x, rows, known, missing_left, tallies, n, min_leaf, to_beat, margin,
                whole, left, criterion,
            )  # fmt: skip
        if i >= 0:
            node.feature, span.drop = j, drop
            node.met_missing, node.missing_right = known < len(rows), not missing_left
            _note_cut(node, x[rows[i]], x[rows[i + 1]])


@inlined
def _note_cut(node: Any, low: float, high: float) -> None:
    """Above the last value there is only "missing", and a cut at infinity sets those rows apart."""
    node.threshold = np.inf if np.isnan(high) else midpoint(low, high)
    node.slack = min(node.threshold - low, high - node.threshold)
    node.first_level = node.last_level = 0


@inlined
def _try_groupings(tree: Growth, leaf: int, j: int) -> None:
    node, span, table, sides = tree.nodes[leaf], tree.spans[leaf], tree.table, tree.sides
    x, rows = tree.columns[j], tree.order[min(leaf, 1), j, span.start : span.stop]
    levels = tabulate(x, rows, tree.tallies, tree.criterion, table)
    margin, first = TOLERANCE * node.impurity, tree.progress[0].sides
    to_beat = max(-1.0, span.drop + margin)
    drop = best_grouping(
        table, levels, float(node.n), tree.min_leaf, to_beat, margin, tree.criterion
    )
    if drop >= 0:
        node.feature, span.drop = j, drop
        node.threshold, node.slack, node.met_missing = np.nan, np.nan, False
        node.first_level, node.last_level = first, first + levels
    for i in range(levels if drop >= 0 else 0):  # The group that has the first label goes left.
        sides[first + i].level = table.lines[i].code
        sides[first + i].right = table.lines[i].on_left != table.lines[0].on_left


@inlined
def _draw(progress: Any, predictors: Indices, draw: int) -> int:
    """A predictor that this leaf has not yet drawn. Since the first of equal splits is kept, this
    also settles ties at random."""
    # Knuth's linear congruential generator, whose high bits are the good ones.
    progress.seed = progress.seed * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    pick = draw + (np.intp(progress.seed >> np.uint64(32)) * (len(predictors) - draw) >> 32)
    predictors[draw], predictors[pick] = predictors[pick], predictors[draw]
    return int(predictors[draw])


@inlined
def _split(tree: Growth, leaf: int, left: int) -> None:
    """Make the split that `_search` noted, with nodes `left` and `left + 1` as the children."""
    node, start, stop = tree.nodes[leaf], tree.spans[leaf].start, tree.spans[leaf].stop
    order, is_right, spare = tree.order[min(leaf, 1)], tree.is_right, tree.spare
    x, n_right, middle = tree.columns[node.feature], 0.0, stop
    for row in order[node.feature, start:stop]:
        is_right[row] = goes_right(node, tree.sides, x[row])
        n_right += is_right[row] * tree.tallies[row].weight
        middle -= is_right[row]
    node.left = left
    if not node.met_missing:
        node.missing_right = n_right > node.n - n_right
    tree.spans[left].start, tree.spans[left].stop = start, middle
    tree.spans[left + 1].start, tree.spans[left + 1].stop = middle, stop

    # Children that will never be searched need their rows in one order only.
    will_search = stop - start > 2 and _may_split(tree, max(n_right, node.n - n_right))
    for j in range(len(order) if will_search else 1):
        rows, arranged, lefts, rights = order[j, start:stop], tree.order[1, j, start:stop], 0, 0
        for row in rows:
            # Writing to both lists and keeping one beats a branch that cannot be foreseen.
            arranged[np.uintp(lefts)] = spare[np.uintp(rights)] = row
            lefts, rights = lefts + 1 - is_right[row], rights + is_right[row]
        for i in range(rights):
            arranged[np.uintp(lefts + i)] = spare[i]
