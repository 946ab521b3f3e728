"""K-means: give each row to its nearest centre, move each centre to its rows' mean, and repeat."""

from dataclasses import dataclass

import numpy as np

from engine import work
from engine.arrays import Indices, Matrix, Vector
from engine.errors import InputError

MAX_ROUNDS = 200


@dataclass(frozen=True, eq=False)
class Round:
    centres: Matrix
    """(k, p), in the units of x."""
    clusters: Indices
    """(n,): each row's nearest centre, the first among equals."""
    spread: float
    """The sum of the rows' squared distances to their centres, in standardised units."""
    means: Matrix
    """(k, p): where the centres move to. One with no rows stays where it is."""
    moved_spread: float
    changed: int
    """How many rows are in another cluster than last round; all of them in the first."""


def k_means(x: Matrix, k: int, rng: np.random.Generator) -> list[Round]:
    """Every round, from k distinct rows chosen at random. In the last, no row changes cluster.

    Distances are measured with each column of x (n, p) divided by its standard deviation.
    """
    distinct = np.unique(x, axis=0)
    if len(distinct) < k:
        raise InputError(f"{k} clusters need {k} different rows, and there are {len(distinct)}.")
    unit = _units(x)
    centres = rng.choice(distinct, k, replace=False)
    rounds: list[Round] = []
    while len(rounds) < MAX_ROUNDS:
        work.report(len(rounds) / MAX_ROUNDS)
        squared = _squared_distances(x, centres, unit)
        clusters = squared.argmin(axis=1)
        means = centres.copy()
        for cluster in np.flatnonzero(np.bincount(clusters)):
            means[cluster] = x[clusters == cluster].mean(axis=0)
        moved_spread = float((((x - means[clusters]) / unit) ** 2).sum())
        changed = int((clusters != rounds[-1].clusters).sum()) if rounds else len(x)
        spread = squared.min(axis=1).sum()
        rounds.append(Round(centres, clusters, spread, means, moved_spread, changed))
        if not changed:
            break
        centres = means
    return rounds


def nearest_centre(x: Matrix, centres: Matrix, places: Matrix) -> Indices:
    """The cluster that a row at each place would join, with distance scaled as for the rows x."""
    return np.asarray(_squared_distances(places, centres, _units(x)).argmin(axis=1))


def label_counts(clusters: Indices, labels: Indices, k: int) -> Matrix:
    """(k, labels): how many rows of each cluster have each label."""
    counts = np.zeros((k, labels.max() + 1))
    np.add.at(counts, (clusters, labels), 1)
    return counts


def purity(clusters: Indices, labels: Indices) -> float:
    """The share of rows whose label is the commonest one in their cluster."""
    counts = label_counts(clusters, labels, int(clusters.max()) + 1)
    return float(counts.max(axis=1).sum() / len(labels))


def _units(x: Matrix) -> Vector:
    return np.where(np.ptp(x, axis=0) > 0, x.std(axis=0), np.inf)


def _squared_distances(x: Matrix, centres: Matrix, unit: Vector) -> Matrix:
    """(n, k)"""
    return np.asarray((((x[:, None] - centres) / unit) ** 2).sum(axis=2))
