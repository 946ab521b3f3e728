"""Importance by shuffling: the rise in held-out loss when one predictor is shuffled."""

import numpy as np

from engine.arrays import Indices, Matrix, Records
from engine.compiling import compiled
from engine.trees.nodes import goes_right

ROWS_SHUFFLED = 1000
"""Enough for a steady estimate: the most for each tree of a forest, and the least for boosting."""


def shuffled_changes(
    trees: Records, sides: Records, columns: Matrix, rows: Indices, donors: Indices
) -> Matrix:
    """(p, rows): the change in the trees' summed prediction when `rows[i]` takes predictor j's
    value from `donors[i]`. `trees` is (trees, nodes)."""
    changes = np.zeros((len(columns), len(rows)))
    _add_changes(trees, sides, columns, rows, donors, changes, np.empty(len(columns), np.intp))
    return changes


@compiled
def _add_changes(
    trees: Records, sides: Records, columns: Matrix, rows: Indices, donors: Indices,
    changes: Matrix, met: Indices,
) -> None:  # fmt: skip
    """Only a predictor on a row's path matters to it, and only from the first split on it down."""
    for b in range(len(trees)):
        nodes = trees[b]
        for i, row in enumerate(rows):
            node, count = nodes[0], 0
            while node.left >= 0:
                j, is_new = node.feature, True
                for earlier in range(count):
                    is_new &= met[earlier] != j
                if is_new:
                    met[count], count, other = j, count + 1, node
                    while other.left >= 0:
                        value = columns[other.feature, donors[i] if other.feature == j else row]
                        other = nodes[other.left + goes_right(other, sides, value)]
                    changes[j, i] += other.prediction
                node = nodes[node.left + goes_right(node, sides, columns[j, row])]
            for earlier in range(count):
                changes[met[earlier], i] -= node.prediction
