"""Boosting round by round: what is left to fit, and the error on rows held out."""

from collections.abc import Callable, Sequence
from itertools import chain

import numpy as np

from engine import work
from engine.arrays import Indices, Matrix, Vector
from engine.assessment.validation import fold_count, in_row_order
from engine.data.dataset import Dataset
from engine.ensembles.boosting import Boosted, probability
from engine.errors import InputError
from engine.trees.batches import batches, run_all

FitEach = Callable[[Sequence[Dataset]], list[Boosted]]


def staged_residuals(model: Boosted, data: Dataset) -> Matrix:
    """y less the fit after 0, 1, 2, ... trees, (trees + 1, n). For classes the fit is a chance."""
    scores = model.staged_scores(data.x)
    return np.asarray(data.y - (probability(scores) if data.classes else scores))


def held_out_errors(data: Dataset, folds: Indices, fit: FitEach) -> Vector:
    """The cross-validated error after 0, 1, 2, ... trees: the mean loss over all the rows."""
    totals = _each_fold(data, folds, fit, lambda model, held: held.n * model.staged_errors(held))
    return np.asarray(np.sum(totals, axis=0) / data.n)


def held_out(data: Dataset, folds: Indices, fit: FitEach) -> Vector:
    """Each row's prediction by the whole model that never saw it."""
    by_fold = _each_fold(data, folds, fit, lambda model, held: model.predict(held.x))
    return in_row_order(by_fold, folds)


def _each_fold(
    data: Dataset, folds: Indices, fit: FitEach, score: Callable[[Boosted, Dataset], Vector]
) -> list[Vector]:
    count = fold_count(folds)
    if count < 2:
        raise InputError("Cross-validation needs at least two rows.")

    def scores(batch: range) -> list[Vector]:
        with work.stage(0, 0.9):
            models = fit([data.rows(folds != fold) for fold in batch])
        with work.stage(0.9, 0.9):
            return [score(m, data.rows(folds == f)) for m, f in zip(models, batch, strict=True)]

    return list(chain.from_iterable(run_all(scores, batches(count, data.n, data.p))))
