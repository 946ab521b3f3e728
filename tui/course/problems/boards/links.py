"""A tree with the RSS of every box, and what each of its links saves."""

from __future__ import annotations

from dataclasses import dataclass

from engine.trees.links import Branch
from tui.course.problems.boards.board import Board, headings
from tui.draw.canvas import Canvas, Pane, Span
from tui.draw.diagram import Diagram, draw_diagram
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.draw.text import columns, sheet
from tui.figures.core.figure import View


@dataclass(frozen=True)
class LinkBoard(Board):
    tree: Branch

    def draw(self, view: View, pane: Pane) -> Canvas:
        return pair(pane, self._diagram, self._table, 0.56)

    def describe(self, view: View) -> str:
        def named(node: Branch) -> str:
            return f"link {node.letter}" if node.below else f"a leaf with RSS {node.rss}"

        return (
            " ".join(
                f"Link {link.letter} has RSS {link.rss} as one box, and leads to "
                f"{' and '.join(map(named, link.below))}."
                for link in self.tree.links
            )
            or f"One leaf is left, with RSS {self.tree.rss}."
        )

    def _diagram(self, pane: Pane) -> Canvas:
        nodes = self.tree.nodes
        chosen = next((link for link in self.tree.links if link.letter == self.cursor), None)
        start = nodes.index(chosen) if chosen else 0
        falling = range(start + 1, start + len(chosen.nodes) if chosen else 0)
        diagram = Diagram(
            # Each node comes just before those beneath it.
            lambda i: (i + 1, i + 1 + len(nodes[i].below[0].nodes)) if nodes[i].below else None,
            lambda i: self.spot(nodes[i].letter, f"{nodes[i].letter} {nodes[i].rss}"),
            lambda i: [Span(str(nodes[i].rss), Role.FOCUS if nodes[i].letter else Role.TEXT)],
            branch=lambda i: Role.KEY if i in falling else Role.AXIS,
            title="Each box's RSS",
        )
        return draw_diagram(diagram, [0], pane)

    def _table(self, pane: Pane) -> Canvas:
        rows = [
            headings("", "RSS as", "RSS of", ""),
            headings("link", "one box", "leaves", "leaves"),
        ]
        for link in self.tree.links:
            rows.append(self.row_of(link.letter, link.rss, sum(link.leaves), len(link.leaves)))
        return sheet([[], *columns(rows, pane, "<>>>")] if self.tree.below else [], pane)
