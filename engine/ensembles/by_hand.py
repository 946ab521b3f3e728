"""The steps of bagging and boosting, on a few rows and with no tree to grow."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Indices, Mask, Vector
from engine.trees.squares import drops, leaf_means


def bootstrap_draws(n: int, rng: np.random.Generator) -> Indices:
    """The rows of a bootstrap sample, in the order drawn."""
    return rng.integers(n, size=n)


def out_of_bag(samples: Indices) -> Mask:
    """(trees, n): whether each tree never drew each row, from the trees' draws (trees, n)."""
    return np.asarray((samples[:, :, None] != np.arange(samples.shape[1])).all(axis=1))


def bagged(said: Vector | Indices, judges: Mask | None = None) -> float:
    """The mean of the trees' predictions for a row, or of only its judges'."""
    return float(np.mean(said if judges is None else said[judges]))


@dataclass(frozen=True, eq=False)
class StumpRound:
    """One round of boosting with a stump. The rows are in order of their one predictor."""

    y: Vector
    fit: Vector
    rate: float

    @property
    def residuals(self) -> Vector:
        return self.y - self.fit

    @property
    def drops(self) -> Vector:
        """In the residuals' RSS, for a cut after each row."""
        return drops(self.residuals)

    @property
    def cut(self) -> int:
        return int(self.drops.argmax())

    @property
    def stump(self) -> Vector:
        return leaf_means(self.residuals, [self.cut])

    @property
    def new_fit(self) -> Vector:
        return self.fit + self.rate * self.stump
