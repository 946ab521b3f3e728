"""An ensemble that gains trees at each step: what it predicts, beside its errors."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from engine.arrays import Indices, Vector
from engine.data.worlds import Curve
from tui.draw.canvas import Canvas, Pane
from tui.draw.panels import is_wide, pair
from tui.figures.core.figure import View
from tui.figures.core.settings import setting
from tui.figures.ensembles._many_trees import Ensemble
from tui.figures.parts.judged import Staged

_ROUND = (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)


def tree_counts(total: int) -> Indices:
    """How many trees each step has: one more at a time up to ten, and then round numbers."""
    counts = [*range(1, 10), *(lead * 10**power for power in range(3) for lead in _ROUND)]
    return np.array([*(count for count in counts if count < total), total])


@dataclass(frozen=True)
class AddingTrees(Staged, Ensemble):
    STEP = "trees"

    panels: str = setting(
        "both", "Both pictures, or one of them alone.", among=("both", "first", "second")
    )

    @property
    @abstractmethod
    def counts(self) -> Indices:
        """The number of trees at each step."""

    @abstractmethod
    def second_panel(self, view: View, pane: Pane) -> Canvas: ...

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
            return np.array([test.error(said) for said in self.staged(test.x)])
        return np.full(self.steps, np.nan)

    def draw(self, view: View, pane: Pane) -> Canvas:
        if self.panels != "both":
            return (self._predictions if self.panels == "first" else self.second_panel)(view, pane)
        return pair(
            pane,
            partial(self._predictions, view),
            partial(self.second_panel, view),
            0.5 if self.plane.is_curve else 0.56 if is_wide(pane) else 0.6,
        )

    def _predictions(self, view: View, pane: Pane) -> Canvas:
        chart = self.plane.chart(pane)
        self.draw_predictions(chart, view, self.label(view))
        chart.crosshair(view.cursor)
        return chart.finish()
