"""The vote behind a KNN prediction, and the neighbourhood that casts it."""

import numpy as np

from engine.arrays import Indices, Mask, Matrix, Vector
from engine.data.dataset import Dataset
from engine.knn import neighbours
from engine.knn.distance import Axis, OneHot, terms


def count_votes(train: Dataset, x: Matrix, k: int, standardise: bool = True) -> Indices:
    """(rows, classes). Over k, these are KNN's estimates of Pr(Y = class | X = x)."""
    labels = train.labels[neighbours(train, x, k, standardise)[0]]
    # Each query gets its own run of bins, so that one count serves them all.
    bins = labels + train.classes * np.arange(len(x))[:, None]
    return np.bincount(bins.ravel(), minlength=len(x) * train.classes).reshape(len(x), -1)


def tied(votes: Indices) -> Mask:
    """(rows,): whether two or more classes share the most votes."""
    return np.asarray((votes == votes.max(axis=1, keepdims=True)).sum(axis=1) > 1)


def distances_from(train: Dataset, row: Vector, x: Matrix, standardise: bool = True) -> Vector:
    """(rows,): how far each row of x is from `row`, in the units that `train` sets."""
    squared = np.zeros((len(x), 1))
    for term in terms(train, standardise):
        # The same term, with `row` as its only training row.
        centre = row[[term.column]]
        at_centre = (
            Axis(term.column, centre, term.scale)
            if isinstance(term, Axis)
            else OneHot(term.column, centre.astype(np.intp), term.weights)
        )
        squared += at_centre.squared_gaps(x[:, term.column, None], np.zeros(1, dtype=np.intp))
    return np.sqrt(squared[:, 0])
