"""An MSE built up one squared miss at a time."""

from dataclasses import dataclass
from functools import cached_property
from typing import cast

import numpy as np

from engine.arrays import Vector
from engine.data.dataset import Dataset
from engine.errors import InputError
from engine.smoothers import Method, fit_curves
from tui.draw import numbers
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart, Stroke
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.curve_fits import curve_grid, need_curve
from tui.figures.parts.sampled import Sampled, Source, data_setting

_GUTTER = 3


@dataclass(frozen=True)
class Misses(Sampled):
    """A fit's miss at each row, and the squares that average to its MSE. Each step adds a row."""

    STEP = "row"
    FACTS = {
        "miss": "Y minus the fit, at this step's row.",
        "mse": "The mean of the squared misses so far.",
        "train_mse": "The MSE on all the training rows.",
        "test_mse": "The MSE on as many fresh rows, in a simulated world.",
    }

    data: Source = data_setting("curved")  # noqa: RUF009
    n: int = setting(10, "Training rows, in a simulated world.", within=(10, 1000))
    method: str = setting("poly", "How to fit.", among=("spline", "poly", "knn"))
    flexibility: int = setting(1, "The degrees of freedom, degree or k.", within=(1, 30))
    rows: str = setting("training", "Which rows to score.", among=("training", "test"), key="v")

    def offers(self, name: str) -> bool:
        return self.world is not None if name == "rows" else super().offers(name)

    @property
    def steps(self) -> int:
        return self._scored.n

    def _fit(self, x: Vector) -> Vector:
        need_curve(self.train)
        return np.asarray(
            fit_curves(cast(Method, self.method), self.train, [self.flexibility], x)[0]
        )

    @cached_property
    def _curve(self) -> Vector:
        return self._fit(curve_grid(self.plane))

    @cached_property
    def _fresh(self) -> Dataset | None:
        return self.test.rows(slice(self.n)) if self.test else None

    @cached_property
    def _scored(self) -> Dataset:
        """The rows on show, in order of X."""
        if not (rows := self.train if self.rows == "training" else self._fresh):
            raise InputError("Only a simulated world has test rows to show.")
        return rows.rows(np.argsort(rows.x[:, 0], kind="stable"))

    @cached_property
    def _fitted(self) -> Vector:
        return self._fit(self._scored.x[:, 0])

    @cached_property
    def _squares(self) -> Vector:
        return self._scored.losses(self._fitted)

    @cached_property
    def _mses(self) -> list[float]:
        """On the training rows, and on any fresh ones."""
        return [d.error(self._fit(d.x[:, 0])) if d else np.nan for d in (self.train, self._fresh)]

    @property
    def _ink(self) -> Role:
        return Role.TRAIN if self.rows == "training" else Role.TEST

    def facts(self, view: View) -> Facts:
        return {
            "miss": self._scored.y[view.step] - self._fitted[view.step],
            "mse": self._squares[: view.step + 1].mean(),
            "train_mse": self._mses[0],
            "test_mse": self._mses[1],
        }

    def caption(self, view: View) -> str:
        i, mse = view.step, numbers.number(self._squares[: view.step + 1].mean())
        miss = numbers.number(self._scored.y[i] - self._fitted[i])
        caption = (
            f"Row {i + 1} misses by {miss}, which squared is {numbers.number(self._squares[i])}."
        )
        if i + 1 < self.steps:
            return f"{caption} Mean so far: {mse}."
        return f"{caption} The MSE, over all {self.steps:,} {self.rows} rows, is {mse}."

    def draw(self, view: View, pane: Pane) -> Canvas:
        return pair(
            pane, lambda room: self._data(view, room), lambda room: self._bars(view, room), 0.56
        )

    def _data(self, view: View, pane: Pane) -> Canvas:
        chart, so_far = Chart(pane, *self.plane.axes, _GUTTER), slice(view.step + 1)
        x, y = self._scored.x[:, 0], self._scored.y
        if view.truth:
            self.plane.truth(chart)
        chart.line(curve_grid(self.plane), self._curve, Role.FIT, "fit")
        chart.stems(x[so_far], self._fitted[so_far], y[so_far], self._ink, "miss")
        chart.points(x, y, self._ink, "•", self.rows)
        self.plane.highlight(chart, self._scored.rows(slice(view.step, view.step + 1)))
        return chart.finish()

    def _bars(self, view: View, pane: Pane) -> Canvas:
        top = 1.05 * self._squares.max() or 1
        x = Axis("row", 0.5, self.steps + 0.5, whole=True)
        chart = Chart(pane, x, Axis("squared miss", 0, top), _GUTTER)
        squares, rows = self._squares[: view.step + 1], np.arange(1.0, view.step + 2)
        mean = [squares.mean()] * 2
        chart.line([x.low, x.high], mean, Role.STRONG, "mean", Stroke.DASHED)
        chart.stems(rows, 0 * squares, squares, self._ink, "")
        chart.points(rows, squares, self._ink)
        chart.points(rows[-1], squares[-1], Role.FOCUS)
        return chart.finish()

    def working(self, view: View) -> list[str]:
        i, number = view.step, numbers.number
        y, fit, squares = self._scored.y[i], self._fitted[i], self._squares[: i + 1]
        return [
            f"Row {i + 1} has Y = {number(y)}, where the fit is {number(fit)}.",
            f"  miss = Y − fit = {number(y - fit)}",
            f"  miss² = {number(squares[-1])}",
            "Add the squares so far, and divide by how many there are.",
            f"  {number(squares.sum(), 4)} / {i + 1} = {number(squares.mean())}",
        ]

    def describe(self, view: View) -> str:
        worst = int(self._squares.argmax())
        return (
            f"An upright line joins each of {self.steps:,} {self.rows} rows to the fit. The "
            f"largest squared miss is {numbers.number(self._squares[worst])}, at row {worst + 1}."
        )


FIGURE = Misses
