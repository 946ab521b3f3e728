"""A fitted tree, and what can be read from its nodes."""

import heapq
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.arrays import Indices, Mask, Matrix, Records, Vector
from engine.data.dataset import MISSING, Variable
from engine.trees.nodes import by_column, descend, goes_right
from engine.trees.ties import TOLERANCE, tied_ranks


@dataclass(frozen=True, eq=False)
class Tree:
    """Node 0 is the root, and a parent comes before its children. Arrays run over the nodes.

    Where a method takes `is_open`, that is a mask over nodes of the splits in force. It lets a
    figure step through growth or pruning while every node keeps its number.
    """

    nodes: Records
    sides: Records
    counts: Indices | None
    """Rows in each class, (nodes, classes); None for regression."""
    features: tuple[Variable, ...]
    target: Variable
    drawn: Indices | None = None
    """In a forest, the predictors drawn at each node, (nodes, m); −1 where none were."""
    by_hand: bool = False
    """Whether a person chose the splits, whose steps then follow the order of their children."""

    @cached_property
    def left(self) -> Indices:
        """The left child; −1 at a leaf."""
        return self.nodes["left"].astype(np.intp)

    @cached_property
    def feature(self) -> Indices:
        """The predictor that is split on; −1 at a leaf."""
        return np.where(self.is_leaf, -1, self.nodes["feature"].astype(np.intp))

    @cached_property
    def threshold(self) -> Vector:
        """x < threshold goes left. NaN at a leaf and at a qualitative split, and infinite where
        a split sets the missing values apart."""
        return np.where(self.is_leaf, np.nan, self.nodes["threshold"])

    @property
    def slack(self) -> Vector:
        """Moving a threshold by less than this sends no training row the other way."""
        return self.nodes["slack"]

    @property
    def met_missing(self) -> Mask:
        """Whether training rows lacked a split's number. If not, gaps go to the larger child."""
        return self.nodes["met_missing"]

    @cached_property
    def n(self) -> Indices:
        """The training rows."""
        return self.nodes["n"].astype(np.intp)

    @property
    def impurity(self) -> Vector:
        """The growth criterion: RSS, or rows times impurity."""
        return self.nodes["impurity"]

    @property
    def prediction(self) -> Vector:
        """The mean, or the code of the commonest class."""
        return self.nodes["prediction"]

    def levels(self, node: int) -> tuple[Indices, Indices]:
        """The codes of the levels that go left and right, among those present in the node."""
        own = self.sides[self.nodes["first_level"][node] : self.nodes["last_level"][node]]
        codes = own["level"].astype(np.intp)
        return codes[~own["right"]], codes[own["right"]]

    def gap_goes_right(self, node: int) -> bool:
        """The way for a row that lacks the split's predictor, be that a number or a label."""
        labels = self.features[self.feature[node]].levels
        gap = len(labels) - 1 if labels[-1:] == (MISSING,) else np.nan
        return goes_right(self.nodes[node], self.sides, float(gap))

    @cached_property
    def is_leaf(self) -> Mask:
        return self.left < 0

    @cached_property
    def splits(self) -> Indices:
        """The nodes that are not leaves."""
        return (self.left >= 0).nonzero()[0]

    @property
    def leaves(self) -> int:
        return (len(self.nodes) + 1) // 2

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
    def split_importance(self) -> Vector:
        """The total drop in impurity from the splits on each predictor."""
        drops = self.drop(self.impurity)[self.splits]
        total = np.bincount(self.feature[self.splits], drops, len(self.features))
        return total.astype(np.float64)

    def apply(self, x: Matrix, is_open: Mask | None = None) -> Indices:
        """The node at which each row of `x` comes to rest."""
        tree = self
        if is_open is not None:
            tree = replace(self, nodes=self.nodes.copy())
            tree.nodes["left"][~is_open] = -1
        return tree.leaves_of(by_column(x, self.features), np.arange(len(x)))

    def leaves_of(self, columns: Matrix, rows: Indices) -> Indices:
        """The same for some rows of an `x` that `by_column` has laid out for many trees."""
        at = np.empty(len(rows), dtype=np.intp)
        descend(self.nodes, self.sides, columns, rows, at)
        return at

    def predict(self, x: Matrix) -> Vector:
        return self.prediction[self.apply(x)]

    def estimate(self, x: Matrix) -> Matrix:
        return self.estimates_at(self.apply(x))

    def estimates_at(self, nodes: Indices) -> Matrix:
        """(outputs, nodes): the mean of each node's rows, or each class's share of them."""
        if self.counts is None:
            return self.prediction[nodes][None]
        return np.asarray(self.counts.take(nodes, axis=0).T / self.nodes["n"][nodes])

    def path(self, row: Vector) -> list[int]:
        """The nodes that one row passes through, from the root to its leaf."""
        return self.path_to(int(self.apply(np.asarray(row, dtype=np.float64)[None])[0]))

    def path_to(self, node: int) -> list[int]:
        """The nodes from the root down to `node`."""
        nodes = [node]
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
        nodes = self.nodes[kept]
        nodes["left"] = np.where(is_split, kept.cumsum()[self.left] - 1, -1)[kept]
        counts, drawn = (None if each is None else each[kept] for each in (self.counts, self.drawn))
        return replace(self, nodes=nodes, counts=counts, drawn=drawn)

    def first_splits(self, k: int) -> "Tree":
        """The tree as it stood after `k` steps."""
        return self if k >= self.leaves - 1 else self.subtree(self.step <= k)

    def _along_path(self, marked: Mask) -> Indices:
        """How many nodes are marked from the root (never marked) down to each node."""
        total, above = marked.astype(np.intp), np.maximum(self.parent, 0)
        while above.any():  # Each pass doubles the length of path covered.
            total, above = total + total[above], above[above]
        return total
