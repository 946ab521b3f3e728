"""K-nearest neighbours: predict the mean, or the commonest class, of the k nearest rows.

Rows tied at the k-th distance share the votes that are left, and a tied vote goes to the first
label. Queries `x` have shape (rows, p).
"""

import numpy as np

from engine.arrays import Indices, Matrix, Vector
from engine.assessment.validation import CvCurve, held_out_predictions
from engine.data.dataset import Dataset
from engine.errors import InputError


def predict(train: Dataset, x: Matrix, k: int, standardise: bool = True) -> Vector:
    return _poll(train, x, k, k, standardise)[0][:, 0]


def predict_every_k(train: Dataset, x: Matrix, k_max: int, standardise: bool = True) -> Matrix:
    """(k_max, rows): the predictions for k = 1 to k_max, from one search."""
    return _poll(train, x, 1, k_max, standardise)[0].T


def class_shares(train: Dataset, x: Matrix, k: int, standardise: bool = True) -> Matrix:
    """(rows, classes): each class's share of the vote, which estimates Pr(Y = class | X = x)."""
    return _poll(train, x, k, k, standardise)[1]


def estimate(train: Dataset, x: Matrix, k: int, standardise: bool = True) -> Matrix:
    """(outputs, rows): the neighbours' mean, or each class's share of them."""
    said, shares = _poll(train, x, k, k, standardise)
    return shares.T if train.classes else said.T


def largest_k(folds: Indices) -> int:
    """The largest k that every fold has the training rows for."""
    return len(folds) - int(np.bincount(folds).max())


def held_out_every_k(data: Dataset, folds: Indices, k_max: int, standardise: bool = True) -> Matrix:
    """(k_max, n): each row's predictions from the other folds, standardised on those alone."""
    return held_out_predictions(
        data, folds, lambda train, x: predict_every_k(train, x, k_max, standardise)
    )


def cross_validate(data: Dataset, folds: Indices, k_max: int, standardise: bool = True) -> CvCurve:
    """The cross-validated error for k = 1 to k_max. The simplest model comes last."""
    return CvCurve.of(data.losses(held_out_every_k(data, folds, k_max, standardise)))


def _poll(
    train: Dataset, x: Matrix, k_min: int, k_max: int, standardise: bool
) -> tuple[Matrix, Matrix]:
    from engine.knn.poll import poll  # It loads numba, which the first lessons do without.

    if not 1 <= k_max <= train.n:
        raise InputError(
            f"k must be from 1 to the number of training rows, {train.n}, not {k_max}."
        )
    return poll(train, x, range(k_min, k_max + 1), standardise)
