"""Every method on the same folds, beside guessing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Indices, Matrix, Vector
from engine.assessment.fitting import Fit, Settings, fit
from engine.assessment.fitting.linear import predict_linear
from engine.assessment.validation import CvCurve, held_out_predictions
from engine.data.dataset import Dataset
from engine.errors import InputError, suggest
from engine.work import stage

# Each method, and roughly its share of the work.
_WORK = {
    "guess": 1, "linear": 1, "poly": 1, "knn": 5, "tree": 2,
    "bagging": 50, "forest": 25, "boost": 15,
}  # fmt: skip
METHODS = tuple(_WORK)


@dataclass(frozen=True, eq=False)
class Score:
    method: str
    held_out: Vector
    """Each row's prediction from the other folds."""
    error: float
    se: float
    fit: Fit | None
    """The model fitted to all the rows; None for guessing and the linear model."""

    @property
    def tuned(self) -> bool:
        """Whether `error` also chose a setting, which flatters it a little."""
        return self.fit is not None and self.fit.tuned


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
    settings: Settings | None = None,
) -> Comparison:
    """Score each method. Those that `fit` knows take `settings`, whose model is ignored."""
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
                scores.append(_score(method, data, folds, settings or Settings("tree")))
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


def _score(method: str, data: Dataset, folds: Indices, settings: Settings) -> Score:
    if method == "forest" and data.p == 1:
        raise InputError("With one predictor, a random forest is the same as bagging.")
    fitted = None
    with np.errstate(over="ignore", invalid="ignore"):
        if method in ("guess", "linear"):
            predict = guess if method == "guess" else predict_linear
            held_out = held_out_predictions(data, folds, predict)
        else:
            if method == "bagging":
                settings = replace(settings, features_per_split=data.p)
            model = "forest" if method == "bagging" else method
            fitted = fit(data, replace(settings, model=model), folds)
            if fitted.held_out is None:
                raise InputError(fitted.notes[-1])
            held_out = fitted.held_out
        curve = CvCurve.of(data.losses(held_out[None]))
    if not np.isfinite(curve.error[0]):
        raise InputError("The errors are too large to compute.")
    return Score(method, held_out, float(curve.error[0]), float(curve.se[0]), fitted)
