"""A table beside its scatter plot, one row at a time."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from engine.arrays import Matrix
from tui.draw import numbers
from tui.draw.canvas import Box, Canvas, Pane, Span
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.draw.text import columns, sheet
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.curve_fits import mark_rows
from tui.figures.parts.on_curve import OnCurve, two


@dataclass(frozen=True)
class RowsAndDots(OnCurve):
    """Each step picks out one row and its dot. With the truth, Y is split into f(X) and ε."""

    STEP = "row"
    FACTS = {
        "x": "This row's X.",
        "y": "Its Y.",
        "f": "f at its X.",
        "epsilon": "Its ε.",
        "lowest_step": "The step of the row that lies furthest below f.",
    }

    n: int = setting(10, "Rows.", within=(10, 1000))

    @property
    def steps(self) -> int:
        return self.n

    @cached_property
    def _table(self) -> Matrix:
        """(4, n): X, Y, f and ε, in order of X. Rounded first, so that each row adds up."""
        rows = self.train.rows(self.train.x[:, 0].argsort())
        x, y, f = rows.x[:, 0], rows.y.round(1), self.curve.f(rows.x[:, 0]).round(1)
        return np.array([x, y, f, (y - f).round(1)])

    def facts(self, view: View) -> Facts:
        x, y, f, noise = self._table[:, view.step]
        lowest = int(self._table[3].argmin())
        return {"x": x, "y": y, "f": f, "epsilon": noise, "lowest_step": lowest}

    def caption(self, view: View) -> str:
        x, y, f, noise = self._table[:, view.step]
        row = f"Row {view.step + 1} of {self.n}"
        if not view.truth:
            return f"{row}: {self.curve.feature} is {two(x)}, and {self.curve.target} is {y:.1f}."
        if view.veiled:
            return f"{row}: at X = {two(x)} the curve's height, f(X), is {f:.1f}."
        side = "above" if noise > 0 else "below" if noise else "on"
        return (
            f"{row}: f gives {f:.1f} at X = {two(x)}, and Y is {y:.1f}. The dot is {side} the "
            f"curve, so ε = {noise:+z.1f}."
        )

    def draw(self, view: View, pane: Pane) -> Canvas:
        return pair(pane, partial(self._dots, view), partial(self._rows, view), 0.57)

    def _dots(self, view: View, pane: Pane) -> Canvas:
        x, y, f, _ = self._table
        chart, here = self.chart(pane, y), slice(view.step, view.step + 1)
        if view.truth:
            self.bold_f(chart)
        if view.truth and not view.veiled:
            chart.stems(x[here], f[here], y[here], Role.FOCUS, "ε")
        mark_rows(chart, x, y)
        chart.points(x[here], y[here], Role.FOCUS, label=f"row {view.step + 1}")
        return chart.finish()

    def _rows(self, view: View, pane: Pane) -> Canvas:
        curve = self.curve
        names = ["X", "Y", "f(X)", "ε"] if view.truth else [curve.feature, curve.target]
        names = names[:3] if view.veiled else names
        first = max(0, view.step - (pane.height - 2))
        rows = [[Span(name, Role.STRONG) for name in ("row", *names)]]
        for i in range(first, min(self.n, first + pane.height - 1)):
            x, y, f, noise = self._table[:, i]
            label = f"▪ {i + 1}" if i == view.step else str(i + 1)
            cells = [label, two(x), numbers.fixed(y, 1), f"{f:.1f}", f"{noise:+z.1f}"]
            cells = cells[: 1 + len(names) if i <= view.step else 3]  # ε is worked out in turn.
            ink = Role.FOCUS if i == view.step else Role.TEXT
            rows.append([Span(cell.rjust(4), ink) for cell in cells])
        canvas = sheet(columns(rows, pane, ">>>>>"), pane)
        canvas.fill(Box(0, 1 + view.step - first, pane.width, 1), Role.BAR)
        return canvas

    def working(self, view: View) -> list[str]:
        x, y, f, noise = self._table[:, view.step]
        if not view.truth:
            return [
                "A row's X says how far across its dot is, and its Y says how far up.",
                f"  X = {two(x)}, Y = {y:.1f}",
            ]
        return [
            "This world is simulated, so we know f. Whatever f leaves over is the row's ε.",
            "  ε = Y − f(X)",
            f"    = {y:.1f} − {f:.1f} = {noise:z.1f}",
        ]

    def describe(self, view: View) -> str:
        x, y = self._table[:2, :12]
        pairs = ", ".join(f"({two(a)}, {b:.1f})" for a, b in zip(x, y, strict=True))
        return f"Each row of the table is one dot. The first rows, as (X, Y), are {pairs}."
