"""An MSE built up one squared miss at a time."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from engine.arrays import Mask, Vector
from engine.data.dataset import Dataset
from engine.errors import InputError
from engine.smoothers import Method, fit_curves
from engine.summaries import running_mean
from tui.draw import numbers
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart
from tui.draw.panels import beside
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.curve_fits import curve_grid, mark_rows, need_curve
from tui.figures.parts.sampled import Sampled, Source, data_setting
from tui.figures.parts.sums import mean_line

_PAPER = Role.REGION_2
_TALLEST = 15
"""In a taller pane the squares grow no more, or they would run into each other."""
_SIDE = 13
"""The least room for the mean square and its name."""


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

    data: Source = data_setting("curved")
    n: int = setting(10, "Training rows, in a simulated world.", within=(5, 1000))
    method: Method = setting("poly", "How to fit.", among=("spline", "poly", "knn"))
    flexibility: int = setting(1, "The degrees of freedom, degree or k.", within=(1, 30))
    rows: str = setting("training", "Which rows to score.", among=("training", "test"), key="v")
    squares: bool = setting(True, "Whether to draw the square on each miss, and their mean.")

    def offers(self, name: str) -> bool:
        return self.world is not None if name == "rows" else super().offers(name)

    @property
    def steps(self) -> int:
        return self._scored.n

    def _fit(self, x: Vector) -> Vector:
        need_curve(self.train)
        return np.asarray(fit_curves(self.method, self.train, [self.flexibility], x)[0])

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
    def _so_far(self) -> Vector:
        return running_mean(self._squares)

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
            "mse": self._so_far[view.step],
            "train_mse": self._mses[0],
            "test_mse": self._mses[1],
        }

    def _text(self, value: float) -> str:
        return numbers.fixed(value, 2) if self.world else numbers.number(value)

    def caption(self, view: View) -> str:
        i, mse = view.step, self._text(self._so_far[view.step])
        whole = f"The MSE, over all {self.steps:,} {self.rows} rows, is {mse}."
        if self._sums_up(view):
            return whole
        # Any more figures, and the square of the rounded miss would not match.
        miss, square = self._scored.y[i] - self._fitted[i], numbers.number(self._squares[i], 2)
        caption = f"Row {i + 1} misses by {self._text(miss)}, which squared is about {square}."
        if view.veiled:
            return caption
        return f"{caption} Mean so far: {mse}." if i + 1 < self.steps else f"{caption} {whole}"

    def _sums_up(self, view: View) -> bool:
        """Whether the picture is about all the rows, and none in particular."""
        return not self.squares and view.step + 1 == self.steps

    def draw(self, view: View, pane: Pane) -> Canvas:
        if not self.squares:
            return self._data(view, pane)
        # Half a row is as tall as a column is wide, so a square has as many of one as of the other.
        chart = self._chart(pane)
        scale = 2 * chart.plot.height / (chart.y.high - chart.y.low)
        sides = np.rint(scale * np.sqrt(self._so_far)).astype(int)
        share = max(0.5, 1 - max(_SIDE, sides.max() + 1) / pane.width)
        mean = partial(self._mean_square, view, sides[view.step], chart.plot.height)
        return beside(pane, partial(self._data, view), mean, share)

    def _chart(self, pane: Pane) -> Chart:
        """Squares need all the room. Without them, it keeps still when the rows are swapped."""
        sets = [self._scored] if self.squares else [self.train, self._fresh]
        shown = [self._curve, *(rows.y for rows in sets if rows)]
        across, up = self.plane.axes
        pad = max(0.02, (pane.height / _TALLEST - 1) / 2 * self.squares)
        return Chart(pane, across, Axis.around(up.name, np.concatenate(shown), pad))

    def _data(self, view: View, pane: Pane) -> Canvas:
        chart, x, y = self._chart(pane), self._scored.x[:, 0], self._scored.y
        so_far, here = slice(view.step + 1), slice(view.step, view.step + 1)
        if self.squares:
            squares = [_square(chart, x[i], self._fitted[i], y[i]) for i in range(view.step + 1)]
            chart.tint(np.any(squares, axis=0), _PAPER)
            chart.key("miss²", " ", Role.TEXT, _PAPER)
        if view.truth:
            self.plane.truth(chart)
        chart.line(curve_grid(self.plane), self._curve, Role.FIT, "fit")
        chart.stems(x[so_far], self._fitted[so_far], y[so_far], self._ink, "miss")
        mark_rows(chart, x, y, self._ink, self.rows)
        if not self._sums_up(view):
            chart.points(x[here], y[here], Role.FOCUS)
        return chart.finish()

    def _mean_square(self, view: View, side: int, floor: int, pane: Pane) -> Canvas:
        """To the same scale, standing on the row `floor`."""
        canvas = Canvas(pane)
        if view.veiled:
            return canvas
        canvas.write(0, 0, "mean square", Role.STRONG)
        for half in range(0, side, 2):
            canvas.write(0, floor - half // 2, ("█" if half + 1 < side else "▄") * side, self._ink)
        canvas.write(0, floor + 1, f"area {self._text(self._so_far[view.step])}", self._ink)
        return canvas

    def working(self, view: View) -> list[str]:
        i, number = view.step, numbers.number
        y, fit = self._scored.y[i], self._fitted[i]
        return [
            f"Row {i + 1} has Y = {number(y)}, where the fit is {number(fit)}.",
            f"  miss = Y − fit = {number(y - fit)}",
            f"  miss² = {number(self._squares[i])}",
            "Add the squares so far, and divide by how many there are.",
            mean_line(self._so_far[i], i + 1),
        ]

    def describe(self, view: View) -> str:
        worst = int(self._squares.argmax())
        return (
            f"An upright line joins each of {self.steps:,} {self.rows} rows to the fit. The "
            f"largest squared miss is {numbers.number(self._squares[worst])}, at row {worst + 1}."
        )


def _square(chart: Chart, x: float, fit: float, y: float) -> Mask:
    """The half cells of the square on this miss. It goes to the left if it must."""
    across, up = chart.lattice()
    rows = (min(fit, y) <= up) & (up <= max(fit, y))
    side, start = int(rows.sum()), chart.column(x) - chart.plot.x
    start = start if start + side <= len(across) else start - side + 1
    columns = np.arange(len(across)) - start
    return np.outer(rows, (columns >= 0) & (columns < side))
