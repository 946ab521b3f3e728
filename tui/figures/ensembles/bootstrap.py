"""A bootstrap sample, drawn one row at a time."""

from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase

import numpy as np

from engine.arrays import Indices
from engine.ensembles.averaging import chance_left_out
from engine.ensembles.by_hand import bootstrap_draws
from tui.draw import numbers
from tui.draw.canvas import Box, Canvas, Pane
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.seeded import Seeded

_MARGIN = 10


@dataclass(frozen=True)
class Bootstrap(Seeded):
    """Lettered rows, with a mark for each time they are drawn. Each step is one more draw."""

    STEP = "draw"
    FACTS = {
        "left_out": "How many rows have not been drawn.",
        "share": "Their share of the rows.",
        "expected": "The average share left out of a whole sample.",
    }

    n: int = setting(20, "The number of rows.", within=(2, 26))

    @property
    def steps(self) -> int:
        return self.n + 1

    @cached_property
    def _draws(self) -> Indices:
        return bootstrap_draws(self.n, self.rng())

    def _counts(self, step: int) -> Indices:
        return np.bincount(self._draws[:step], minlength=self.n)

    def _left_out(self, step: int) -> list[str]:
        return [ascii_uppercase[row] for row in np.flatnonzero(self._counts(step) == 0)]

    def facts(self, view: View) -> Facts:
        count = len(self._left_out(view.step))
        return {"left_out": count, "share": count / self.n, "expected": chance_left_out(self.n)}

    def caption(self, view: View) -> str:
        step, missed = view.step, len(self._left_out(view.step))
        if not step:
            return f"There are {self.n} training rows, and none has been drawn yet."
        if step == self.n:
            share = numbers.percent(missed / self.n, 0)
            return f"The sample is full. It has left out {missed} of the {self.n} rows: {share}."
        row = self._draws[step - 1]
        again = " again" if self._counts(step)[row] > 1 else ""
        return f"Draw {step} of {self.n} picks {ascii_uppercase[row]}{again}. Copy it, put it back."

    def draw(self, view: View, pane: Pane) -> Canvas:
        canvas, step, counts = Canvas(pane), view.step, self._counts(view.step)
        gap = max(1, (pane.width - _MARGIN) // self.n)
        tallest = max(1, min(pane.height - 6, max(5, int(self._counts(self.n).max()))))
        base = tallest + max(0, (pane.height - tallest - 6) // 2)
        newest = self._draws[step - 1] if step else -1
        for y, name in ((base - 1, "copies"), (base + 1, "rows"), (base + 5, "sample")):
            canvas.write(0, y, name, Role.STRONG)
            canvas.name(name, Box(0, y, _MARGIN + gap * (self.n - 1) + 1, 1))
        canvas.write(_MARGIN - 1, base, "─" * (gap * (self.n - 1) + 3), Role.AXIS)
        for i, count in enumerate(counts.tolist()):
            x, ink = _MARGIN + gap * i, Role.FOCUS if i == newest else Role.TRAIN
            for height in range(min(count, tallest)):
                canvas.put(x, base - 1 - height, "●", ink)
            canvas.put(x, base + 1, ascii_uppercase[i], Role.FOCUS if i == newest else Role.TEXT)
            if step == self.n and not count:
                canvas.write(0, base + 2, "left out", Role.CV)
                canvas.put(x, base + 2, "○", Role.CV)
            if i < step:
                ink = Role.FOCUS if i == step - 1 else Role.TRAIN
                canvas.put(x, base + 5, ascii_uppercase[self._draws[i]], ink)
            else:
                canvas.put(x, base + 5, "_", Role.DIM)
        return canvas

    def working(self, view: View) -> list[str]:
        n = self.n
        return [
            f"One draw misses a given row with chance {n - 1}/{n}. The draws are independent, so "
            f"the chance that all {n} miss it is:",
            f"  ({n - 1}/{n})^{n} = {numbers.number(chance_left_out(n))}",
            f"With a million rows it is {numbers.number(chance_left_out(10**6))}.",
        ]

    def describe(self, view: View) -> str:
        drawn = " ".join(ascii_uppercase[row] for row in self._draws[: view.step]) or "nothing"
        missed = " ".join(self._left_out(view.step)) or "none"
        return f"The sample so far holds {drawn}. The rows not drawn are {missed}."
