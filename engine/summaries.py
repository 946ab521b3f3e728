"""The primer's summaries: spread, a running mean, a pile of values, and a share given something."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Indices, Mask, Vector


@dataclass(frozen=True, eq=False)
class Spread:
    """How far values lie from their mean. The variance divides by n, as everywhere in the tutor."""

    values: Vector

    @property
    def mean(self) -> float:
        return float(self.values.mean())

    @property
    def deviations(self) -> Vector:
        return self.values - self.mean

    @property
    def squares(self) -> Vector:
        return self.deviations**2

    @property
    def variance(self) -> float:
        return float(self.squares.mean())

    @property
    def sd(self) -> float:
        return float(np.sqrt(self.variance))


def running_mean(values: Vector) -> Vector:
    """The mean of the first value, of the first two, and so on."""
    return np.asarray(values.cumsum() / np.arange(1, len(values) + 1))


def pile(values: Vector, edges: Vector) -> Indices:
    """How many values lie between each edge and the next."""
    return np.histogram(values, edges)[0]


def pile_density(values: Vector, edges: Vector) -> Vector:
    """Heights that give each bar an area equal to its share of all the values."""
    return np.asarray(pile(values, edges) / len(values) / np.diff(edges))


def chance_given(event: Mask, given: Mask) -> float:
    """Pr(event | given), where every case is as likely as any other."""
    return float(event[given].mean())
