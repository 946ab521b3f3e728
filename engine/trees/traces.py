"""A tree's scores as it grows and as it is pruned."""

import numpy as np

from engine.arrays import Indices, Mask, Vector
from engine.data.dataset import Dataset
from engine.trees.tree import Tree


def splits_in_order(tree: Tree) -> Indices:
    """The nodes that steps 1, 2, 3, ... split."""
    return tree.splits[np.argsort(tree.step[tree.splits])]


def open_after(tree: Tree, splits: int) -> Mask:
    """The splits in force after so many steps."""
    return (tree.step <= splits) & ~tree.is_leaf


def totals_by_step(tree: Tree, values: Vector) -> Vector:
    """Entry k is the sum of `values` (such as `loss`) over the leaves after k splits."""
    drops = tree.drop(values)[splits_in_order(tree)]
    return np.asarray(np.maximum(values[0] - np.append(0, drops.cumsum()), 0))


def saved_after(tree: Tree, splits: int) -> float:
    """How far the first so many splits lower the RSS, or rows times impurity."""
    return float(tree.drop(tree.impurity)[open_after(tree, splits)].sum())


def total_loss(tree: Tree) -> float:
    """The training RSS, or the misclassified rows."""
    return float(tree.loss[tree.is_leaf].sum())


def node_errors(tree: Tree) -> Vector:
    """Each node's MSE or error rate on its own training rows."""
    return tree.loss / tree.n


def errors_by_size(tree: Tree, rows: Dataset, leaves: Indices) -> Vector:
    """The MSE or error rate on `rows` of the tree as it stood at each number of leaves."""
    stops = (tree.apply(rows.x, open_after(tree, size - 1)) for size in leaves.tolist())
    return np.array([rows.error(tree.prediction[nodes]) for nodes in stops])


def link(tree: Tree, is_open: Mask, node: int) -> tuple[float, float, int]:
    """A branch's loss as one box, its loss as it stands, and its leaves."""
    leaves, waiting = [], [node]
    for at in waiting:
        if is_open[at] and not tree.is_leaf[at]:
            waiting += [tree.left[at], tree.right[at]]
        else:
            leaves.append(at)
    return float(tree.loss[node]), float(tree.loss[leaves].sum()), len(leaves)


def errors_of_guesses(rows: Dataset, offsets: Vector) -> tuple[Vector, Vector]:
    """Guesses that are `offsets` standard deviations from the mean, and the MSE of each."""
    guesses = rows.y.mean() + offsets * (rows.y.std() or 1)
    return guesses, rows.errors(guesses[:, None])
