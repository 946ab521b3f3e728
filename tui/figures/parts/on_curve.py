"""Figures that need a simulated curve, because they compare something with the true f."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from engine.data.dataset import Dataset
from engine.data.worlds import CURVES, Curve
from engine.errors import InputError
from tui.draw import numbers
from tui.draw.axis import Axis
from tui.draw.canvas import Pane
from tui.draw.chart import Chart, Stroke
from tui.draw.roles import Role
from tui.figures.parts.sampled import Sampled, Source, data_setting


@dataclass(frozen=True)
class OnCurve(Sampled):
    data: Source = data_setting("tomatoes")

    @property
    def curve(self) -> Curve:
        if not isinstance(world := self.world, Curve):
            raise InputError(
                f"This figure needs a known f. Set data to one of {', '.join(CURVES)}."
            )
        return world

    @cached_property
    def original(self) -> Dataset:
        return self.curve.sample(self.n, self.rng(0))

    def chart(self, pane: Pane, y: ArrayLike, *, truth: bool = False) -> Chart:
        """Axes that just hold f and `y`, with f drawn if `truth`.

        Ten rows of text are little room. Give the `y` of every step, and the plot keeps still.
        """
        curve = self.curve
        up = Axis.around(curve.target, np.append(curve.f(curve.grid), y), 0.02)
        chart = Chart(pane, self.plane.axes[0], up)
        if truth:
            self.plane.truth(chart)
        return chart

    def bold_f(self, chart: Chart, shift: float = 0.0, label: str = "true f") -> None:
        """f as a thick line, for a picture in which it has no fit to hide."""
        grid = self.curve.grid
        chart.line(grid, self.curve.f(grid) + shift, Role.TRUTH, label, Stroke.HEAVY)


def two(value: float) -> str:
    """Two decimals, so that terms line up and can be added by eye."""
    return numbers.fixed(value, 2)


def two_mean(mean: float, count: int) -> str:
    """The division that gives a mean."""
    return f"{two(mean * count)} / {count:,} = {two(mean)}"


def two_sum(*terms: float) -> str:
    """The sum of the terms as `two` writes them, so that a reader who adds them up agrees."""
    return two(sum(float(f"{term:.2f}") for term in terms))
