"""BART's draws on a known curve: one against their mean, and what their intervals hold."""

from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist

import numpy as np

from engine.arrays import Matrix, Vector
from engine.data.dataset import Dataset
from engine.data.worlds import Curve
from engine.ensembles.bart import Bart

LEVEL = 0.9


@dataclass(frozen=True, eq=False)
class Draws:
    """Curves are on the world's grid."""

    world: Curve
    train: Dataset
    model: Bart

    @cached_property
    def each(self) -> Matrix:
        return self.model.draws(self.world.grid[:, None])

    @cached_property
    def means(self) -> Matrix:
        """Row k is the mean of the first k + 1 draws."""
        return np.asarray(self.each.cumsum(axis=0) / np.arange(1, len(self.each) + 1)[:, None])

    @cached_property
    def each_error(self) -> Vector:
        return self.world.test_mse(self.each)

    @cached_property
    def mean_error(self) -> Vector:
        return self.world.test_mse(self.means)

    def beaten(self, count: int) -> int:
        """How many of the first `count` draws have a higher test MSE than their mean."""
        return int((self.each_error[:count] > self.mean_error[count - 1]).sum())

    @cached_property
    def closest(self) -> int:
        """The draw with the least training MSE."""
        return int(np.square(self.model.draws(self.train.x) - self.train.y).sum(axis=1).argmin())

    @cached_property
    def for_f(self) -> Matrix:
        return self.model.interval(self.world.grid[:, None], LEVEL)

    @cached_property
    def for_rows(self) -> Matrix:
        return self.model.prediction_interval(self.world.grid[:, None], LEVEL)

    def width(self, band: Matrix) -> float:
        return float(np.mean(band[1] - band[0]))

    def holds_f(self, band: Matrix) -> float:
        """The share of the true curve that is inside."""
        f = self.world.f(self.world.grid)
        return float(np.mean((band[0] <= f) & (f <= band[1])))

    def holds_rows(self, band: Matrix) -> float:
        """The chance that a new row is inside."""
        if not self.world.noise_sd:
            return self.holds_f(band)
        below = np.vectorize(NormalDist(0, self.world.noise_sd).cdf)
        low, high = below(band - self.world.f(self.world.grid))
        return float(np.mean(high - low))
