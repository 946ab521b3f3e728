"""An ensemble that gains trees at each step: what it predicts, beside its errors."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Indices, Matrix, Vector
from engine.data.worlds import Curve, Mixture
from tui.draw.canvas import Canvas, Pane
from tui.draw.panels import is_wide, pair
from tui.figures.core.figure import View
from tui.figures.core.settings import setting
from tui.figures.parts.ensembles import Ensemble

_ROUND = (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)
_CELLS_AT_ONCE = 2000


def tree_counts(total: int) -> Indices:
    """How many trees each step has: one more at a time up to ten, and then round numbers."""
    counts = [*range(1, 10), *(lead * 10**power for power in range(3) for lead in _ROUND)]
    return np.array([*(count for count in counts if count < total), total])


@dataclass(frozen=True)
class AddingTrees(Ensemble):
    STEP = "trees"

    panels: str = setting(
        "both", "Both pictures, or one of them alone.", among=("both", "first", "second")
    )

    @property
    @abstractmethod
    def counts(self) -> Indices:
        """The number of trees at each step."""

    @abstractmethod
    def staged(self, x: Matrix) -> Matrix:
        """The predictions for x at each step, (steps, rows)."""

    @abstractmethod
    def second_panel(self, view: View, pane: Pane) -> Canvas: ...

    def on_show(self, x: Matrix) -> Matrix:
        """The predictions to draw at each step."""
        return self.staged(x)

    def label(self, view: View) -> str:
        return "fit"

    @property
    def steps(self) -> int:
        return len(self.counts)

    @property
    def has_crosshair(self) -> bool:
        return self.panels != "second"

    @property
    def is_curve(self) -> bool:
        return not self.plane.is_map and not self.train.classes

    @property
    def floor(self) -> tuple[str, float] | None:
        """The name and value of the least expected error, in a simulated world."""
        if isinstance(world := self.world, Curve):
            return "Var(ε)", world.noise_variance
        return ("Bayes", world.bayes_error) if isinstance(world, Mixture) else None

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
            lambda room: self._predictions(view, room),
            lambda room: self.second_panel(view, room),
            0.5 if self.is_curve else 0.56 if is_wide(pane) else 0.6,
        )

    @cached_property
    def _maps(self) -> dict[tuple[int, int], Matrix]:
        """Every step's predictions over the plot, for each size of plot drawn so far."""
        return {}

    def _predictions(self, view: View, pane: Pane) -> Canvas:
        plane, chart = self.plane, self.plane.chart(pane)
        size = chart.plot.width, chart.plot.height
        if size not in self._maps:
            if len(self._maps) > 2:
                self._maps.clear()
            grid = plane.places(chart)
            parts = np.array_split(grid, 1 + len(grid) // _CELLS_AT_ONCE)
            self._maps[size] = np.hstack([self.on_show(part) for part in parts])
        said = self._maps[size][view.step]
        plane.predicted(chart, self.train, said, self.label(view), truth=view.truth)
        chart.crosshair(view.cursor)
        return chart.finish()
