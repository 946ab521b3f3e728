"""K-nearest neighbours: predict the mean, or the commonest class, of the k nearest rows.

Exactly k rows take part, the earlier first among equals, and a tied vote goes to the first label.
Queries `x` have shape (rows, p).
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Indices, Matrix, Vector
from engine.assessment.validation import CvCurve, held_out_predictions
from engine.data.dataset import Dataset
from engine.knn.search import search


def neighbours(
    train: Dataset, x: Matrix, k: int, standardise: bool = True
) -> tuple[Indices, Matrix]:
    """Each query's k nearest training rows and their distances, both (rows, k), nearest first."""
    indices, distances = np.empty((len(x), k), dtype=np.intp), np.empty((len(x), k))
    for block, nearest, squared in search(train, x, k, standardise):
        indices[block], distances[block] = nearest, np.sqrt(squared)
    return indices, distances


def predict_every_k(train: Dataset, x: Matrix, k_max: int, standardise: bool = True) -> Matrix:
    """(k_max, rows): the predictions for k = 1 to k_max, from one search."""
    predictions = np.empty((len(x), k_max))
    for block, nearest, _ in search(train, x, k_max, standardise):
        predictions[block] = _running_predictions(train, nearest)
    return predictions.T


def predict(train: Dataset, x: Matrix, k: int, standardise: bool = True) -> Vector:
    predictions = np.empty(len(x))
    for block, nearest, _ in search(train, x, k, standardise):
        predictions[block] = _running_predictions(train, nearest)[:, -1]
    return predictions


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


def running_means(y: Matrix) -> Matrix:
    """The mean of the first 1, 2, ... k of the neighbours' responses y (..., k)."""
    # Summing differences from the nearest keeps the digits of a response with a large mean.
    first = y[..., :1]
    return first + np.cumsum(y - first, axis=-1) / np.arange(1, y.shape[-1] + 1)


def _running_predictions(train: Dataset, nearest: Indices) -> NDArray[Any]:
    """(rows, k): the prediction from the first 1, 2, ... k of each row's neighbours."""
    if not train.classes:
        return running_means(train.y.take(nearest))
    k = nearest.shape[1]
    small = np.min_scalar_type(-1 - max(k, train.classes))  # Narrow integers are quicker.
    y = train.y.astype(small).take(nearest)
    winner, most = np.zeros((2, *y.shape), dtype=small)
    uncounted = np.arange(1, k + 1, dtype=small)
    for label in range(train.classes - 1, 0, -1):
        votes = np.cumsum(y == label, axis=1, dtype=small)
        winner += (votes >= most) * (label - winner)
        most, uncounted = np.maximum(most, votes), uncounted - votes
    # The votes left uncounted are those of the first label.
    return np.asarray(winner * (most > uncounted))
