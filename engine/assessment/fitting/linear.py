"""The linear model that the other methods are measured against."""

import numpy as np

from engine import work
from engine.arrays import Matrix, Vector
from engine.data.dataset import Dataset
from engine.errors import InputError
from engine.smoothers.least_squares import Linear, dummies

MAX_COLUMNS = 500
MAX_CELLS = 50_000_000
_NEWTON_STEPS = 25
_RIDGE = 0.01
"""Keeps the weights finite when a straight boundary separates the classes."""


def predict_linear(train: Dataset, x: Matrix) -> Vector:
    """Least squares for a number, and logistic regression for two classes."""
    if train.classes > 2:
        raise InputError(f"One straight boundary cannot part {train.classes} classes.")
    width = sum(len(feature.levels) or 1 for feature in train.features)
    if width > MAX_COLUMNS or width * train.n > MAX_CELLS:
        raise InputError(f"A linear model would need {width:,} columns of {train.n:,} rows.")
    seen, asked = _columns(train, train.x), _columns(train, x)
    if not train.classes:
        return Linear.fit(seen, train.y).predict(asked)
    centre, spread = seen.mean(axis=0), np.ptp(seen, axis=0)
    spread[spread == 0] = np.inf  # A constant column says nothing.
    weights = _logistic(np.column_stack([np.ones(train.n), (seen - centre) / spread]), train.y)
    return np.asarray(weights[0] + (asked - centre) / spread @ weights[1:] > 0, dtype=np.float64)


def _columns(data: Dataset, x: Matrix) -> Matrix:
    parts = [
        dummies(column, len(feature.levels)) if feature.levels else column
        for feature, column in zip(data.features, data.filled(x).T, strict=True)
    ]
    return np.column_stack(parts)


def probability(log_odds: Matrix) -> Matrix:
    """1 / (1 + e^−z), written so that it cannot overflow."""
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


def _logistic(design: Matrix, y: Vector) -> Vector:
    """Newton's method: w += (Xᵀ diag(p(1 − p)) X + rI)⁻¹ (Xᵀ(y − p) − rw)."""
    weights = np.zeros(design.shape[1])
    for step in range(_NEWTON_STEPS):
        work.report(step / _NEWTON_STEPS)
        p = probability(design @ weights)
        curvature = (design.T * (p * (1 - p))) @ design + _RIDGE * np.eye(len(weights))
        move = np.linalg.solve(curvature, design.T @ (y - p) - _RIDGE * weights)
        weights += move
        if np.abs(move).max() < 1e-8:
            break
    return weights
