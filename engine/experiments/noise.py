"""The noise in a sample from a known f: ε = Y − f(X)."""

from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Vector
from engine.data.worlds.curves import Curve


@dataclass(frozen=True)
class NoiseTotals:
    n: int
    above: int
    """How many rows have ε > 0."""
    up: float
    """The sum of their ε."""
    down: float
    """The sum of −ε over the rest."""

    @classmethod
    def of(cls, noise: Vector) -> "NoiseTotals":
        above = noise > 0
        return cls(len(noise), int(above.sum()), noise[above].sum(), -noise[~above].sum())

    @property
    def mean(self) -> float:
        return (self.up - self.down) / self.n

    @property
    def size(self) -> float:
        """The mean distance from f."""
        return (self.up + self.down) / self.n


def scaled_noise(world: Curve, x: Vector, sds: Vector, rng: np.random.Generator) -> list[Vector]:
    """One draw of ε for each x, stretched to each standard deviation in turn."""
    unit = replace(world, noise_sd=1.0).observe(x, rng) - world.f(x)
    return [sd * unit for sd in sds]
