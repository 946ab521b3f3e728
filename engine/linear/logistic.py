"""Logistic regression. Each class but the first has weights, which give its log-odds against it."""

import numpy as np

from engine import work
from engine.arrays import Indices, Matrix

RIDGE = 1e-6
"""Too small to move an ordinary fit. It keeps the weights finite where the classes separate."""
_MOST_STEPS = 100
_CLOSE_ENOUGH = 1e-9


def chances(log_odds: Matrix) -> Matrix:
    """(classes, rows) from (classes − 1, rows)."""
    return _chances_and_log_totals(log_odds)[0]


def fit_logistic(columns: Matrix, labels: Indices, classes: int) -> tuple[Matrix, Matrix]:
    """The likeliest weights (classes − 1, d) for `columns` (d, n), and the loss's curvature there.

    The first column is all 1. Newton's method: w += curvature⁻¹ · Xᵀ(y − p), with shorter steps
    whenever a whole one would raise the loss.
    """
    is_class = (labels == np.arange(1, classes)[:, None]).astype(np.float64)

    def judge(weights: Matrix) -> tuple[float, Matrix]:
        log_odds = weights @ columns
        p, log_totals = _chances_and_log_totals(log_odds)
        loss = log_totals.sum() - np.vdot(is_class, log_odds)  # −Σ ln p(own class)
        return float(loss + RIDGE * (weights**2).sum() / 2), p[1:]

    weights = np.zeros((classes - 1, len(columns)))
    counts = np.bincount(labels, minlength=classes) + 0.5
    weights[:, 0] = np.log(counts[1:] / counts[0])
    loss, p = judge(weights)
    for step in range(_MOST_STEPS):
        work.report(1 - 0.8**step)
        slope, curvature = (is_class - p) @ columns.T - RIDGE * weights, _curvature(columns, p)
        move = np.linalg.solve(curvature, slope.ravel()).reshape(weights.shape)
        if np.vdot(move, slope) < _CLOSE_ENOUGH * (1 + loss):
            return weights + move, curvature
        while (tried := judge(weights + move))[0] > loss:
            move /= 2
        weights, (loss, p) = weights + move, tried
    return weights, curvature


def _chances_and_log_totals(log_odds: Matrix) -> tuple[Matrix, Matrix]:
    """p_k = e^z_k / Σ e^z, where the first class has z = 0; and ln Σ e^z."""
    top = log_odds.max(axis=0, initial=0)
    odds = np.exp(np.vstack([-top, log_odds - top]))
    totals = odds.sum(axis=0)
    return odds / totals, top + np.log(totals)


def _curvature(columns: Matrix, p: Matrix) -> Matrix:
    """The block for classes k and l is Xᵀ diag(p_k ([k = l] − p_l)) X."""
    count, d = len(p), len(columns)
    blocks = np.empty((count, d, count, d))
    for k in range(count):
        for other in range(k + 1):
            # A matrix times its own transpose takes half the work.
            scaled = columns * np.sqrt(p[k] * (1 - p[k] if k == other else p[other]))
            blocks[k, :, other] = blocks[other, :, k] = (
                scaled @ scaled.T * (1 if k == other else -1)
            )
    return blocks.reshape(count * d, -1) + RIDGE * np.eye(count * d)
