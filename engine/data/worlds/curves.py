"""Regression worlds: Y = f(X) + ε, with X uniform on [0, 1] and ε normal."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from engine.arrays import Matrix, Vector
from engine.data.dataset import Dataset, Variable


def evenly_spaced(count: int) -> Vector:
    """The midpoints of `count` equal parts of [0, 1]."""
    return (np.arange(count, dtype=np.float64) + 0.5) / count


@dataclass(frozen=True)
class Curve:
    """A true f and its noise. `dataclasses.replace` gives the same f with other noise."""

    name: str
    f: Callable[[Vector], Vector]
    noise_sd: float = 1.0
    feature: str = "X"
    target: str = "Y"

    limits: ClassVar[tuple[float, float]] = (0.0, 1.0)

    @property
    def grid(self) -> Vector:
        """Equally likely values of X, close enough for a mean over them to be the integral."""
        return evenly_spaced(200)

    @property
    def noise_variance(self) -> float:
        """Var(ε), the floor under the expected test MSE."""
        return self.noise_sd**2

    def at(self, x0: float) -> float:
        """f(x₀)."""
        return float(self.f(np.array([x0]))[0])

    def observe(self, x: Matrix, rng: np.random.Generator) -> Matrix:
        """A fresh response at each x, in the shape of x."""
        return self.f(x) + self.noise_sd * rng.standard_normal(x.shape)

    def sample(self, n: int, rng: np.random.Generator) -> Dataset:
        x = rng.random(n)
        features, target = (Variable(self.feature),), Variable(self.target)
        return Dataset(x[:, None], self.observe(x, rng), features, target)

    def reducible(self, predictions: Matrix) -> Vector:
        """The reducible error, E(f(X) − f̂(X))², of predictions (..., grid) on `grid`."""
        return np.asarray(np.mean((predictions - self.f(self.grid)) ** 2, axis=-1))

    def test_mse(self, predictions: Matrix) -> Vector:
        """Expected test MSE: the reducible error plus Var(ε)."""
        return self.reducible(predictions) + self.noise_variance


CURVES = {
    curve.name: curve
    for curve in (
        Curve("straight", lambda x: 2 + 6 * x),
        Curve("gentle", lambda x: 2 + 6 * x + 0.4 * np.sin(np.pi * x)),
        Curve("curved", lambda x: 3.5 + 3 * x + 2 * np.sin(2 * np.pi * x)),
        Curve("wiggly", lambda x: 4 + 2 * x + 2.3 * np.sin(8 * np.pi * x)),
        Curve("tomatoes", lambda x: 4 + 4.5 * np.sin(2.4 * x), 1.0, "water (litres)", "crop (kg)"),
    )
}
