"""Noise that turns out to be a predictor that nobody had measured."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.data.worlds.hidden import HiddenSample
from engine.errors import InputError
from tui.draw.canvas import Canvas, Pane
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.on_curve import OnCurve, two
from tui.figures.parts.values import class_look


@dataclass(frozen=True)
class HiddenPredictor(OnCurve):
    """A sample beside its ε. Step 1 reveals a second predictor, and step 2 lets f use it."""

    STEP = "reveal"
    FACTS = {"size": "The mean distance of the rows from f."}

    n: int = setting(60, "Rows.", within=(10, 1000))
    noise: float = setting(1.5, "The standard deviation of ε at first.", within=(0.1, 5.0))
    levels: tuple[str, ...] = setting(("shade", "sun"), "What lowers Y, and what raises it.")

    @property
    def steps(self) -> int:
        return 3

    @property
    def has_truth(self) -> bool:
        return False

    @cached_property
    def _sample(self) -> HiddenSample:
        if len(self.levels) != 2:
            raise InputError('The setting levels is two names, such as ["shade", "sun"].')
        return HiddenSample.draw(self.curve, self.n, self.rng())

    @property
    def _sizes(self) -> tuple[float, float]:
        return np.abs(self._sample.noise).mean(), np.abs(self._sample.noise_left).mean()

    def facts(self, view: View) -> Facts:
        return {"size": self._sizes[view.step == 2]}

    def caption(self, view: View) -> str:
        before, after = map(two, self._sizes)
        either = " or ".join(reversed(self.levels))
        return (
            f"With one predictor, a dot is {before} from f on average.",
            f"The same dots, marked {either}. Much of the noise had a cause.",
            f"Now f uses both predictors. No dot has moved, yet their average distance from f "
            f"falls from {before} to {after}.",
        )[view.step]

    def draw(self, view: View, pane: Pane) -> Canvas:
        sample = self._sample
        noise = sample.noise_left if view.step == 2 else sample.noise
        return pair(
            pane,
            lambda room: self._dots(view, room),
            lambda room: self.noise_chart(room, sample.x, noise, 2.2 * self.noise),
            0.58,
        )

    def _dots(self, view: View, pane: Pane) -> Canvas:
        chart, sample, grid = self.chart(pane, truth=view.step < 2), self._sample, self.curve.grid
        if not view.step:
            chart.points(sample.x, sample.y, Role.DATA, "•")
            return chart.finish()
        if view.step == 2:
            for shift, label in ((sample.effect, "true f"), (-sample.effect, "")):
                chart.line(grid, self.curve.f(grid) + shift, Role.TRUTH, label)
        for code, level in enumerate(self.levels):
            (mark, ink), mine = class_look(code), sample.raised == code
            chart.points(sample.x[mine], sample.y[mine], ink, mark, pane.shorten(level, 12))
        return chart.finish()

    def working(self, view: View) -> list[str]:
        sample, size = self._sample, self._sizes[view.step == 2]
        lines = [
            f"Add up the distances from the {self.n} dots to f, and divide.",
            f"  {two(size * self.n)} / {self.n} = {two(size)}",
        ]
        effect = (
            f"In this world {self.levels[1]} adds {two(sample.effect)} to Y, and "
            f"{self.levels[0]} takes as much away. Until f uses that, it is part of ε."
        )
        return [*lines, effect] if view.step else lines

    def describe(self, view: View) -> str:
        low, high = self.levels[0], self.levels[-1]
        return (
            "The dots scatter widely on both sides of one curve.",
            f"Nearly all the dots above the curve are {high}, and those below it are {low}.",
            f"There is a curve for {high} and a lower one for {low}. The band of ε is narrower.",
        )[view.step]


FIGURE = HiddenPredictor
