"""The two pictures of a tree, which share their names and tints: the diagram and the partition."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from engine.arrays import Indices, Mask
from engine.data.dataset import Dataset
from engine.trees.tree import Tree
from engine.wording import counted
from tui.draw.axis import Tick
from tui.draw.canvas import Box, Canvas, Pane, Span
from tui.draw.chart import Chart
from tui.draw.diagram import TITLE, Diagram, draw_diagram
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.figures.core.figure import View
from tui.figures.parts.boxes import JOINTS
from tui.figures.parts.plane import MARK_WIDTH, Plane
from tui.figures.parts.tree_words import box_name, conditions, cut_text, prediction_text, rule_text
from tui.figures.parts.values import papers_of

_LONGEST_NAME = 24
_LONG_NAME = 12
"""Questions about predictors with longer names need more of the width."""
_BOXES_TOLD = 24
_CUTS_TICKED = 2
_ALL_ROWS_UP_TO = 350
_COLUMNS_A_STAIR = 4
_CELLS_A_BOX = 12
"""With less room than this for each box, outlines would cover the map."""
_CELLS_A_NAME = 40
"""With less than this, names would run over the cuts, so only those that stand out are written."""


@dataclass(frozen=True, eq=False)
class TreeView:
    """A tree with some of its splits in force."""

    tree: Tree
    rows: Dataset
    is_open: Mask
    marked: tuple[int, ...] = ()
    """Splits to stand out, with everything beneath them."""
    lit: tuple[int, ...] = ()
    """Nodes whose boxes, and the way down to them, light up."""

    @cached_property
    def leaves(self) -> Indices:
        splits = self.is_open & ~self.tree.is_leaf
        return np.flatnonzero(self.tree.reached(splits) & ~splits)

    @property
    def in_words(self) -> str:
        """Each leaf as a sentence, for a reader who cannot see the picture."""
        tree, more = self.tree, len(self.leaves) - _BOXES_TOLD
        return " ".join(
            f"{box_name(tree, leaf)} ({' and '.join(conditions(tree, leaf)) or 'everywhere'}) has "
            f"{counted(int(tree.n[leaf]), 'row')} and predicts {prediction_text(tree, leaf)}."
            for leaf in self.leaves[:_BOXES_TOLD].tolist()
        ) + f" There are {more} more." * (more > 0)

    def diagram(
        self, pane: Pane, note: Callable[[int], Span | None] = lambda _: None, title: str = TITLE
    ) -> Canvas:
        """Keeps the first marked or lit node in view."""
        tree, marked = self.tree, self._groups > 0
        way = {node for end in self.lit for node in tree.path_to(end)}

        def children(node: int) -> tuple[int, int] | None:
            is_split = self.is_open[node] and not tree.is_leaf[node]
            return (int(tree.left[node]), int(tree.right[node])) if is_split else None

        def ink(node: int, usual: Role) -> Role:
            return Role.FOCUS if marked[node] or node in way else usual

        def rule(node: int) -> Span:
            paper = Role.CHOSEN if node in self.marked or node in self.lit else None
            # The name gives way, never the threshold.
            name = tree.features[tree.feature[node]].name
            test = rule_text(tree, node, left=True).removeprefix(name)
            if np.isfinite(tree.threshold[node]):  # The mark on the branch says it in less room.
                test = test.removesuffix(" or missing")
            if np.isnan(tree.threshold[node]):  # Long levels would crowd out the rest of the tree.
                test = pane.shorten(test, max(_LONGEST_NAME, pane.width // 3))
            room = max(6, min(_LONGEST_NAME, pane.width - 2 - pane.measure(test)))
            return Span(pane.shorten(name, room) + test, ink(node, Role.TEXT), paper)

        def tip(node: int) -> list[Span]:
            if children(node):
                hidden = np.count_nonzero(self._under((node,))[self.leaves])
                return [Span(text, ink(node, Role.DIM)) for text in (str(hidden), "leaves")]
            paper = Role.CHOSEN if node in self.lit else Role(self._papers[node])
            name, value = box_name(tree, node), prediction_text(tree, node)
            value = pane.shorten(value, 10) if tree.target.qualitative else value
            width = max(pane.measure(value), len(name))
            value += " " * (width - pane.measure(value))
            return [
                Span(name.center(width), ink(node, Role.STRONG), paper),
                Span(value, Role.STRONG, paper),
            ]

        def branch(node: int) -> Role:
            return Role.FOCUS if marked[tree.parent[node]] or node in way else Role.AXIS

        focus = (*self.marked, *self.lit, 0)[0]
        gaps = tree.gap_goes_right if self.rows.has_gaps else None
        diagram = Diagram(children, rule, tip, note, branch, title, gaps)
        return draw_diagram(diagram, tree.path_to(focus), pane)

    def both(self, pane: Pane, plane: Plane, view: View, star: Dataset | None = None) -> Canvas:
        partition = partial(self.partition, plane=plane, view=view, star=star)
        is_wordy = all(pane.measure(variable.name) > _LONG_NAME for variable in plane.variables)
        return pair(pane, self.diagram, partition, 0.56 if is_wordy else 0.48, stacked=0.42)

    def partition(
        self, pane: Pane, plane: Plane, view: View, star: Dataset | None = None
    ) -> Canvas:
        """The boxes over the rows. `star` is one row to pick out."""
        chart = self.partition_chart(pane, plane, view)
        if star:
            (x,), (y,) = plane.places_of(star)
            chart.canvas.write(chart.column(x) - 1, chart.row(y), "(★)", Role.FOCUS, Role.PAGE)
        chart.crosshair(view.cursor)
        return chart.finish()

    def partition_chart(self, pane: Pane, plane: Plane, view: View) -> Chart:
        chart = plane.chart(pane, self._ticks(plane))
        left, top, width, height = chart.plot
        middles = self.tree.apply(plane.under(chart, 1, 1), self.is_open).reshape(height, width)
        boxes = np.count_nonzero(np.bincount(middles.ravel()))
        # A staircase's height says what the tints do, and thin stripes would bury it.
        striped = plane.is_curve and boxes * _COLUMNS_A_STAIR > width
        tints = Role.PAGE if striped else self._papers
        chart.regions(np.where(self._in_light, Role.LIT, tints)[middles].repeat(2, axis=0))
        if self.rows.n > _ALL_ROWS_UP_TO:
            plane.scatter(chart, self.rows)
        else:
            plane.scatter(chart, _typical_rows(self.rows, chart, plane), thin=False)
        if view.truth:
            plane.truth(chart)
        if plane.is_curve:
            fit = self.tree.prediction[self.tree.apply(plane.under(chart, 8, 0), self.is_open)]
            chart.line(chart.lattice(8)[0], fit, Role.FIT, "fit")
            if striped and self.rows.n <= 2 * width:  # Or the fit would hide the rows it meets.
                chart.points(*plane.places_of(self.rows), Role.DATA, "•")

        arms, new = self._cuts(plane, chart)
        # A few boxes can still be many stripes, on an axis of levels.
        outlined = boxes * _CELLS_A_BOX <= middles.size and not striped and (arms > 0).mean() < 0.7
        for y, x in np.argwhere(arms if outlined else new).tolist():
            joint = JOINTS[new[y, x] or arms[y, x]]
            if new[y, x]:
                chart.canvas.put(left + x, top + y, "┃" if joint == "│" else "━", Role.FOCUS)
            else:
                chart.canvas.put(left + x, top + y, joint, Role.TEXT)
        if outlined:
            self._name_boxes(chart, plane, middles, arms == 0)
        return chart

    def _ticks(self, plane: Plane) -> dict[int, tuple[Tick, ...]]:
        """The marked cut, then the first few of each axis. A cell is too coarse to tell them."""
        tree, ticks = self.tree, {}
        splits = np.flatnonzero(self.is_open & np.isfinite(tree.threshold))
        for j, axis in zip(plane.shown, plane.axes, strict=False):
            on_axis = splits[tree.feature[splits] == j]
            first = on_axis[np.argsort(tree.step[on_axis])[:_CUTS_TICKED]].tolist()
            nodes = [node for node in self.marked[:1] if node in on_axis] + first
            cuts = ((float(tree.threshold[node]), cut_text(tree, node)) for node in nodes)
            ticks[j] = tuple(
                (s, text) for s, text in cuts if len(text) <= MARK_WIDTH and 0 < axis.share(s) < 1
            )
        return ticks

    def _name_boxes(self, chart: Chart, plane: Plane, middles: Indices, clear: Mask) -> None:
        """`middles` has the box of each cell, and `clear` the cells that no cut passes through."""
        boxes, marked = np.flatnonzero(np.bincount(middles.ravel())), self._groups > 0
        if len(boxes) * _CELLS_A_NAME > middles.size:
            boxes = boxes[(marked | self._in_light)[boxes]]
        unnamed = np.ones_like(clear)
        for node in sorted(boxes.tolist(), key=lambda node: not marked[node]):
            ink = Role.FOCUS if marked[node] or node in self.lit else Role.STRONG
            name, inside = box_name(self.tree, node), (middles == node) & unnamed
            if place := _write_name(chart, name, ink, inside, clear, plane):
                # A margin, so that two names never run together.
                x, y, across, down = place
                unnamed[y : y + down, max(0, x - 1) : x + across + 1] = False

    def _cuts(self, plane: Plane, chart: Chart) -> tuple[Indices, Indices]:
        """Each cell's arms: those of any cut, and those of a marked cut.

        A cut passes through a side of a cell when that side's corners are in different boxes.
        """
        at = self.tree.apply(plane.under(chart, 1, 1, corners=True), self.is_open)
        at = at.reshape(chart.plot.height + 1, -1)
        nw, ne, sw, se = at[:-1, :-1], at[:-1, 1:], at[1:, :-1], at[1:, 1:]
        one, other = np.array([nw, sw, nw, ne]), np.array([ne, se, sw, se])
        arms = (one != other) * np.array([1, 2, 4, 8])[:, None, None]
        is_marked = (self._groups[one] > 0) & (self._groups[one] == self._groups[other])
        return arms.sum(axis=0), (arms * is_marked).sum(axis=0)

    @cached_property
    def _papers(self) -> Indices:
        return papers_of(self.rows, self.tree.prediction)

    @cached_property
    def _groups(self) -> Indices:
        return self._under(self.marked)

    @cached_property
    def _in_light(self) -> Mask:
        """The root's box is the whole map, and lighting that would only hide the tints."""
        return self._under(tuple(node for node in self.lit if node)) > 0

    def _under(self, tops: tuple[int, ...]) -> Indices:
        """For each node, which of these it is at or under, counting from 1; 0 for none."""
        groups, nodes = np.zeros(len(self.tree.n), dtype=np.intp), np.array(tops, dtype=np.intp)
        groups[nodes] = np.arange(1, len(nodes) + 1)
        while len(nodes := nodes[self.is_open[nodes] & ~self.tree.is_leaf[nodes]]):
            groups[self.tree.left[nodes]] = groups[self.tree.right[nodes]] = groups[nodes]
            nodes = np.concatenate([self.tree.left[nodes], self.tree.right[nodes]])
        return groups


def _typical_rows(rows: Dataset, chart: Chart, plane: Plane) -> Dataset:
    """One row a cell: the one with the middle response, or high marks would hide the rest."""
    if rows.classes or not plane.is_map or any(v.qualitative for v in plane.variables):
        return rows
    cells = chart.cells(*plane.places_of(rows))
    order = np.lexsort((rows.y, cells))
    _, first, counts = np.unique(cells[order], return_index=True, return_counts=True)
    return rows.rows(order[first + counts // 2])


def _write_name(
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
