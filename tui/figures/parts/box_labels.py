"""What goes on a tree's partition besides its boxes: rows, ticks at the cuts, and names."""

import numpy as np

from engine.arrays import Mask
from engine.data.dataset import Dataset
from engine.trees.tree import Tree
from tui.draw.axis import Tick
from tui.draw.canvas import Box
from tui.draw.chart import Chart
from tui.draw.roles import Role
from tui.figures.parts.plane import MARK_WIDTH, Plane
from tui.figures.parts.tree_words import cut_text

_CUTS_TICKED = 2


def typical_rows(rows: Dataset, chart: Chart, plane: Plane) -> Dataset:
    """One row a cell: the one with the middle response, or high marks would hide the rest."""
    if rows.classes or not plane.is_map or any(v.qualitative for v in plane.variables):
        return rows
    cells = chart.cells(*plane.places_of(rows))
    order = np.lexsort((rows.y, cells))
    _, first, counts = np.unique(cells[order], return_index=True, return_counts=True)
    return rows.rows(order[first + counts // 2])


def cut_ticks(
    tree: Tree, is_open: Mask, marked: tuple[int, ...], plane: Plane
) -> dict[int, tuple[Tick, ...]]:
    """The marked cut, then the first few of each axis. A cell is too coarse to tell them."""
    ticks = {}
    splits = np.flatnonzero(is_open & np.isfinite(tree.threshold))
    for j, axis in zip(plane.shown, plane.axes, strict=False):
        on_axis = splits[tree.feature[splits] == j]
        first = on_axis[np.argsort(tree.step[on_axis])[:_CUTS_TICKED]].tolist()
        nodes = [node for node in marked[:1] if node in on_axis] + first
        cuts = ((float(tree.threshold[node]), cut_text(tree, node)) for node in nodes)
        ticks[j] = tuple(
            (s, text) for s, text in cuts if len(text) <= MARK_WIDTH and 0 < axis.share(s) < 1
        )
    return ticks


def write_name(
    chart: Chart, name: str, ink: Role, inside: Mask, clear: Mask, plane: Plane
) -> Box | None:
    """Write a box's name near its middle. In a thin box it covers the outline, or runs down."""
    ways = (
        ([f" {name} "], inside & clear),
        ([name], inside & clear),
        ([name], inside),
        (list(name), inside),
    )
    for lines, free in ways:
        shape = len(lines), len(lines[0])
        if shape[0] > free.shape[0] or shape[1] > free.shape[1]:
            continue
        room = np.lib.stride_tricks.sliding_window_view(free, shape).all(axis=(2, 3))
        if len(places := np.argwhere(room)):
            # With the response upright, the middle is where the fit runs, so aim for the top.
            aim = places.mean(axis=0) * [plane.is_map, 1]
            y, x = places[np.abs(places - aim).sum(axis=1).argmin()].tolist()
            for dy, text in enumerate(lines):
                chart.canvas.write(chart.plot.x + x, chart.plot.y + y + dy, text, ink)
            return Box(x, y, shape[1], shape[0])
    return None
