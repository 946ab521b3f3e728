"""Partitions into boxes. An array of boxes is (boxes, predictors, 2): each side's low and high."""

import numpy as np

from engine.arrays import Mask, Matrix, Vector


def borders(boxes: Matrix, j: int) -> Vector:
    """The values of predictor j at which boxes meet."""
    return np.unique(boxes[:, j])[1:-1]


def sliced(boxes: Matrix, j: int, s: float) -> Mask:
    """The boxes that a cut at s passes through."""
    return (boxes[:, j, 0] < s) & (s < boxes[:, j, 1])


def is_tree_shaped(boxes: Matrix) -> bool:
    """Whether some tree has exactly these boxes as its leaves.

    Any cut that slices no box will do as the first: each side of a tree's partition is another.
    """
    for j in range(boxes.shape[1]):
        for s in borders(boxes, j):
            if not sliced(boxes, j, s).any():
                below = boxes[:, j, 0] < s
                return is_tree_shaped(boxes[below]) and is_tree_shaped(boxes[~below])
    return len(boxes) == 1
