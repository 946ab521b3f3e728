"""The linear model that the other methods are measured against."""

from collections.abc import Callable

import numpy as np

from engine import work
from engine.arrays import Matrix, Vector
from engine.data.dataset import Dataset
from engine.errors import InputError
from engine.trees.boosting import probability

MAX_COLUMNS = 500
MAX_CELLS = 50_000_000
_NEWTON_STEPS = 25
_RIDGE = 0.01
"""Keeps the weights finite when a straight boundary separates the classes."""


def predict_linear(train: Dataset, x: Matrix) -> Vector:
    """Least squares for a number, and logistic regression for two classes."""
    if train.classes > 2:
        raise InputError(f"One straight boundary cannot part {train.classes} classes.")
    design = _design(train)
    if train.classes:
        return (design(x) @ _logistic(design(train.x), train.y) > 0).astype(np.float64)
    mean = train.y.mean()
    return np.asarray(mean + design(x) @ np.linalg.lstsq(design(train.x), train.y - mean)[0])


def _design(train: Dataset) -> Callable[[Matrix], Matrix]:
    """A constant, then each predictor over its range, or as a centred 0/1 column a level."""
    width = 1 + sum(len(feature.levels) or 1 for feature in train.features)
    if width > MAX_COLUMNS or width * train.n > MAX_CELLS:
        raise InputError(f"A linear model would need {width:,} columns of {train.n:,} rows.")

    def columns(x: Matrix) -> Matrix:
        parts = [
            x[:, [j]] == np.arange(len(feature.levels)) if feature.levels else x[:, [j]]
            for j, feature in enumerate(train.features)
        ]
        return np.hstack(parts, dtype=np.float64)

    seen = columns(train.x)
    centre, spread = seen.mean(axis=0), np.ptp(seen, axis=0)
    spread[spread == 0] = np.inf  # A constant column says nothing.
    return lambda x: np.column_stack([np.ones(len(x)), (columns(x) - centre) / spread])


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
