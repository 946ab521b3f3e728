"""Find the places nearest to each query, and count their votes."""

import numpy as np

from engine import work
from engine.arrays import Indices, Matrix, Vector
from engine.compiling import compiled
from engine.data.dataset import Dataset
from engine.knn.boxes import Boxes
from engine.knn.distance import SUM_ROUNDING, slack
from engine.knn.places import Places
from engine.trees.batches import run_all

EFFORT = 20_000_000
"""Gaps to measure between reports of progress: some hundredths of a second."""


def poll(train: Dataset, x: Matrix, ks: range, standardise: bool) -> tuple[Matrix, Matrix]:
    """The predictions (rows, ks), and each class's share (rows, classes) at the last k."""
    places = Places.of(train, standardise)
    queries = places.metric.points(x)
    slacks = slack(queries)
    said, shares = np.empty((len(x), len(ks))), np.empty((len(x), places.totals.shape[1]))
    known = places.boxes, places.columns, places.metric.cap, places.rows, places.totals

    def answer(part: range) -> None:
        done = part.start
        while done < part.stop:
            work.report((done - part.start) / len(part))
            rest = slice(done, part.stop)
            done += _poll(*known, queries[rest], slacks[rest], ks[-1], said[rest], shares[rest])

    parts = min(1 + len(x) * places.columns.size // 200_000, 8)
    run_all(answer, [range(len(x) * i // parts, len(x) * (i + 1) // parts) for i in range(parts)])
    if train.classes == 1:
        said[:] = 0
    elif not train.classes:  # Rounding must not take a mean outside what it averages.
        said.clip(train.y.min(), train.y.max(), out=said)
    return said, shares


@compiled
def _poll(
    boxes: Boxes,
    columns: Matrix,
    cap: Vector,
    rows: Indices,
    totals: Matrix,
    queries: Matrix,
    slacks: Vector,
    k: int,
    said: Matrix,
    shares: Matrix,
) -> int:
    """Fill in `said` and `shares` until the effort is spent. Returns how many queries are done."""
    _, start, stop, halves, low, high = boxes
    n, effort = len(rows), 0
    found, spare_found = np.empty(n + 1, np.intp), np.empty(n + 1, np.intp)
    squared, spare_squared = np.empty(n + 1), np.empty(n + 1)
    buckets, waiting, away = np.empty(n + 2, np.intp), np.empty(n + 1, np.intp), np.empty(n + 1)
    nearer, tied = np.empty(totals.shape[1]), np.empty(totals.shape[1])
    for q in range(len(queries)):
        query = queries[q]
        count, kept, reach = 0, 0, np.inf  # No voter's squared distance is beyond `reach`.
        waiting[0], away[0], top = 0, 0.0, 1  # A stack of boxes, and how far off each is.
        while top:
            top -= 1
            box = waiting[top]
            if away[top] <= reach and halves[box]:
                for half in range(2):
                    waiting[top + half] = inner = halves[box] + half
                    total = 0.0
                    for j in range(len(cap)):
                        gap = max(low[inner, j] - query[j], query[j] - high[inner, j], 0.0)
                        total += min(gap * gap, cap[j])
                    away[top + half] = total
                if away[top] < away[top + 1]:  # The nearer first, so that `reach` soon shrinks.
                    waiting[top], waiting[top + 1] = waiting[top + 1], waiting[top]
                    away[top], away[top + 1] = away[top + 1], away[top]
                top += 2
            elif away[top] <= reach:
                first, size = start[box], stop[box] - start[box]
                _measure(columns, cap, query, first, spare_squared[:size])
                for i in range(size):
                    found[count], squared[count] = first + i, spare_squared[i]
                    count += spare_squared[i] <= reach
                effort += size * (len(cap) + 4)
            if count > kept and (count >= kept + max(k, kept // 2) or not top):
                _sort(found, squared, count, spare_found, spare_squared, buckets)
                effort += 50 * count
                kept, voters = 0, 0
                while kept < count and squared[kept] <= reach:
                    if voters < k <= voters + rows[found[kept]]:
                        reach = _tied_up_to(squared[kept], slacks[q])
                    voters += rows[found[kept]]
                    kept += 1
                count = kept
        _vote(found, squared, count, slacks[q], rows, totals, k, nearer, tied, said[q], shares[q])
        effort += 4 * k * len(tied)
        if effort > EFFORT:
            return q + 1
    return len(queries)


@compiled
def _measure(columns: Matrix, cap: Vector, query: Vector, first: int, squared: Vector) -> None:
    """The squared distances from the query to a run of places that starts at `first`."""
    for i in range(len(squared)):
        squared[i] = 0.0
    for j in range(len(cap)):
        values, own, most = columns[j, first:], query[j], cap[j]
        for i in range(len(squared)):
            squared[i] += min((values[i] - own) * (values[i] - own), most)


@compiled
def _tied_up_to(squared: float, slack: float) -> float:
    """The largest squared distance that differs from this one only by rounding."""
    distance: float = np.sqrt(squared) * (1 + SUM_ROUNDING) + slack
    return distance * distance


@compiled
def _sort(
    found: Indices, squared: Vector, n: int, copy: Indices, keys: Vector, buckets: Indices
) -> None:
    """Put the first n nearest first: deal them into n buckets by distance, then tidy up."""
    farthest = 1e-290
    for i in range(n):
        copy[i], keys[i], buckets[i] = found[i], squared[i], 0
        farthest = max(farthest, squared[i])
    scale = (n - 1) / farthest
    for i in range(n):
        buckets[int(keys[i] * scale)] += 1
    for i in range(1, n):
        buckets[i] += buckets[i - 1]
    for i in range(n - 1, -1, -1):
        bucket = int(keys[i] * scale)
        buckets[bucket] -= 1
        found[buckets[bucket]], squared[buckets[bucket]] = copy[i], keys[i]
    for i in range(1, n):
        place, key, to = found[i], squared[i], i
        while to and squared[to - 1] > key:
            found[to], squared[to] = found[to - 1], squared[to - 1]
            to -= 1
        found[to], squared[to] = place, key


@compiled
def _vote(
    found: Indices,
    squared: Vector,
    count: int,
    slack: float,
    rows: Indices,
    totals: Matrix,
    most: int,
    nearer: Vector,
    tied: Vector,
    said: Vector,
    shares: Vector,
) -> None:
    """For each k up to `most`: nearer rows have a vote each, and tied rows share what is left."""
    classes, skipped = len(tied), most - len(said)
    for c in range(classes):
        nearer[c] = tied[c] = 0.0
    i, before = 0, 0
    while before < most:
        size, limit = 0, _tied_up_to(squared[i], slack)
        while i < count and squared[i] <= limit:
            size += rows[found[i]]
            for c in range(classes):
                tied[c] += totals[found[i], c]
            i += 1
        for k in range(max(before, skipped) + 1, min(before + size, most) + 1):
            winner, best = 0, -np.inf
            for c in range(classes):
                # Whole numbers until the one division, so that equal votes stay equal.
                shares[c] = (nearer[c] * size + tied[c] * (k - before)) / (size * k)
                if shares[c] > best:
                    winner, best = c, shares[c]
            said[k - skipped - 1] = winner if classes > 1 else best
        for c in range(classes):
            nearer[c], tied[c] = nearer[c] + tied[c], 0.0
        before += size
