"""Partial dependence: the mean estimate when every row is given the same value of a predictor.

It shows how a model uses the predictor, which need not be how the world does.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from engine import work
from engine.arrays import Matrix, Vector
from engine.data.dataset import Dataset
from engine.errors import InputError

_POINTS = {1: 25, 2: 12}
"""Along each number, by how many predictors vary."""
_ROWS = {1: 500, 2: 200}
_CELLS_AT_ONCE = 500_000


@dataclass(frozen=True, eq=False)
class Dependence:
    features: tuple[int, ...]
    grids: tuple[Vector, ...]
    """The values that each predictor takes: numbers, or the codes of levels."""
    means: Matrix
    """(outputs, first grid) or (outputs, first grid, second grid). For classes, probabilities."""
    rows: int
    """How many rows each mean is over."""


def partial_dependence(
    estimate: Callable[[Matrix], Matrix],
    data: Dataset,
    features: Sequence[int],
    points: int | None = None,
    rows: int | None = None,
) -> Dependence:
    """`estimate` takes x (rows, p) and gives (outputs, rows). Many rows are sampled, repeatably."""
    if len(features) not in _POINTS or len(set(features)) < len(features):
        raise InputError("Partial dependence takes one predictor, or two different ones.")
    grids = tuple(grid_of(data, j, points or _POINTS[len(features)]) for j in features)
    x = data.x[np.random.default_rng(0).permutation(data.n)[: rows or _ROWS[len(features)]]]
    places = np.stack(np.meshgrid(*grids, indexing="ij"), axis=-1).reshape(-1, len(features))
    at_once, means = max(1, _CELLS_AT_ONCE // x.size), []
    for start in range(0, len(places), at_once):
        some = places[start : start + at_once]
        with work.stage(start / len(places), (start + len(some)) / len(places)):
            means.append(row_curves(estimate, x, features, some).mean(axis=1))
    shaped = np.hstack(means).reshape(-1, *map(len, grids))
    return Dependence(tuple(features), grids, shaped, len(x))


def row_curves(
    estimate: Callable[[Matrix], Matrix], x: Matrix, features: Sequence[int], places: Matrix
) -> Matrix:
    """(outputs, rows, places): each row's estimates when `features` take each place's values."""
    # A row's copies are together, since they take much the same way down a tree.
    copies = np.repeat(x[:, None], len(places), axis=1)  # (rows, places, p)
    copies[:, :, features] = places
    return estimate(copies.reshape(-1, x.shape[1])).reshape(-1, len(x), len(places))


def grid_of(data: Dataset, feature: int, points: int) -> Vector:
    """Every value if there are few. Otherwise the commonest levels, or even steps through the
    middle 90% of the numbers, since a model says little that is true about the far ends."""
    column = data.x[:, feature]
    values, counts = np.unique(known := column[~np.isnan(column)], return_counts=True)
    if not len(values):
        raise InputError(f"'{data.features[feature].name}' has no values in the training rows.")
    if len(values) <= points:
        return values
    if data.features[feature].qualitative:
        return np.sort(values[np.argsort(-counts, kind="stable")[:points]])
    low, high = np.quantile(known, [0.05, 0.95])
    return np.linspace(*((low, high) if low < high else (values[0], values[-1])), points)
