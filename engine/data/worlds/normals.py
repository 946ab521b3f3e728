"""The bell curve, and the smallest classification world: a bell for each of two classes."""

import math
from dataclasses import dataclass

import numpy as np

from engine.arrays import Mask, Matrix, Vector


@dataclass(frozen=True)
class Normal:
    mean: float
    sd: float

    def sample(self, n: int, rng: np.random.Generator) -> Vector:
        return rng.normal(self.mean, self.sd, n)

    def density(self, x: Vector) -> Vector:
        z = (x - self.mean) / self.sd
        return np.asarray(np.exp(-(z**2) / 2) / (self.sd * math.sqrt(2 * math.pi)))

    def between(self, low: float, high: float) -> float:
        """Pr(low < X < high): the area under the density."""
        scale = self.sd * math.sqrt(2)
        return (math.erf((high - self.mean) / scale) - math.erf((low - self.mean) / scale)) / 2

    def standard_error(self, n: int) -> float:
        """The standard deviation of the mean of n independent values."""
        return self.sd / math.sqrt(n)


@dataclass(frozen=True)
class TwoNormals:
    """Two bells of one width, with class 1's on the right. `prior1` is its share of the rows."""

    mean0: float
    mean1: float
    sd: float = 1.0
    prior1: float = 0.5

    def sample(self, n: int, rng: np.random.Generator) -> tuple[Vector, Mask]:
        """Each row's X, and whether it is of class 1."""
        ones = rng.random(n) < self.prior1
        return rng.normal(np.where(ones, self.mean1, self.mean0), self.sd), ones

    def densities(self, x: Vector) -> Matrix:
        """(rows, 2): each class's density times its prior. The higher one is the Bayes class."""
        return np.column_stack([prior * bell.density(x) for prior, bell in self._classes])

    def probabilities(self, x: Vector) -> Matrix:
        """(rows, 2): Pr(Y = class | X = x)."""
        heights = self.densities(x)
        return np.asarray(heights / heights.sum(axis=1, keepdims=True))

    @property
    def boundary(self) -> float:
        """Where the densities cross: half-way between the means, moved towards the rarer class."""
        log_odds = math.log((1 - self.prior1) / self.prior1)
        return (self.mean0 + self.mean1) / 2 + self.sd**2 * log_odds / (self.mean1 - self.mean0)

    def mistakes(self, threshold: float) -> tuple[float, float]:
        """Calling x ≥ threshold class 1: the shares of all rows wrongly called 1, and called 0."""
        return self.shares(threshold, math.inf)[0], self.shares(-math.inf, threshold)[1]

    def error(self, threshold: float) -> float:
        """The error rate of calling x ≥ threshold class 1."""
        return sum(self.mistakes(threshold))

    @property
    def bayes_error(self) -> float:
        return self.error(self.boundary)

    def shares(self, low: float, high: float) -> tuple[float, float]:
        """Pr(low < X < high and Y = class), for each class."""
        first, second = (prior * bell.between(low, high) for prior, bell in self._classes)
        return first, second

    @property
    def _classes(self) -> tuple[tuple[float, Normal], ...]:
        first, second = Normal(self.mean0, self.sd), Normal(self.mean1, self.sd)
        return (1 - self.prior1, first), (self.prior1, second)


def misnamed(x: Vector, ones: Mask, thresholds: Vector) -> Mask:
    """(thresholds, rows): the mistakes of calling x ≥ threshold class 1."""
    return np.asarray((x >= thresholds[:, None]) != ones)
