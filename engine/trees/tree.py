"""A fitted tree, its nodes held as arrays."""

import heapq
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.arrays import Indices, Mask, Matrix, Vector
from engine.data.dataset import Variable
from engine.trees.routes import Routes, moved_levels
from engine.trees.ties import TOLERANCE, tied_ranks


@dataclass(frozen=True, eq=False)
class Tree(Routes):
    """Node 0 is the root, and a parent comes before its children.

    Where a method takes `is_open`, that is a mask over nodes of the splits in force. It lets a
    figure step through growth or pruning while every node keeps its number.
    """

    impurity: Vector
    """The growth criterion: RSS, or rows times impurity."""
    prediction: Vector
    """The mean, or the code of the commonest class."""
    counts: Indices | None
    """Rows in each class, (nodes, classes); None for regression."""
    features: tuple[Variable, ...]
    target: Variable
    drawn: Indices | None = None
    """In a forest, the predictors drawn at each node, (nodes, m); −1 where none were."""
    by_hand: bool = False
    """Whether a person chose the splits, whose steps then follow the order of their children."""
    slack: Vector | None = None
    """Moving a threshold by less than this sends no training row the other way."""

    @cached_property
    def is_leaf(self) -> Mask:
        return self.feature < 0

    @cached_property
    def splits(self) -> Indices:
        """The nodes that are not leaves."""
        return (self.feature >= 0).nonzero()[0]

    @property
    def leaves(self) -> int:
        return (len(self.feature) + 1) // 2

    @cached_property
    def right(self) -> Indices:
        return np.where(self.is_leaf, -1, self.left + 1)

    @cached_property
    def parent(self) -> Indices:
        parent = np.full(len(self.left), -1)
        left = self.left[self.splits]
        parent[left] = parent[left + 1] = self.splits
        return parent

    @cached_property
    def depth(self) -> Indices:
        return self._along_path(self.parent >= 0)

    @cached_property
    def loss(self) -> Vector:
        """RSS, or misclassified rows."""
        if self.counts is None:
            return self.impurity
        return np.asarray(self.n - self.counts.max(axis=1), dtype=np.float64)

    def drop(self, values: Vector) -> Vector:
        """How far each split lowers `values` (such as `loss` or `impurity`); 0 at a leaf."""
        drop = values - values[self.left] - values[self.left + 1]
        drop[self.is_leaf | (drop <= TOLERANCE * values)] = 0
        return drop

    @cached_property
    def step(self) -> Indices:
        """When each split is made, from 1, taking the largest drop in impurity first."""
        if self.by_hand:
            return (self.left + 1) // 2
        drop = tied_ranks(self.drop(self.impurity))
        by_priority = np.lexsort((self.threshold, self.feature, -drop))
        nodes, priority = by_priority.tolist(), by_priority.argsort().tolist()
        left = self.left.tolist()
        taken, waiting = [], [priority[0]]
        while waiting:
            node = nodes[heapq.heappop(waiting)]
            if left[node] >= 0:
                taken.append(node)
                heapq.heappush(waiting, priority[left[node]])
                heapq.heappush(waiting, priority[left[node] + 1])
        step = np.zeros(len(left), dtype=np.intp)
        step[taken] = np.arange(1, len(taken) + 1)
        return step

    @property
    def importance(self) -> Vector:
        """The total drop in impurity from the splits on each predictor."""
        drops = self.drop(self.impurity)[self.splits]
        total = np.bincount(self.feature[self.splits], drops, len(self.features))
        return total.astype(np.float64)

    def apply(self, x: Matrix, is_open: Mask | None = None) -> Indices:
        """The node at which each row of `x` comes to rest."""
        return self.descend(x, np.arange(len(x)), np.zeros(len(x), dtype=np.intp), is_open)

    def predict(self, x: Matrix) -> Vector:
        return self.prediction[self.apply(x)]

    def path(self, row: Vector) -> list[int]:
        """The nodes that one row passes through, from the root to its leaf."""
        nodes = [int(self.apply(np.asarray(row, dtype=np.float64)[None])[0])]
        while nodes[-1]:
            nodes.append(int(self.parent[nodes[-1]]))
        return nodes[::-1]

    def reached(self, is_open: Mask) -> Mask:
        """The nodes with no closed split above them."""
        return np.asarray(self._along_path((self.parent >= 0) & ~is_open[self.parent]) == 0)

    def subtree(self, is_open: Mask) -> "Tree":
        """The tree with only the open splits, its nodes and steps renumbered."""
        kept = self.reached(is_open)
        is_split = kept & is_open & ~self.is_leaf
        number = kept.cumsum() - 1
        return replace(
            self,
            feature=np.where(is_split, self.feature, -1)[kept],
            threshold=np.where(is_split, self.threshold, np.nan)[kept],
            left=np.where(is_split, number[self.left], -1)[kept],
            level_keys=moved_levels(self.level_keys, np.where(is_split, number, -1)),
            n=self.n[kept],
            impurity=self.impurity[kept],
            prediction=self.prediction[kept],
            counts=None if self.counts is None else self.counts[kept],
            drawn=None if self.drawn is None else self.drawn[kept],
            slack=None if self.slack is None else self.slack[kept],
        )

    def first_splits(self, k: int) -> "Tree":
        """The tree as it stood after `k` steps."""
        return self if k >= self.leaves - 1 else self.subtree(self.step <= k)

    def _along_path(self, marked: Mask) -> Indices:
        """How many nodes are marked from the root (never marked) down to each node."""
        total, above = marked.astype(np.intp), np.maximum(self.parent, 0)
        while above.any():  # Each pass doubles the length of path covered.
            total, above = total + total[above], above[above]
        return total
