"""Figures that need a simulated curve, because they compare something with the true f."""

from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Matrix, Vector
from engine.data.worlds import CURVES, Curve
from engine.errors import InputError
from tui.draw import curves, numbers
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart
from tui.draw.roles import Role
from tui.figures.parts.sampled import Sampled, Source, data_setting


@dataclass(frozen=True)
class OnCurve(Sampled):
    data: Source = data_setting("tomatoes")  # noqa: RUF009

    @property
    def curve(self) -> Curve:
        if not isinstance(world := self.world, Curve):
            raise InputError(
                f"This figure needs a known f. Set data to one of {', '.join(CURVES)}."
            )
        return world

    def chart(self, pane: Pane, *, truth: bool = False) -> Chart:
        """Axes that suit the curve, with f drawn if `truth`."""
        curve, chart = self.curve, self.plane.chart(pane)
        if truth:
            chart.line(curve.grid, curve.f(curve.grid), Role.TRUTH, "true f")
        return chart

    def noise_chart(self, pane: Pane, x: Vector, noise: Vector, reach: float) -> Canvas:
        """Each row's ε against its X, on an axis from −reach to reach."""
        across, up = self.plane.axes[0], Axis("noise ε", -reach, reach)
        # Zero goes in the middle of a row, or the band would look lopsided.
        rows = Chart(pane, across, up).plot.height
        spare = 0 if rows % 2 else 2 * reach / (rows - 1)
        chart = Chart(pane, across, replace(up, high=reach + spare))
        chart.hline(0, Role.TRUTH, "zero")
        chart.points(x, noise, Role.NOISE, "•")
        return chart.finish()


def two(value: float) -> str:
    """Two decimals, so that terms line up and can be added by eye."""
    return numbers.fixed(value, 2)


def two_sum(*terms: float) -> str:
    """The sum of the terms as `two` writes them, so that a reader who adds them up agrees."""
    return two(sum(float(f"{term:.2f}") for term in terms))


def stems(chart: Chart, x: Vector, start: Vector, end: Vector, ink: Role, label: str) -> None:
    """An upright line at each x, from `start` to `end`, in the cells that their marks take."""
    chart.key(label, "│", ink)
    for across, low, high in zip(x.tolist(), start.tolist(), end.tolist(), strict=True):
        box = chart.box((across, across), (low, high))
        for row in range(box.y, box.y + box.height):
            chart.canvas.put(box.x, row, "│", ink)


def faint_fits(chart: Chart, x: Vector, fits: Matrix) -> None:
    """Many fits (fits, x), traced one by one so that a step pays only for the new one."""
    width, height = chart.plot.width, chart.plot.height
    dots = np.zeros((height, width), dtype=np.uint8)
    for fit in fits:
        dots |= curves.trace(chart.x.share(x), chart.y.share(fit), width, height)
    chart.dots(dots, Role.FAINT, "earlier")
