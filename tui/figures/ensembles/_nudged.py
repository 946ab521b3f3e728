"""Figures of a few BART trees on a known curve: their sum, beside one tree's own task."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from engine.arrays import Vector
from engine.experiments.bart_turns import Sum, Turn, take_turns
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart
from tui.draw.roles import Role
from tui.figures.core.figure import View
from tui.figures.core.settings import setting
from tui.figures.ensembles._two_panels import TwoPanels
from tui.figures.parts.on_curve import OnCurve
from tui.figures.parts.sampled import Source, data_setting

TREES = 3
TREE = Role.CLASS_0
"""One tree's ink, which must not be taken for the whole fit's or a proposal's."""


@dataclass(frozen=True)
class Nudged(TwoPanels, OnCurve):
    SWEEPS: ClassVar[int] = 80

    data: Source = data_setting("curved")
    n: int = setting(30, "Rows.", within=(20, 200))
    noise: float = setting(0.6, "The standard deviation of ε.", within=(0.1, 5.0))

    @cached_property
    def turns(self) -> list[Turn]:
        rows = self.curve.sample(self.n, self.rng(0))
        return take_turns(rows, self.rng(3), TREES, self.SWEEPS)

    def sum_chart(self, view: View, pane: Pane, state: Sum, without: int | None = None) -> Canvas:
        """The fit. Without one tree, sticks show what is left for that tree to do."""
        chart, x = self.chart(pane, self.train.y, truth=view.truth), self.train.x[:, 0]
        if without is not None:
            chart.stems(x, state.fit(x, without), self.train.y, Role.DIM)
        grid = chart.lattice(2)[0]
        self.plane.scatter(chart, self.train)
        label = f"all {TREES} trees" if without is None else f"without tree {without + 1}"
        chart.line(grid, state.fit(grid, without), Role.FIT, label)
        return chart.finish()

    def tree_chart(self, pane: Pane, name: str, *values: Vector) -> Chart:
        """Axes that hold 0 and all these values."""
        up = Axis.around(name, np.concatenate([[0], *values]), 0.01)
        return Chart(pane, self.plane.axes[0], up)
