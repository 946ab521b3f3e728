"""The vote behind one KNN prediction: who takes part, and with how much say."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Indices, Mask, Matrix, Vector
from engine.data.dataset import Dataset
from engine.knn.distance import SUM_ROUNDING, Metric, slack


@dataclass(frozen=True, eq=False)
class Voters:
    """The k nearest training rows, nearest first, and any more that tie with the k-th."""

    rows: Indices
    distances: Vector
    votes: Vector
    """1 each, or less for the tied rows that share what is left. They add up to k."""

    @classmethod
    def of(cls, train: Dataset, query: Vector, k: int, standardise: bool = True) -> "Voters":
        metric = Metric.of(train, standardise)
        distances = metric.distances(query, train.x)
        edge = np.partition(distances, k - 1)[k - 1]
        margin = SUM_ROUNDING * edge + slack(metric.points(query[None]))
        rows = np.flatnonzero(distances <= edge + margin)
        rows = rows[np.argsort(distances[rows], kind="stable")]
        nearer = distances[rows] < edge - margin
        votes = np.where(nearer, 1.0, (k - nearer.sum()) / (~nearer).sum())
        return cls(rows, distances[rows], votes)

    @property
    def sharing(self) -> int:
        """How many rows have less than a whole vote."""
        return int((self.votes < 1).sum())

    @property
    def shared(self) -> int:
        """How many votes those rows share."""
        return round(float(self.votes[self.votes < 1].sum()))

    def tally(self, train: Dataset) -> Vector:
        """Each class's votes."""
        return np.bincount(train.labels[self.rows], self.votes, train.classes).astype(np.float64)

    def in_common(self, other: "Voters") -> int:
        """How many rows vote in both."""
        return len(np.intersect1d(self.rows, other.rows))


def tied(shares: Matrix) -> Mask:
    """(rows,): whether two or more classes have the largest share of the vote."""
    return np.asarray((shares == shares.max(axis=1, keepdims=True)).sum(axis=1) > 1)
