"""A few rows along one predictor, the level of each leaf, and the cuts that might come next."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Vector
from engine.trees.squares import leaf_means, rss
from tui.course.problem import written
from tui.course.problems.boards.board import LETTERS, Board
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart
from tui.draw.roles import Role
from tui.figures.core.figure import View


def rough(value: float) -> str:
    return written(round(float(value), 1) + 0.0)


def draw_fit(chart: Chart, y: Vector, fit: Vector, ink: Role, name: str) -> None:
    """Rows at 1, 2, 3 and so on, each with its fit as a level, and a stick for its residual."""
    x = np.arange(1, len(y) + 1)
    across = np.add.outer(x, [-0.5, 0.5, np.nan]).ravel()
    chart.line(across, np.repeat(fit, 3), ink, name)
    chart.stems(x, fit, y, Role.DIM)
    chart.points(x, y, Role.DATA, "●")


@dataclass(frozen=True)
class CutBoard(Board):
    y: tuple[int, ...]
    made: tuple[int, ...] = ()

    @property
    def responses(self) -> Vector:
        return np.array(self.y, float)

    def draw(self, view: View, pane: Pane) -> Canvas:
        rows = range(1, len(self.y) + 1)
        x = Axis("X", 0.5, len(self.y) + 0.5, ticks=tuple((at, str(at)) for at in rows))
        chart = Chart(pane, x, Axis("Y", 0, max(self.y), whole=True))
        trying = (LETTERS.index(self.cursor),) if self.cursor else ()
        for cut in self.made + trying:
            chart.vline(cut + 1.5, Role.KEY if cut in trying else Role.TEXT)
        fit = leaf_means(self.responses, self.made + trying)
        name = f"leaf means, if cut at {self.cursor}" if trying else "leaf means"
        draw_fit(chart, self.responses, fit, Role.FOCUS if trying else Role.FIT, name)
        for at, value in zip(rows, self.y, strict=True):
            chart.text(at, value, str(value), Role.STRONG, dx=1)
        base = chart.plot.y + chart.plot.height
        for cut, letter in enumerate(LETTERS[: len(self.y) - 1]):
            if cut in self.made:
                chart.canvas.put(chart.column(cut + 1.5), base, "┴", Role.TEXT)
            else:
                chart.canvas.write_line(chart.column(cut + 1.5) - 1, base, [self.spot(letter)])
        chart.aside = f"RSS so far: {rough(rss(self.responses, self.made))}"
        return chart.finish()

    def describe(self, view: View) -> str:
        made = " and ".join(LETTERS[cut] for cut in self.made)
        return (
            f"In order of X, Y is {', '.join(map(str, self.y))}. Cut A falls after the first row, "
            f"B after the second, and so on.{f' Made so far: {made}.' * bool(made)}"
        )
