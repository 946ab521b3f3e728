"""Fitting KNN and polynomials, whose one setting cross-validation can choose."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from engine import knn
from engine.arrays import Indices, Matrix, Vector
from engine.assessment.fitting.results import Model, Tuning
from engine.assessment.fitting.settings import Settings
from engine.assessment.validation import ENOUGH_ROWS, CvCurve, held_out_predictions
from engine.data.dataset import Dataset
from engine.errors import InputError
from engine.smoothers import polynomials
from engine.wording import counted, listed

LARGEST_K_TRIED = 100
HIGHEST_DEGREE_TRIED = 10
MAX_DEGREE = 50
MAX_KNN_ROWS = 300_000
"""With many predictors, ten times the rows is a hundred times the work."""


def fit_knn(
    data: Dataset, settings: Settings, folds: Indices | None, quickly: bool = False
) -> Model:
    """`quickly` chooses k on the first fold alone, if that has enough rows."""
    if data.n > MAX_KNN_ROWS:
        raise InputError(
            f"KNN may compare every pair of rows, so its limit is {MAX_KNN_ROWS:,} rows, "
            f"and there are {data.n:,}. Use a sample, or a tree."
        )
    k, standardise = settings.k, settings.standardise
    tuning, notes = None, gaps_note(data)
    if labels := [f"'{feature.name}'" for feature in data.features if feature.qualitative]:
        notes.insert(0, f"A different level of {listed(labels)} adds 2 to the squared distance.")
    known = None
    if k is None:
        folds = _needed(folds, "k")
        most = min(LARGEST_K_TRIED, knn.largest_k(folds))
        if quickly and (first := folds == 0).sum() >= ENOUGH_ROWS:
            every_k = knn.predict_every_k(data.rows(~first), data.x[first], most, standardise)
            tuning, k, _ = _choose("k", data.rows(first), every_k, simplest_first=False)
        else:
            every_k = knn.held_out_every_k(data, folds, most, standardise)
            tuning, k, known = _choose("k", data, every_k, simplest_first=False)
        if k == LARGEST_K_TRIED:
            notes.append(f"k = {k} is the largest tried. A larger --k may do better.")
    elif not 1 <= k <= data.n:
        raise InputError(f"--k must be from 1 to the number of rows, {data.n:,}, not {k:,}.")
    elif folds is not None and k > (most := knn.largest_k(folds)):
        folds = None
        notes.append(
            f"There is no cross-validated error: a fold leaves {counted(most, 'row')} to train on, "
            f"fewer than k = {k:,}."
        )
    estimate = partial(knn.estimate, k=k, standardise=standardise)
    held_out: Callable[[], Matrix] | None = None
    if known is not None and not data.classes:  # For classes, choosing kept only the winners.
        held_out = known[None].copy
    elif folds is not None:
        held_out = partial(held_out_predictions, data, folds, estimate)
    return Model(replace(settings, k=k), partial(estimate, data), tuning, held_out, tuple(notes))


def gaps_note(data: Dataset) -> list[str]:
    gappy = [f"'{data.features[j].name}'" for j in np.flatnonzero(np.isnan(data.x).any(axis=0))]
    return [f"A gap in {listed(gappy)} takes the median of the training rows."] if gappy else []


def fit_poly(data: Dataset, settings: Settings, folds: Indices | None) -> Model:
    highest, degree = _highest_degree(data), settings.degree
    tuning, held_out, notes = None, None, []
    if lacking := int(np.isnan(data.x).sum()):
        notes.append(
            f"The curve leaves out {counted(lacking, 'row')} with no '{data.features[0].name}', "
            "and predicts such a row at the median."
        )
    if degree is None:
        folds = _needed(folds, "degree")
        every = polynomials.held_out_every_degree(data, folds, min(HIGHEST_DEGREE_TRIED, highest))
        tuning, degree, held_out = _choose("degree", data, every[1:], simplest_first=True)
        if degree == HIGHEST_DEGREE_TRIED:
            notes.append(f"Degree {degree} is the highest tried. A higher --degree may do better.")
    elif degree > highest:
        raise InputError(
            f"Degree {degree:,} needs {degree + 1:,} distinct values of '{data.features[0].name}', "
            f"and there are {highest + 1:,}. The highest degree that they can fix is {highest:,}."
        )
    elif not 0 <= degree <= MAX_DEGREE:
        raise InputError(f"--degree must be from 0 to {MAX_DEGREE}, not {degree:,}.")
    elif folds is not None:
        held_out = polynomials.held_out_every_degree(data, folds, degree)[degree]
    if folds is not None and degree > _highest_in_every_fold(data.x[:, 0], folds):
        notes.append(
            f"Some folds have too few distinct values for degree {degree}, "
            "and use the highest degree that they can fix."
        )

    def estimate(x: Matrix) -> Matrix:
        return np.asarray(polynomials.predict_every_degree(data, x[:, 0], degree)[degree:])

    known = None if held_out is None else held_out[None].copy
    return Model(replace(settings, degree=degree), estimate, tuning, known, tuple(notes))


def _needed(folds: Indices | None, setting: str) -> Indices:
    if folds is None:
        raise InputError(f"With no folds, nothing can choose the {setting}. Give --{setting}.")
    return folds


def _choose(
    setting: str, data: Dataset, held_out: Matrix, *, simplest_first: bool
) -> tuple[Tuning, int, Vector]:
    """The value with the least error, given held-out predictions (values 1 to most, n)."""
    losses = data.losses(held_out)
    losses[np.isnan(losses)] = np.inf  # A polynomial that overflowed.
    curve = CvCurve.of(losses)
    best = curve.best(simplest_first=simplest_first)
    return Tuning(setting, curve), best + 1, held_out[best].copy()


def _highest_degree(data: Dataset) -> int:
    """The highest degree that the data can fix, if they suit a polynomial at all."""
    names = [f"'{feature.name}'" for feature in data.features]
    if data.classes:
        raise InputError(
            f"A polynomial predicts a number, but '{data.target.name}' is taken as classes. "
            "If it holds numbers, add --task regression."
        )
    if data.p > 1:
        raise InputError(
            f"A polynomial takes one predictor, and there are {data.p:,}: {listed(names)}. "
            "Name one with --feature."
        )
    if data.features[0].qualitative:
        raise InputError(f"A polynomial needs numbers, but {names[0]} holds labels.")
    if highest := polynomials.highest_degree(data.x[:, 0]):
        return highest
    raise InputError(f"{names[0]} has only one value, which cannot fix a curve of any degree.")


def _highest_in_every_fold(x: Vector, folds: Indices) -> int:
    """Holding a fold out loses the values of x that occur in it alone."""
    order = np.argsort(x)[: np.count_nonzero(~np.isnan(x))]  # Gaps sort last.
    starts = np.flatnonzero(np.diff(x[order], prepend=-np.inf))
    first, last = (side.reduceat(folds[order], starts) for side in (np.minimum, np.maximum))
    return len(starts) - 1 - int(np.bincount(first[first == last], minlength=1).max())
