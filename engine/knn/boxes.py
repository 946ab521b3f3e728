"""A k-d tree: points in nested boxes, so that a search can pass over a far box all at once."""

from typing import NamedTuple

import numpy as np

from engine import work
from engine.arrays import Indices, Matrix, Vector
from engine.compiling import compiled


class Boxes(NamedTuple):
    """Box b holds the points order[start[b]:stop[b]]. Box 0 holds them all."""

    order: Indices
    start: Indices
    stop: Indices
    halves: Indices
    """Box b is cut into boxes halves[b] and halves[b] + 1. It is 0 if the box is not cut."""
    low: Matrix
    high: Matrix
    """(boxes, p): opposite corners."""


def pack(points: Matrix, cap: Vector) -> Boxes:
    """Cut boxes in two until they are small."""
    n, p = points.shape
    # With many predictors few boxes are far, and long runs of points are quicker to measure.
    small = min(32 * p, 1024)
    most = 8 * n // small + 1
    start, stop, halves = np.zeros((3, most), dtype=np.intp)
    boxes = Boxes(np.arange(n), start, stop, halves, np.empty((most, p)), np.empty((most, p)))
    stop[0], done, made = n, 0, 1
    while done < made:
        work.report(0)
        done, made = made, _cut_each(points, cap, boxes, done, made, small)
    return boxes


@compiled
def _cut_each(points: Matrix, cap: Vector, boxes: Boxes, done: int, made: int, small: int) -> int:
    """Measure boxes `done` to `made`, and cut each large one. Returns how many there now are."""
    order, start, stop, halves, low, high = boxes
    for box in range(done, made):
        rows = order[start[box] : stop[box]]
        widest, width = 0, 0.0
        for j in range(len(cap)):
            least, greatest = np.inf, -np.inf
            for row in rows:
                least, greatest = min(least, points[row, j]), max(greatest, points[row, j])
            low[box, j], high[box, j] = least, greatest
            side = min((high[box, j] - low[box, j]) ** 2, cap[j])
            if side > width:
                widest, width = j, side
        if len(rows) <= small or made + 2 > len(start):
            continue
        total, left = 0.0, 0
        for row in rows:
            total += points[row, widest]
        for i in range(len(rows)):  # Those below the mean gather on the left.
            rows[i], rows[left] = rows[left], rows[i]
            left += points[rows[left], widest] * len(rows) < total
        if 0 < left < len(rows):
            halves[box] = made
            start[made], stop[made] = start[box], start[box] + left
            start[made + 1], stop[made + 1] = start[box] + left, stop[box]
            made += 2
    return made
