"""What figures of a curve through one predictor share."""

import numpy as np

from engine.arrays import Matrix, Vector
from engine.data.dataset import Dataset
from engine.data.worlds import Curve
from engine.errors import InputError
from tui.draw.chart import Chart
from tui.draw.marks import BLOCK, SPECK
from tui.draw.roles import Role
from tui.figures.parts.plane import Plane


def need_curve(data: Dataset) -> None:
    if data.classes or data.p != 1 or data.features[0].qualitative:
        raise InputError("This figure needs one quantitative predictor and a number to predict.")


def mark_rows(chart: Chart, x: Vector, y: Vector, ink: Role = Role.DATA, label: str = "") -> None:
    """Solid marks while there is room, or else specks. Neither can be taken for part of a curve."""
    chart.points(x, y, ink, BLOCK if _roomy(chart, x) else SPECK, label)


def rows_and_fit(chart: Chart, rows: Dataset, grid: Vector, fit: Vector) -> None:
    """A curve can share a cell with a speck, but would wipe out a solid mark."""
    x = rows.x[:, 0]
    mark_rows(chart, x, rows.y, label="data")
    chart.line(grid, fit, Role.FIT, "fit")
    if _roomy(chart, x):
        mark_rows(chart, x, rows.y)


def _roomy(chart: Chart, x: Vector) -> bool:
    return len(x) <= 0.7 * chart.plot.width


def earlier_fits(chart: Chart, x: Vector, fits: Matrix) -> None:
    """What lies behind the last of `fits`: the one before it, or a band that holds them all."""
    if len(fits) == 2:
        chart.line(x, fits[0], Role.FAINT, "earlier")
    elif len(fits) > 2:
        chart.band(x, fits.min(axis=0), fits.max(axis=0), "all fits")


def curve_grid(plane: Plane) -> Vector:
    """The values of X at which to draw a fit."""
    x = plane.data.x[:, 0]
    return (
        plane.world.grid if isinstance(plane.world, Curve) else np.linspace(x.min(), x.max(), 200)
    )
