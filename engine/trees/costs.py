"""What a subtree costs, and α in the units of other software."""

import numpy as np

from engine.arrays import Vector
from engine.trees.tree import Tree


def least_loss_by_size(tree: Tree) -> Vector:
    """Entry i is the least loss of any subtree with i + 1 leaves, nested or not."""
    least: dict[int, Vector] = {}
    for node in reversed(range(len(tree.n))):
        least[node] = tree.loss[node : node + 1]
        if not tree.is_leaf[node]:
            left, right = least.pop(tree.left[node]), least.pop(tree.right[node])
            # With i + 1 leaves on the left and k + 1 on the right, the entry is i + k + 1.
            merged = np.append(least[node], np.full(len(left) + len(right) - 1, np.inf))
            entries = np.add.outer(np.arange(len(left)), np.arange(len(right))) + 1
            np.minimum.at(merged, entries, np.add.outer(left, right))
            least[node] = merged
    return least[0]


def ccp_alpha(alpha: float, n: int) -> float:
    """scikit-learn's α for a regression tree, which weighs the leaves against the MSE."""
    return alpha / n


def complexity_parameter(alpha: float, root_loss: float) -> float:
    """rpart's cp, which weighs the leaves against the loss as a share of the root's."""
    return alpha / (root_loss or 1.0)
