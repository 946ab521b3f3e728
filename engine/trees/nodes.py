"""How a tree's nodes are stored, and how a row finds its way down them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from engine.arrays import Indices, Matrix, Records
from engine.compiling import compiled, inlined
from engine.data.dataset import Variable, check_columns

NODE = np.dtype(
    [
        ("left", np.int32),  # The left child, or −1 at a leaf. The right child is the next node.
        ("feature", np.int32),
        ("threshold", np.float64),  # x < threshold goes left. NaN where levels are grouped.
        ("first_level", np.int32),  # Where this split's entries start in the list of sides,
        ("last_level", np.int32),  # and where they stop.
        ("missing_right", np.bool_),  # The way for a missing value, or a level never seen here.
        ("met_missing", np.bool_),  # Whether any training row here lacked the predictor.
        ("n", np.int32),
        ("slack", np.float64),
        ("impurity", np.float64),
        ("prediction", np.float64),
    ],
    align=True,
)
SIDE = np.dtype([("level", np.int32), ("right", np.bool_)], align=True)
"""Which way one level goes at one split. A split's entries are in order of level."""


def by_column(x: Matrix, features: Sequence[Variable]) -> Matrix:
    """(p, rows): a copy of `x` laid out as the loops read it, a predictor at a time."""
    check_columns(x, features)
    return np.array(x.T, dtype=np.float64, order="C")


@compiled
def goes_right(node: Any, sides: Records, value: float) -> bool:
    if not np.isnan(node.threshold):
        return bool(node.missing_right if np.isnan(value) else value >= node.threshold)
    low, high = node.first_level, node.last_level - 1
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if sides[middle].level < value else (low, middle)
    return bool(sides[low].right if sides[low].level == value else node.missing_right)


@inlined
def leaf_of(nodes: Records, sides: Records, columns: Matrix, row: int) -> int:
    """Send one row from the root to its leaf."""
    leaf, node = 0, nodes[0]
    while node.left >= 0:
        leaf = node.left + goes_right(node, sides, columns[node.feature, row])
        node = nodes[leaf]
    return leaf


@compiled
def descend(nodes: Records, sides: Records, columns: Matrix, rows: Indices, at: Indices) -> None:
    """Write the leaf of each of `rows` in `at`."""
    for i, row in enumerate(rows):
        at[i] = leaf_of(nodes, sides, columns, row)
