"""A few named curves, or one row of points with error bars, for a problem to ask about."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from engine.arrays import Indices
from engine.errors import InputError
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart
from tui.draw.glyphs import Glyphs
from tui.draw.numbers import short
from tui.draw.roles import CLASSES, Role
from tui.figures.core.figure import View
from tui.figures.parts.sketch import Sketch

Numbers = tuple[float, ...]
_FEW = 12
"""With no more points than this, each is marked and has its own tick."""
_APART = 2
"""Rows between two lines, beyond which a letter is no clearer."""


@dataclass(frozen=True)
class LineSketch(Sketch):
    x: Numbers
    lines: tuple[Numbers, ...]
    names: tuple[str, ...]
    errors: Numbers
    """For the first line, how far each point's bar reaches either way."""
    across: str
    up: str
    words: str

    @classmethod
    def of(cls, x: Any, lines: Any, names: tuple[str, ...], errors: Any, *words: str) -> LineSketch:
        """From a course's formulas, which might give anything."""
        if not isinstance(lines, tuple) or not 1 <= len(lines) == len(names) <= len(CLASSES):
            raise InputError(f"A figure has a list of 1 to {len(CLASSES)} lines, and a name each.")
        for values in (x, *lines, errors or x):
            numeric = isinstance(values, tuple) and all(isinstance(v, float) for v in values)
            if (
                not numeric
                or not 2 <= len(values) == len(x)
                or not all(abs(v) < 1e15 for v in values)
            ):
                raise InputError("x, each line and errors must be equally long lists of numbers.")
        return cls(x, lines, names, errors or (), *words)

    def caption(self, view: View) -> str:
        return self.words

    def draw(self, view: View, pane: Pane) -> Canvas:
        first, reach = np.array(self.lines[0]), np.array(self.errors or 0.0)
        ticks = tuple((at, short(at)) for at in self.x) if len(self.x) <= _FEW else ()
        y = Axis.around(self.up, [*np.ravel(self.lines), *first - reach, *first + reach])
        chart = Chart(pane, Axis.around(self.across, self.x, ticks=ticks), y)
        if self.errors:
            for at, low, high in zip(self.x, first - reach, first + reach, strict=True):
                for row in range(top := chart.row(high), (bottom := chart.row(low)) + 1):
                    mark = "┬" if row == top else "┴" if row == bottom else "│"
                    chart.canvas.put(chart.column(at), row, mark, Role.DIM)
            chart.points(self.x, first, Role.CV, "◆", self.names[0])
        curves = list(zip(self.lines, self.names, CLASSES, strict=False))[bool(self.errors) :]
        for values, name, ink in curves:
            if pane.glyphs is Glyphs.UNICODE:
                chart.line(self.x, values, ink)
            else:  # Stars would run together where curves meet.
                along = np.linspace(self.x[0], self.x[-1], 3 * pane.width)
                chart.points(along, np.interp(along, self.x, values), ink, name[:1].lower() or "●")
        # Each curve carries its initial, so that it can be followed with no colour.
        rows = np.array([[chart.row(value) for value in values] for values in self.lines])
        for i, (values, name, ink) in enumerate(curves, bool(self.errors)):
            spots = range(len(values)) if ticks else _clear_spots(rows, i)
            across, up = np.take(self.x, spots), np.take(values, spots)
            chart.points(across, up, ink, name[:1] or "●", name if len(name) > 1 else "")
        return chart.finish()

    def describe(self, view: View) -> str:
        every = 1 if len(self.x) <= _FEW else math.ceil((len(self.x) - 1) / 6)
        rows = [(self.across, self.x), *zip(self.names, self.lines, strict=True)]
        rows += [("Each bar reaches", self.errors)] * bool(self.errors)
        return " ".join(
            f"{name}: {', '.join(short(round(value, 2)) for value in values[::every])}."
            for name, values in rows
        )


def _clear_spots(rows: Indices, line: int) -> list[int]:
    """In each third, where this line is farthest from the others. `rows` is (lines, x)."""
    gaps = np.abs(np.delete(rows, line, axis=0) - rows[line]).min(axis=0, initial=_APART)
    thirds = np.array_split(np.arange(len(gaps)), 3)
    spots = [max(third, key=lambda i: (gaps[i], -abs(i - third.mean()))) for third in thirds]
    return [int(spot) for spot in spots if gaps[spot]] or [int(spots[0])]
