"""Figures of one search: boosted stumps look for the buyers among Caravan's held-out customers."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from engine.assessment.scores import Scores
from engine.experiments.campaign import score_held_out
from tui.figures.parts.seeded import Seeded
from tui.tables import bundled

HELD_OUT = 1000


@dataclass(frozen=True)
class Buyers(Seeded):
    @property
    def resample(self) -> str:
        return "new split"

    @property
    def held_out(self) -> Scores:
        return _held_out(self.seed, self.resamples)


@lru_cache(maxsize=8)
def _held_out(seed: int, resamples: int) -> Scores:
    """One fit serves every page of a lesson."""
    rng = np.random.default_rng([seed, resamples])
    return score_held_out(bundled.load("caravan"), HELD_OUT, rng)
