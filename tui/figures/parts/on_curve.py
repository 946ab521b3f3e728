"""Figures that need a simulated curve, because they compare something with the true f."""

from dataclasses import dataclass

from engine.arrays import Vector
from engine.data.worlds import CURVES, Curve
from engine.errors import InputError
from tui.draw import numbers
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
        chart = Chart(pane, across, up)
        chart.hline(0, Role.TRUTH, "zero")
        chart.points(x, noise, Role.NOISE, "•")
        return chart.finish()


def two(value: float) -> str:
    """Two decimals, so that terms line up and can be added by eye."""
    return numbers.fixed(value, 2)


def two_sum(*terms: float) -> str:
    """The sum of the terms as `two` writes them, so that a reader who adds them up agrees."""
    return two(sum(float(f"{term:.2f}") for term in terms))
