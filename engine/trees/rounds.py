"""Boosting round by round: what is left to fit, and the error on rows held out."""

from collections.abc import Callable

import numpy as np

from engine import work
from engine.arrays import Indices, Matrix, Vector
from engine.data.dataset import Dataset
from engine.errors import InputError
from engine.trees.boosting import Boosted, probability


def staged_residuals(model: Boosted, data: Dataset) -> Matrix:
    """y less the fit after 0, 1, 2, ... trees, (trees + 1, n). For classes the fit is a chance."""
    scores = model.staged_scores(data.x)
    return np.asarray(data.y - (probability(scores) if data.classes else scores))


def held_out_errors(data: Dataset, folds: Indices, fit: Callable[[Dataset], Boosted]) -> Vector:
    """The cross-validated error after 0, 1, 2, ... trees: the mean loss over all the rows."""
    count = int(folds.max()) + 1
    if count < 2:
        raise InputError("Cross-validation needs at least two rows.")
    total = np.zeros(1)
    for fold in range(count):
        train, held = data.rows(folds != fold), data.rows(folds == fold)
        with work.part(fold, count):
            if np.ptp(train.y) == 0:  # Such as when the fold holds every row of a rare class.
                total = total + held.losses(train.y[:1]).sum()
            else:
                total = total + held.n * fit(train).staged_errors(held)
    return total / data.n
