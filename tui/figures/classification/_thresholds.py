"""Figures that slide a threshold between two classes of one normal predictor."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Vector
from engine.data.worlds import TwoNormals
from tui.draw import numbers
from tui.draw.axis import Axis
from tui.draw.chart import Chart
from tui.draw.roles import Role
from tui.figures.core.figure import Figure, View
from tui.figures.core.settings import setting

THRESHOLDS = np.linspace(-3, 3, 25)
X_AXIS = Axis("X", -5, 5)
THRESHOLD_AXIS = Axis("threshold", -3.15, 3.15)


@dataclass(frozen=True)
class Thresholds(Figure):
    STEP = "threshold"
    PARTS = {"threshold": Role.FOCUS}
    steps = len(THRESHOLDS)

    gap: float = setting(
        2.5,
        "How far apart the classes' means are. Each has standard deviation 1.",
        within=(0.5, 5.0),
        among=(1.0, 2.5, 4.0),
        key="e",
        label="apart",
    )
    prior: float = setting(
        0.5,
        "The share of all rows that are orange.",
        within=(0.02, 0.98),
        among=(0.05, 0.2, 0.5, 0.8),
        key="d",
        label="orange",
    )

    curve: bool = setting(True, "Show the error at every threshold, in a second picture.")

    @property
    def world(self) -> TwoNormals:
        return TwoNormals(-self.gap / 2, self.gap / 2, prior1=self.prior)

    @cached_property
    def errors(self) -> Vector:
        """Each threshold's error rate on endless fresh rows."""
        return np.array([self.world.error(threshold) for threshold in THRESHOLDS.tolist()])

    def rule(self, view: View) -> str:
        return f"Saying orange when X ≥ {numbers.short(THRESHOLDS[view.step])}"

    def mark_threshold(self, chart: Chart, view: View) -> None:
        """The threshold, with what the rule says on each side of it."""
        at = float(THRESHOLDS[view.step])
        chart.vline(at, Role.FOCUS)
        chart.text(at, chart.y.high, "say ●", Role.CLASS_0, dx=-6)
        chart.text(at, chart.y.high, "say ▲", Role.CLASS_1, dx=2)
