"""Cross-validation: hold each fold out in turn, and score it with a model that never saw it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Protocol

import numpy as np

from engine import work
from engine.arrays import Indices, Matrix, Vector
from engine.data.dataset import Dataset
from engine.errors import InputError

MAX_REFIT_ROWS = 100_000_000
"""The most folds times rows: leave-one-out on 10,000 rows."""
ENOUGH_ROWS = 10_000
"""Held-out rows. More than these would hardly change which setting is chosen."""


def make_folds(n: int, k: int, rng: np.random.Generator | None = None) -> Indices:
    """Each row's fold: row mod k, shuffled when given a generator. k >= n leaves one out."""
    folds = np.arange(n) % min(k, n)
    return folds if rng is None else rng.permutation(folds)


def standard_error(values: Vector) -> float:
    """Of their mean. They are measured in a unit whose square cannot overflow."""
    unit = float(np.abs(values).max()) or 1.0
    return unit * float((values / unit).std() / np.sqrt(len(values)))


@dataclass(frozen=True, eq=False)
class CvCurve:
    """Cross-validated error of each candidate model, with its standard error."""

    error: Vector
    se: Vector

    @classmethod
    def of(cls, losses: Matrix) -> "CvCurve":
        """Summarise held-out losses of shape (candidates, n)."""
        return cls(losses.mean(axis=1), np.array([standard_error(own) for own in losses]))

    def best(self, *, simplest_first: bool) -> int:
        """The candidate with the least error; the simpler one among equals."""
        return self._simplest_within(self.error.min(), simplest_first)

    def one_se(self, *, simplest_first: bool) -> int:
        """The simplest candidate within one standard error of the best."""
        limit = self.one_se_limit(simplest_first=simplest_first)
        return self._simplest_within(limit, simplest_first)

    def one_se_limit(self, *, simplest_first: bool) -> float:
        """The most error that the one-standard-error rule accepts."""
        best = self.best(simplest_first=simplest_first)
        return float(self.error[best] + self.se[best])

    def _simplest_within(self, limit: float, simplest_first: bool) -> int:
        close = np.flatnonzero(self.error <= limit * (1 + 1e-12))
        return int(close[0 if simplest_first else -1])


@dataclass(frozen=True, eq=False)
class FoldScores:
    """One model's held-out losses, a fold at a time. Each array is (folds,)."""

    totals: Vector
    rows: Indices

    @classmethod
    def of(cls, losses: Vector, folds: Indices) -> "FoldScores":
        return cls(np.bincount(folds, losses).astype(np.float64), np.bincount(folds))

    @property
    def each(self) -> Vector:
        return self.totals / self.rows

    @property
    def running(self) -> Vector:
        """The mean loss of every row held out so far. The last is the CV error."""
        return np.asarray(self.totals.cumsum() / self.rows.cumsum())

    def below(self, level: float) -> Indices:
        """How many of the folds so far have scored under a level."""
        return np.cumsum(self.each < level)


def held_out_predictions(
    data: Dataset, folds: Indices, fit_predict: Callable[[Dataset, Matrix], Matrix]
) -> Matrix:
    """Predictions (..., n) for every row, each by `fit_predict(training rows, held-out x)`."""
    count, by_fold = fold_count(folds), []
    for fold in range(count):
        with work.part(fold, count):
            by_fold.append(fit_predict(data.rows(folds != fold), data.x[folds == fold]))
    return in_row_order(by_fold, folds)


class Estimator(Protocol):
    def estimate(self, x: Matrix) -> Matrix: ...


def refitting(
    fit: Callable[[Dataset], Estimator], data: Dataset, folds: Indices | None
) -> Callable[[], Matrix] | None:
    """A model's `cross_validate`, where there is no quicker way than to fit it for each fold."""

    def estimate(train: Dataset, x: Matrix) -> Matrix:
        with work.stage(0, 0.95):
            model = fit(train)
        with work.stage(0.95, 1):
            return model.estimate(x)

    return None if folds is None else partial(held_out_predictions, data, folds, estimate)


def fold_count(folds: Indices) -> int:
    """How many folds there are. Too many to refit are refused."""
    count, n = int(folds.max()) + 1, len(folds)
    if count * n > MAX_REFIT_ROWS:
        raise InputError(
            f"{count:,} folds of {n:,} rows is too much work. "
            f"Use at most {MAX_REFIT_ROWS // n:,} folds."
        )
    return count


def in_row_order(by_fold: Sequence[Matrix], folds: Indices) -> Matrix:
    """Values (..., rows of the fold) for each fold in turn, as one array (..., n)."""
    joined = np.concatenate(by_fold, axis=-1)
    ordered = np.empty_like(joined)
    ordered[..., np.argsort(folds, kind="stable")] = joined
    return ordered
