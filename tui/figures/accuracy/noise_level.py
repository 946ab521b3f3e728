"""The same f under more and more noise."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.arrays import Matrix
from tui.draw.canvas import Canvas, Pane
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.on_curve import OnCurve, two

_STEPS = 7


@dataclass(frozen=True)
class NoiseLevel(OnCurve):
    """A sample beside its ε. The steps raise the noise from none up to `noise`."""

    STEP = "noise"
    FACTS = {
        "size": "The mean distance of the rows from f.",
        "mean": "The mean of the rows' ε.",
    }

    noise: float = setting(1.5, "The standard deviation of ε at the end.", within=(0.1, 5.0))

    @property
    def steps(self) -> int:
        return _STEPS

    @cached_property
    def _noises(self) -> Matrix:
        """(steps, n). Every step draws the same random numbers, so each dot only slides."""
        x = self.train.x[:, 0]
        worlds = (replace(self.curve, noise_sd=sd) for sd in np.linspace(0, self.noise, _STEPS))
        return np.array([world.observe(x, self.rng(3)) for world in worlds]) - self.curve.f(x)

    def _summary(self, view: View) -> tuple[float, float]:
        return np.abs(self._noises[view.step]).mean(), self._noises[view.step].mean()

    def facts(self, view: View) -> Facts:
        return dict(zip(("size", "mean"), self._summary(view), strict=True))

    def caption(self, view: View) -> str:
        size, mean = self._summary(view)
        if not view.step:
            return "No noise: every ε is 0, and every dot sits on f."
        caption = f"A dot is {two(size)} from f on average."
        return caption if view.veiled else f"{caption} Counting signs, the mean ε is {mean:+z.2f}."

    def draw(self, view: View, pane: Pane) -> Canvas:
        x, noise = self.train.x[:, 0], self._noises[view.step]

        def dots(room: Pane) -> Canvas:
            chart = self.chart(room)
            chart.points(x, self.curve.f(x) + noise, Role.DATA, "•")
            if view.truth:
                self.plane.truth(chart)  # On top, since quiet dots would bury it.
            return chart.finish()

        return pair(pane, dots, lambda room: self.noise_chart(room, x, noise, 3 * self.noise))

    def working(self, view: View) -> list[str]:
        noise, (size, mean) = self._noises[view.step], self._summary(view)
        up, down = two(noise[noise > 0].sum()), two(-noise[noise < 0].sum())
        return [
            f"The dots above f are {up} above it in all, and those below are {down} below it. "
            "Their mean distance from f is",
            f"  ({up} + {down}) / {self.n} = {two(size)}",
            "In the mean of ε, they cancel:",
            f"  ({up} − {down}) / {self.n} = {two(mean)}",
        ]

    def describe(self, view: View) -> str:
        noise = self._noises[view.step]
        return (
            f"The values of ε run from {two(noise.min())} to {two(noise.max())}. Plotted against "
            "X they make a level band about zero, with none of the shape of f."
        )


FIGURE = NoiseLevel
