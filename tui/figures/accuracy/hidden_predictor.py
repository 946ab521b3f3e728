"""Noise that turns out to be a predictor that nobody had measured."""

from dataclasses import dataclass
from functools import cached_property

from engine.data.worlds.hidden import HiddenSample
from engine.errors import InputError
from engine.experiments.noise import NoiseTotals
from tui.draw.canvas import Canvas, Pane
from tui.figures.accuracy._noisy import Noisy
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.curve_fits import mark_rows
from tui.figures.parts.on_curve import two, two_mean
from tui.figures.parts.values import class_look


@dataclass(frozen=True)
class HiddenPredictor(Noisy):
    """A sample about f. Step 1 reveals a second predictor, and step 2 lets f use it."""

    STEP = "reveal"
    FACTS = {"size": "The mean distance of the rows from f."}
    steps = 3
    has_truth = False

    noise: float = setting(1.5, "The standard deviation of ε at first.", within=(0.1, 5.0))
    levels: tuple[str, ...] = setting(("shade", "sun"), "What lowers Y, and what raises it.")

    @cached_property
    def _sample(self) -> HiddenSample:
        if len(self.levels) != 2:
            raise InputError('The setting levels is two names, such as ["shade", "sun"].')
        return HiddenSample.draw(self.curve, self.n, self.rng())

    @property
    def _sizes(self) -> tuple[float, float]:
        return NoiseTotals.of(self._sample.noise).size, NoiseTotals.of(self._sample.noise_left).size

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
        sample, used = self._sample, view.step == 2
        chart = self.noise_chart(pane, sample.x, sample.noise)
        if used and self.show == "response":
            self.bold_f(chart, sample.effect)
            self.bold_f(chart, -sample.effect, "")
        else:
            self.draw_base(chart)
        noise = sample.noise_left if used and self.show == "noise" else sample.noise
        x, y = sample.x, self.base(sample.x) + noise
        if not view.step:
            mark_rows(chart, x, y)
            return chart.finish()
        for code, level in enumerate(self.levels):
            (mark, ink), mine = class_look(code), sample.raised == code
            chart.points(x[mine], y[mine], ink, mark, pane.shorten(level, 12))
        return chart.finish()

    def working(self, view: View) -> list[str]:
        sample, size = self._sample, self._sizes[view.step == 2]
        lines = [
            f"Add up the distances from the {self.n} dots to f, and divide.",
            f"  {two_mean(size, self.n)}",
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
            f"There is a curve for {high} and a lower one for {low}. Each dot is near its own.",
        )[view.step]
