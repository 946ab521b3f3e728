"""Curves through one quantitative predictor, at many flexibilities at once."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from engine.arrays import Matrix, Vector
from engine.data.dataset import Dataset
from engine.smoothers.local_means import fit_local_means
from engine.smoothers.polynomials import Basis, usable_rows
from engine.smoothers.splines import fit_splines

Method = Literal["spline", "poly", "knn"]


def fit_curves(method: Method, train: Dataset, flexibilities: Sequence[float], x: Vector) -> Matrix:
    """(flexibilities, rows): the fit at x for each df, degree or k.

    A df or degree beyond what the distinct training values can fix gives the most that they can.
    Training rows that lack x are left out, and a missing x is taken as the median.
    """
    train = usable_rows(train)
    return smooth(method, train.x[:, 0], train.y, flexibilities, train.filled(x[:, None])[:, 0])


def smooth(
    method: Method, train_x: Vector, y: Matrix, flexibilities: Sequence[float], x: Vector
) -> Matrix:
    """(flexibilities, ..., rows): `fit_curves` for many responses y (..., n) at the same x."""
    if method == "spline":
        return fit_splines(train_x, y, np.array(flexibilities, dtype=np.float64), x)
    whole = np.array(flexibilities, dtype=np.intp)
    if method == "poly":
        basis = Basis.on(train_x, int(whole.max()))
        return basis.fit(y, basis.at(x))[whole]
    return fit_local_means(train_x, y, whole, x)
