"""How far apart two rows are: distance² = Σ_j min((scale_j·gap_j)², cap_j).

A number has no cap. A label's codes are spread out and capped, so that any other level adds 2.
"""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Matrix, Vector
from engine.data.dataset import Dataset, check_columns

OTHER_LEVEL = 2.0
"""As much as a standardised number adds on average, and what a 0/1 column for each level adds."""
ROUNDING = 2e-15
"""The share of a value that may be rounding, as in 0.3 − 0.2 < 0.2 − 0.1."""
SUM_ROUNDING = 1e-13
"""The share of a distance that may come from rounding as its terms are added."""
FAR = 1e150
"""Beyond this, squares overflow."""
_LARGEST = 1e300
"""Beyond this, or its inverse, a scale would not be finite, and a search would never end."""


@dataclass(frozen=True, eq=False)
class Metric:
    train: Dataset
    scale: Vector
    cap: Vector

    @classmethod
    def of(cls, train: Dataset, standardise: bool) -> "Metric":
        columns = train.filled(train.x).T.copy()  # (p, n)
        columns.clip(-_LARGEST, _LARGEST, out=columns)
        labels = np.array([feature.qualitative for feature in train.features])
        low, high = columns.min(axis=1), columns.max(axis=1)
        # Values that differ only by rounding are a constant, which adds nothing.
        varies = high - low > np.maximum(1e-12 * np.abs(high), 1 / _LARGEST)
        scale = np.where(labels, OTHER_LEVEL, 1.0) * varies
        if standardise:
            # A rare 1 has a tiny standard deviation, and would outweigh every other predictor.
            zero_one = (low == 0) & (high == 1)
            zero_one[zero_one] = ~(train.x[:, zero_one] % 1 > 0).any(axis=0)
            # In units of the spread, squares neither overflow nor vanish.
            spread = np.where(varies, high - low, 1.0)
            columns -= columns.mean(axis=1, keepdims=True)
            columns /= spread[:, None]
            sd = spread * np.sqrt(np.einsum("jn,jn->j", columns, columns) / train.n)
            np.divide(1, sd, out=scale, where=varies & ~labels & ~zero_one)
        return cls(train, scale, np.where(labels, OTHER_LEVEL, np.inf))

    def points(self, x: Matrix) -> Matrix:
        """The rows x (rows, p) with their gaps filled, on one scale."""
        check_columns(x, self.train.features)
        with np.errstate(over="ignore"):
            points: Matrix = np.multiply(self.train.filled(x), self.scale, order="C")
        return points.clip(-FAR, FAR, out=points)

    def distances(self, row: Vector, x: Matrix) -> Vector:
        """(rows,): how far each row of x is from `row`."""
        gaps = self.points(x) - self.points(row[None])
        return np.asarray(np.sqrt(np.minimum(gaps**2, self.cap).sum(axis=1)))


def slack(points: Matrix) -> Vector:
    """(rows,): how much of a distance from each point may be the rounding of its coordinates."""
    return np.asarray(ROUNDING * np.abs(points).sum(axis=1))
