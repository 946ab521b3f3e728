"""The furniture around a plot: axis lines, ticks, names and the key."""

import itertools
import math

from tui.draw.axis import Axis, Tick
from tui.draw.canvas import Box, Canvas, Line, Pane, width_of
from tui.draw.roles import Role
from tui.draw.text import told_apart

_ROOMY = 17
"""From this height up, tick labels get a row of their own. Below it they sit on the axis line."""


def cell(share: float, cells: int) -> int:
    """Which of `cells` cells a share falls in; -1 or `cells` when it is outside."""
    if math.isnan(share) or share < -1e-9:
        return -1
    return cells if share > 1 + 1e-9 else max(0, min(int(share * cells), cells - 1))


def draw_axes(canvas: Canvas, x: Axis, y: Axis, gutter: int) -> Box:
    """Draw both axes, and return the box left for the plot."""
    pane = canvas.pane
    roomy = pane.height >= _ROOMY
    height = max(1, pane.height - 3 - roomy)

    def spaced(ticks: list[Tick]) -> bool:
        rows = sorted(cell(float(y.share(value)), height) for value, _ in ticks)
        return all(b - a >= 2 for a, b in itertools.pairwise(rows))

    y_ticks = y.ticks_for(spaced, max(3, min(height // 2 + 1, 3 + height // 4)))
    y_ticks = [*y.marked, *y_ticks]
    labels = told_apart([label for _, label in y_ticks], pane.width // 4, pane)
    y_ticks = [(at, label) for (at, _), label in zip(y_ticks, labels, strict=True)]
    gutter = max([gutter, *(pane.measure(label) for _, label in y_ticks)])
    plot = Box(gutter + 1, 1, max(1, pane.width - gutter - 1), height)

    for row in range(plot.y, plot.y + height):
        canvas.put(gutter, row, "│", Role.AXIS)
    for value, label in reversed(y_ticks):
        row = plot.y + height - 1 - cell(float(y.share(value)), height)
        canvas.write(0, row, " " * (gutter - pane.measure(label)) + label, Role.DIM)
        canvas.put(gutter, row, "┤", Role.AXIS)

    base = plot.y + height
    canvas.write(gutter, base, "└" + "─" * plot.width, Role.AXIS)
    ticks = x.ticks_for(lambda t: _apart(_placed(t, x, plot, pane)), max(3, 2 + plot.width // 8))
    ticks = [*x.marked, *ticks]
    taken: list[tuple[int, int]] = []
    for (value, label), (start, end) in zip(ticks, _placed(ticks, x, plot, pane), strict=True):
        if all(end < a or b < start for a, b in taken):
            taken.append((start, end))
            if roomy:
                canvas.put(plot.x + cell(float(x.share(value)), plot.width), base, "┬", Role.AXIS)
            canvas.write(start, base + roomy, label, Role.DIM)
    return plot


def _placed(ticks: list[Tick], axis: Axis, plot: Box, pane: Pane) -> list[tuple[int, int]]:
    """The columns that each label would take."""
    spans = []
    for value, label in ticks:
        width = pane.measure(label)
        centre = plot.x + cell(float(axis.share(value)), plot.width)
        start = max(0, min(centre - (width - 1) // 2, pane.width - width))
        spans.append((start, start + width))
    return spans


def _apart(spans: list[tuple[int, int]]) -> bool:
    return all(a[1] + 2 <= b[0] for a, b in itertools.pairwise(sorted(spans)))


def draw_names(canvas: Canvas, plot: Box, x: Axis, y: Axis, key: list[Line]) -> None:
    """Name the axes. The key goes beside the upper name, and what is left beside the lower."""
    pane = canvas.pane
    x_name, y_name = (pane.shorten(axis.name, pane.width) for axis in (x, y))
    free = pane.width - canvas.write(0, 0, y_name, Role.STRONG)
    above, key = _take(key, free, pane)
    column = pane.width - sum(width_of(entry, pane) + 2 for entry in above)
    for entry in above:
        column = canvas.write_line(column + 2, 0, entry)

    last, name_width = pane.height - 1, pane.measure(x_name)
    below, left_out = _take(key, pane.width - name_width, pane)
    if left_out:
        below, left_out = _take(key, pane.width - name_width - len(f"+{len(key)} "), pane)
    column = 0
    for entry in below:
        column = canvas.write_line(column, last, entry) + 2
    if left_out:
        canvas.write(column, last, f"+{len(left_out)}", Role.DIM)
    centred = min(plot.x + (plot.width - name_width) // 2, pane.width - name_width)
    canvas.write(pane.width - name_width if key else centred, last, x_name, Role.STRONG)


def _take(key: list[Line], room: int, pane: Pane) -> tuple[list[Line], list[Line]]:
    used = itertools.accumulate(width_of(entry, pane) + 2 for entry in key)
    fitting = sum(total <= room for total in used)
    return key[:fitting], key[fitting:]
