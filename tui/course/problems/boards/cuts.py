"""A few rows along one predictor, the level of each leaf, and the cuts that might come next."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from tui.course.problem import written
from tui.course.problems.boards.board import LETTERS, Board
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart
from tui.draw.roles import Role
from tui.figures.core.figure import View


def leaves(y: Sequence[float], cuts: Iterable[int]) -> list[Sequence[float]]:
    """Cut i falls between rows i and i + 1."""
    return [y[a:b] for a, b in pairwise([0, *sorted(cut + 1 for cut in cuts), len(y)])]


def fitted(y: Sequence[float], cuts: Iterable[int]) -> list[float]:
    return [sum(leaf) / len(leaf) for leaf in leaves(y, cuts) for _ in leaf]


def rss(y: Sequence[float], cuts: Iterable[int]) -> float:
    return float((np.subtract(y, fitted(y, cuts)) ** 2).sum())


def rough(value: float) -> str:
    return written(round(value, 1) + 0.0)


def draw_fit(chart: Chart, y: Sequence[float], fit: Sequence[float], ink: Role, name: str) -> None:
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

    def draw(self, view: View, pane: Pane) -> Canvas:
        rows = range(1, len(self.y) + 1)
        x = Axis("X", 0.5, len(self.y) + 0.5, ticks=tuple((at, str(at)) for at in rows))
        chart = Chart(pane, x, Axis("Y", 0, max(self.y), whole=True))
        trying = (LETTERS.index(self.cursor),) if self.cursor else ()
        for cut in self.made + trying:
            chart.vline(cut + 1.5, Role.KEY if cut in trying else Role.TEXT)
        fit = fitted(self.y, self.made + trying)
        name = f"leaf means, if cut at {self.cursor}" if trying else "leaf means"
        draw_fit(chart, self.y, fit, Role.FOCUS if trying else Role.FIT, name)
        for at, value in zip(rows, self.y, strict=True):
            chart.text(at, value, str(value), Role.STRONG, dx=1)
        base = chart.plot.y + chart.plot.height
        for cut, letter in enumerate(LETTERS[: len(self.y) - 1]):
            if cut in self.made:
                chart.canvas.put(chart.column(cut + 1.5), base, "┴", Role.TEXT)
            else:
                chart.canvas.write_line(chart.column(cut + 1.5) - 1, base, [self.spot(letter)])
        chart.aside = f"RSS so far: {rough(rss(self.y, self.made))}"
        return chart.finish()

    def describe(self, view: View) -> str:
        made = " and ".join(LETTERS[cut] for cut in self.made)
        return (
            f"In order of X, Y is {', '.join(map(str, self.y))}. Cut A falls after the first row, "
            f"B after the second, and so on.{f' Made so far: {made}.' * bool(made)}"
        )
