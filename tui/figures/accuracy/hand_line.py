"""A straight line that the learner moves, with its error."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from engine.arrays import Matrix, Vector
from engine.experiments.scores import ScoredFits
from engine.smoothers.least_squares import Linear
from tui.draw import numbers
from tui.draw.canvas import Canvas, Pane
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, Figure, View
from tui.figures.core.settings import setting
from tui.figures.parts.curve_fits import mark_rows
from tui.figures.parts.error_bars import plain_bar, summed, with_bars
from tui.figures.parts.on_curve import OnCurve, two, two_mean
from tui.figures.parts.sampled import Source, data_setting

_SLOPES = np.arange(-2, 10.5, 0.5)
_HEIGHTS = (0.0, 12.0)
_NUDGES = {"+": 0.25, "-": -0.25}


@dataclass(frozen=True)
class HandLine(OnCurve):
    """Each step tilts a line, and + and - raise and lower it.

    Its error is the average squared miss on the dots, or with `split`, on new rows.
    """

    STEP = "tilt"
    FACTS = {
        "error": "The line's average squared miss.",
        "reducible": "Its mean squared gap from f.",
        "irreducible": "Var(ε).",
        "least": "The least average squared miss of any straight line.",
        "best_step": "The step with the least error at this height.",
    }
    steps = len(_SLOPES)

    data: Source = data_setting("tomatoes", ("straight", "tomatoes"))
    n: int = setting(12, "Rows.", within=(10, 1000))
    height: float = setting(6.0, "The line's height half-way along.", within=_HEIGHTS)
    split: bool = setting(False, "Whether to split the error into reducible and irreducible.")
    solved: bool = setting(False, "Whether to ignore `height`, and start at the best one.")

    def actions(self, view: View) -> dict[str, str]:
        return {"+": "raise", "-": "lower"}

    def act(self, key: str, view: View) -> tuple[Figure, View]:
        height = float(np.clip(self._height + _NUDGES[key], *_HEIGHTS))
        return replace(self, height=height, solved=False), view

    @cached_property
    def _best(self) -> Linear:
        if self.split:
            return Linear.fit(self.curve.grid[:, None], self.curve.f(self.curve.grid))
        return Linear.fit(self.train.x, self.train.y)

    @property
    def _height(self) -> float:
        if not self.solved:
            return self.height
        return round(4 * float(self._best.predict(np.array([0.5])))) / 4

    def _lines(self, x: Vector) -> Matrix:
        """(steps, x)"""
        return np.asarray(self._height + _SLOPES[:, None] * (x - 0.5))

    @cached_property
    def _scores(self) -> ScoredFits:
        """A line for each step, and then the best of all."""

        def lines(x: Vector) -> Matrix:
            return np.vstack([self._lines(x), self._best.predict(x[:, None])])

        return ScoredFits.of(self.curve, self.train, lines)

    @property
    def _errors(self) -> Vector:
        return self._scores.test_mse if self.split else self._scores.train_mse

    @property
    def _least(self) -> float:
        return float(self._errors[-1])

    def _reducible(self, view: View) -> float:
        return float(self._scores.reducible[view.step])

    def facts(self, view: View) -> Facts:
        return {
            "error": self._errors[view.step],
            "reducible": self._reducible(view),
            "irreducible": self.curve.noise_variance,
            "least": self._least,
            "best_step": int(self._errors[:-1].argmin()),
        }

    def _formula(self, view: View) -> str:
        slope, short = _SLOPES[view.step], numbers.short
        return f"Ŷ = {short(self._height - slope / 2)} {'+−'[int(slope < 0)]} {short(abs(slope))}X"

    def caption(self, view: View) -> str:
        error = self._errors[view.step]
        where = "new rows" if self.split else f"these {self.n} dots"
        if view.veiled:
            return f"Your line is {self._formula(view)}."
        caption = f"{self._formula(view)}. Its average squared miss on {where} is {two(error)}."
        if self.split and self._reducible(view) < 1e-9:
            return f"{caption} The line is exactly f, and only the noise is left."
        return caption

    def draw(self, view: View, pane: Pane) -> Canvas:
        if view.veiled:
            return self._dots(view, pane)
        if self.split:
            noise = ("irreducible", self.curve.noise_variance, Role.NOISE)
            bars = summed([noise, ("reducible", self._reducible(view), Role.FIT)], "total")
        else:
            yours = plain_bar("your line", self._errors[view.step], Role.FIT)
            bars = [yours, plain_bar("best line", self._least, Role.DIM)]
        title = "Average squared miss" + ", new rows" * self.split
        full = self._least + (2.5 if self.split else 4.5)
        return with_bars(pane, partial(self._dots, view), title, bars, full)

    def _dots(self, view: View, pane: Pane) -> Canvas:
        x, y = self.train.x[:, 0], self.train.y
        grid, ends = self.curve.grid, np.array(self.curve.limits)
        chart = self.chart(pane, np.append(y, self._best.predict(ends[:, None])))
        if self.split and view.truth and not view.veiled:
            chart.band(grid, *np.sort([self.curve.f(grid), self._lines(grid)[view.step]], axis=0))
        if view.truth:
            self.plane.truth(chart)
        chart.line(ends, self._lines(ends)[view.step], Role.FIT, "your line")
        if not self.split:
            chart.stems(x, self._lines(x)[view.step], y, Role.DIM, "miss")
        mark_rows(chart, x, y)
        return chart.finish()

    def working(self, view: View) -> list[str]:
        error = self._errors[view.step]
        if self.split:
            return [
                "Reducible: square the gap between the line and f, and average it over X. "
                "Irreducible: Var(ε), the average of ε². Their sum is the error on new rows.",
                f"  {two(self._reducible(view))} + {two(self.curve.noise_variance)} = {two(error)}",
            ]
        y, guess = self.train.y[:3], self._lines(self.train.x[:3, 0])[view.step]
        return [
            "Square each dot's miss, Y − Ŷ. For three of them:",
            *(
                f"  ({two(a)} − {two(b)})² = {two((a - b) ** 2)}"
                for a, b in zip(y.round(2), guess.round(2), strict=True)
            ),
            f"Add up all {self.n}, and divide.",
            f"  {two_mean(error, self.n)}",
        ]

    def describe(self, view: View) -> str:
        return (
            f"The line's height half-way along is {numbers.short(self._height)}. The least average "
            f"squared miss that any straight line can reach is {two(self._least)}."
        )
