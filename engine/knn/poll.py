"""From the training rows to predictions: find each query's voters, and count their votes."""

import numpy as np

from engine import work
from engine.arrays import Indices, Matrix, Vector
from engine.compiling import compiled
from engine.cores import run_all, runs
from engine.data.dataset import Dataset
from engine.knn.boxes import BoxSearch
from engine.knn.distance import Metric, slack
from engine.knn.nearest import tied_up_to
from engine.knn.wide import WideSearch


def poll(train: Dataset, x: Matrix, ks: range, standardise: bool) -> tuple[Matrix, Matrix]:
    """The predictions (queries, ks), and each class's share (queries, classes) at the last k."""
    train = train.rows(train.standard_order())
    work.report(0)  # On a large table each of these steps takes a moment, and Esc must be heard.
    metric = Metric.of(train, standardise)
    work.report(0)
    points, rows, totals = _merged(train, metric.points(train.x))
    work.report(0)
    queries = metric.points(x)
    wide = WideSearch.suits(points, metric.cap, queries)
    search = WideSearch(points, metric.cap) if wide else BoxSearch(points, metric.cap, rows)
    slacks = slack(queries)
    said, shares = np.empty((len(x), len(ks))), np.empty((len(x), totals.shape[1]))

    def answer(part: range) -> None:
        done = part.start
        while done < part.stop:
            work.report((done - part.start) / len(part))
            rest = slice(done, part.stop)
            found = search.find(queries[rest], slacks[rest], ks[-1])
            done += _vote(*found, slacks[rest], rows, totals, ks[-1], said[rest], shares[rest])

    parts = min(1 + len(x) * points.size // 200_000, 8)
    run_all(answer, runs(len(x), parts))
    # Rounding must not take a mean outside what it averages.
    return said.clip(train.y.min(), train.y.max(), out=said), shares


def _merged(train: Dataset, points: Matrix) -> tuple[Matrix, Indices, Matrix]:
    """Each run of equal points as one, since whole numbers can put thousands of rows in one place.

    Returns the points, how many rows each has, and their totals: (points, classes) counts, or for
    regression (points, 1) sums of y.
    """
    new = np.append(True, (points[1:] != points[:-1]).any(axis=1))
    point, count = new.cumsum() - 1, int(new.sum())
    if train.classes:
        cells = point * train.classes + train.labels
        totals = np.bincount(cells, minlength=count * train.classes).astype(float)
    else:
        totals = np.bincount(point, train.y)
    distinct = points if new.all() else points[new]
    return distinct, np.bincount(point), totals.reshape(count, -1)


@compiled
def _vote(
    found: Indices,
    squared: Vector,
    ends: Indices,
    slacks: Vector,
    rows: Indices,
    totals: Matrix,
    most: int,
    said: Matrix,
    shares: Matrix,
) -> int:
    """For each k up to `most`, nearer rows have a vote each and tied rows share what is left.

    Fills in `said` and `shares`, and returns for how many queries.
    """
    classes, skipped = totals.shape[1], most - said.shape[1]
    nearer, tied = np.empty(classes), np.empty(classes)
    for q in range(len(ends) - 1):
        for c in range(classes):
            nearer[c] = tied[c] = 0.0
        i, before = ends[q], 0
        while before < most:
            size, limit = 0, tied_up_to(squared[i], slacks[q])
            while i < ends[q + 1] and squared[i] <= limit:
                size += rows[found[i]]
                for c in range(classes):
                    tied[c] += totals[found[i], c]
                i += 1
            for k in range(max(before, skipped) + 1, min(before + size, most) + 1):
                winner, best = 0, -np.inf
                for c in range(classes):
                    # Whole numbers until the one division, so that equal votes stay equal.
                    shares[q, c] = (nearer[c] * size + tied[c] * (k - before)) / (size * k)
                    if shares[q, c] > best:
                        winner, best = c, shares[q, c]
                said[q, k - skipped - 1] = winner if classes > 1 else best
            for c in range(classes):
                nearer[c], tied[c] = nearer[c] + tied[c], 0.0
            before += size
    return len(ends) - 1
