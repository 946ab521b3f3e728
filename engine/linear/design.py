"""A table's predictors as the columns of a linear model, each with mean 0 and variance 1.

A number is one column, with the training median in its gaps. A label has a 0/1 column for each
level but its first. A level that the training rows lack counts as their average.
"""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Mask, Matrix, Vector
from engine.data.dataset import Dataset
from engine.errors import InputError

MAX_WEIGHTS = 1_000
MAX_CELLS = 100_000_000
"""Rows times weights."""
_NOTHING_NEW = 1e-11
"""A column is redundant if the earlier ones leave less than this share of its variance."""


@dataclass(frozen=True, eq=False)
class Design:
    train: Dataset
    levels: tuple[Vector | None, ...]
    """For each predictor that holds labels, the codes that the training rows have."""
    centre: Vector
    spread: Vector
    """Infinite for a column that never varies, which so becomes 0."""

    @classmethod
    def of(cls, train: Dataset) -> tuple["Design", Matrix]:
        """The design, and the training rows' own columns."""
        levels = tuple(
            np.flatnonzero(np.bincount(x[x >= 0].astype(np.intp))).astype(np.float64)
            if feature.qualitative
            else None
            for feature, x in zip(train.features, train.x.T, strict=True)
        )
        width = sum(1 if codes is None else len(codes[1:]) for codes in levels)
        weights = width * max(1, train.classes - 1)
        if weights > MAX_WEIGHTS or weights * train.n > MAX_CELLS:
            raise InputError(
                f"A linear model would need {weights:,} coefficients for {train.n:,} rows, and "
                f"the limit is {min(MAX_WEIGHTS, MAX_CELLS // train.n):,}. "
                "Leave out the labels that have many levels."
            )
        columns = _raw(train, levels, train.x, np.zeros(width))
        centre = columns.mean(axis=1)
        columns -= centre[:, None]
        # In units of the furthest value, squares neither overflow nor vanish.
        high, low = columns.max(axis=1), columns.min(axis=1)
        varies = high - low > 1e-12 * np.abs(centre)
        unit = np.where(varies, np.maximum(high, -low), np.inf)
        columns /= unit[:, None]
        sd = np.where(varies, np.sqrt(np.einsum("jn,jn->j", columns, columns) / train.n), 1)
        columns /= sd[:, None]
        return cls(train, levels, centre, unit * sd), columns

    def columns(self, x: Matrix) -> Matrix:
        """(columns, rows) for x (rows, p)."""
        raw = _raw(self.train, self.levels, x, self.centre)
        return (raw - self.centre[:, None]) / self.spread[:, None]

    @property
    def terms(self) -> list[tuple[str, str | None]]:
        """Each column's predictor and, among labels, its level."""
        return [
            (feature.name, level)
            for feature, codes in zip(self.train.features, self.levels, strict=True)
            for level in ([None] if codes is None else [feature.levels[int(c)] for c in codes[1:]])
        ]


def independent(gram: Matrix) -> Mask:
    """The columns that are no weighted sum of earlier ones, given their correlations.

    This is Cholesky's method: take each column's part out of all the later ones.
    """
    factor, kept = np.zeros_like(gram), np.zeros(len(gram), np.bool_)
    for j in range(len(gram)):
        left = gram[j:, j] - factor[j:, :j] @ factor[j, :j]
        if left[0] > _NOTHING_NEW:
            kept[j], factor[j:, j] = True, left / np.sqrt(left[0])
    return kept


def _raw(train: Dataset, levels: tuple[Vector | None, ...], x: Matrix, average: Vector) -> Matrix:
    columns, start = np.empty((len(average), len(x))), 0
    for values, codes in zip(train.filled(x).T, levels, strict=True):
        own = slice(start, start + (1 if codes is None else len(codes[1:])))
        if codes is None:
            columns[own] = values
        else:
            is_level = values == codes[:, None]
            columns[own] = is_level[1:]
            columns[own, ~is_level.any(axis=0)] = average[own, None]
        start = own.stop
    return columns
