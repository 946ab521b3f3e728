"""An ensemble that gains trees at each step: what it predicts, beside its errors."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Indices, Vector
from engine.data.worlds import Curve
from tui.draw.canvas import Canvas, Pane
from tui.draw.panels import is_wide
from tui.figures.core.figure import View
from tui.figures.ensembles._many_trees import Ensemble
from tui.figures.ensembles._two_panels import TwoPanels
from tui.figures.parts.judged import Staged

_ROUND = (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)


def tree_counts(total: int) -> Indices:
    """How many trees each step has: one more at a time up to ten, and then round numbers."""
    counts = [*range(1, 10), *(lead * 10**power for power in range(3) for lead in _ROUND)]
    return np.array([*(count for count in counts if count < total), total])


@dataclass(frozen=True)
class AddingTrees(TwoPanels, Staged, Ensemble):
    STEP = "trees"

    @property
    @abstractmethod
    def counts(self) -> Indices:
        """The number of trees at each step."""

    def label(self, view: View) -> str:
        return "fit"

    @property
    def steps(self) -> int:
        return len(self.counts)

    @property
    def has_crosshair(self) -> bool:
        return self.panels != "second"

    @cached_property
    def test_errors(self) -> Vector:
        """At each step; NaN on real data."""
        if isinstance(world := self.world, Curve):
            return world.test_mse(self.staged(world.grid[:, None]))
        if test := self.test:
            return test.errors(self.staged(test.x))
        return np.full(self.steps, np.nan)

    def first_share(self, pane: Pane) -> float:
        return 0.5 if self.plane.is_curve else 0.56 if is_wide(pane) else 0.6

    def first_panel(self, view: View, pane: Pane) -> Canvas:
        chart = self.plane.chart(pane)
        self.draw_predictions(chart, view, self.label(view))
        chart.crosshair(view.cursor)
        return chart.finish()
