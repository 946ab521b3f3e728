"""The furniture around a plot: axis lines, ticks, names and the key."""

import itertools
import math

from tui.draw.axis import Axis, Tick
from tui.draw.canvas import Box, Canvas, Line, Pane, width_of
from tui.draw.fitting import ASPECT, fitted
from tui.draw.roles import Role
from tui.draw.text import told_apart

_ROOMY = 17
"""From this height up, tick labels get a row of their own. Below it they sit on the axis line."""


def cell(share: float, cells: int) -> int:
    """Which of `cells` cells a share falls in; -1 or `cells` when it is outside."""
    if math.isnan(share) or share < -1e-9:
        return -1
    return cells if share > 1 + 1e-9 else max(0, min(int(share * cells + 1e-9), cells - 1))


def lay_out(pane: Pane, x: Axis, y: Axis, gutter: int, equal: bool) -> tuple[Box, Axis, Axis]:
    """The box that is left for the plot, and the axes as they will be drawn."""
    height = max(1, pane.height - 3 - (pane.height >= _ROOMY))

    def upright(rows: int) -> tuple[Axis, int]:
        up = fitted(y, rows, True)
        return up, 1 + max([gutter, *(pane.measure(text) for _, text in _upright_ticks(up, pane))])

    up, left = upright(height)
    width = max(1, pane.width - left)
    if not equal or x.low == x.high or y.low == y.high:
        return Box(left, 1, width, height), fitted(x, width, False), up
    # Whichever side has room to spare is cut short. A cell at each end allows for the shift.
    shape = abs((x.high - x.low) / (y.high - y.low)) * ASPECT
    for rows in range(min(height, max(1, int(width / shape) + 2)), 0, -1):
        up, left = upright(rows)
        scale = ASPECT * rows / abs(up.high - up.low)
        width = math.ceil(abs(x.high - x.low) * scale) + 1
        if left + width <= pane.width:
            return Box(left, 1, width, rows), fitted(x, width, False, scale), up
    return lay_out(pane, x, y, gutter, False)


def _upright_ticks(y: Axis, pane: Pane) -> list[Tick]:
    ticks = [*y.marked, *y.ticks]
    labels = told_apart([label for _, label in ticks], pane.width // 4, pane)
    return [(at, label) for (at, _), label in zip(ticks, labels, strict=True)]


def draw_axes(canvas: Canvas, plot: Box, x: Axis, y: Axis) -> None:
    pane, gutter, height = canvas.pane, plot.x - 1, plot.height
    roomy = pane.height >= _ROOMY
    for row in range(plot.y, plot.y + height):
        canvas.put(gutter, row, "│", Role.AXIS)
    for value, label in reversed(_upright_ticks(y, pane)):
        row = plot.y + height - 1 - cell(float(y.share(value)), height)
        canvas.write(0, row, " " * (gutter - pane.measure(label)) + label, Role.DIM)
        canvas.put(gutter, row, "┤", Role.AXIS)

    base = plot.y + height
    canvas.write(gutter, base, "└" + "─" * plot.width, Role.AXIS)
    taken: list[tuple[int, int]] = []
    for value, label in (*x.marked, *x.ticks):
        column, width = plot.x + cell(float(x.share(value)), plot.width), pane.measure(label)
        start = max(0, min(column - (width - 1) // 2, pane.width - width))
        if all(start + width < a or b < start for a, b in taken):
            taken.append((start, start + width))
            if roomy:
                canvas.put(column, base, "┬", Role.AXIS)
            canvas.write(start, base + roomy, label, Role.DIM)


def draw_names(canvas: Canvas, plot: Box, x: Axis, y: Axis, key: list[Line]) -> None:
    """Name the axes. The key goes beside the upper name, and what is left beside the lower."""
    pane = canvas.pane
    x_name, y_name = (pane.shorten(axis.name, pane.width) for axis in (x, y))
    free = pane.width - canvas.write(0, 0, y_name, Role.STRONG)
    above, key = _take(key, free, pane)
    column = pane.width - sum(width_of(entry, pane) + 2 for entry in above)
    for entry in above:
        column = canvas.write_line(column + 2, 0, entry)

    last = min(pane.height - 1, plot.y + plot.height + 1 + (pane.height >= _ROOMY))
    name_width = pane.measure(x_name)
    below, left_out = _take(key, pane.width - name_width, pane)
    if left_out:
        below, left_out = _take(key, pane.width - name_width - len(f"+{len(key)} "), pane)
    column = 0
    for entry in below:
        column = canvas.write_line(column, last, entry) + 2
    if left_out:
        canvas.write(column, last, f"+{len(left_out)}", Role.DIM)
    centred = max(0, min(plot.x + (plot.width - name_width) // 2, pane.width - name_width))
    canvas.write(pane.width - name_width if key else centred, last, x_name, Role.STRONG)


def _take(key: list[Line], room: int, pane: Pane) -> tuple[list[Line], list[Line]]:
    used = itertools.accumulate(width_of(entry, pane) + 2 for entry in key)
    fitting = sum(total <= room for total in used)
    return key[:fitting], key[fitting:]
