"""Linear regression: Ŷ = intercept + Σ weight_j·X_j, with the least sum of squared misses."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Indices, Matrix, Vector
from engine.assessment.validation import held_out_predictions
from engine.data.dataset import Dataset


@dataclass(frozen=True, eq=False)
class Linear:
    intercept: float
    weights: Vector

    @classmethod
    def fit(cls, x: Matrix, y: Vector) -> "Linear":
        """For x (n, p). Columns that repeat each other share their weight."""
        # In units of each column's spread, no column looks negligible beside another.
        centre, spread = x.mean(axis=0), np.ptp(x, axis=0)
        spread = np.where(spread > 1e-300, spread, np.inf)  # Any less, and its weight overflows.
        weights = np.linalg.lstsq((x - centre) / spread, y - y.mean())[0] / spread
        return cls(float(y.mean() - centre @ weights), weights)

    def predict(self, x: Matrix) -> Vector:
        return self.intercept + x @ self.weights


def powers(x: Vector, degree: int) -> Matrix:
    """(n, degree): X, X², ... A linear fit to these is a polynomial."""
    return np.asarray(x[:, None] ** np.arange(1, degree + 1), dtype=np.float64)


def dummies(codes: Vector, levels: int) -> Matrix:
    """(n, levels): a column for each level, with 1 in that level's rows and 0 in the others."""
    return np.asarray(codes[:, None] == np.arange(levels), dtype=np.float64)


def level_means(codes: Indices, y: Vector) -> Vector:
    """The mean of y in each level, which is what a fit to dummies predicts."""
    return np.asarray(np.bincount(codes, y) / np.bincount(codes), dtype=np.float64)


def predictions_without(data: Dataset, folds: Indices) -> Matrix:
    """(1 + p, n): held-out predictions with every predictor, then with each left out in turn."""
    every = np.arange(data.p)
    kept = [every, *(np.delete(every, j) for j in every)]

    def fit_predict(train: Dataset, x: Matrix) -> Matrix:
        return np.array([Linear.fit(train.x[:, js], train.y).predict(x[:, js]) for js in kept])

    return held_out_predictions(data, folds, fit_predict)
