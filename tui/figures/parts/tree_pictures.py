"""The two pictures of a tree, which share their names and tints: the diagram and the partition."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Indices, Mask
from engine.data.dataset import Dataset
from engine.trees.tree import Tree
from tui.draw.canvas import Canvas, Pane, Span
from tui.draw.chart import Chart
from tui.draw.diagram import TITLE, Diagram, draw_diagram
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.figures.core.figure import View
from tui.figures.parts.box_labels import cut_ticks, typical_rows, write_name
from tui.figures.parts.boxes import JOINTS
from tui.figures.parts.plane import Plane
from tui.figures.parts.tree_words import box_name, boxes_text, prediction_text, rule_text
from tui.figures.parts.values import papers_of

_LONGEST_NAME = 24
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
        return boxes_text(self.tree, self.leaves)

    def diagram(
        self,
        pane: Pane,
        follow: int | None = None,
        note: Callable[[int], Span | None] = lambda _: None,
        title: str = TITLE,
    ) -> Canvas:
        """Keeps `follow` in view; by default, the first marked or lit node."""
        tree, marked = self.tree, self.within_marked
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
                hidden = self.under((node,))[self.leaves].sum()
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

        focus = next(iter((*self.marked, *self.lit)), 0) if follow is None else follow
        gaps = tree.gap_goes_right if self.rows.has_gaps else None
        diagram = Diagram(children, rule, tip, note, branch, title, gaps)
        return draw_diagram(diagram, tree.path_to(focus), pane)

    def both(
        self, pane: Pane, plane: Plane, view: View, more: Callable[[Chart], None] | None = None
    ) -> Canvas:
        """The diagram and the partition, on which `more` may draw."""

        def partition(room: Pane) -> Canvas:
            chart = self.partition_chart(room, plane, view)
            if more:
                more(chart)
            chart.crosshair(view.cursor)
            return chart.finish()

        return pair(pane, self.diagram, partition, 0.48, stacked=0.42)

    def partition(self, pane: Pane, plane: Plane, view: View) -> Canvas:
        chart = self.partition_chart(pane, plane, view)
        chart.crosshair(view.cursor)
        return chart.finish()

    def partition_chart(self, pane: Pane, plane: Plane, view: View) -> Chart:
        """The boxes over the rows, unfinished so that a figure can draw more."""
        chart = plane.chart(pane, cut_ticks(self.tree, self.is_open, self.marked, plane))
        left, top, width, height = chart.plot
        middles = self.tree.apply(plane.under(chart, 1, 1), self.is_open).reshape(height, width)
        boxes = np.flatnonzero(np.bincount(middles.ravel()))
        # A staircase's height says what the tints do, and thin stripes would bury it.
        striped = plane.is_curve and len(boxes) * _COLUMNS_A_STAIR > width
        tints = Role.PAGE if striped else self._papers
        # The root's box is the whole map, and lighting that would only hide the tints.
        lit = self.under(tuple(node for node in self.lit if node))
        chart.regions(np.where(lit, Role.LIT, tints)[middles].repeat(2, axis=0))
        if self.rows.n > _ALL_ROWS_UP_TO:
            plane.scatter(chart, self.rows)
        else:
            plane.scatter(chart, typical_rows(self.rows, chart, plane), thin=False)
        if view.truth:
            plane.truth(chart)
        if plane.is_curve:
            fine = plane.under(chart, 8, 0)
            fit = self.tree.prediction[self.tree.apply(fine, self.is_open)]
            chart.line(chart.lattice(8)[0], fit, Role.FIT, "fit")
            if striped and self.rows.n <= 2 * width:  # Or the fit would hide the rows it meets.
                chart.points(*plane.places_of(self.rows), Role.DATA, "•")

        arms, new = self._cuts(plane, chart)
        # A few boxes can still be many stripes, on an axis of levels.
        roomy = len(boxes) * _CELLS_A_BOX <= width * height and not striped
        outlined = roomy and (arms > 0).mean() < 0.7
        for y, x in np.argwhere(arms if outlined else new).tolist():
            joint = JOINTS[new[y, x] or arms[y, x]]
            if new[y, x]:
                chart.canvas.put(left + x, top + y, "┃" if joint == "│" else "━", Role.FOCUS)
            else:
                chart.canvas.put(left + x, top + y, joint, Role.TEXT)
        unnamed = np.ones_like(middles, dtype=np.bool_)
        if len(boxes) * _CELLS_A_NAME > width * height:
            boxes = boxes[(self.within_marked | lit)[boxes]]
        for node in (
            sorted(boxes.tolist(), key=lambda n: not self.within_marked[n]) if outlined else ()
        ):
            ink = Role.FOCUS if self.within_marked[node] or node in self.lit else Role.STRONG
            name, inside = box_name(self.tree, node), (middles == node) & unnamed
            if place := write_name(chart, name, ink, inside, arms == 0, plane):
                # A margin, so that two names never run together.
                x, y, across, down = place
                unnamed[y : y + down, max(0, x - 1) : x + across + 1] = False
        return chart

    def _cuts(self, plane: Plane, chart: Chart) -> tuple[Indices, Indices]:
        """Each cell's arms: those of any cut, and those of a marked cut.

        A cut passes through a side of a cell when that side's corners are in different boxes.
        """
        at = self.tree.apply(plane.under(chart, 1, 1, corners=True), self.is_open)
        at = at.reshape(chart.plot.height + 1, -1)
        nw, ne, sw, se = at[:-1, :-1], at[:-1, 1:], at[1:, :-1], at[1:, 1:]
        one, other = np.array([nw, sw, nw, ne]), np.array([ne, se, sw, se])
        arms = (one != other) * np.array([1, 2, 4, 8])[:, None, None]
        is_marked = self.within_marked[one] & (self._groups[one] == self._groups[other])
        return arms.sum(axis=0), (arms * is_marked).sum(axis=0)

    @cached_property
    def _papers(self) -> Indices:
        return papers_of(self.rows, self.tree.prediction)

    @cached_property
    def _groups(self) -> Indices:
        """For each node, which marked split it is under, counting from 1; 0 for none."""
        groups = np.zeros(len(self.tree.n), dtype=np.intp)
        nodes = np.array(self.marked, dtype=np.intp)
        groups[nodes] = np.arange(1, len(nodes) + 1)
        while len(nodes := nodes[self.is_open[nodes] & ~self.tree.is_leaf[nodes]]):
            groups[self.tree.left[nodes]] = groups[self.tree.right[nodes]] = groups[nodes]
            nodes = np.concatenate([self.tree.left[nodes], self.tree.right[nodes]])
        return groups

    @cached_property
    def within_marked(self) -> Mask:
        return self._groups > 0

    def under(self, nodes: tuple[int, ...]) -> Mask:
        return TreeView(self.tree, self.rows, self.is_open, nodes).within_marked
