"""The same f under more and more noise."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Matrix, Vector
from engine.experiments.noise import NoiseTotals
from tui.draw.canvas import Canvas, Pane
from tui.figures.accuracy._noisy import Noisy
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.curve_fits import mark_rows
from tui.figures.parts.on_curve import two

_STEPS = 7


@dataclass(frozen=True)
class NoiseLevel(Noisy):
    """A sample about f, or its ε alone. The steps raise the noise from none up to `noise`."""

    STEP = "noise"
    FACTS = {
        "size": "The mean distance of the rows from f.",
        "sd": "The standard deviation of ε at this step.",
        "mean": "The mean of the rows' ε.",
    }
    steps = _STEPS

    noise: float = setting(1.5, "The standard deviation of ε at the end.", within=(0.1, 5.0))
    band: bool = setting(False, "Whether to shade one standard deviation either side of f.")

    @property
    def _sds(self) -> Vector:
        return np.linspace(0, self.noise, _STEPS)

    @cached_property
    def _noises(self) -> Matrix:
        """(steps, rows): one draw of ε, stretched."""
        return np.outer(self._sds, self.rng(3).standard_normal(self.n))

    def facts(self, view: View) -> Facts:
        totals = NoiseTotals.of(self._noises[view.step])
        return {"size": totals.size, "sd": self._sds[view.step], "mean": totals.mean}

    def caption(self, view: View) -> str:
        if not view.step:
            return "No noise: every ε is 0, and every dot sits on f."
        totals = NoiseTotals.of(self._noises[view.step])
        caption = f"The noise has standard deviation {two(self._sds[view.step])}."
        mean = f" The mean ε of these {self.n} rows is {totals.mean:+z.2f}."
        return caption + mean * (not view.veiled)

    def draw(self, view: View, pane: Pane) -> Canvas:
        x, grid, sd = self.train.x[:, 0], self.curve.grid, self._sds[view.step]
        chart = self.noise_chart(pane, x, self._noises[-1])
        if self.band:
            chart.band(grid, self.base(grid) - sd, self.base(grid) + sd, "within one SD")
        if view.truth or self.show == "noise":
            self.draw_base(chart)
        mark_rows(chart, x, self.base(x) + self._noises[view.step])
        return chart.finish()

    def working(self, view: View) -> list[str]:
        totals = NoiseTotals.of(self._noises[view.step])
        up, down = two(totals.up), two(totals.down)
        return [
            f"The dots above f are {up} above it in all, and those below are {down} below it. "
            "Their mean distance from f is",
            f"  ({up} + {down}) / {self.n} = {two(totals.size)}",
            "In the mean of ε, they cancel:",
            f"  ({up} − {down}) / {self.n} = {two(totals.mean)}",
        ]

    def describe(self, view: View) -> str:
        noise = self._noises[view.step]
        return (
            f"The values of ε run from {two(noise.min())} to {two(noise.max())}. Plotted against "
            "X they make a level band about zero, with none of the shape of f."
        )
