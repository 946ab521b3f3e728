"""Rows ready for a model, held as numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.arrays import Indices, Mask, Matrix, Vector
from engine.errors import InputError, suggest

UNSEEN = -1
"""The code of a level that the training rows did not have."""
MISSING = "(missing)"
"""Among labels a gap is a level, the last in the list. Among numbers it is NaN."""


@dataclass(frozen=True)
class Variable:
    """A predictor or the response."""

    name: str
    levels: tuple[str, ...] = ()
    """A qualitative variable's labels, sorted. Its values are positions in this list."""
    is_date: bool = False
    """A date's values are days since 1970-01-01, with the time of day as a fraction."""

    @property
    def qualitative(self) -> bool:
        return bool(self.levels)


def check_columns(x: Matrix, features: Sequence[Variable]) -> None:
    """Compiled loops check no bounds, so every x that is on its way to one passes through here."""
    if x.shape[1:] != (len(features),):
        raise ValueError(f"x must have the shape (rows, {len(features)}), not {x.shape}.")


@dataclass(frozen=True, eq=False)
class Dataset:
    """Predictors `x` (n, p) and response `y` (n,). A qualitative response means classification."""

    x: Matrix
    y: Vector
    features: tuple[Variable, ...]
    target: Variable

    @property
    def n(self) -> int:
        return len(self.y)

    @property
    def p(self) -> int:
        return len(self.features)

    @property
    def classes(self) -> int:
        """How many classes there are; 0 for regression."""
        return len(self.target.levels)

    @property
    def labels(self) -> Indices:
        return self.y.astype(np.intp)

    @cached_property
    def has_gaps(self) -> bool:
        """Whether any predictor, a number or a label, has missing values."""
        return bool(np.isnan(self.x).any()) or any(MISSING in f.levels[-1:] for f in self.features)

    def column_of(self, name: str) -> int:
        """The place of a predictor that the user has named."""
        if name not in (known := [feature.name for feature in self.features]):
            raise InputError(f"There is no predictor '{name}'. {suggest(name, known)}")
        return known.index(name)

    def rows(self, which: Indices | Mask | slice) -> "Dataset":
        return replace(self, x=self.x[which], y=self.y[which])

    def columns(self, which: Sequence[int]) -> "Dataset":
        features = tuple(self.features[j] for j in which)
        return replace(self, x=self.x[:, list(which)], features=features)

    def standard_order(self) -> Indices:
        """An order that depends only on what the rows hold, with equal x together.

        Sums round differently in another order, so this one makes a fit repeat to the last digit.
        """
        table = np.ascontiguousarray(np.column_stack([self.x, self.y]), dtype=np.float64)
        return np.argsort(table.view(f"S{table[0].nbytes}")[:, 0])

    def filled(self, x: Matrix) -> Matrix:
        """`x` with each missing number replaced by that predictor's median in these rows."""
        gaps = np.isnan(x)
        medians = np.zeros(self.p)
        for j in np.flatnonzero(gaps.any(axis=0)):
            known = self.x[~np.isnan(self.x[:, j]), j]
            medians[j] = np.median(known) if len(known) else 0.0
        return np.where(gaps, medians, x) if gaps.any() else x

    def losses(self, predictions: Matrix) -> Matrix:
        """Each row's squared error, or 0-1 loss, for predictions of shape (..., n)."""
        if self.classes:
            return np.asarray(predictions != self.y, dtype=np.float64)
        return (predictions - self.y) ** 2

    def error(self, predictions: Vector) -> float:
        """The MSE, or the error rate."""
        return float(self.losses(predictions).mean())

    def errors(self, predictions: Matrix) -> Vector:
        """The same for each of several fits, from predictions (fits, n)."""
        return np.asarray(self.losses(predictions).mean(axis=1))
