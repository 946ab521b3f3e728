"""A linear model of a table: least squares for a number, and logistic regression for classes."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.arrays import Mask, Matrix, Vector
from engine.assessment.scores import decide
from engine.data.dataset import Dataset
from engine.linear.design import Design, independent
from engine.linear.logistic import chances, fit_logistic

INTERCEPT = "(intercept)"
_UNBOUNDED = 1_000
"""A weight is held only by the ridge if it is known less well than 1/this of a row would allow."""


class Coefficient(NamedTuple):
    feature: str
    level: str | None
    """Among labels, the level that it sets against the first."""
    outcome: str | None
    """The class whose log-odds, against the first class, it adds to."""
    estimate: float
    se: float | None
    """None where the rows do not fix one."""

    @property
    def term(self) -> str:
        return term(self.feature, self.level)


def term(feature: str, level: str | None) -> str:
    return feature if level is None else f"{feature} = {level}"


@dataclass(frozen=True, eq=False)
class LinearModel:
    design: Design
    kept: Mask
    """The design's columns that have a weight. The others add nothing to those before them."""
    weights: Matrix
    """(outputs, 1 + kept columns), starting with the intercept."""
    covariance: Matrix
    """Of the weights, in a row. NaN if there are no rows to spare for finding the noise."""
    unbounded: Mask
    """Like `weights`: those that would grow for ever, since a boundary separates the classes."""

    @classmethod
    def fit(cls, train: Dataset) -> "LinearModel":
        design, columns = Design.of(train)
        gram = columns @ columns.T
        kept = independent(gram / train.n)
        columns = columns if kept.all() else columns[kept]
        d = 1 + len(columns)
        inverse = np.zeros((d, d))  # (XᵀX)⁻¹, for a column of 1s and then the centred columns.
        inverse[0, 0], inverse[1:, 1:] = 1 / train.n, np.linalg.inv(gram[np.ix_(kept, kept)])
        if train.classes:
            with_ones = np.vstack([np.ones(train.n), columns])
            weights, curvature = fit_logistic(with_ones, train.labels, train.classes)
            covariance = np.asarray(np.linalg.inv(curvature), np.float64)
            variances = covariance.diagonal().reshape(weights.shape)
            unbounded = variances > _UNBOUNDED * train.n * inverse.diagonal()
            return cls(design, kept, weights, covariance, unbounded)
        weights, residuals = np.zeros(d), train.y
        for _ in range(3):  # Each pass fits what rounding left over from the one before.
            weights += inverse @ np.append(residuals.sum(), columns @ residuals)
            residuals = train.y - weights[0] - weights[1:] @ columns
        spare = train.n - d
        noise = residuals @ residuals / spare if spare > 0 else np.nan
        return cls(design, kept, weights[None], noise * inverse, np.zeros((1, d), bool))

    def estimate(self, x: Matrix) -> Matrix:
        """(outputs, rows): the number, or each class's probability."""
        sums = self.weights[:, :1] + self.weights[:, 1:] @ self.design.columns(x)[self.kept]
        return chances(sums) if self.design.train.classes else sums

    @property
    def redundant(self) -> list[str]:
        return [term(*own) for own, k in zip(self.design.terms, self.kept, strict=True) if not k]

    @property
    def influence(self) -> Vector:
        """For each predictor, how much its part of the sum varies: the mean absolute deviation.

        Weights alone would mislead, since those of a label's levels can be large and cancel.
        """
        names = [feature.name for feature in self.design.train.features]
        owners = np.array([names.index(name) for name, _ in self.design.terms], np.intp)
        columns, weights = self.design.columns(self.design.train.x)[self.kept], self.weights[:, 1:]
        own = owners[self.kept] == np.arange(len(names))[:, None]
        return np.array([np.abs(weights[:, its] @ columns[its]).mean() for its in own])

    @property
    def coefficients(self) -> list[Coefficient]:
        """In the predictors' own units."""
        terms = [own for own, kept in zip(self.design.terms, self.kept, strict=True) if kept]
        spread, d = self.design.spread[self.kept], len(terms) + 1
        to_units = np.diag(np.append(1, 1 / spread))
        to_units[0, 1:] = -self.design.centre[self.kept] / spread
        found = []
        for k, outcome in enumerate(self.design.train.target.levels[1:] or (None,)):
            own = self.covariance[k * d : (k + 1) * d, k * d : (k + 1) * d]
            with np.errstate(all="ignore"):
                errors = np.sqrt(((to_units @ own) * to_units).sum(axis=1))
            known = np.isfinite(errors) & ~self.unbounded[k]
            named = zip([(INTERCEPT, None), *terms], to_units @ self.weights[k], strict=True)
            for j, ((name, level), value) in enumerate(named):
                se = float(errors[j]) if known[j] else None
                found.append(Coefficient(name, level, outcome, float(value), se))
        return found


def predict_linear(train: Dataset, x: Matrix) -> Vector:
    return decide(LinearModel.fit(train).estimate(x))
