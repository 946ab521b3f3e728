"""One round of boosting: a chart of the rows or their residuals, and a table that fills in."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from engine.ensembles.by_hand import StumpRound
from engine.trees.squares import leaf_means
from tui.course.problem import written
from tui.course.problems.boards.board import LETTERS, Board, headings
from tui.course.problems.boards.cuts import draw_fit
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.draw.text import columns, sheet
from tui.figures.core.figure import View


class Known(IntEnum):
    """How far the round has got."""

    FIT = 0
    RESIDUALS = 1
    CUT = 2
    STUMP = 3
    NEW_FIT = 4


@dataclass(frozen=True)
class RoundBoard(Board):
    y: tuple[int, ...]
    fit: tuple[int, ...]
    rate: float
    known: Known = Known.FIT

    @property
    def letters(self) -> str:
        return LETTERS[: len(self.y)]

    @cached_property
    def round(self) -> StumpRound:
        return StumpRound(np.array(self.y, float), np.array(self.fit, float), self.rate)

    def draw(self, view: View, pane: Pane) -> Canvas:
        return pair(pane, self._chart, self._table, 0.52)

    def describe(self, view: View) -> str:
        return f"In order of X, the rows are {', '.join(self.letters)}. " + " ".join(
            f"{name.capitalize()}: {', '.join(map(written, values))}."
            for name, values in self._columns().items()
        )

    def _columns(self) -> dict[str, list[float]]:
        every = [
            ("y", self.round.y, Known.FIT),
            ("fit", self.round.fit, Known.FIT),
            ("residual", self.round.residuals, Known.RESIDUALS),
            ("stump", self.round.stump, Known.STUMP),
            ("new", self.round.new_fit, Known.NEW_FIT),
        ]
        return {name: values.tolist() for name, values, since in every if since <= self.known}

    def _chart(self, pane: Pane) -> Canvas:
        x = Axis("rows, in order of X", 0.5, len(self.y) + 0.5, ticks=((1, " "), (2, " ")))
        boost, residuals = self.round, self.round.residuals
        if self.known in (Known.FIT, Known.NEW_FIT):
            chart = Chart(pane, x, Axis.around("y", self.y + self.fit, whole=True), gutter=2)
            fit, name = (boost.new_fit, "new fit") if self.known else (boost.fit, "fit so far")
            draw_fit(chart, boost.y, fit, Role.FIT, name)
        else:
            chart = Chart(pane, x, Axis.around("residual", residuals, whole=True), gutter=2)
            cut = boost.cut if self.known >= Known.CUT else self.letters.find(self.cursor or "?")
            if cut >= 0:
                chart.vline(cut + 1.5, Role.KEY)
            # While its height is being asked for, the stump is not drawn.
            if cut < 0 or self.known is Known.CUT:
                draw_fit(chart, residuals, np.zeros_like(residuals), Role.AXIS, "")
            else:
                draw_fit(chart, residuals, leaf_means(residuals, [cut]), Role.FOCUS, "stump")
        base = chart.plot.y + chart.plot.height
        chart.canvas.write(chart.plot.x, base, "─" * chart.plot.width, Role.AXIS)
        for at, letter in enumerate(self.letters, 1):
            spot = self.spot(letter, letter + "✓" * (letter in self.marked))
            chart.canvas.write_line(chart.column(at) - 1, base, [spot])
        return chart.finish()

    def _table(self, pane: Pane) -> Canvas:
        known = self._columns()
        rows = [headings("", *known)]
        for i, letter in enumerate(self.letters):
            rows.append(self.row_of(letter, *(written(each[i]) for each in known.values())))
        return sheet([[], *columns(rows, pane, "<>>>>>")], pane)
