"""Several fits to one sample, each scored on that sample and against the true f."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from engine.arrays import Matrix, Vector
from engine.data.dataset import Dataset
from engine.data.worlds.curves import Curve


def rises(errors: Vector) -> Vector:
    """How far each error is above the first, as a share of it; zero if the first is."""
    return errors / errors[0] - 1 if errors[0] else np.zeros_like(errors)


@dataclass(frozen=True, eq=False)
class ScoredFits:
    """Arrays with no shape given are (fits,)."""

    curves: Matrix
    """(fits, grid): each fit on the world's grid."""
    train_mse: Vector
    reducible: Vector
    """The mean of (f − f̂)² over X."""
    test_mse: Vector
    """That, plus Var(ε)."""

    @classmethod
    def of(cls, world: Curve, train: Dataset, predict: Callable[[Vector], Matrix]) -> "ScoredFits":
        """`predict` gives every fit's predictions at some values of X, as (fits, values)."""
        curves = predict(world.grid)
        train_mse = train.errors(predict(train.x[:, 0]))
        return cls(curves, train_mse, world.reducible(curves), world.test_mse(curves))


def disagreement(first: Vector, second: Vector) -> float:
    """The share of places at which two classifiers name different classes."""
    return float(np.mean(first != second))
