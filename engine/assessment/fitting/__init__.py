"""One way to fit and score any model, shared by `stattutor fit` and the lab."""

import math
from dataclasses import replace

import numpy as np

from engine.arrays import Indices
from engine.assessment.fitting.methods import METHODS
from engine.assessment.fitting.results import Fit, PrunedTree, TunedBoosting, Tuning
from engine.assessment.fitting.settings import Settings
from engine.assessment.scores import LIKELIEST, Decision
from engine.assessment.validation import make_folds
from engine.data.dataset import Dataset
from engine.errors import InputError, suggest
from engine.work import stage

__all__ = [
    "METHODS",
    "MODELS",
    "Fit",
    "PrunedTree",
    "Settings",
    "TunedBoosting",
    "Tuning",
    "fit",
    "seeded_folds",
]

MODELS = {name: tuple(method.settings) for name, method in METHODS.items()}
"""The settings that each model uses."""
DEFAULT_FOLDS = 10
MAX_MAGNITUDE = 1e150
"""Beyond this, squares overflow."""
_ARITHMETIC = ("knn", "poly", "linear")
"""The models that do sums with their predictors, where trees only compare them."""


def seeded_folds(n: int, count: int = DEFAULT_FOLDS, seed: int = 0) -> Indices | None:
    """Shuffled folds; None when `count` is 0, or there is no second row to hold out."""
    return make_folds(n, count, np.random.default_rng(seed)) if count and n > 1 else None


def fit(
    data: Dataset,
    settings: Settings,
    folds: Indices | None = None,
    test: Dataset | None = None,
    decision: Decision = LIKELIEST,
) -> Fit:
    """`folds` numbers each row's fold from 0, with no gaps. Models can be compared on the same."""
    if settings.model not in METHODS:
        raise InputError(f"There is no model '{settings.model}'. {suggest(settings.model, MODELS)}")
    for rows in filter(None, (data, test)):
        require_squarable(rows, settings.model)
    method = METHODS[settings.model]
    # KNN does nothing until it is asked to predict, so much of its work comes last.
    validated = 0.9 if settings.model != "knn" else 0.0 if folds is None else 0.7
    trained = validated if folds is None else validated * method.fit_share
    tested = 1 - (1 - validated) * (test.n / (data.n + test.n) if test else 0)
    # A polynomial can overflow far from its training rows. Its score is then infinite.
    with np.errstate(over="ignore", invalid="ignore"):
        with stage(0, trained):
            model = method.fit(data, settings, folds)
        with stage(trained, validated):
            held_out = model.cross_validate() if model.cross_validate else None
        with stage(validated, tested):
            fitted = model.estimate(data.x)
        with stage(tested, 1):
            test_estimates = model.estimate(test.x) if test else None
        result = Fit(
            **vars(model),
            data=data,
            folds=None if held_out is None else folds,
            test=test,
            train_estimates=fitted,
            held_out_estimates=held_out,
            test_estimates=test_estimates,
            decision=decision,
        )
        scores = (result.train_error, result.cv_error, result.cv_se, result.test_error)
    if not all(math.isfinite(score) for score in scores if score is not None):
        raise InputError(
            "The errors are too large to compute: some rows lie far from all the rest. "
            "Remove them, or take a logarithm with --log."
        )
    notes = list(result.notes)
    is_said = np.isnan(data.x).any() and settings.model != "poly"
    if test and settings.model in _ARITHMETIC and np.isnan(test.x).any() and not is_said:
        notes.append("A number that a test row lacks takes the median of the training rows.")
    if result.chosen and result.folds is not None:
        what = method.tunes_on_folds or f"the number of {' and '.join(result.chosen)}"
        notes.append(
            f"The cross-validated error also chose {what}, so it may be a little optimistic."
        )
    return replace(result, notes=tuple(notes))


def require_squarable(data: Dataset, model: str) -> None:
    columns = [(data.target, data.y)]
    if model in _ARITHMETIC:
        columns += zip(data.features, data.x.T, strict=True)
    for variable, values in columns:
        if (np.abs(values) > MAX_MAGNITUDE).any():
            raise InputError(
                f"'{variable.name}' has values beyond {MAX_MAGNITUDE:g}, too large to square. "
                "Use larger units."
            )
