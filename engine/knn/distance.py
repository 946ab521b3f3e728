"""The squared Euclidean distance between rows, as a sum of one term for each predictor."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Indices, Matrix, Vector
from engine.data.dataset import Dataset


@dataclass(frozen=True, eq=False)
class Axis:
    """A quantitative predictor: its training values, and what a gap of 1 counts for."""

    column: int
    values: Vector
    scale: float

    def squared_gaps(self, query: Matrix, rows: Indices) -> Matrix:
        # Subtracting first keeps small gaps between large numbers, and keeps equal gaps equal.
        gaps = query - self.values[rows]
        gaps *= self.scale
        return np.square(gaps, out=gaps)


@dataclass(frozen=True, eq=False)
class OneHot:
    """A qualitative predictor, as if each level had a 0/1 column of its own.

    Rows of different levels differ in just two such columns, so the columns are never built.
    """

    column: int
    values: Indices
    weights: Vector
    """Each level's squared scale, and last a 0 for an unseen level."""

    def squared_gaps(self, query: Matrix, rows: Indices) -> Matrix:
        a, b = query.astype(np.intp), self.values[rows]
        if b.ndim == 1 and len(self.weights) < len(a):  # Queries of one level share their gaps.
            return self._between(np.arange(len(self.weights))[:, None], b).take(a[:, 0], axis=0)
        return self._between(a, b)

    def _between(self, a: Indices, b: Indices) -> Matrix:
        gaps: Matrix = self.weights[a] + self.weights[b]
        gaps *= a != b
        return gaps


Term = Axis | OneHot


def terms(train: Dataset, standardise: bool) -> list[Term]:
    """The term of each predictor. A column that is constant in training adds nothing."""
    found: list[Term] = []
    for j, feature in enumerate(train.features):
        values = np.ascontiguousarray(train.x[:, j])
        if (spread := float(np.ptp(values))) == 0:
            continue
        if feature.qualitative:
            codes = values.astype(np.intp)
            share = np.bincount(codes, minlength=len(feature.levels) + 1) / train.n
            variance = share * (1 - share) if standardise else np.ones_like(share)
            weights = np.divide(1, variance, out=np.zeros_like(share), where=share > 0)
            found.append(OneHot(j, codes, weights))
        else:
            # In units of the spread, squares neither overflow nor vanish.
            sd = spread * float(np.std((values - values[0]) / spread))
            found.append(Axis(j, values, 1 / sd if standardise else 1.0))
    return found
