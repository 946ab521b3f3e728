"""Chances as shares of a hundred days."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Mask
from engine.summaries import chance_given
from tui.draw import numbers
from tui.draw.canvas import Box, Canvas, Pane
from tui.draw.roles import Role
from tui.figures.core.figure import Figure, View
from tui.figures.parts.values import class_look

_SKIES, _DAYS = ("cloudy", "clear"), ("wet", "dry")
_COUNTS = (16, 24, 4, 56)
"""Cloudy and wet, cloudy and dry, clear and wet, clear and dry."""
_SKY, _DAY = np.divmod(np.repeat(np.arange(4), _COUNTS), 2)
_CASES: dict[str, Mask] = {
    "": _SKY >= 0,
    **{name: np.equal(_SKY, code) for code, name in enumerate(_SKIES)},
    **{name: np.equal(_DAY, code) for code, name in enumerate(_DAYS)},
}
_ASKED = (("wet", ""), ("wet", "cloudy"), ("wet", "clear"), ("cloudy", "wet"))
"""Each step's event, and what is given."""
_DEEP = 4
"""Marks are stacked this deep."""


@dataclass(frozen=True)
class ChanceGrid(Figure):
    """100 made-up days, sorted by their dawn and their weather. Each step asks for a chance."""

    STEP = "chance"
    FACTS = {
        "chance": "The chance that this step asks for.",
        "hits": "The days that count towards it.",
        "cases": "The days that it is a share of.",
    }
    steps = len(_ASKED)

    def facts(self, view: View) -> dict[str, float]:
        event, given = (_CASES[name] for name in _ASKED[view.step])
        hits, cases = int((event & given).sum()), int(given.sum())
        return {"chance": chance_given(event, given), "hits": hits, "cases": cases}

    def _sum(self, view: View) -> str:
        facts = self.facts(view)
        return f"{facts['hits']} / {facts['cases']} = {numbers.percent(facts['chance'], 0)}"

    def caption(self, view: View) -> str:
        event, given = _ASKED[view.step]
        if not given:
            return f"Among all the days, the chance of a {event} one is {self._sum(view)}."
        return f"Among the {given} days alone, the chance of a {event} one is {self._sum(view)}."

    def draw(self, view: View, pane: Pane) -> Canvas:
        canvas, given = Canvas(pane), _ASKED[view.step][1]
        space = 3 if pane.width >= 74 else 2 if pane.width >= 56 else 1
        lefts, top = (13, 17 + 4 * space), max(0, (pane.height - 13) // 2)
        for block, count in enumerate(_COUNTS):
            sky, day = divmod(block, 2)
            kept = given in ("", _SKIES[sky], _DAYS[day])
            x, y = lefts[day], top + 1 + sky * (_DEEP + 2)
            mark, ink = class_look(day)
            canvas.write(0, y + 2, f"{_SKIES[sky]} dawn", Role.STRONG)
            end = canvas.write(x, y, f"{count} {_DAYS[day]}", ink if kept else Role.DIM)
            for i in range(count):
                look = (mark, ink) if kept else ("·", Role.FAINT)
                canvas.put(x + space * (i // _DEEP), y + 1 + i % _DEEP, *look)
            stacks = [Box(x + space * i, y + 1, 1, _DEEP) for i in range(count // _DEEP)]
            for name in (_SKIES[sky], _DAYS[day]):
                canvas.name(name, Box(x, y, end - x, 1), *stacks)
        canvas.write(0, top, "100 days" + f", given {given}" * bool(given), Role.STRONG)
        return canvas

    def working(self, view: View) -> list[str]:
        event, given = _ASKED[view.step]
        kept = f"Keep only the {given} days." if given else "Keep every day."
        return [f"{kept} Count the {event} ones among them, and divide.", f"  {self._sum(view)}"]

    def describe(self, view: View) -> str:
        text = "Days that dawn cloudy: {} wet and {} dry. Days that dawn clear: {} wet and {} dry."
        return text.format(*_COUNTS)
