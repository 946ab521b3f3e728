"""Made-up tables to time models on."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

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
        if self.gappy:
            x[(rng.random(x.shape) < 0.05) & (np.array(levels) == 0)] = np.nan
        features = tuple(_variable(f"x{j}", count) for j, count in enumerate(levels))
        data = Dataset(x, y, features, Variable("y"))
        return in_classes(data, self.classes) if self.classes else data


def numeric(x: np.ndarray, y: np.ndarray) -> Dataset:
    return Dataset(x, y, tuple(Variable(f"x{j}") for j in range(x.shape[1])), Variable("y"))


def in_classes(data: Dataset, count: int) -> Dataset:
    """The response cut into classes of equal size."""
    codes = data.y.argsort().argsort() * count // data.n
    return replace(data, y=codes.astype(float), target=_variable("y", count))


def write(data: Dataset, path: Path, float_format: str | None = None) -> None:
    variables = [*data.features, data.target]
    columns = {
        one.name: np.take(one.levels, values.astype(int)) if one.qualitative else values
        for one, values in zip(variables, [*data.x.T, data.y], strict=True)
    }
    pd.DataFrame(columns).to_csv(path, index=False, na_rep="nan", float_format=float_format)


def one_hot(data: Dataset) -> np.ndarray:
    """The predictors as scikit-learn's trees like them best."""
    columns = [
        column[:, None] == np.arange(len(feature.levels)) if len(feature.levels) > 2 else column
        for column, feature in zip(data.x.T, data.features, strict=True)
    ]
    return np.asfortranarray(np.column_stack(columns), dtype=np.float32)


def _variable(name: str, levels: int) -> Variable:
    return Variable(name, tuple(f"level{code:02}" for code in range(levels)))
