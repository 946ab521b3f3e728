"""One way to fit and score any model, shared by `stattutor fit` and the lab."""

import math
from dataclasses import replace

import numpy as np

from engine.arrays import Indices
from engine.assessment.fitting.results import Fit, PrunedTree, TunedBoosting, Tuning
from engine.assessment.fitting.settings import MODELS, Settings
from engine.assessment.fitting.trees import fit_boost, fit_forest, fit_tree
from engine.assessment.fitting.tuned import fit_knn, fit_poly
from engine.assessment.validation import make_folds
from engine.data.dataset import Dataset
from engine.errors import InputError, suggest
from engine.work import stage

__all__ = [
    "FITTERS",
    "MODELS",
    "Fit",
    "PrunedTree",
    "Settings",
    "TunedBoosting",
    "Tuning",
    "fit",
    "seeded_folds",
]

DEFAULT_FOLDS = 10
MAX_MAGNITUDE = 1e150
"""Beyond this, squares overflow."""

FITTERS = {
    "tree": fit_tree,
    "knn": fit_knn,
    "poly": fit_poly,
    "forest": fit_forest,
    "boost": fit_boost,
}


def seeded_folds(n: int, count: int = DEFAULT_FOLDS, seed: int = 0) -> Indices | None:
    """Shuffled folds; None when `count` is 0, or there is no second row to hold out."""
    return make_folds(n, count, np.random.default_rng(seed)) if count and n > 1 else None


def fit(
    data: Dataset, settings: Settings, folds: Indices | None = None, test: Dataset | None = None
) -> Fit:
    """`folds` numbers each row's fold from 0, with no gaps. Models can be compared on the same."""
    if settings.model not in MODELS:
        raise InputError(f"There is no model '{settings.model}'. {suggest(settings.model, MODELS)}")
    for rows in filter(None, (data, test)):
        _require_squarable(rows, predictors_too=settings.model in ("knn", "poly"))
    # KNN does nothing until it is asked to predict, so half its work comes last.
    trained = 0.9 if settings.model != "knn" else 0.0 if folds is None else 0.5
    tested = 1 - (1 - trained) * (test.n / (data.n + test.n) if test else 0)
    # A polynomial can overflow far from its training rows. Its score is then infinite.
    with np.errstate(over="ignore", invalid="ignore"):
        with stage(0, trained):
            model = FITTERS[settings.model](data, settings, folds)
        with stage(trained, tested):
            fitted = model.predict(data.x)
        with stage(tested, 1):
            test_predictions = model.predict(test.x) if test else None
        result = Fit(
            **vars(model),
            data=data,
            folds=None if model.held_out is None else folds,
            fitted=fitted,
            test=test,
            test_predictions=test_predictions,
        )
        scores = (result.train_error, result.cv_error, result.cv_se, result.test_error)
    if not all(math.isfinite(score) for score in scores if score is not None):
        raise InputError(
            "The errors are too large to compute: some rows lie far from all the rest. "
            "Remove them, or take a logarithm with --log."
        )
    if test and settings.model in ("knn", "poly") and np.isnan(test.x).any():
        filled = "A number that a test row lacks takes the median of the training rows."
        result = replace(result, notes=(*result.notes, filled))
    return _with_caveat(result)


def _require_squarable(data: Dataset, predictors_too: bool) -> None:
    columns = [(data.target, data.y)]
    if predictors_too:
        columns += zip(data.features, data.x.T, strict=True)
    for variable, values in columns:
        if (np.abs(values) > MAX_MAGNITUDE).any():
            raise InputError(
                f"'{variable.name}' has values beyond {MAX_MAGNITUDE:g}, too large to square. "
                "Use larger units."
            )


def _with_caveat(result: Fit) -> Fit:
    if not result.chosen:
        return result
    chosen = {"tree": "the size of the tree", "knn": "k", "poly": "the degree"}
    chosen["boost"] = "the trees"
    caveat = (
        f"The cross-validated error also chose {chosen[result.settings.model]}, "
        "so it may be a little optimistic."
    )
    return replace(result, notes=(*result.notes, caveat))
