"""One way to fit and score any model, shared by `stattutor fit` and the lab."""

import math
from collections.abc import Iterator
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
_ARITHMETIC = [name for name, method in METHODS.items() if method.does_sums]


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
    trained, validated, predicted = _shares_done(settings.model, data, folds, test)
    # A polynomial can overflow far from its training rows. Its score is then infinite.
    with np.errstate(over="ignore", invalid="ignore"):
        with stage(0, trained):
            model = METHODS[settings.model].fit(data, settings, folds)
        with stage(trained, validated):
            held_out = model.cross_validate() if model.cross_validate else None
        with stage(validated, predicted):
            fitted = model.estimate(data.x)
        with stage(predicted, 1):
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
    return replace(result, notes=(*result.notes, *_notes_on_scores(result)))


def _shares_done(
    model: str, data: Dataset, folds: Indices | None, test: Dataset | None
) -> tuple[float, float, float]:
    """How far the work has got after fitting, cross-validating and predicting the training rows."""
    validated = 0.9
    if model == "knn":  # It does nothing until it is asked to predict, so much comes last.
        validated = 0.0 if folds is None else 0.7
    trained = validated if folds is None else validated * METHODS[model].fit_share
    test_share = test.n / (data.n + test.n) if test else 0
    return trained, validated, 1 - (1 - validated) * test_share


def _notes_on_scores(result: Fit) -> Iterator[str]:
    model, test = result.settings.model, result.test
    has_gaps_note = np.isnan(result.data.x).any() and model != "poly"
    if test and model in _ARITHMETIC and np.isnan(test.x).any() and not has_gaps_note:
        yield "A number that a test row lacks takes the median of the training rows."
    if result.chosen and result.folds is not None:
        what = METHODS[model].tunes_on_folds or f"the number of {' and '.join(result.chosen)}"
        yield f"The cross-validated error also chose {what}, so it may be a little optimistic."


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
