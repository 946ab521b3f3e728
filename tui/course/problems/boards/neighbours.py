"""Rows of two classes around a new point, and the circle that holds its neighbours so far."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.data.dataset import Dataset, Variable
from engine.knn.votes import Voters
from tui.course.problems.boards.board import LETTERS, PICK, Board, headings
from tui.draw.axis import Axis
from tui.draw.canvas import Box, Canvas, Pane, Span
from tui.draw.chart import Chart
from tui.draw.panels import pair
from tui.draw.roles import CLASSES, MARKS, Role
from tui.draw.text import columns, sheet
from tui.figures.core.figure import View

Point = tuple[int, int]
ACROSS, UP = 16, 8
NAMES = ("Blue", "Orange")


@dataclass(frozen=True)
class NeighbourBoard(Board):
    points: tuple[Point, ...]
    classes: tuple[int, ...]
    query: Point
    picked: tuple[int, ...] = ()

    @cached_property
    def train(self) -> Dataset:
        x, y = np.array(self.points, float), np.array(self.classes, float)
        return Dataset(x, y, (Variable("X1"), Variable("X2")), Variable("class", NAMES))

    def voters(self, k: int) -> Voters:
        return Voters.of(self.train, np.array(self.query, float), k, standardise=False)

    @cached_property
    def distances(self) -> dict[int, float]:
        """By row, nearest first."""
        every = self.voters(len(self.points))
        return dict(zip(every.rows.tolist(), every.distances.tolist(), strict=True))

    def draw(self, view: View, pane: Pane) -> Canvas:
        return pair(pane, self._map, self._table, 0.58)

    def describe(self, view: View) -> str:
        said = [f"The new point is at {self.query}."]
        for i, point in enumerate(self.points):
            picked = ", and is picked" * (i in self.picked)
            said.append(f"{LETTERS[i]} is {NAMES[self.classes[i]]}, at {point}{picked}.")
        return " ".join(said)

    def _map(self, pane: Pane) -> Canvas:
        x = Axis("X1", 0, ACROSS, ticks=tuple((at, str(at)) for at in range(0, ACROSS + 1, 2)))
        y = Axis("X2", 0, UP, ticks=tuple((at, str(at)) for at in range(UP + 1)))
        chart = Chart(pane, x, y, equal=True)
        if self.picked:
            reach, turn = self.distances[self.picked[-1]], np.linspace(0, 6.3, 64)
            x0, y0 = self.query
            chart.line(x0 + reach * np.cos(turn), y0 + reach * np.sin(turn), Role.FAINT)
        for i, (across, up) in enumerate(self.points):
            column, row, letter = chart.column(across), chart.row(up), LETTERS[i]
            name = Span(f" {letter}", Role.DIM) if i in self.picked else self.spot(letter)
            paper = Role.PICKED if i in self.picked else None
            chart.canvas.write_line(column + 1, row, [name._replace(text=name.text.rstrip())])
            chart.canvas.put(column, row, MARKS[self.classes[i]], CLASSES[self.classes[i]], paper)
            chart.canvas.actions.insert(0, (Box(column, row, 1, 1), PICK + letter))
        chart.points([self.query[0]], [self.query[1]], Role.FOCUS, "★", "new point")
        return chart.finish()

    def _table(self, pane: Pane) -> Canvas:
        rows = [headings("", "X1", "X2", "class", "distance")]
        rows.append([Span("★", Role.FOCUS), *(Span(str(at), Role.FOCUS) for at in self.query)])
        for i, point in enumerate(self.points):
            code, row = self.classes[i], self.row_of(LETTERS[i], *point)
            row.append(Span(f"{MARKS[code]} {NAMES[code]}", CLASSES[code]))
            if i in self.picked:
                row.append(Span(f"✓ {self.distances[i]:.2f}", Role.GOOD))
            rows.append(row)
        return sheet([[], *columns(rows, pane, "<>><>")], pane)
