"""Least-squares polynomials of every degree at once.

Powers of x are nearly collinear. So x is scaled into [−1, 1], and each new basis column is x times
the last one, made orthogonal to all before it. Raising the degree then just adds one term.
"""

from dataclasses import dataclass, replace

import numpy as np

from engine import work
from engine.arrays import Indices, Matrix, Vector
from engine.assessment.validation import held_out_predictions
from engine.data.dataset import Dataset


@dataclass(frozen=True, eq=False)
class Basis:
    """Polynomials q_0 to q_d that are orthonormal on the training x.

    Those of a degree that the distinct values of x cannot fix are zero, and add nothing to a fit.
    """

    x: Vector
    centre: float
    radius: float
    at_training: Matrix
    """(d + 1, n)"""
    recurrence: Matrix
    """(d, d + 1): x·q_j = Σ_i recurrence[j, i]·q_i"""

    @classmethod
    def on(cls, x: Vector, degree: int) -> "Basis":
        # Centring on the median keeps the digits of the many values when a few lie far away.
        centre = float(np.sort(x)[len(x) // 2])
        radius = float(np.abs(x - centre).max()) or 1.0
        z = (x - centre) / radius
        q, recurrence = np.zeros((degree + 1, len(x))), np.zeros((degree, degree + 1))
        q[0] = 1 / np.sqrt(len(x))
        for j in range(min(degree, highest_degree(x))):
            column = z * q[j]
            for _ in range(2):  # The second pass removes what rounding left of the first.
                overlap = q[: j + 1] @ column
                column -= overlap @ q[: j + 1]
                recurrence[j, : j + 1] += overlap
            if (length := np.linalg.norm(column)) < 1e-14:  # Values differ only by rounding.
                break
            recurrence[j, j + 1], q[j + 1] = length, column / length
        return cls(x, centre, radius, q, recurrence)

    def at(self, x: Vector) -> Matrix:
        """(d + 1, rows)"""
        z = (x - self.centre) / self.radius
        q = np.zeros((len(self.at_training), len(x)))
        q[0] = self.at_training[0, 0]
        for j, row in enumerate(self.recurrence):
            if row[j + 1]:
                q[j + 1] = (z * q[j] - row[: j + 1] @ q[: j + 1]) / row[j + 1]
        # At an outlying training value the recurrence loses digits that the stored basis has.
        order = np.argsort(self.x)
        row_of = order.take(self.x[order].searchsorted(x), mode="clip")
        seen = self.x[row_of] == x
        q[:, seen] = self.at_training[:, row_of[seen]]
        return q

    def fit(self, y: Matrix, q: Matrix) -> Matrix:
        """(d + 1, ..., rows): each degree's fit to y (..., n), where the basis has values `q`."""
        mean = y.mean(axis=-1, keepdims=True)
        terms = np.einsum("...d,dr->d...r", (y - mean) @ self.at_training.T, q)
        fits: Matrix = mean + np.cumsum(terms, axis=0)
        return fits


def highest_degree(x: Vector) -> int:
    """The highest degree that these values can fix."""
    return int(np.count_nonzero(np.diff(np.sort(x)) > 0))


def usable_rows(train: Dataset) -> Dataset:
    """The rows that have an x, in standard order. If none has, they all count as one place."""
    if (known := ~np.isnan(train.x[:, 0])).any():
        train = train.rows(known)
    return replace(train, x=train.filled(train.x)).rows(train.standard_order())


def predict_every_degree(train: Dataset, x: Vector, degree: int) -> Matrix:
    """(degree + 1, rows): row d is the fit of degree d, so row 0 is the mean.

    A missing x is taken as the median.
    """
    train = usable_rows(train)
    basis = Basis.on(train.x[:, 0], degree)
    return basis.fit(train.y, basis.at(train.filled(x[:, None])[:, 0]))


def leave_one_out(data: Dataset, degree: int) -> Matrix:
    """(degree + 1, n): each row's prediction from all the others.

    Leaving row i out divides its residual by 1 − leverage_i, so one fit serves all n.
    """
    order = data.standard_order()
    data = data.rows(order)
    basis = Basis.on(data.x[:, 0], degree)
    residual = data.y - basis.fit(data.y, basis.at_training)
    slack = 1 - np.cumsum(basis.at_training**2, axis=0)
    # At leverage 1 the curve passes through the row whatever its y, and the shortcut is 0 / 0.
    pinned = slack < 1e-6
    predictions: Matrix = data.y - residual / np.where(pinned, 1, slack)
    rows = np.flatnonzero(pinned.any(axis=0))
    for done, i in enumerate(rows):
        work.report(done / len(rows))
        others = data.rows(np.arange(data.n) != i)
        predictions[:, i] = predict_every_degree(others, data.x[i, :1], degree)[:, 0]
    return predictions[:, np.argsort(order)]


def held_out_every_degree(data: Dataset, folds: Indices, degree: int) -> Matrix:
    """(degree + 1, n): each row's predictions from the other folds."""
    if folds.max() + 1 == data.n and not np.isnan(data.x).any():
        return leave_one_out(data, degree)
    return held_out_predictions(
        data, folds, lambda train, x: predict_every_degree(train, x[:, 0], degree)
    )
