"""Cubic smoothing splines: the g that minimises Σ (y − g(x))² + λ·∫ g″².

That g is a line plus Σ c_j·|x − knot_j|³, with c orthogonal to every line, which makes g straight
beyond the end knots. In the right basis the penalty is a sum of squared coefficients, so the fit is
the least-squares line plus bends, each shrunk by s² / (s² + λ). The effective degrees of freedom
are 2 + Σ s² / (s² + λ). No step divides by a gap between knots, so close values do no harm.
"""

import numpy as np

from engine.arrays import Matrix, Vector

MAX_KNOTS = 200
"""Every distinct x is a knot, up to this many. More would barely move the curve."""


def fit_splines(train_x: Vector, y: Matrix, dfs: Vector, x: Vector) -> Matrix:
    """(dfs, ..., rows): for each df, the spline fitted to y (..., n), evaluated at x."""
    low, width = train_x.min(), np.ptp(train_x) or 1.0
    z = (np.concatenate([train_x, x]) - low) / width
    n = len(train_x)
    line = np.column_stack([np.ones_like(z), z - z[:n].mean()])  # (n + rows, 2)
    to_line = np.linalg.pinv(line[:n])
    bends = _bends(z, _knots(z[:n]))  # (n + rows, bends)
    bends -= line @ (to_line @ bends[:n])
    u, s, vt = np.linalg.svd(bends[:n], full_matrices=False)
    coefficients = y @ to_line.T
    residual = y - coefficients @ line[:n].T
    gain = s / (s**2 + _penalties(s**2, dfs)[:, None])  # (dfs, bends)
    shrunk = np.einsum("fb,...b->f...b", gain, residual @ u)
    fits: Matrix = coefficients @ line[n:].T + shrunk @ (vt @ bends[n:].T)
    return fits


def _knots(z: Vector) -> Vector:
    ordered = np.sort(z)
    distinct = ordered[np.diff(ordered, prepend=-1.0) > 0]
    count = min(len(distinct), MAX_KNOTS)
    knots: Vector = distinct[np.linspace(0, len(distinct) - 1, count).round().astype(np.intp)]
    return knots


def _bends(z: Vector, knots: Vector) -> Matrix:
    """(rows, bends): natural splines whose second derivatives are orthonormal."""

    def cubes(at: Vector) -> Matrix:
        gaps: Matrix = np.abs(at[:, None] - knots)
        return gaps * gaps * gaps / 12

    not_lines = np.linalg.qr(np.vander(knots, 2), mode="complete").Q[:, 2:]
    roughness, directions = np.linalg.eigh(not_lines.T @ cubes(knots) @ not_lines)
    real = roughness > 1e-14  # Anything smaller is rounding error.
    bends: Matrix = cubes(z) @ (not_lines @ directions[:, real] / np.sqrt(roughness[real]))
    return bends


def _penalties(s2: Vector, dfs: Vector) -> Vector:
    """The λ that gives each df, by halving an interval of log λ."""
    log_penalty = np.zeros(len(dfs))
    for step in 64 / 2.0 ** np.arange(1, 42):
        df = 2 + (s2 / (s2 + np.exp(log_penalty)[:, None])).sum(axis=1)
        log_penalty += np.where(df > dfs, step, -step)
    return np.exp(log_penalty)
