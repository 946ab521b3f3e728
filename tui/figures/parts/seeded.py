"""Figures that draw random numbers of their own, with no data set behind them."""

from dataclasses import dataclass

import numpy as np

from tui.figures.core.figure import Figure
from tui.figures.core.settings import setting


@dataclass(frozen=True)
class Seeded(Figure):
    seed: int = setting(0, "Which random sample the page opens on.", within=(0, 999_999))

    @property
    def resample(self) -> str:
        return "new sample"

    def rng(self) -> np.random.Generator:
        return np.random.default_rng([self.seed, self.resamples])
