"""A Σ worked out a row at a time."""

from dataclasses import dataclass

import numpy as np

from engine.summaries import Spread
from tui.draw.bars import Bar, bar_lines
from tui.draw.canvas import Box, Canvas, Pane, Span, width_of
from tui.draw.numbers import short
from tui.draw.roles import Role
from tui.draw.text import columns
from tui.figures.core.figure import Facts, Figure, View
from tui.figures.core.settings import setting
from tui.figures.parts.picking import ink_at

_Y = np.array([2.0, 4, 5, 6, 8])
_TERMS = {
    "values": ("yᵢ", _Y),
    "squares": ("yᵢ²", _Y**2),
    "distances": ("(yᵢ − ȳ)²", Spread(_Y).squares),
    "count": ("I(yᵢ > 4)", 1.0 * (_Y > 4)),
}


@dataclass(frozen=True)
class SigmaSum(Figure):
    """Five values, a term for each, and a running total. Each step adds the next term."""

    STEP = "row"
    FACTS = {"so_far": "The total of the terms so far.", "total": "The total of them all."}
    steps = len(_Y)

    show: str = setting("values", "What is added up.", among=tuple(_TERMS), key="v", label="add up")

    def facts(self, view: View) -> Facts:
        terms = _TERMS[self.show][1]
        return {"so_far": terms[: view.step + 1].sum(), "total": terms.sum()}

    def _sum(self, view: View) -> str:
        terms = _TERMS[self.show][1][: view.step + 1]
        return " + ".join(map(short, terms)) + f" = {short(terms.sum())}" * (len(terms) > 1)

    def caption(self, view: View) -> str:
        if view.step + 1 < self.steps:
            return f"Up to i = {view.step + 1}, the total is {self._sum(view)}."
        return f"Σ {_TERMS[self.show][0]} = {self._sum(view)}."

    def draw(self, view: View, pane: Pane) -> Canvas:
        name, terms = _TERMS[self.show]
        totals = terms.cumsum()
        rows = [[Span(text, Role.STRONG) for text in ("i", "yᵢ", f"add {name}", "total so far")]]
        for i, y in enumerate(_Y.tolist()):
            ink = ink_at(i, view.step)
            cells = [i + 1, y, terms[i]] if i <= view.step else [i + 1, y]
            rows.append([Span(short(cell), ink) for cell in cells])
        lines = columns(rows, pane, ">>>")
        left = width_of(lines[0][:-2], pane)
        bars = [
            Bar("", [(total - term, Role.DATA), (term, Role.FOCUS)], short(total))
            for total, term in zip(totals[: view.step + 1], terms, strict=False)
        ]
        gap = 2 if pane.height > 2 * len(_Y) else 1
        canvas = Canvas(pane)
        for row, line in enumerate(lines):
            canvas.write_line(0, gap * row, line)
        for row, line in enumerate(bar_lines(bars, pane.sized(pane.width - left), totals[-1]), 1):
            canvas.write_line(left - 1, gap * row, line)
        canvas.name("row", Box(0, gap * (view.step + 1), left - 1, 1))
        return canvas

    def working(self, view: View) -> list[str]:
        name = _TERMS[self.show][0]
        return [f"Work out {name} for each row in turn. Only then add up.", f"  {self._sum(view)}"]

    def describe(self, view: View) -> str:
        return f"A table of five values, {', '.join(map(short, _Y))}, with a bar for each total."
