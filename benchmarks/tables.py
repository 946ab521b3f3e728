"""Made-up tables to time models on."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.data.dataset import Dataset, Variable

LEVELS = (2, 5, 15)
"""The qualitative predictors of a mixed table."""


@dataclass(frozen=True)
class Table:
    """Correlated predictors, a third of them rounded, and a noisy response with interactions."""

    n: int
    p: int = 12
    classes: int = 0
    mixed: bool = False
    gappy: bool = False
    """Whether 5% of the numbers are missing."""

    def __str__(self) -> str:
        task = f", {self.classes} classes" if self.classes else ""
        return f"{self.n:,} x {self.p}{task}{', mixed' * self.mixed}{', gappy' * self.gappy}"

    @cached_property
    def data(self) -> Dataset:
        rng = np.random.default_rng(self.n)
        x = rng.normal(size=(self.n, self.p)) + rng.normal(size=(self.n, 1)) / 2
        x[:, 2::3] = (10 * x[:, 2::3]).round() / 10
        y = np.tanh(x[:, 0] * x[:, 1]) + np.abs(x[:, 1]) + x[:, ::2].mean(axis=1)
        levels = [0] * self.p
        for j, count in enumerate(LEVELS if self.mixed else (), start=self.p - len(LEVELS)):
            codes = rng.integers(count, size=self.n)
            x[:, j], levels[j] = codes, count
            y += rng.normal(size=count)[codes] / 2
        y += rng.normal(size=self.n) / 2
        if self.classes:
            y = (y.argsort().argsort() * self.classes // self.n).astype(np.float64)
        if self.gappy:
            x[(rng.random(x.shape) < 0.05) & (np.array(levels) == 0)] = np.nan
        features = tuple(_variable(f"x{j}", count) for j, count in enumerate(levels))
        return Dataset(x, y, features, _variable("y", self.classes))


def one_hot(data: Dataset) -> np.ndarray:
    """The predictors as scikit-learn's trees like them best."""
    columns = [
        column[:, None] == np.arange(len(feature.levels)) if len(feature.levels) > 2 else column
        for column, feature in zip(data.x.T, data.features, strict=True)
    ]
    return np.asfortranarray(np.column_stack(columns), dtype=np.float32)


def _variable(name: str, levels: int) -> Variable:
    return Variable(name, tuple(f"level{code:02}" for code in range(levels)))
