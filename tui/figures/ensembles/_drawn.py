"""Figures of the draws that BART keeps, on a known curve."""

from dataclasses import dataclass
from functools import cached_property

from engine.ensembles.bart import KEPT, sample_bart
from engine.experiments.bart_draws import Draws
from tui.figures.core.settings import setting
from tui.figures.parts.on_curve import OnCurve
from tui.figures.parts.sampled import Source, data_setting

_TREES, _BURN_IN, _SWEEPS = 50, 100, 3 * KEPT
"""Plenty for one predictor, and quick."""


@dataclass(frozen=True)
class Drawn(OnCurve):
    data: Source = data_setting("curved")

    n: int = setting(50, "Rows.", within=(20, 1000), among=(50, 200, 800), key="a", label="rows")

    @cached_property
    def draws(self) -> Draws:
        world, rows = self.curve, self.train
        return Draws(world, rows, sample_bart(rows, self.rng(3), _TREES, _BURN_IN, _SWEEPS))
