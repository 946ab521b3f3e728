"""The one grower: any number of trees on the same predictors, a layer at a time."""

import heapq
import math
from collections.abc import Callable

import numpy as np

from engine.arrays import Indices, Mask, Vector
from engine.data.dataset import Dataset
from engine.trees.layer import Layer
from engine.trees.ledger import Ledger
from engine.trees.ranks import Ranks
from engine.trees.rules import Rules
from engine.trees.search import best_splits
from engine.trees.tree import Tree

Draw = Callable[[int], Indices]
"""Given a number of nodes, the predictors that each may split on, (nodes, m)."""


def grow_trees(
    data: Dataset, ranks: Ranks, rules: Rules, samples: Indices | Mask, draw: Draw | None = None
) -> list[Tree]:
    """One tree for each row of `samples` (trees, n), which says how often each row counts."""
    used = (samples > 0).ravel().nonzero()[0]
    tree = used // data.n
    weights = samples.take(used).astype(np.intp) if samples.max() > 1 else None
    roots = Layer.of(data, rules.criterion, used - tree * data.n, weights, np.bincount(tree))
    return grow_from(data, ranks, rules, roots, draw)


def grow_from(
    data: Dataset, ranks: Ranks, rules: Rules, layer: Layer, draw: Draw | None = None
) -> list[Tree]:
    """One tree from each node of `layer`."""
    ledger, job, done = Ledger(data, ranks, layer), _work_left(layer), 0.0
    budget = _Budget(rules.max_leaves - 1, len(layer.n)) if rules.max_leaves else None
    while not (budget and budget.is_spent):
        wanted = (layer.impurity > 0) & (layer.n >= max(rules.min_split, 2 * rules.min_leaf))
        searched = (wanted & budget.allows() if budget else wanted).nonzero()[0]
        if not len(searched):
            break
        layer = layer.only(searched)
        drawn = draw(len(searched)) if draw else None
        if drawn is not None:
            ledger.add_draws(searched, drawn)
        done = max(done, 1 - _work_left(layer) / job)
        best = best_splits(ranks, layer, rules, drawn, done)

        found, order = best.gain >= 0, best.order
        split = found.nonzero()[0]
        if not len(split):
            break
        if len(split) < len(found):
            order = order[found.take(layer.nodes.owner)]
        if budget:
            budget.spend(searched[split], (best.gain * layer.impurity)[split])
        sizes = layer.nodes.sizes[split].repeat(2)  # Left child, right child, left child...
        sizes[::2] = (best.last_left + 1 - layer.nodes.starts)[split]
        sizes[1::2] -= sizes[::2]
        weights = None if layer.weights is None else layer.weights.take(order)
        layer = Layer.of(data, rules.criterion, layer.rows.take(order), weights, sizes)
        ledger.add_splits(searched[split], best.feature[split], layer)
    trees = ledger.trees()
    return [grown.first_splits(budget.splits) for grown in trees] if budget else trees


def _work_left(layer: Layer) -> float:
    """For progress only: a node of s slots takes time in proportion to about s ln s."""
    return len(layer.rows) * math.log1p(len(layer.rows) / len(layer.n))


class _Budget:
    """Spares the search of nodes that cannot be among a tree's first `splits` steps.

    A split's priority is the least drop on its path from the root, and best-first growth takes
    splits in order of priority. So a node matters only if its parent's is among the highest.
    """

    MARGIN = 1 - 1e-6
    """Keeps the nodes that may tie for the last place."""

    def __init__(self, splits: int, trees: int) -> None:
        self.splits = splits
        self.depth = 0
        self.highest = [[0.0] for _ in range(trees)]
        """For each tree, a heap of its `splits` − 1 highest priorities, or 0 and all so far."""
        self.nodes = [(tree, math.inf) for tree in range(trees)]
        """The tree of each node in the newest layer, and its parent's priority."""

    @property
    def is_spent(self) -> bool:
        return self.depth == self.splits

    def allows(self) -> Mask:
        return np.array([above >= self.highest[b][0] * self.MARGIN for b, above in self.nodes])

    def spend(self, nodes: Indices, drops: Vector) -> None:
        parents, self.nodes = self.nodes, []
        for node, drop in zip(nodes.tolist(), drops.tolist(), strict=True):
            tree, above = parents[node]
            priority, highest = min(drop, above), self.highest[tree]
            keep = heapq.heappush if len(highest) < self.splits - 1 else heapq.heappushpop
            keep(highest, priority)
            self.nodes += [(tree, priority)] * 2
        self.depth += 1
