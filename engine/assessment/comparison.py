"""Every method on the same folds, beside guessing. Each tunes itself inside each fold."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from engine.arrays import Indices, Matrix, Vector
from engine.assessment.fitting import FITTERS, Settings, seeded_folds
from engine.assessment.fitting.linear import predict_linear
from engine.assessment.validation import CvCurve, held_out_predictions
from engine.data.dataset import Dataset
from engine.errors import InputError, suggest
from engine.work import stage

# Each method, and roughly its share of the work.
_WORK = {
    "guess": 1, "linear": 1, "poly": 1, "knn": 5, "tree": 2,
    "bagging": 30, "forest": 15, "boost": 50,
}  # fmt: skip
METHODS = tuple(_WORK)
INNER_FOLDS = 5


@dataclass(frozen=True, eq=False)
class Score:
    method: str
    held_out: Vector
    """Each row's prediction from the other folds."""
    error: float
    se: float
    chosen: Mapping[str, Sequence[int]]
    """What the method chose for itself in each fold, such as k."""


@dataclass(frozen=True, eq=False)
class Comparison:
    data: Dataset
    scores: tuple[Score, ...]
    """In the order asked for."""
    refused: tuple[tuple[str, str], ...]
    """Each method that cannot run on these rows, with the reason."""

    @property
    def best(self) -> Score:
        return min(self.scores, key=lambda score: score.error)

    def gap(self, score: Score, other: Score) -> tuple[float, float]:
        """How much more error `score` has than `other`, and the standard error of that.

        The losses are paired row by row, so rows that are hard for both cancel out.
        """
        differences = self.data.losses(score.held_out) - self.data.losses(other.held_out)
        unit = float(np.abs(differences).max()) or 1.0
        se = unit * float((differences / unit).std() / np.sqrt(self.data.n))
        return score.error - other.error, se


def compare(
    data: Dataset,
    folds: Indices,
    methods: Sequence[str] = METHODS,
    seed: int = 0,
    given: Mapping[str, Mapping[str, Any]] | None = None,
) -> Comparison:
    """Score each method. `given` has, by method, any settings that it is not to choose."""
    for method in methods:
        if method not in METHODS:
            raise InputError(f"There is no method '{method}'. {suggest(method, METHODS)}")
    if not folds.any():
        raise InputError("Comparing methods needs at least two folds.")
    methods = list(dict.fromkeys(methods))
    edges = np.cumsum([0, *(_WORK[method] for method in methods)])
    scores, refused = [], []
    for i, method in enumerate(methods):
        try:
            with stage(edges[i] / edges[-1], edges[i + 1] / edges[-1]):
                settings = Settings(method, seed, **(given or {}).get(method, {}))
                scores.append(_score(data, folds, settings))
        except InputError as error:
            # What follows the first sentence is advice on flags.
            refused.append((method, str(error).split(". ")[0].removesuffix(".") + "."))
    if not scores:
        raise InputError(" ".join(reason for _, reason in refused) or "Name a method to compare.")
    return Comparison(data, tuple(scores), tuple(refused))


def guess(train: Dataset, x: Matrix) -> Vector:
    """The mean, or the commonest class, whatever the predictors say."""
    usual = np.bincount(train.labels).argmax() if train.classes else train.y.mean()
    return np.full(len(x), float(usual))


def _score(data: Dataset, folds: Indices, settings: Settings) -> Score:
    method = settings.model
    if method == "forest" and data.p == 1:
        raise InputError("With one predictor, a random forest is the same as bagging.")
    if method == "bagging":
        settings = replace(settings, model="forest", features_per_split=data.p)
    chosen: dict[str, list[int]] = {}
    each_fold = iter(range(data.n))

    def fit_predict(train: Dataset, x: Matrix) -> Vector:
        if method in ("guess", "linear"):
            return (guess if method == "guess" else predict_linear)(train, x)
        inner = _inner_folds(folds[folds != next(each_fold)], settings)
        with stage(0, 0.9):
            model = FITTERS[settings.model](train, settings, inner)
        for name, value in model.chosen.items():
            chosen.setdefault(name, []).append(value)
        with stage(0.9, 1):
            return model.predict(x)

    with np.errstate(over="ignore", invalid="ignore"):
        held_out = held_out_predictions(data, folds, fit_predict)
        curve = CvCurve.of(data.losses(held_out[None]))
    if not np.isfinite(curve.error[0]):
        raise InputError("The errors are too large to compute.")
    return Score(method, held_out, float(curve.error[0]), float(curve.se[0]), chosen)


def _inner_folds(outer: Indices, settings: Settings) -> Indices | None:
    """Folds for a method to tune itself on: the other outer folds, if there are enough."""
    if settings.model in ("forest", "boost"):  # One has nothing to choose, and one makes its own.
        return None
    names, folds = np.unique(outer, return_inverse=True)
    if len(names) < 3:
        return seeded_folds(len(outer), INNER_FOLDS, settings.seed)
    return folds % INNER_FOLDS
