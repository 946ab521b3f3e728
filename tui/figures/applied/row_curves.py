"""Partial dependence, built up a row at a time, and set against an experiment."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Matrix, Vector
from engine.ensembles.dependence import grid_of, row_curves
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart, Stroke
from tui.draw.roles import Role
from tui.figures.applied._beach import HELD_DAYS, AtTheBeach
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting

_DAYS = (0, 1, 2, 3, 4, 10, 30, HELD_DAYS)
"""How many curves there are at each step. At first there is only one day's prediction."""
_DRAWN = 4
_UNITS = {"waves": "waves (m)", "ice creams": "ice creams sold", "wind": "wind (km/h)"}


@dataclass(frozen=True)
class RowCurves(AtTheBeach):
    """Each day's prediction as one predictor is varied, and their mean. Each step adds days.

    The truth is what would really happen if the predictor were set by hand.
    """

    STEP = "days"
    PARTS = {"mean": Role.FIT, "days": Role.DATA}
    FACTS = {
        "days": "How many days' curves are averaged.",
        "own": "The first day's own value of the predictor.",
        "predicted": "The prediction for that day as it was.",
        "low": "The mean curve at its left end.",
        "high": "The mean curve at its right end.",
        "peak": "The value of the predictor at which the mean curve is highest.",
        "climb": "high − low.",
        "true_climb": "The same, in the experiment.",
    }

    steps = len(_DAYS)
    has_truth = True
    predictor: str = setting("waves", "What to vary.", among=tuple(_UNITS), key="v")
    crowd: bool = setting(False, "Give the forest the size of the crowd as well.")

    @property
    def columns(self) -> tuple[str, ...]:
        return super().columns + ("crowd",) * self.crowd

    @property
    def _j(self) -> int:
        return self.columns.index(self.predictor)

    @cached_property
    def _grid(self) -> Vector:
        return grid_of(self.held, self._j, 31)

    @cached_property
    def _curves(self) -> Matrix:
        """(days, grid)."""
        curves = row_curves(self.forest.estimate, self.held.x, [self._j], self._grid[:, None])
        return np.asarray(curves[0])

    @cached_property
    def _as_they_were(self) -> Vector:
        return self.forest.predict(self.held.x[:_DRAWN])

    @cached_property
    def _experiment(self) -> Vector:
        return self.held_days.if_set(self.predictor, self._grid)

    def _mean(self, view: View) -> Vector:
        return np.asarray(self._curves[: max(1, _DAYS[view.step])].mean(axis=0))

    def facts(self, view: View) -> Facts:
        mean = self._mean(view)
        return {
            "days": _DAYS[view.step],
            "own": self.held.x[0, self._j],
            "predicted": self._as_they_were[0],
            "low": mean[0],
            "high": mean[-1],
            "peak": self._grid[mean.argmax()],
            "climb": mean[-1] - mean[0],
            "true_climb": self._experiment[-1] - self._experiment[0],
        }

    def _course(self, curve: Vector) -> str:
        first, top, last = (f"{value:.1f}" for value in (curve[0], curve.max(), curve[-1]))
        if curve.max() > max(curve[0], curve[-1]) + 1:
            return f"rises from {first} to {top}, then falls to {last}"
        return f"stays at {first}" if first == last else f"goes from {first} to {last}"

    def caption(self, view: View) -> str:
        days, mean = _DAYS[view.step], self._mean(view)
        if not days:
            row = zip(self.columns, self.held.x[0], strict=True)
            day = ", ".join(f"{name} {value:g}" for name, value in row)
            return f"Day 1 has {day}. The forest predicts {self._as_they_were[0]:.1f} rescues."
        whose = "Day 1's prediction" if days == 1 else f"The mean prediction for {days} days"
        tried = f" The experiment {self._course(self._experiment)}."
        return f"{whose} {self._course(mean)}." + tried * view.truth

    def draw(self, view: View, pane: Pane) -> Canvas:
        days, grid = _DAYS[view.step], self._grid
        y = Axis("rescues", 5, 35)
        chart = Chart(pane, Axis.around(_UNITS[self.predictor], grid), y)
        if days > _DRAWN:
            chart.spread(grid, self._curves[:days], "days")
        else:
            for i, curve in enumerate(self._curves[:days]):
                chart.line(grid, curve, Role.DATA, "one day" * (i == 0), Stroke.SOLID)
        if days > 1:
            chart.line(grid, self._mean(view), Role.FIT, "mean", Stroke.HEAVY)
        if view.truth:  # On top, or the mean would hide it wherever they agree.
            chart.line(grid, self._experiment, Role.TRUTH, "experiment")
        if days <= _DRAWN:
            own = slice(max(1, days))
            x = self.held.x[own, self._j]
            chart.points(x, self._as_they_were[own], Role.FOCUS, label="as it was")
        return chart.finish()

    def working(self, view: View) -> list[str]:
        days, mean = max(1, _DAYS[view.step]), self._mean(view)
        terms = [f"{value:.1f}" for value in self._curves[: min(days, 3), 0]] + ["…"] * (days > 3)
        return [
            f"Set {self.predictor} to {self._grid[0]:g} on every day, and leave the other columns "
            "alone. Predict each day, and average:",
            f"  ({' + '.join(terms)}) / {days} = {mean[0]:.1f}",
            "That is the left end of the curve. Each other value gives another point of it.",
        ]

    def describe(self, view: View) -> str:
        if not view.step:
            return f"One mark, on a plot of predicted rescues against {self.predictor}."
        points = zip(self._grid[::5], self._mean(view)[::5], strict=True)
        return f"Rescues by {self.predictor}: {'; '.join(f'{y:.1f} at {x:g}' for x, y in points)}."
