"""Figures that score a model on fresh rows or, when the data are real, by cross-validation."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Matrix, Vector
from engine.data.worlds import Curve, Mixture
from tui.draw.axis import Axis
from tui.draw.chart import Chart
from tui.draw.roles import Role
from tui.figures.core.figure import View
from tui.figures.parts.error_chart import Errors
from tui.figures.parts.sampled import Sampled
from tui.figures.parts.values import error_name

_CELLS_AT_ONCE = 2000


@dataclass(frozen=True)
class Judged(Sampled):
    # A resample of real rows would repeat some, and leak them into the out-of-bag rows or folds.
    CROSS_VALIDATES = True

    @property
    def test_name(self) -> str:
        return "test" if self.world else "CV"

    def test_curve(self, errors: Vector) -> Errors:
        return Errors(self.test_name, errors, Role.TEST if self.world else Role.CV)

    @property
    def floor(self) -> tuple[str, float] | None:
        """The name and value of the least expected error, in a simulated world."""
        if isinstance(world := self.world, Curve):
            return "Var(ε)", world.noise_variance
        return ("Bayes", world.bayes_error) if isinstance(world, Mixture) else None

    @property
    def least_error(self) -> float:
        """That value alone; NaN on real data."""
        return self.floor[1] if self.floor else np.nan

    def error_axis(self, top: float) -> Axis:
        top = 1.1 * top if top > 0 else 1.0
        return Axis(error_name(self.train), 0, top, percent=bool(self.train.classes))


@dataclass(frozen=True)
class Staged(Judged):
    """One pass predicts for every step, so a step only has to redraw."""

    @abstractmethod
    def staged(self, x: Matrix) -> Matrix:
        """The predictions for x at each step, (steps, rows)."""

    def on_show(self, x: Matrix) -> Matrix:
        """The predictions to draw at each step."""
        return self.staged(x)

    @cached_property
    def _maps(self) -> dict[tuple[int, int], Matrix]:
        """Every step's predictions over the plot, for each size of plot drawn so far."""
        return {}

    def draw_predictions(self, chart: Chart, view: View, label: str = "fit") -> None:
        size = chart.plot.width, chart.plot.height
        if size not in self._maps:
            if len(self._maps) > 2:
                self._maps.clear()
            grid = self.plane.places(chart)
            parts = np.array_split(grid, 1 + len(grid) // _CELLS_AT_ONCE)
            self._maps[size] = np.hstack([self.on_show(part) for part in parts])
        said = self._maps[size][view.step]
        self.plane.predicted(chart, self.train, said, label, truth=view.truth)
