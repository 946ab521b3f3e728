"""Every method on the same folds, beside guessing. Each tunes itself inside each fold."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from engine import work
from engine.arrays import Indices, Matrix
from engine.assessment import fitting
from engine.assessment.fitting import Settings, require_squarable, seeded_folds
from engine.assessment.scores import LIKELIEST, Decision, Scores, guess, held_out_guess
from engine.assessment.validation import fold_count, in_row_order, standard_error
from engine.data.dataset import Dataset
from engine.errors import InputError, suggest

_MODELS = list(fitting.METHODS)
_MODELS.insert(_MODELS.index("forest"), "bagging")
CANDIDATES = ("guess", *_MODELS)
"""The models, with two more to measure them against."""
NAMES = {"guess": "guessing", "bagging": "bagging"} | {
    model: method.name for model, method in fitting.METHODS.items()
}
INNER_FOLDS = 5


@dataclass(frozen=True, eq=False)
class Score:
    method: str
    on_folds: Scores
    on_test: Scores | None
    """By the method fitted to all the training rows."""
    chosen: Mapping[str, Sequence[int]]
    """What the method chose for itself in each fold, such as k."""

    @property
    def error(self) -> float:
        return self.on_folds.error

    @property
    def se(self) -> float:
        return self.on_folds.se


@dataclass(frozen=True, eq=False)
class Comparison:
    data: Dataset
    """The rows that were held out and scored."""
    scores: tuple[Score, ...]
    """In the order asked for."""
    refused: tuple[tuple[str, str], ...]
    """Each method that cannot run on these rows, with the reason."""

    @property
    def ranked(self) -> list[Score]:
        return sorted(self.scores, key=lambda score: score.error)

    @property
    def best(self) -> Score:
        return self.ranked[0]

    def gap(self, score: Score, other: Score) -> tuple[float, float]:
        """How much more error `score` has than `other`, and the standard error of that.

        The losses are paired row by row, so rows that are hard for both cancel out.
        """
        differences = score.on_folds.losses - other.on_folds.losses
        return score.error - other.error, standard_error(differences)

    def is_close(self, score: Score) -> bool:
        """Whether a score is behind the best by no more than twice that gap's standard error."""
        gap, se = self.gap(score, self.best)
        return gap <= 2 * se


def compare(
    data: Dataset,
    folds: Indices,
    methods: Sequence[str] = CANDIDATES,
    seed: int = 0,
    given: Mapping[str, Mapping[str, Any]] | None = None,
    *,
    test: Dataset | None = None,
    decision: Decision = LIKELIEST,
    turns: int | None = None,
) -> Comparison:
    """Score each method. `given` has, by method, any settings that it is not to choose.

    With `turns`, only that many of the folds take their turn at being held out.
    """
    for method in methods:
        if method not in CANDIDATES:
            raise InputError(f"There is no method '{method}'. {suggest(method, CANDIDATES)}")
    if not folds.any():
        raise InputError("Comparing methods needs at least two folds.")
    methods = list(dict.fromkeys(methods))
    turns = turns or fold_count(folds)
    edges = np.cumsum([0, *map(cost, methods)])
    scores, refused = [], []
    for i, method in enumerate(methods):
        settings = Settings(method, seed, **(given or {}).get(method, {}))
        try:
            with work.stage(edges[i] / edges[-1], edges[i + 1] / edges[-1]):
                scores.append(_score(data, settings, folds, turns, test, decision))
        except InputError as error:
            refused.append((method, error.reason))
    if not scores:
        raise InputError(" ".join(reason for _, reason in refused) or "Name a method to compare.")
    return Comparison(scores[0].on_folds.data, tuple(scores), tuple(refused))


def cost(method: str) -> int:
    """Roughly how long it takes, beside the others."""
    if method == "bagging":
        return 2 * cost("forest")
    return 1 if method == "guess" else fitting.METHODS[method].cost


@np.errstate(over="ignore", invalid="ignore")
def _score(
    data: Dataset,
    settings: Settings,
    folds: Indices,
    turns: int,
    test: Dataset | None,
    decision: Decision,
) -> Score:
    method = settings.model
    if method == "forest" and data.p == 1:
        raise InputError("With one predictor, a random forest is the same as bagging.")
    if method == "bagging":
        settings = replace(settings, model="forest", features_per_split=data.p)
    if method == "guess":
        decision = LIKELIEST
    require_squarable(data, settings.model)
    fits, by_fold, on_test = turns + bool(test), [], None
    chosen: dict[str, list[int]] = {}
    for fold in range(turns):
        rest = folds != fold
        with work.part(fold, fits):
            estimates, own = _fitted(data.rows(rest), folds[rest], data.x[~rest], settings)
        by_fold.append(estimates)
        for name, value in own.items():
            chosen.setdefault(name, []).append(value)
    if test:
        with work.part(turns, fits):
            estimates, _ = _fitted(data, folds, test.x, settings)
        on_test = Scores("test", test, estimates, guess(data, test.x), decision)
    held = folds < turns
    estimates, guesses = in_row_order(by_fold, folds[held]), held_out_guess(data, folds)
    on_folds = Scores("held-out", data.rows(held), estimates, guesses[:, held], decision)
    if not all(np.isfinite(each.error) for each in (on_folds, on_test) if each):
        raise InputError("The errors are too large to compute.")
    return Score(method, on_folds, on_test, chosen)


def _fitted(
    train: Dataset, outer: Indices, x: Matrix, settings: Settings
) -> tuple[Matrix, dict[str, int]]:
    """The estimates for x, and what the method chose by looking at `train` alone."""
    if settings.model == "guess":
        return guess(train, x), {}
    method = fitting.METHODS[settings.model]
    inner = _inner_folds(outer, settings.seed) if method.tunes_on_folds else None
    share = method.fit_share if method.quick_fit else 0.9
    with work.stage(0, share):
        model = (method.quick_fit or method.fit)(train, settings, inner)
    with work.stage(share, 1):
        return model.estimate(x), model.chosen


def _inner_folds(outer: Indices, seed: int) -> Indices | None:
    """Folds for a method to tune itself on: the other outer folds, if there are enough."""
    names, folds = np.unique(outer, return_inverse=True)
    if len(names) < 3:
        return seeded_folds(len(outer), INNER_FOLDS, seed)
    return folds % INNER_FOLDS
