"""A first look at the training rows: summaries, a column against the response, and pairs."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.data.dataset import Dataset
from engine.data.describing import correlation, median
from tui.analysis.summary import ColumnSummary, summarise
from tui.draw.canvas import Canvas, Pane, Span, width_of
from tui.draw.panels import above
from tui.draw.roles import Role
from tui.draw.text import columns
from tui.figures.core.figure import Figure, View
from tui.figures.parts.first_look import as_levels, draw_histogram, draw_pairs, draw_two
from tui.figures.parts.values import value_text
from tui.lab.shown import Shown, listing
from tui.lab.study import Study
from tui.tables.table import Column, Table

_HEADS = ("column", "mean", "SD", "least", "Q1", "median", "Q3", "most", "missing")
_TALL = 24
_BINS = (5, 10, 20, 40)
_MOST_PAIRED = 12


@dataclass(frozen=True)
class Looking(Shown):
    STEP = "column"

    data: Dataset

    @cached_property
    def table(self) -> Table:
        """The predictors, then the response."""
        return Study.of_rows("", self.data).table

    @property
    def response(self) -> Column:
        return self.table.columns[-1]


@dataclass(frozen=True)
class Summary(Looking):
    """A line for each column, the response first."""

    histogram: bool = False
    bins: int = 20

    @property
    def steps(self) -> int:
        return self.data.p + 1

    @cached_property
    def _summaries(self) -> list[ColumnSummary]:
        *predictors, response = summarise(self.table)[0].columns
        return [response, *predictors]

    def actions(self, view: View) -> Mapping[str, str]:
        return {"v": "table" if self.histogram else "histogram", "j": f"bins: {self.bins}"}

    def act(self, key: str, view: View) -> tuple[Figure, View]:
        if key == "j":
            bins = _BINS[(_BINS.index(self.bins) + 1) % len(_BINS)]
            return replace(self, histogram=True, bins=bins), view
        return replace(self, histogram=not self.histogram), view

    def draw(self, view: View, pane: Pane) -> Canvas:
        def histogram(room: Pane) -> Canvas:
            return draw_histogram(room, self.table.columns[view.step - 1], self.bins)

        def table(room: Pane) -> Canvas:
            first = max(0, view.step - room.height)
            near = self._summaries[first : view.step + room.height]
            heads = [Span(head, Role.DIM) for head in _HEADS]
            cells = ([column.variable.name, *column.cells] for column in near)
            inside = room.sized(room.width - 2)
            head, *lines = columns([heads, *cells], inside, "<" + ">" * 8)
            for line, column in zip(lines, near, strict=True):
                if not column.cells:
                    said = inside.shorten(
                        f"  {column.in_words}", inside.width - width_of(line, room)
                    )
                    line.append(Span(said, Role.DIM))
            return listing(head, lines, view.step - first, room)

        if self.histogram:
            return histogram(pane)
        if pane.height < _TALL:
            return table(pane)
        return above(pane, table, histogram, min(0.6, (self.steps + 2) / pane.height))

    def caption(self, view: View) -> str:
        column = self._summaries[view.step]
        said = f"{column.variable.name}, over {self.data.n:,} rows: {column.in_words}."
        return Pane(0, 0).shorten(said, 150)

    def working(self, view: View) -> list[str]:
        how = "SD is the standard deviation, with n − 1. A quarter of the values are below Q1."
        return [how, *(f"{c.variable.name}: {c.in_words}." for c in self._summaries[:300])]


@dataclass(frozen=True)
class TwoColumns(Looking):
    """Each predictor in turn against the response, or against the predictor `up`."""

    up: int = -1

    @property
    def steps(self) -> int:
        return self.data.p

    def _pair(self, view: View) -> tuple[Column, Column]:
        across, up = self.table.columns[view.step], self.table.columns[self.up]
        return as_levels(across) if up is self.response else across, up

    def draw(self, view: View, pane: Pane) -> Canvas:
        return draw_two(pane, *self._pair(view), self.response if self.data.classes else None)

    def caption(self, view: View) -> str:
        across, up = self._pair(view)
        labels = [column for column in (across, up) if column.variable.qualitative]
        if len(labels) == 2:
            return f"Each bar shares the rows of one level of {across.name} out by {up.name}."
        if labels:
            return _medians(up if labels[0] is across else across, labels[0])
        r = correlation(across.values, up.values)
        said = "one of them never varies" if r is None else f"the correlation is {r:.2f}"
        return f"{up.name} against {across.name}: {said}."


def _medians(number: Column, by: Column) -> str:
    known = ~np.isnan(number.values + by.values)
    values, codes = number.values[known], by.values[known].astype(np.intp)
    commonest = np.argsort(-(counts := np.bincount(codes)), kind="stable")[:3].tolist()
    medians = [
        f"{value_text(number.variable, median(values[codes == code]))} "
        f"for {by.variable.levels[code]}"
        for code in commonest
        if counts[code]
    ]
    return Pane(0, 0).shorten(f"Median {number.name} by {by.name}: {', '.join(medians)}.", 150)


@dataclass(frozen=True)
class Pairs(Looking):
    """The response with a run of predictors. Each step moves the run on by one."""

    STEP = "columns"

    @property
    def steps(self) -> int:
        return self.data.p

    def _run(self, view: View) -> list[Column]:
        places = range(view.step, view.step + min(self.data.p, _MOST_PAIRED))
        return [self.table.columns[j % self.data.p] for j in places]

    def draw(self, view: View, pane: Pane) -> Canvas:
        return draw_pairs(pane, [self.response, *self._run(view)])

    def caption(self, view: View) -> str:
        first = self.table.columns[view.step]
        others = [c for c in self.table.columns if c is not first and not c.variable.qualitative]
        how = "Each panel has its row's name going up, and its column's going across."
        found = {c.name: correlation(first.values, c.values) or 0.0 for c in others}
        if first.variable.qualitative or not any(found.values()):
            return how
        closest = max(found, key=lambda name: abs(found[name]))
        return f"{how} {first.name} moves most with {closest} (r = {found[closest]:.2f})."
