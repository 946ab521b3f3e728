"""The spread of BART's draws, as an interval."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Matrix
from engine.experiments.bart_draws import LEVEL
from tui.draw import numbers
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Stroke
from tui.draw.marks import DOT
from tui.draw.roles import Role
from tui.figures.core.figure import View
from tui.figures.core.settings import setting
from tui.figures.ensembles._drawn import Drawn
from tui.figures.parts.on_curve import two

_PLACES = np.arange(10, 200, 20)
"""Places on the world's grid."""
_PERCENT = numbers.percent(LEVEL, 0)
_INKS = (Role.CLASS_0, Role.CLASS_1, Role.CLASS_2)
_FEW = len(_INKS)


@dataclass(frozen=True)
class BartInterval(Drawn):
    """BART's 90% interval for f, or for a new row, all along the curve and at one X."""

    STEP = "X"
    FACTS = {
        "x": "The X that is marked.",
        "mean": "The mean of the draws there.",
        "low": "The lower end of the interval there.",
        "high": "Its upper end.",
        "width": "The interval's mean width, all along the curve.",
        "holds_f": "The share of the true curve that is in the band.",
        "holds_rows": "The share of all new rows that would be in it.",
    }

    steps = len(_PLACES)
    show: str = setting(
        "f", "A few draws, the interval for f, or that for a new row.",
        among=("draws", "f", "rows"), key="v",
    )  # fmt: skip

    @property
    def band(self) -> Matrix:
        return self.draws.for_rows if self.show == "rows" else self.draws.for_f

    def facts(self, view: View) -> dict[str, float]:
        draws, at = self.draws, _PLACES[view.step]
        return {
            "x": self.curve.grid[at],
            "mean": draws.means[-1, at],
            "low": self.band[0, at],
            "high": self.band[1, at],
            "width": draws.width(self.band),
            "holds_f": draws.holds_f(self.band),
            "holds_rows": draws.holds_rows(self.band),
        }

    def caption(self, view: View) -> str:
        at = _PLACES[view.step]
        x, mean = two(self.curve.grid[at]), two(self.draws.means[-1, at])
        if self.show == "draws":
            return f"At X = {x}, these {_FEW} draws say {', '.join(map(two, self._few[:, at]))}."
        what = "a new row's Y" if self.show == "rows" else "f(X)"
        return (
            f"At X = {x} the mean of the draws is {mean}. The {_PERCENT} interval for {what} runs "
            f"from {two(self.band[0, at])} to {two(self.band[1, at])}."
        )

    @property
    def _few(self) -> Matrix:
        return self.draws.each[:: len(self.draws.each) // _FEW][:_FEW]

    def draw(self, view: View, pane: Pane) -> Canvas:
        grid, at, f = self.curve.grid, _PLACES[view.step], self.curve.f(self.curve.grid)
        reach = 1.8 * self.curve.noise_sd  # The same axes whatever n is, so that widths compare.
        held = np.append(self.band, [f.min() - reach, f.max() + reach])
        chart = self.chart(pane, self._few if self.show == "draws" else held)
        if self.show == "draws":
            chart.vline(grid[at], Role.FOCUS)
            for draw, ink, stroke in zip(self._few, _INKS, Stroke, strict=False):
                chart.line(grid, draw, ink, "a draw", stroke)
        else:
            whose = "a new row" if self.show == "rows" else "f"
            chart.band(grid, self.band[0], self.band[1], f"{_PERCENT} interval for {whose}")
            rows = self.train.rows(self.plane.thinned(chart, self.train))
            chart.points(rows.x[:, 0], rows.y, Role.DATA, DOT, "data")
            if beyond := int((chart.cells(rows.x[:, 0], rows.y) < 0).sum()):
                chart.aside = f"{beyond} off the chart"
            chart.line(grid, self.draws.means[-1], Role.FIT, "mean")
            chart.stems(grid[at], self.band[0, at], self.band[1, at], Role.FOCUS)
            chart.points(grid[at], self.band[:, at], Role.FOCUS)
        if view.truth:
            self.plane.truth(chart)
        return chart.finish()

    def working(self, view: View) -> list[str]:
        facts, tail = self.facts(view), numbers.percent((1 - LEVEL) / 2, 0)
        what = "Add the noise to each of" if self.show == "rows" else "Sort"
        return [
            f"{what} the {len(self.draws.each)} draws' heights at X = {two(facts['x'])}. Cut off "
            f"the lowest {tail} and the highest {tail}. What is left runs",
            f"  from {two(facts['low'])} to {two(facts['high'])}",
        ]

    def describe(self, view: View) -> str:
        facts = self.facts(view)
        text = f"The band follows the mean of the draws. Its mean width is {two(facts['width'])}."
        return text + f" It holds {facts['holds_f']:.0%} of the true curve." * view.truth
