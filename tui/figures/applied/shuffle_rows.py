"""Importance by shuffling, a column at a time, with the rows in view."""

from dataclasses import dataclass
from functools import cached_property

from engine.arrays import Vector
from engine.assessment.shuffling import shuffled
from engine.data.dataset import Dataset
from tui.draw import numbers
from tui.draw.bars import Bar, bar_chart, swatch
from tui.draw.canvas import Box, Canvas, Pane
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.figures.applied._beach import HELD_DAYS, AtTheBeach
from tui.figures.core.figure import Facts, View


@dataclass(frozen=True)
class ShuffleRows(AtTheBeach):
    """Held-out days at a simulated beach. Each step shuffles another column, and predicts again."""

    STEP = "column"
    FACTS = {
        "name": "The shuffled column.",
        "error": "The held-out MSE with it shuffled.",
        "rise": "How far that is above the MSE with nothing shuffled.",
        "was": "The first day's value in that column.",
        "now": "The value that the shuffle gives it.",
        "predicted": "The prediction for the first day.",
        "rescues": "Its true response.",
    }

    @property
    def steps(self) -> int:
        return 1 + len(self.columns)

    @cached_property
    def _tables(self) -> list[Dataset]:
        rng = self.rng(3)
        return [self.held, *(shuffled(self.held, [j], rng) for j in range(self.held.p))]

    @cached_property
    def _predictions(self) -> list[Vector]:
        return [self.forest.predict(table.x) for table in self._tables]

    @cached_property
    def _errors(self) -> list[float]:
        return list(map(self.held.error, self._predictions))

    def _name(self, step: int) -> str:
        return ("nothing", *self.columns)[step]

    def _sum(self, step: int) -> str:
        """Rounded first, so that it adds up as written."""
        before, after = round(self._errors[0], 1), round(self._errors[step], 1)
        return f"{after} − {before} = {after - before:.1f}"

    def facts(self, view: View) -> Facts:
        step, j = view.step, max(0, view.step - 1)
        return {
            "name": self._name(step),
            "error": self._errors[step],
            "rise": round(self._errors[step], 1) - round(self._errors[0], 1),
            "was": self.held.x[0, j],
            "now": self._tables[step].x[0, j],
            "predicted": self._predictions[step][0],
            "rescues": self.held.y[0],
        }

    def caption(self, view: View) -> str:
        error = f"the MSE over all {HELD_DAYS} held-out days is {self._errors[view.step]:.1f}"
        if not view.step:
            return f"With nothing shuffled, {error}."
        return (
            f"With {self._name(view.step)} shuffled, {error}. The rise is {self._sum(view.step)}."
        )

    def draw(self, view: View, pane: Pane) -> Canvas:
        step = view.step
        return pair(pane, lambda p: self._rows(step, p), lambda p: self._bars(step, p), 0.58)

    def _rows(self, step: int, pane: Pane) -> Canvas:
        canvas, left, shown = Canvas(pane), 0, slice(max(0, pane.height - 3))
        canvas.write(0, 0, "Held-out days", Role.STRONG)
        for j, name in enumerate([*self.columns, "predicted", "rescues"]):
            values = [*self._tables[step].x.T, self._predictions[step], self.held.y][j][shown]
            decimals = int(name in ("waves", "predicted"))
            cells = [numbers.fixed(v, decimals) for v in values]
            ink = Role.FIT if name == "predicted" else Role.TEXT
            if j + 1 == step:
                was = (numbers.fixed(v, decimals) for v in self.held.x[shown, j])
                wide = max(map(len, cells), default=0)
                cells = [f"{a}→{b:>{wide}}" for a, b in zip(was, cells, strict=True)]
                ink = Role.FOCUS
            width = max(len(name), {"waves": 8, "wind": 6}.get(name, 0))  # Room for the arrow.
            for row, text in enumerate([name, *cells]):
                canvas.write(left + width - pane.measure(text), 1 + row, text, ink)
            canvas.name(f"{name} column", Box(left, 1, width, 1 + len(cells)))
            left += width + 1
        canvas.name("first day", Box(0, 2, left - 1, 1))
        canvas.write(0, pane.height - 1, f"and {HELD_DAYS - shown.stop} more", Role.DIM)
        return canvas

    def _bars(self, step: int, pane: Pane) -> Canvas:
        before = self._errors[0]
        bars = [
            Bar(self._name(i), [(before, Role.CV), (error - before, Role.FOCUS)], f"{error:4.1f}")
            for i, error in enumerate(self._errors[: step + 1])
        ]
        bars += [Bar(name, [], "   ?", Role.DIM) for name in self.columns[step:]]
        key = swatch(1, "rise", Role.FOCUS, pane)
        return bar_chart("MSE on shuffling", bars, pane, max(self._errors), key)

    def working(self, view: View) -> list[str]:
        return [
            "The forest is not refitted. It predicts each held-out day from the columns as they "
            "now stand, and the squared misses are averaged. Importance is that MSE, less the MSE "
            "with nothing shuffled:",
            f"  {self._sum(view.step)}",
        ]

    def describe(self, view: View) -> str:
        row = zip(self.columns, self._tables[view.step].x[0], strict=True)
        return (
            f"A table of days. The first has {', '.join(f'{name} {v:g}' for name, v in row)}. Its "
            f"prediction is {self._predictions[view.step][0]:.1f}, against {self.held.y[0]:g}."
        )
