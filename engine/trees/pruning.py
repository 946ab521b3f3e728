"""Cost-complexity pruning: for every α, the smallest subtree that minimises loss + α·leaves.

A split's link strength is the loss that its branch saves per extra leaf. Pruning removes the
weakest link again and again, and α is the strength of the last link removed.
"""

import heapq
from dataclasses import dataclass

import numpy as np

from engine import work
from engine.arrays import Indices, Mask, Matrix, Records, Vector
from engine.compiling import compiled
from engine.data.dataset import Dataset
from engine.trees.links import link_strength
from engine.trees.nodes import by_column, goes_right
from engine.trees.ties import TOLERANCE, tied_ranks
from engine.trees.tree import Tree


@dataclass(frozen=True, eq=False)
class Pruning:
    """Nested subtrees, largest first. Subtree i is best from `alpha[i]` up to `alpha[i + 1]`."""

    tree: Tree
    alpha: Vector
    leaves: Indices
    loss: Vector
    closes: Indices
    """For each node, the first subtree in which it is not split."""

    def is_open(self, i: int) -> Mask:
        """The splits in force in subtree i."""
        return self.closes > range(len(self.alpha))[i]

    def subtree(self, i: int) -> Tree:
        return self.tree.subtree(self.is_open(i))

    def strengths(self, i: int) -> Vector:
        """Each open node's link strength in subtree i; NaN elsewhere."""
        tree, is_open = self.tree, self.is_open(i)
        saved, splits = (tree.drop(tree.loss) * is_open).tolist(), is_open.astype(int).tolist()
        left = tree.left.tolist()
        for node in is_open.nonzero()[0][::-1].tolist():
            saved[node] += saved[left[node]] + saved[left[node] + 1]
            splits[node] += splits[left[node]] + splits[left[node] + 1]
        return np.where(is_open, link_strength(np.array(saved), np.maximum(splits, 1)), np.nan)

    def weakest(self, i: int) -> Indices:
        """The splits that become leaves on going from subtree i to i + 1."""
        going = self.closes == range(len(self.alpha))[i] + 1
        parent = self.tree.parent
        return np.flatnonzero(going & ~(going[parent] & (parent >= 0)))

    def at(self, alpha: float) -> int:
        """The subtree that is best at `alpha`."""
        return int(self.at_each(np.array([alpha]))[0])

    def at_each(self, alphas: Vector) -> Indices:
        return self.alpha[1:].searchsorted(alphas * (1 + TOLERANCE), side="right")

    def cost(self, alpha: float) -> float:
        """loss + α × leaves, for the subtree that is cheapest at this α."""
        i = self.at(alpha)
        return float(self.loss[i] + alpha * self.leaves[i])

    def errors(self, data: Dataset) -> Vector:
        """Every subtree's MSE or error rate on `data`."""
        return np.asarray(self.totals(charge_nodes(self.tree, data)[:1])[0] / data.n)

    def totals(self, charges: Matrix) -> Matrix:
        """The sum of `charges` (k, nodes) over the leaves of each subtree, (k, subtrees).

        Closing a split swaps its children's charges for its own, so no subtree needs to predict.
        """
        tree = self.tree
        splits, left = tree.splits, tree.left[tree.splits]
        rises = charges[:, splits] - charges[:, left] - charges[:, left + 1]
        steps = np.array([np.bincount(self.closes[splits], r, len(self.alpha)) for r in rises])
        full = charges[:, tree.is_leaf].sum(axis=1, keepdims=True)
        return np.asarray(np.maximum(full + steps.cumsum(axis=1), 0))


def prune(tree: Tree) -> Pruning:
    """The exact weakest-link sequence."""
    saved = tree.drop(tree.loss)
    strength = _closing_alphas(tree, saved)
    # Equally weak links go in one step. Leaves have strength 0, so the first α is always 0.
    closes = tied_ranks(strength)
    alpha = np.zeros(closes.max() + 1)
    np.maximum.at(alpha, closes, strength)
    leaves = tree.leaves - np.bincount(closes[tree.splits], minlength=len(alpha)).cumsum()
    loss = tree.loss[tree.is_leaf].sum() + np.bincount(closes, saved).cumsum()
    return Pruning(tree, alpha, leaves, loss, closes)


def _closing_alphas(tree: Tree, saved: Vector) -> Vector:
    """The α at which each split goes, given the loss that it saves alone; 0 at a leaf.

    Working upwards, each branch keeps a heap of its links, strongest first. Those below that are
    stronger than the branch's own would outlast it, so they join it and go when it does.
    """
    left, savings, splits = tree.left.tolist(), saved.tolist(), tree.splits.tolist()
    alpha = [0.0] * len(left)
    heaps: dict[int, list[tuple[float, float, int]]] = {}  # (−strength, loss saved, splits)
    for done, node in enumerate(reversed(splits)):
        if done % 8192 == 8191:
            work.report(1)
        links, fewer = heaps.pop(left[node], []), heaps.pop(left[node] + 1, [])
        if len(links) < len(fewer):
            links, fewer = fewer, links
        for link in fewer:
            heapq.heappush(links, link)
        total, count = savings[node], 1
        while links and -links[0][0] > total / count:
            _, more_saved, more_splits = heapq.heappop(links)
            total, count = total + more_saved, count + more_splits
        alpha[node] = total / count
        heapq.heappush(links, (-alpha[node], total, count))
        heaps[node] = links
    for node in splits:  # No split outlasts its parent.
        for child in (left[node], left[node] + 1):
            if alpha[child] > alpha[node]:
                alpha[child] = alpha[node]
    return np.array(alpha)


def charge_nodes(tree: Tree, data: Dataset, unit: float = 1.0) -> Matrix:
    """Charge each node as if it were the leaf of the rows that pass through it.

    The result is (2, nodes): the sum of loss / `unit`, and the sum of its square.
    """
    charges, y = np.zeros((2, len(tree.nodes))), np.array(data.y)
    columns = by_column(data.x, tree.features)
    _charge(tree.nodes, tree.sides, columns, y, data.classes > 0, unit, charges)
    return charges


@compiled
def _charge(
    nodes: Records, sides: Records, columns: Matrix, y: Vector, is_class: bool, unit: float,
    charges: Matrix,
) -> None:  # fmt: skip
    for row in range(len(y)):
        at = 0
        while at >= 0:
            node = nodes[at]
            miss = node.prediction - y[row]
            loss = ((1.0 if miss else 0.0) if is_class else miss * miss) / unit
            charges[0, at] += loss
            charges[1, at] += loss * loss
            at = node.left
            if at >= 0:
                at += goes_right(node, sides, columns[node.feature, row])
