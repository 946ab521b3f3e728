"""A small tree with no rows behind it, its map of boxes, or both, for a problem to ask about."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.arrays import Matrix
from tui.draw.canvas import Canvas, Pane, Span
from tui.draw.diagram import Diagram, draw_diagram
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.figures.core.figure import View
from tui.figures.parts.boxes import SIDE as SIDE
from tui.figures.parts.boxes import boxes_chart, boxes_in_words
from tui.figures.parts.sketch import Sketch

Box = tuple[tuple[int, int], ...]
"""The low and high ends of X1, then of X2."""


class Split(NamedTuple):
    j: int
    s: int
    left: Node
    right: Node

    @property
    def rule(self) -> str:
        return f"X{self.j + 1} < {self.s}"


Node = Split | str
"""A leaf is its name."""


def splits(node: Node) -> list[Split]:
    """The root first, and each split before those beneath it."""
    return [] if isinstance(node, str) else [node, *splits(node.left), *splits(node.right)]


def boxes(node: Node, box: Box = ((0, SIDE), (0, SIDE))) -> dict[str, Box]:
    """Each leaf's box, from left to right."""
    if isinstance(node, str):
        return {node: box}
    low, high = box[node.j]
    below, above = (
        (*box[: node.j], side, *box[node.j + 1 :]) for side in ((low, node.s), (node.s, high))
    )
    return boxes(node.left, below) | boxes(node.right, above)


def corners(node: Node) -> Matrix:
    return np.array(list(boxes(node).values()), dtype=np.float64)


def box_in_words(box: Box) -> str:
    return " and ".join(f"X{j} from {low} to {high}" for j, (low, high) in enumerate(box, 1))


@dataclass(frozen=True)
class TreeSketch(Sketch):
    tree: Node
    box_names: tuple[str, ...] = ()
    """What the map calls each leaf's box. With none, there is no map."""
    hidden: bool = False
    """Show the map alone."""

    def caption(self, view: View) -> str:
        if self.hidden:
            return "Each line on the map is one cut."
        return "At each question, yes goes left."

    def draw(self, view: View, pane: Pane) -> Canvas:
        if self.hidden:
            return self._map(pane)
        return pair(pane, self._diagram, self._map, 0.55) if self.box_names else self._diagram(pane)

    def describe(self, view: View) -> str:
        said = [] if self.hidden else _in_words(self.tree, "The root")
        if self.box_names:
            # By name, since the leaves' own order would give the answer away.
            names = [f"Box {name}" for name in sorted(self.box_names)]
            said.append(boxes_in_words(corners(self.tree)[np.argsort(self.box_names)], names))
        return " ".join(said)

    def _map(self, pane: Pane) -> Canvas:
        return boxes_chart(pane, corners(self.tree), self.box_names).finish()

    def _diagram(self, pane: Pane) -> Canvas:
        # Node i has children 2i + 1 and 2i + 2.
        leaves: dict[int, str] = {}
        rules: dict[int, str] = {}
        waiting = [(0, self.tree)]
        for i, node in waiting:
            if isinstance(node, str):
                leaves[i] = node
            else:
                rules[i] = node.rule
                waiting += [(2 * i + 1, node.left), (2 * i + 2, node.right)]
        diagram = Diagram(
            lambda i: (2 * i + 1, 2 * i + 2) if i in rules else None,
            lambda i: Span(rules[i]),
            lambda i: [Span(leaves.get(i, "…"), Role.STRONG)],
        )
        return draw_diagram(diagram, [0], pane)


def _in_words(node: Node, place: str) -> list[str]:
    if isinstance(node, str):
        return [f"{place} is the leaf {node}."]
    way = "After" if place == "The root" else f"{place.removesuffix(' there')}, then"
    below = _in_words(node.left, f"{way} yes there") + _in_words(node.right, f"{way} no there")
    return [f"{place} {'asks' if place == 'The root' else 'is the question'} {node.rule}.", *below]
