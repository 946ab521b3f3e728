"""Figures of the noise itself, seen about f or with f taken away."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Vector
from tui.draw.axis import Axis
from tui.draw.canvas import Pane
from tui.draw.chart import Chart, Stroke
from tui.draw.roles import Role
from tui.figures.core.settings import setting
from tui.figures.parts.on_curve import OnCurve


@dataclass(frozen=True)
class Noisy(OnCurve):
    n: int = setting(40, "Rows.", within=(10, 1000))
    show: str = setting("response", "What runs up the chart.", among=("response", "noise"), key="v")

    def base(self, x: Vector) -> Vector:
        """The height that ε is drawn from."""
        return self.curve.f(x) if self.show == "response" else np.zeros_like(x)

    def noise_chart(self, pane: Pane, x: Vector, widest: Vector) -> Chart:
        """Axes that hold the rows at their noisiest."""
        if self.show == "response":
            return self.chart(pane, self.base(x) + widest)
        reach = float(np.abs(widest).max())
        return Chart(pane, self.plane.axes[0], Axis("noise ε", -reach, reach))

    def draw_base(self, chart: Chart) -> None:
        if self.show == "response":
            self.bold_f(chart)
        else:
            chart.hline(0, Role.TRUTH, "zero", Stroke.SOLID)
