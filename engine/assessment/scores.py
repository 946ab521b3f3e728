"""From a model's estimates to predictions, and from predictions to scores.

Estimates have shape (outputs, rows): for a number one output, its estimated mean, and for classes
an output for each, its estimated probability.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Indices, Mask, Matrix, Vector
from engine.assessment.roc import Counts, Roc
from engine.assessment.validation import standard_error
from engine.data.dataset import Dataset

ROUNDING = 1e-12
"""Probabilities this close are equal, whatever order their parts were added in."""


@dataclass(frozen=True)
class Decision:
    """For two classes: which to look for, and how sure to be. No threshold means the likelier."""

    positive: int = 1
    threshold: float | None = None

    def of(self, estimates: Matrix) -> Vector:
        if self.threshold is None:
            return decide(estimates)
        flagged = estimates[self.positive] >= self.threshold - ROUNDING
        return np.where(flagged, float(self.positive), 1.0 - self.positive)


LIKELIEST = Decision()


def kind_of_error(rows: str) -> str:
    """What the error on these rows is called. On held-out rows, it is cross-validated."""
    return "cross-validated" if rows == "held-out" else rows


def decide(estimates: Matrix) -> Vector:
    """The number, or the code of the likeliest class: the first among equals."""
    if len(estimates) == 1:
        return np.asarray(estimates[0])
    return np.asarray((estimates >= estimates.max(axis=0) - ROUNDING).argmax(axis=0), np.float64)


def guess(train: Dataset, x: Matrix) -> Matrix:
    """The estimates that ignore the predictors: the mean, or each class's share."""
    if train.classes:
        usual = np.bincount(train.labels, minlength=train.classes) / train.n
    else:
        usual = train.y.mean(keepdims=True)
    return np.repeat(usual[:, None], len(x), axis=1)


def held_out_guess(data: Dataset, folds: Indices) -> Matrix:
    """`guess` for each row from the other folds, whose totals are the whole less its own."""
    parts = [data.y == code for code in range(data.classes)] or [data.y]
    totals = np.array([np.bincount(folds, part) for part in parts])  # (outputs, folds)
    others = (totals.sum(axis=1, keepdims=True) - totals) / (data.n - np.bincount(folds))
    return np.asarray(others[:, folds])


@dataclass(frozen=True, eq=False)
class Scores:
    """How a model did on some rows. `replace` its decision to try another threshold."""

    rows: str
    """Which they are: 'test', 'held-out', 'out-of-bag' or 'training'."""
    data: Dataset
    estimates: Matrix
    guesses: Matrix
    """What `guess` estimates for the same rows, from the rows that the model learnt from."""
    decision: Decision = LIKELIEST

    @cached_property
    def predictions(self) -> Vector:
        return self.decision.of(self.estimates)

    @cached_property
    def losses(self) -> Vector:
        return self.data.losses(self.predictions)

    @property
    def error(self) -> float:
        """The MSE, or the error rate."""
        return float(self.losses.mean())

    @property
    def se(self) -> float:
        return standard_error(self.losses)

    @property
    def baseline(self) -> float:
        """The error of always saying the mean, or the commonest class."""
        return self.data.error(decide(self.guesses))

    @property
    def rmse(self) -> float | None:
        return None if self.data.classes else float(np.sqrt(self.error))

    @property
    def r2(self) -> float | None:
        """1 − MSE / Var(y), over these rows. None for classes, or if y never varies."""
        if self.data.classes or not np.ptp(self.data.y) or not (spread := self.data.y.var()):
            return None
        return float(1 - self.error / spread)

    @property
    def wanted(self) -> str:
        """Of two classes, the name of the one that is looked for."""
        return self.data.target.levels[self.decision.positive]

    @property
    def is_positive(self) -> Mask:
        return np.asarray(self.data.y == self.decision.positive)

    @cached_property
    def counts(self) -> Counts | None:
        """The confusion matrix, for two classes."""
        if self.data.classes != 2:
            return None
        return Counts.of(self.is_positive, self.predictions == self.decision.positive)

    @cached_property
    def roc(self) -> Roc | None:
        """For two classes, if both are among these rows."""
        if self.data.classes != 2 or not 0 < self.is_positive.sum() < self.data.n:
            return None
        return Roc.of(self.is_positive, self.estimates[self.decision.positive].round(12))

    @property
    def auc(self) -> float | None:
        return self.roc.auc if self.roc else None
