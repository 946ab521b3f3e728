"""A table turning into a scatter plot."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from engine.data.dataset import Dataset
from tui.draw import numbers
from tui.draw.canvas import Box, Canvas, Pane, Span, width_of
from tui.draw.marks import SPECK
from tui.draw.panels import beside
from tui.draw.roles import Role
from tui.draw.text import columns, sheet
from tui.figures.core.figure import Facts, Figure, View
from tui.figures.parts.picking import ink_at
from tui.figures.parts.plane import Plane
from tui.tables import bundled

_LISTED = np.array([0, 19, 15, 8, 52])
"""Cars that are well apart in the picture."""
_TABLE_WIDTH = 24


@dataclass(frozen=True)
class ScatterPlot(Figure):
    """Cars' fuel economy against their power. Each step plots a row, and the last plots all."""

    STEP = "row"
    FACTS = {
        "rows": "How many cars there are.",
        "x": "The horsepower of the newest car listed.",
        "y": "Its miles per gallon.",
        "across": "The horsepower at the crosshair.",
        "up": "The miles per gallon at the crosshair.",
    }
    steps = len(_LISTED) + 1
    has_crosshair = True

    @cached_property
    def _plane(self) -> Plane:
        return Plane(bundled.load("auto"))

    def _listed(self, view: View) -> Dataset:
        return self._plane.data.rows(_LISTED[: view.step + 1])

    def _newest(self, view: View) -> tuple[float, float]:
        cars = self._listed(view)
        return cars.x[-1, 0], cars.y[-1]

    def facts(self, view: View) -> Facts:
        x, y = self._newest(view)
        shares = zip(self._plane.axes, view.cursor or (0.5, 0.5), strict=True)
        across, up = (float(axis.at(share)) for axis, share in shares)
        return {"rows": self._plane.data.n, "x": x, "y": y, "across": across, "up": up}

    def caption(self, view: View) -> str:
        if view.step == len(_LISTED):
            return f"All {self._plane.data.n} cars, a dot each."
        x, y = self._newest(view)
        return f"Car {view.step + 1} goes {x:g} across and {y:g} up."

    def draw(self, view: View, pane: Pane) -> Canvas:
        share = min(0.4, _TABLE_WIDTH / pane.width)
        return beside(pane, partial(self._table, view), partial(self._plot, view), share)

    def _table(self, view: View, pane: Pane) -> Canvas:
        data = self._plane.data
        rows = [[Span(name, Role.STRONG) for name in ("car", "horsepower", "mpg")]]
        for i, car in enumerate(_LISTED.tolist()):
            ink = ink_at(i, view.step)
            rows.append([Span(numbers.short(v), ink) for v in (i + 1, data.x[car, 0], data.y[car])])
        more = [Span(f"and {data.n - len(_LISTED)} more", Role.DIM)]
        lines = columns(rows, pane, ">>>")
        canvas = sheet([*lines, [], more], pane)
        if view.step < len(_LISTED):
            canvas.name("row", Box(0, view.step + 1, width_of(lines[0], pane), 1))
        return canvas

    def _plot(self, view: View, pane: Pane) -> Canvas:
        chart, cars, (x, y) = self._plane.chart(pane), self._listed(view), self._newest(view)
        if view.step == len(_LISTED):
            self._plane.scatter(chart, self._plane.data, thin=False)
        else:
            across = chart.lattice()[0]
            chart.points(across[across < x], y, Role.DIM, SPECK)
            chart.stems(x, chart.y.low, y, Role.DIM)
            chart.points(cars.x[:, 0], cars.y, Role.DATA)
            chart.points(x, y, Role.FOCUS)
        chart.crosshair(view.cursor)
        return chart.finish()

    def working(self, view: View) -> list[str]:
        x, y = self._newest(view)
        return [
            f"Find {x:g} on the horsepower axis, along the bottom. Go straight up until you are "
            f"level with {y:g} on the mpg axis. That is where car {self._listed(view).n} goes."
        ]

    def describe(self, view: View) -> str:
        return (
            "A table of cars beside a plot, with horsepower across and miles per gallon up. "
            "Each row of the table is one dot."
        )
