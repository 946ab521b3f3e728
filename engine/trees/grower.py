"""The one grower: any number of trees on the same predictors, a layer at a time."""

import heapq
from collections.abc import Callable

import numpy as np

from engine.arrays import Indices, Mask, Vector
from engine.data.dataset import Dataset
from engine.errors import InputError
from engine.trees.layer import Layer
from engine.trees.routes import NODE_SHIFT, level_key, moved_levels
from engine.trees.rules import Rules
from engine.trees.search import Ranks, best_splits
from engine.trees.ties import TOLERANCE
from engine.trees.tree import Tree

Draw = Callable[[int], Indices]
"""Given a number of nodes, the predictors that each may split on, (nodes, m)."""


def prepare(data: Dataset) -> Ranks:
    """Check that trees can be grown on the data, and rank its predictors."""
    if not data.n or not data.p:
        raise InputError("A tree needs at least one row and one predictor.")
    spread = float(data.y.max()) - float(data.y.min())
    if spread and not 1e-140 < spread < 1e140:
        raise InputError(
            f"The values of '{data.target.name}' span {spread:.3g}, which cannot be squared "
            "accurately. Change its units so that they span between 1e-140 and 1e140."
        )
    return Ranks.of(data)


def grow_trees(
    data: Dataset, ranks: Ranks, rules: Rules, samples: Indices | Mask, draw: Draw | None = None
) -> list[Tree]:
    """One tree for each row of `samples` (trees, n), which says how often each row counts."""
    tree, rows = np.divmod((samples > 0).ravel().nonzero()[0], data.n)
    weights = samples[tree, rows].astype(np.intp) if samples.max() > 1 else None
    layer = Layer.of(data, rules.criterion, rows, weights, np.bincount(tree))
    tree = np.arange(len(samples))
    budget = _Budget(rules.max_leaves - 1, len(samples)) if rules.max_leaves else None
    nodes, job = _Nodes(), _work_left(layer)
    while True:
        number = nodes.add(layer, tree)
        wanted = (layer.impurity > 0) & (layer.n >= max(rules.min_split, 2 * rules.min_leaf))
        if budget:
            wanted &= budget.allows(tree)
        if not wanted.any():
            break
        layer, number = layer.only(wanted), number[wanted]
        drawn = draw(len(number)) if draw else None
        if drawn is not None:
            nodes.drawn.append((number, drawn))
        best = best_splits(ranks, layer, rules, drawn, done=1 - _work_left(layer) / job)

        found = best.gain >= 0
        if not found.any():
            break
        order = best.order if found.all() else best.order[found.repeat(layer.sizes)]
        sizes, feature = layer.sizes[found], best.feature[found]
        left_size, number, tree = best.left_size[found], number[found], tree[wanted][found]
        threshold = _thresholds(data, layer.rows, order, sizes, left_size, feature)
        if (grouped := ranks.levels[feature] > 0).any():
            threshold[grouped] = np.nan
            keys = _group_levels(ranks, layer.rows, order, sizes, left_size, feature, grouped)
            nodes.level_keys.append(moved_levels(keys, number))
        nodes.splits.append((number, feature, threshold))
        if budget:
            budget.spend(tree, wanted.nonzero()[0][found], (best.gain * layer.impurity)[found])

        sizes = sizes.repeat(2)
        sizes[::2] = left_size
        sizes[1::2] -= left_size
        weights = None if layer.weights is None else layer.weights[order]
        layer = Layer.of(data, rules.criterion, layer.rows[order], weights, sizes)
        tree = tree.repeat(2)
    trees = nodes.trees(data)
    return [grown.first_splits(budget.splits) for grown in trees] if budget else trees


def midpoints(low: Vector, high: Vector) -> Vector:
    """Cuts with low < s <= high, even between adjacent floats or near the largest."""
    middle = low / 2 + high / 2
    return np.where(middle > low, middle, high)


def _work_left(layer: Layer) -> float:
    """A node of s slots takes time in proportion to about s ln s."""
    return float((layer.sizes * np.log1p(layer.sizes)).sum())


def _thresholds(
    data: Dataset,
    rows: Indices,
    order: Indices,
    sizes: Indices,
    left_size: Indices,
    feature: Indices,
) -> Vector:
    first_right = sizes.cumsum() - sizes + left_size
    low, high = rows[order[first_right - 1]], rows[order[first_right]]
    return midpoints(data.x[low, feature], data.x[high, feature])


def _group_levels(
    ranks: Ranks,
    rows: Indices,
    order: Indices,
    sizes: Indices,
    left_size: Indices,
    feature: Indices,
    grouped: Mask,
) -> Indices:
    """The level keys of the qualitative splits.

    Swaps sides in `order` and `left_size` where needed to put a node's first label on the left.
    """
    split = grouped.nonzero()[0]
    starts, size = (sizes.cumsum() - sizes)[split], sizes[split]
    firsts = size.cumsum() - size
    place = np.arange(size.sum()) - firsts.repeat(size)
    at = starts.repeat(size) + place
    codes = ranks.values.take(feature[split].repeat(size) * ranks.values.shape[1] + rows[order[at]])
    keys = np.sort(level_key(split.repeat(size), codes, place >= left_size[split].repeat(size)))
    swap = keys[firsts] & 1
    keys ^= swap.repeat(size)
    order[at] = order[at + swap.repeat(size) * (size.repeat(size) - 1 - 2 * place)]
    left_size[split] += swap * (size - 2 * left_size[split])
    return np.concatenate([keys[:1], keys[1:][keys[1:] > keys[:-1]]])


class _Budget:
    """Spares the search of nodes that cannot be among a tree's first `splits` steps.

    A split's priority is the least drop on its path from the root, and best-first growth takes
    splits in order of priority. So a node matters only if its parent's is among the highest.
    """

    def __init__(self, splits: int, trees: int) -> None:
        self.splits = splits
        self.depth = 0
        self.inherited = np.full(trees, np.inf)
        self.highest: list[list[float]] = [[] for _ in range(trees)]
        self.bar = np.zeros(trees)

    def allows(self, tree: Indices) -> Mask:
        return (self.inherited >= self.bar[tree]) & (self.depth < self.splits)

    def spend(self, tree: Indices, nodes: Indices, drop: Vector) -> None:
        priority = np.minimum(drop * (drop > 0), self.inherited[nodes])
        self.inherited = priority.repeat(2)
        self.depth += 1
        for b, value in zip(tree.tolist(), priority.tolist(), strict=True):
            highest = self.highest[b]
            keep = heapq.heappush if len(highest) < self.splits - 1 else heapq.heappushpop
            keep(highest, value)
            if highest and len(highest) == self.splits - 1:
                self.bar[b] = highest[0] * (1 - 1e4 * TOLERANCE)


class _Nodes:
    """The nodes of all the trees, numbered layer after layer."""

    def __init__(self) -> None:
        self.count = 0
        self.summaries: list[tuple[Indices, Indices, Vector, Vector]] = []
        self.counts: list[Indices] = []
        self.splits: list[tuple[Indices, Indices, Vector]] = []
        self.drawn: list[tuple[Indices, Indices]] = []
        self.level_keys = [np.zeros(0, dtype=np.intp)]

    def add(self, layer: Layer, tree: Indices) -> Indices:
        """Record a layer's nodes, and return their numbers."""
        self.summaries.append((tree, layer.n, layer.impurity, layer.prediction))
        if layer.counts is not None:
            self.counts.append(layer.counts)
        self.count += len(tree)
        return np.arange(self.count - len(tree), self.count)

    def trees(self, data: Dataset) -> list[Tree]:
        """Sort the nodes into their trees."""
        tree, n, impurity, prediction = map(np.concatenate, zip(*self.summaries, strict=True))
        order = tree.argsort(kind="stable")
        place = np.empty_like(order)
        place[order] = np.arange(self.count)
        trees = len(self.summaries[0][0])
        roots = place[:trees]

        feature, left = np.full((2, self.count), -1)
        threshold = np.full(self.count, np.nan)
        if self.splits:
            split, features, cuts = map(np.concatenate, zip(*self.splits, strict=True))
            at = place[split]
            # After the roots, nodes were made two at a time in the order of their parents.
            feature[at], threshold[at], left[at] = (
                features,
                cuts,
                place[trees::2] - roots[tree[split]],
            )
        drawn = None
        if self.drawn:
            searched, draws = map(np.concatenate, zip(*self.drawn, strict=True))
            drawn = np.full((self.count, draws.shape[1]), -1, dtype=np.min_scalar_type(-data.p))
            drawn[place[searched]] = draws
        keys = np.sort(moved_levels(np.concatenate(self.level_keys), place))
        n, impurity, prediction = n[order], impurity[order], prediction[order]
        counts = np.concatenate(self.counts)[order] if self.counts else None

        edges = [*roots.tolist(), self.count]
        key_edges = [*keys.searchsorted(roots << NODE_SHIFT).tolist(), len(keys)]
        return [
            Tree(
                feature=feature[own],
                threshold=threshold[own],
                left=left[own],
                level_keys=keys[key_edges[b] : key_edges[b + 1]] - (own.start << NODE_SHIFT),
                n=n[own],
                impurity=impurity[own],
                prediction=prediction[own],
                counts=None if counts is None else counts[own],
                features=data.features,
                target=data.target,
                drawn=None if drawn is None else drawn[own],
            )
            for b, own in enumerate(map(slice, edges, edges[1:]))
        ]
