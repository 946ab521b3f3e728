"""Two planes on which a tree's boxes are easier to see."""

import numpy as np

from engine.data.dataset import Dataset
from engine.errors import InputError
from tui.draw.axis import Axis
from tui.draw.chart import Chart
from tui.draw.roles import Role
from tui.figures.parts.plane import Plane


class LogPlane(Plane):
    """A logarithmic scale across. It gives room to thin boxes, and changes no tree."""

    def _scales(self) -> tuple[Axis, Axis]:
        across, up = super()._scales()
        values = self.data.x[:, self.shown[0]]
        low, high = 0.93 * np.nanmin(values), 1.07 * np.nanmax(values)
        if low <= 0 or across.ticks or across.dates:
            raise InputError(f"The setting log_scale needs '{across.name}' to be above zero.")
        return Axis(f"{across.name} (log scale)", low, high, log=True, whole=across.whole), up


class TwoTonePlane(Plane):
    """For a response with two levels and a little noise, which thirds would blur."""

    def _scales(self) -> tuple[Axis, Axis]:
        """Off centre, so that a cut down the middle never falls between two cells."""
        across, up = (
            Axis(feature.name, np.nanmin(column) - 0.4, np.nanmax(column) + 0.5, whole=True)
            for feature, column in zip(self.data.features, self.data.x.T, strict=True)
        )
        return across, up

    def scatter(self, chart: Chart, rows: Dataset, *, thin: bool = True) -> None:
        x, y = self.places_of(rows)
        high = rows.y > rows.y.mean()
        chart.points(x[~high], y[~high], Role.CLASS_0, "▼", "low")
        chart.points(x[high], y[high], Role.CLASS_1, "▲", "high")
