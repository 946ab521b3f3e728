"""One row at a time, in the order of a column, with where each of its values stands."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Indices, Matrix
from engine.data.dataset import Variable
from tui.analysis.rows import Rows
from tui.draw import numbers
from tui.draw.canvas import Canvas, Pane, Span
from tui.draw.roles import Role
from tui.draw.text import columns
from tui.figures.core.figure import View
from tui.figures.parts.values import exact_text
from tui.lab.shown import Shown, cut_short

_MOST_LISTED = 300


@dataclass(frozen=True)
class RowByRow(Shown):
    """Each step is a training row, least first. Rows that lack the column come last."""

    STEP = "row"

    rows: Rows
    by: int = 0
    """0 is the response, and the predictors follow."""

    @property
    def steps(self) -> int:
        return self.rows.data.n

    @cached_property
    def _variables(self) -> tuple[Variable, ...]:
        return self.rows.data.target, *self.rows.data.features

    @cached_property
    def _values(self) -> Matrix:
        return np.vstack([self.rows.data.y, self.rows.data.x.T])

    @cached_property
    def _order(self) -> Indices:
        return np.argsort(self._values[self.by], kind="stable")

    def _cells(self, view: View, most: int) -> list[list[str]]:
        row, cells = self._order[view.step], []
        for variable, values in zip(self._variables[:most], self._values, strict=False):
            value, known = values[row], np.count_nonzero(~np.isnan(values))
            standing = ""
            if variable.qualitative:
                standing = f"like {numbers.percent((values == value).mean(), 0)} of the rows"
            elif not np.isnan(value):
                below, above = (
                    np.count_nonzero(own) / known for own in (values < value, values > value)
                )
                standing = f"{_share(below)} are lower, {_share(above)} higher"
            cells.append([variable.name, exact_text(variable, value), standing])
        return cells

    def draw(self, view: View, pane: Pane) -> Canvas:
        cells = [
            [Span(name, Role.FOCUS if j == self.by else Role.TEXT), Span(value), Span(at, Role.DIM)]
            for j, (name, value, at) in enumerate(self._cells(view, pane.height + 1))
        ]
        return cut_short(columns(cells, pane, "<><"), pane)

    def caption(self, view: View) -> str:
        row, by = int(self._order[view.step]), self._variables[self.by]
        place = self.rows.table.place(self.rows.train.rows[row]).capitalize()
        value = exact_text(by, self._values[self.by, row])
        rank = f"{view.step + 1:,} of {self.steps:,}"
        return f"{place}: {by.name} is {value}. It is {rank} in that order."

    def working(self, view: View) -> list[str]:
        cells = self._cells(view, _MOST_LISTED)
        return [f"{name} = {value}" + f": {at.strip()}" * bool(at) for name, value, at in cells]


def _share(share: float) -> str:
    """Only none of the rows is 0%, and the row itself keeps the rest short of 100%."""
    if 0 < share < 0.01:
        return " <1%"
    return ">99%" if share > 0.99 else f"{share:>4.0%}"
