"""Searching few predictors with a k-d tree: points in nested boxes, and far boxes passed over."""

from typing import NamedTuple

import numpy as np

from engine import work
from engine.arrays import Indices, Matrix, Vector
from engine.compiling import compiled
from engine.knn.nearest import Found, sort, tied_up_to

EFFORT = 20_000_000
"""Gaps to measure between reports of progress: some hundredths of a second."""
BATCH = 50_000
"""Voters to find before they are counted."""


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


class BoxSearch:
    def __init__(self, points: Matrix, cap: Vector, rows: Indices) -> None:
        n, p = points.shape
        small = min(32 * p, 1024)  # With more predictors, fewer boxes are far.
        most = 8 * n // small + 1
        start, stop, halves = np.zeros((3, most), dtype=np.intp)
        self.boxes = Boxes(np.arange(n), start, stop, halves, *np.empty((2, most, p)))
        stop[0], done, made = n, 0, 1
        while done < made:
            work.report(0)
            done, made = made, _cut_each(points, cap, self.boxes, done, made, small)
        self.columns = np.ascontiguousarray(points.take(self.boxes.order, axis=0).T)
        self.cap, self.rows = cap, rows

    def find(self, queries: Matrix, slacks: Vector, k: int) -> Found:
        return _find(self.boxes, self.columns, self.cap, self.rows, queries, slacks, k)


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


@compiled
def _find(
    boxes: Boxes,
    columns: Matrix,
    cap: Vector,
    rows: Indices,
    queries: Matrix,
    slacks: Vector,
    k: int,
) -> Found:
    order, start, stop, halves, low, high = boxes
    found, squared = np.empty(BATCH + len(rows), np.intp), np.empty(BATCH + len(rows))
    waiting, away = np.empty(len(start), np.intp), np.empty(len(start))  # A stack of boxes.
    ends = np.empty(len(queries) + 1, np.intp)
    q = end = effort = ends[0] = 0
    while q < len(queries) and end < BATCH and effort < EFFORT:
        query, first, kept, reach = queries[q], end, 0, np.inf
        waiting[0], away[0], top = 0, 0.0, 1
        while top:
            top -= 1
            box = waiting[top]
            if away[top] <= reach and halves[box]:
                for half in range(2):
                    inner, total = halves[box] + half, 0.0
                    for j in range(len(cap)):
                        gap = max(low[inner, j] - query[j], query[j] - high[inner, j], 0.0)
                        total += min(gap * gap, cap[j])
                    waiting[top + half], away[top + half] = inner, total
                if away[top] < away[top + 1]:  # The nearer first, so that the reach soon shrinks.
                    waiting[top], waiting[top + 1] = waiting[top + 1], waiting[top]
                    away[top], away[top + 1] = away[top + 1], away[top]
                top += 2
            elif away[top] <= reach:
                inside = order[start[box] : stop[box]]
                measured = squared[end : end + len(inside)]
                _measure(columns, start[box], cap, query, measured)
                for i in range(len(inside)):  # The next one overwrites any that is out of reach.
                    found[end], squared[end] = inside[i], measured[i]
                    end += squared[end] <= reach
                effort += len(inside) * (len(cap) + 4)
            if end - first - kept >= (max(k, kept) if top else 1):
                kept, reach = _keep(found[first:end], squared[first:end], rows, k, slacks[q])
                end = first + kept
        q += 1
        ends[q] = end
    return found, squared, ends[: q + 1]


@compiled
def _keep(
    found: Indices, squared: Vector, rows: Indices, k: int, slack: float
) -> tuple[int, float]:
    """Sort the candidates. Returns how many may yet vote, and the squared distance of their reach.

    Point i stands for rows[i] training rows.
    """
    sort(found, squared)
    kept, voters, reach = 0, 0, np.inf
    while kept < len(found) and squared[kept] <= reach:
        if voters < k <= voters + rows[found[kept]]:
            reach = tied_up_to(squared[kept], slack)
        voters += rows[found[kept]]
        kept += 1
    return kept, reach


@compiled
def _measure(columns: Matrix, start: int, cap: Vector, query: Vector, squared: Vector) -> None:
    """The squared distances from the query to a run of points, a predictor at a time."""
    for i in range(len(squared)):
        squared[i] = 0.0
    for j in range(len(cap)):
        values, own, most = columns[j, start:], query[j], cap[j]
        for i in range(len(squared)):
            squared[i] += min((values[i] - own) * (values[i] - own), most)
