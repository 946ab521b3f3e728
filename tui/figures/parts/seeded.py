"""Figures that draw random numbers: the same ones until `r` is pressed."""

from dataclasses import KW_ONLY, dataclass

import numpy as np

from tui.figures.core.figure import Figure
from tui.figures.core.settings import setting


@dataclass(frozen=True)
class Seeded(Figure):
    _: KW_ONLY
    seed: int = setting(0, "Which random sample the page opens on.", within=(0, 999_999))

    @property
    def resample(self) -> str:
        return "new sample"

    def rng(self, stream: int = 0) -> np.random.Generator:
        """Streams are independent. In `Sampled`, 0 to 2 draw training rows, test rows and folds."""
        return np.random.default_rng([self.seed, self.resamples, stream])
