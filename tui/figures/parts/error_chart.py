"""Error against flexibility, with a marker at the present step."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.arrays import Vector
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart, Stroke
from tui.draw.roles import Role
from tui.figures.core.figure import View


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
        chart.line_key(Role.NOISE, floor[0])  # Beneath the curves, but after them in the key.
    for _, values, ink, _ in curves:
        mark_value(chart, at[view.step], values[view.step], ink)
    return chart.finish()


def mark_value(chart: Chart, x: float, value: float, ink: Role) -> None:
    """A mark at the value, or an arrow if it is off the top."""
    if value > chart.y.high:
        chart.points(x, chart.y.high, ink, "▲")
    else:
        chart.points(x, value, ink)


def error_bar(chart: Chart, x: float, error: float, se: float, ink: Role) -> None:
    """A mark with one standard error each way."""
    chart.stems(x, error - se, error + se, ink)
    mark_value(chart, x, error, ink)
