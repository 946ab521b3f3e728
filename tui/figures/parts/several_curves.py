"""A few curves on one chart, told apart by their marks as well as by colour."""

import numpy as np

from engine.arrays import Vector
from tui.draw.chart import Chart
from tui.draw.roles import CLASSES, Role
from tui.figures.parts.values import class_look

MOST_CURVES = len(CLASSES)


def spaced(count: int, most: int = MOST_CURVES) -> list[int]:
    """At most `most` of `count` places, evenly, with both ends."""
    return [round(place) for place in np.linspace(0, count - 1, min(count, most))]


def add_curve(chart: Chart, x: Vector, y: Vector, i: int, label: str, joined: bool = True) -> None:
    """The `i`th curve. One with no label is alone, and needs no marks."""
    mark, ink = class_look(i)
    if joined:
        chart.line(x, y, ink if label else Role.FIT)
    if label:
        some = spaced(len(x), 7) if joined else slice(None)
        chart.points(x[some], y[some], ink, mark, chart.pane.shorten(label, 14))
    elif not joined:
        chart.points(x, y, Role.FIT)
