"""A lesson's picture drawn twice: from the learner's answers, and from the engine's."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from engine.arrays import Indices, Matrix, Vector
from engine.data.dataset import Dataset
from engine.trees.tree import Tree
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane, Span
from tui.draw.chart import Chart, Stroke
from tui.draw.marks import index
from tui.draw.numbers import number
from tui.draw.panels import above, beside, is_wide
from tui.draw.roles import Role
from tui.draw.text import paragraph, sheet
from tui.figures.core.figure import Facts, Figure, View
from tui.figures.parts.plane import Plane
from tui.figures.parts.tree_pictures import TreeView
from tui.figures.parts.values import papers_of

GRID = (48, 22)
"""The places on a map that the learner's function is asked about."""


class Picture(Protocol):
    def draw(self, values: Matrix, both: Matrix, pane: Pane) -> Canvas:
        """`both` has the values of the two pictures, so that they can share a scale."""


@dataclass(frozen=True, eq=False)
class Curves:
    axis: Axis
    x: Vector
    name: str
    labels: tuple[str, ...] = ("",)

    def draw(self, values: Matrix, both: Matrix, pane: Pane) -> Canvas:
        chart = Chart(pane, self.axis, Axis.around(self.name, both[np.abs(both) < 1e100]))
        looks = (Role.FIT, Stroke.SOLID), (Role.BIAS, Stroke.DOTTED)
        lines = values.reshape(len(self.x), -1).T
        for line, label, (ink, stroke) in zip(lines, self.labels, looks, strict=False):
            chart.line(self.x, line, ink, label, stroke)
        return chart.finish()


@dataclass(frozen=True, eq=False)
class Map:
    plane: Plane

    def draw(self, values: Matrix, both: Matrix, pane: Pane) -> Canvas:
        chart, data = self.plane.chart(pane), self.plane.data
        left, top, _, _ = chart.plot
        (across, up), (xs, ys) = self.plane.axes, chart.lattice()
        rows = index((1 - up.share(ys)) * GRID[1], GRID[1])
        columns = index(across.share(xs) * GRID[0], GRID[0])
        finite = np.clip(np.nan_to_num(values), -1e100, 1e100)
        grid = finite.reshape(GRID[::-1])[np.ix_(rows, columns)]
        chart.regions(papers_of(data, grid))
        self.plane.scatter(chart, data)
        if not data.classes:  # Boxes with similar means have the same tint.
            cells = grid[::2]
            for mark, edges in (("─", np.diff(cells, axis=0)), ("│", np.diff(cells, axis=1))):
                for y, x in np.argwhere(edges).tolist():
                    chart.canvas.put(left + x, top + y, mark, Role.TEXT)
        return chart.finish()


@dataclass(frozen=True, eq=False)
class Links:
    tree: Tree
    data: Dataset

    def draw(self, values: Matrix, both: Matrix, pane: Pane) -> Canvas:
        strength = dict(zip(self.tree.splits.tolist(), values.tolist(), strict=True))
        view = TreeView(self.tree, self.data, ~self.tree.is_leaf)
        return view.diagram(
            pane, note=lambda node: Span(number(strength[node], 2), Role.LIVE), title=""
        )


@dataclass(frozen=True, eq=False)
class Answers:
    about: str
    picture: Picture
    engine: Matrix
    yours: Matrix | None
    passed: bool


@dataclass(frozen=True)
class SideBySide(Figure):
    answers: Answers

    @property
    def _differing(self) -> Indices:
        yours, engine = self.answers.yours, self.answers.engine
        return np.flatnonzero([] if yours is None else ~np.isclose(yours, engine))

    def facts(self, view: View) -> Facts:
        return {}

    def caption(self, view: View) -> str:
        answers, differing = self.answers, len(self._differing)
        if answers.yours is None and answers.passed:
            news = "Your code passes, but did not get through this much data"
        elif answers.yours is None:
            news = "Your code will draw its own picture once its answers have the right shape"
        elif not differing:
            news = "Your picture matches the engine's"
        elif answers.passed:
            news = "Yours is right too: cuts and ties may go other ways"
        else:
            share = f"{differing:,} of {answers.engine.size:,}"
            news = f"Your picture differs from the engine's in {share} places"
        return f"{answers.about}. {news}."

    def draw(self, view: View, pane: Pane) -> Canvas:
        # The two get exactly the same room, or equal answers could get different ticks.
        if is_wide(pane):
            join, pane = beside, pane.sized(width=pane.width // 2 * 2)
        else:
            join, pane = above, pane.sized(height=pane.height // 2 * 2)
        return join(
            pane,
            lambda room: self._panel("Your code", self.answers.yours, room),
            lambda room: self._panel("The engine", self.answers.engine, room),
        )

    def _panel(self, title: str, values: Matrix | None, pane: Pane) -> Canvas:
        canvas, below = Canvas(pane), pane.sized(height=pane.height - 1)
        canvas.write(0, 0, title, Role.HEADING)
        if values is None:
            canvas.paste(sheet(paragraph("Nothing to draw yet.", below, Role.DIM), below), 0, 1)
        else:
            yours, engine = self.answers.yours, self.answers.engine
            both = engine if yours is None else np.append(engine, yours)
            canvas.paste(self.answers.picture.draw(values, both, below), 0, 1)
        return canvas

    def working(self, view: View) -> list[str]:
        yours, engine, places = self.answers.yours, self.answers.engine, self._differing[:8]
        if yours is None or not len(places):
            return [f"The first values: {', '.join(map(number, engine.flat[:8]))}."]
        rows = (f"  yours {number(yours.flat[i])}, engine {number(engine.flat[i])}" for i in places)
        return ["The first values that differ:", *rows]

    def describe(self, view: View) -> str:
        return self.caption(view)
