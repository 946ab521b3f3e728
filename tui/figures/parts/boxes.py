"""A schematic partition: named boxes on a square of X1 and X2, with no rows in them."""

from collections.abc import Sequence

import numpy as np

from engine.arrays import Matrix
from tui.draw.axis import Axis
from tui.draw.canvas import Pane
from tui.draw.chart import Chart
from tui.draw.roles import REGIONS, Role

JOINTS = " │││─┘┐┤─└┌├─┴┬┼"
SIDE = 10


def boxes_chart(pane: Pane, boxes: Matrix, names: Sequence[str] = ()) -> Chart:
    """Outlined boxes. With `names`, each is named and tinted too."""
    x, y = (
        Axis(f"X{j + 1}", 0, SIDE, marked=tuple((s, f"{s:g}") for s in np.unique(boxes[:, j])))
        for j in range(2)
    )
    chart = Chart(pane, x, y)
    canvas = chart.canvas
    arms = np.zeros((max(pane.height, 2) + 2, max(pane.width, 2) + 6), dtype=np.intp)
    for i, (across, up) in enumerate(boxes.tolist()):
        cells = chart.box(tuple(across), tuple(up))
        left, top = cells.x, cells.y
        right, bottom = left + cells.width - 1, top + cells.height - 1
        canvas.fill(cells, REGIONS[i % len(REGIONS)] if names else Role.BAND)
        # Only borders between boxes are drawn. A cell's arms: 1 up, 2 down, 4 left, 8 right.
        if across[0] > 0:
            arms[top + (up[1] < SIDE) : bottom + 1, left] |= 1
            arms[top : bottom + (up[0] == 0), left] |= 2
        if up[0] > 0:
            arms[bottom, left + (across[0] > 0) : right + 1] |= 4
            arms[bottom, left : right + (across[1] == SIDE)] |= 8
    for row, column in np.argwhere(arms).tolist():
        canvas.put(column, row, JOINTS[arms[row, column]], Role.TEXT, Role.PAGE)
    for name, (across, up) in zip(names, boxes.mean(axis=2).tolist(), strict=False):
        chart.text(across, up, f" {name} ", Role.STRONG, dx=-1 - len(name) // 2)
    return chart


def boxes_in_words(boxes: Matrix, names: Sequence[str]) -> str:
    return " ".join(
        f"{name} has X1 from {a:g} to {b:g} and X2 from {c:g} to {d:g}."
        for name, ((a, b), (c, d)) in zip(names, boxes.tolist(), strict=True)
    )
