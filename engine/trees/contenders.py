"""The splits that compete for a node: each predictor's best, and each grouping of levels."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from engine import work
from engine.arrays import Indices, Vector
from engine.data.dataset import Dataset
from engine.errors import InputError
from engine.trees.growth import grow
from engine.trees.rules import Rules

MAX_LEVELS = 8


def best_drops(data: Dataset, rules: Rules) -> Vector:
    """How far each predictor's best split lowers the impurity of these rows, (p,)."""
    drops = np.zeros(data.p)
    for j in range(data.p):
        with work.part(j, data.p):
            drops[j] = grow(data.columns([j]), replace(rules, max_leaves=2)).split_importance[0]
    return drops


@dataclass(frozen=True, eq=False)
class Levels:
    """The levels of one qualitative predictor that have rows, with their mean responses."""

    codes: Indices
    n: Vector
    means: Vector

    @classmethod
    def of(cls, data: Dataset) -> "Levels":
        """Of the first predictor."""
        name = data.features[0].name
        if data.classes or not data.features[0].qualitative:
            raise InputError(f"This needs a number to predict, and '{name}' to hold labels.")
        codes, at, n = np.unique(data.x[:, 0], return_inverse=True, return_counts=True)
        if not 2 <= len(codes) <= MAX_LEVELS:
            raise InputError(f"This needs 2 to {MAX_LEVELS} levels. '{name}' has {len(codes):,}.")
        return cls(codes.astype(np.intp), n.astype(np.float64), np.bincount(at, data.y) / n)

    def by_mean(self) -> "Levels":
        order = np.argsort(self.means, kind="stable")
        return Levels(self.codes[order], self.n[order], self.means[order])

    @property
    def groupings(self) -> NDArray[np.bool_]:
        """Every way to make two groups, (2^(L−1) − 1, L): True for the first level's group."""
        odd_numbers = np.arange(1, 2 ** len(self.n) - 1, 2)
        return np.asarray((odd_numbers[:, None] >> np.arange(len(self.n))) & 1 == 1)

    @property
    def cuts(self) -> NDArray[np.bool_]:
        """The L − 1 groupings that keep the levels in their present order."""
        return np.tri(len(self.n) - 1, len(self.n), dtype=np.bool_)

    def sides(self, groups: NDArray[np.bool_]) -> tuple[Vector, Vector]:
        """The rows and the mean response of each group, given as a mask (..., L)."""
        n = groups @ self.n
        return n, groups @ (self.n * self.means) / n

    def drops(self, groups: NDArray[np.bool_]) -> Vector:
        """Each grouping's drop in RSS: n₁n₂ / (n₁ + n₂) × (mean₁ − mean₂)²."""
        (n1, mean1), (n2, mean2) = self.sides(groups), self.sides(~groups)
        return n1 * n2 / (n1 + n2) * (mean1 - mean2) ** 2
