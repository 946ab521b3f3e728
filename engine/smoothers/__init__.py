"""Curves through one quantitative predictor, at many flexibilities at once."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from engine import knn
from engine.arrays import Matrix, Vector
from engine.data.dataset import Dataset, Variable
from engine.smoothers.polynomials import Basis
from engine.smoothers.splines import fit_splines

Method = Literal["spline", "poly", "knn"]


def fit_curves(method: Method, train: Dataset, flexibilities: Sequence[float], x: Vector) -> Matrix:
    """(flexibilities, rows): the fit at x for each df, degree or k.

    A df or degree beyond what the distinct training values can fix gives the most that they can.
    """
    return smooth(method, train.x[:, 0], train.y, flexibilities, x)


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
    places = Dataset(train_x[:, None], train_x, (Variable("X"),), Variable("Y"))
    nearest, _ = knn.neighbours(places, x[:, None], int(whole.max()))
    return np.moveaxis(knn.running_means(y[..., nearest])[..., whole - 1], -1, 0)
