"""The bell curve, and the smallest classification world: a bell for each of two classes."""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from engine.arrays import Mask, Matrix, Vector


@dataclass(frozen=True)
class Normal:
    mean: float
    sd: float

    def sample(self, n: int, rng: np.random.Generator) -> Vector:
        return rng.normal(self.mean, self.sd, n)

    def samples(self, count: int, n: int, rng: np.random.Generator) -> tuple[Matrix, Vector]:
        """Independent samples (count, n), and the mean of each."""
        values = rng.normal(self.mean, self.sd, (count, n))
        return values, values.mean(axis=1)

    def log_density(self, x: Vector) -> Vector:
        z = (x - self.mean) / self.sd
        return np.asarray(-(z**2) / 2 - math.log(self.sd * math.sqrt(2 * math.pi)))

    def density(self, x: Vector) -> Vector:
        return np.exp(self.log_density(x))

    def between(self, low: float, high: float) -> float:
        """Pr(low < X < high): the area under the density."""
        scale = self.sd * math.sqrt(2)
        return (math.erf((high - self.mean) / scale) - math.erf((low - self.mean) / scale)) / 2

    def standard_error(self, n: int) -> float:
        """The standard deviation of the mean of n independent values."""
        return self.sd / math.sqrt(n)


@dataclass(frozen=True)
class TwoNormals:
    """`prior1`, strictly between 0 and 1, is the share of class 1."""

    mean0: float
    mean1: float
    sd0: float = 1.0
    sd1: float = 1.0
    prior1: float = 0.5

    def sample(self, n: int, rng: np.random.Generator) -> tuple[Vector, Mask]:
        """Each row's X, and whether it is of class 1."""
        ones = rng.random(n) < self.prior1
        x = rng.normal(np.where(ones, self.mean1, self.mean0), np.where(ones, self.sd1, self.sd0))
        return x, ones

    def densities(self, x: Vector) -> Matrix:
        """(rows, 2): each class's density times its prior. The higher one is the Bayes class."""
        return np.exp(self._log_densities(x))

    def probabilities(self, x: Vector) -> Matrix:
        """(rows, 2): Pr(Y = class | X = x)."""
        logs = self._log_densities(x)
        shares: Matrix = np.exp(logs - np.logaddexp(logs[:, :1], logs[:, 1:]))
        return shares

    @property
    def boundaries(self) -> tuple[float, ...]:
        """Where the Bayes class changes, in order: none, one, or with unequal spreads two."""
        # The log of the ratio of the two weighted densities is a·x² + b·x + c.
        v0, v1 = self.sd0**2, self.sd1**2
        a = (1 / v0 - 1 / v1) / 2
        b = self.mean1 / v1 - self.mean0 / v0
        c = (self.mean0**2 / v0 - self.mean1**2 / v1) / 2
        c += math.log(self.prior1 * self.sd0 / ((1 - self.prior1) * self.sd1))
        if a == 0:
            return (-c / b + 0.0,) if b else ()
        if (discriminant := b * b - 4 * a * c) <= 0:
            return ()
        # This form of the roots keeps its digits when the spreads are almost equal.
        q = -(b + math.copysign(math.sqrt(discriminant), b)) / 2
        return tuple(sorted((q / a, c / q)))

    def mistakes(self, threshold: float) -> tuple[float, float]:
        """Calling x ≥ threshold class 1: the shares of all rows wrongly called 1, and called 0."""
        return self.shares(threshold, math.inf)[0], self.shares(-math.inf, threshold)[1]

    def error(self, threshold: float) -> float:
        """The error rate of calling x ≥ threshold class 1."""
        return sum(self.mistakes(threshold))

    @property
    def bayes_error(self) -> float:
        """Between boundaries, the Bayes classifier is wrong about the rarer class."""
        edges = (-math.inf, *self.boundaries, math.inf)
        return sum(min(self.shares(low, high)) for low, high in pairwise(edges))

    def shares(self, low: float, high: float) -> tuple[float, float]:
        """Pr(low < X < high and Y = class), for each class."""
        first, second = (prior * bell.between(low, high) for prior, bell in self._classes)
        return first, second

    @property
    def _classes(self) -> tuple[tuple[float, Normal], ...]:
        first, second = Normal(self.mean0, self.sd0), Normal(self.mean1, self.sd1)
        return (1 - self.prior1, first), (self.prior1, second)

    def _log_densities(self, x: Vector) -> Matrix:
        return np.column_stack(
            [math.log(prior) + bell.log_density(x) for prior, bell in self._classes]
        )


def misnamed(x: Vector, ones: Mask, thresholds: Vector) -> Mask:
    """(thresholds, rows): the mistakes of calling x ≥ threshold class 1."""
    return np.asarray((x >= thresholds[:, None]) != ones)
