"""Error against flexibility, with a marker at the present step."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.arrays import Vector
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart, Stroke
from tui.draw.roles import Role
from tui.figures.core.figure import View

_MARKS = {Role.TRAIN: "■"}


class Errors(NamedTuple):
    label: str
    values: Vector
    ink: Role
    stroke: Stroke | None = None


def error_chart(
    pane: Pane,
    x: Axis,
    y: Axis,
    at: Vector,
    curves: Sequence[Errors],
    view: View,
    floor: tuple[str, float] | None = None,
) -> Canvas:
    """Step i is at `at[i]`. While the view is veiled, the curves stop at its step."""
    chart = Chart(pane, x, y)
    known = slice(view.step + 1 if view.veiled else None)
    chart.vline(at[view.step])
    if floor and view.truth:
        chart.hline(floor[1], Role.NOISE)
    has_test = any(curve.ink is Role.TEST for curve in curves)
    for label, values, ink, own in curves:
        # An estimate beside the test error must differ from it without colour.
        stroke = Stroke.HEAVY if has_test and ink is Role.CV else own
        chart.line(at[known], values[known], ink, label, stroke)
    if floor and view.truth:
        chart.line([], [], Role.NOISE, floor[0])  # Beneath the curves, but after them in the key.
    for _, values, ink, _ in curves:
        value = values[view.step]
        mark = _MARKS.get(ink, "●") if value <= y.high else "▲"
        chart.points(at[view.step], np.minimum(value, y.high), ink, mark)
    return chart.finish()


def error_bar(chart: Chart, x: float, error: float, se: float, ink: Role) -> None:
    """A point with one standard error each way; an arrow if it is off the top."""
    if error > chart.y.high:
        chart.points(x, chart.y.high, ink, "▲")
        return
    column, top, _, rows = chart.box((x, x), (error - se, error + se))
    for row in range(rows):
        chart.canvas.put(column, top + row, "┬" if not row else "│┴"[row == rows - 1], ink)
    chart.points(x, error, ink)
