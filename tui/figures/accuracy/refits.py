"""One method fitted to training set after training set, with its predictions at one point."""

import operator
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from engine.arrays import Matrix, Vector
from engine.experiments.bias_variance import Simulation
from engine.experiments.error_terms import Scatter
from engine.wording import counted
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart
from tui.draw.marks import SPECK
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.figures.accuracy._refitted import Refitted, df_setting, x0_setting
from tui.figures.core.figure import Facts, View
from tui.figures.parts.curve_fits import earlier_fits
from tui.figures.parts.on_curve import two, two_mean
from tui.figures.parts.sums import worked

_REFITS = 30
_GRID = np.linspace(0, 1, 61)


@dataclass(frozen=True)
class Refits(Refitted):
    """Each step fits a spline to one more training set. The truth adds f, and so the bias."""

    STEP = "refits"
    FACTS = {
        "refits": "How many fits there are so far.",
        "mean": "Their mean prediction at x₀.",
        "variance": "The predictions' mean squared distance from that mean.",
        "bias": "That mean, less f(x₀).",
    }
    steps = _REFITS

    df: int = df_setting(20)
    x0: float = x0_setting()

    @cached_property
    def _run(self) -> Simulation:
        return self.simulated([self.df], _REFITS, np.append(_GRID, self.x0))

    def _fits(self, view: View) -> Matrix:
        return self._run.predictions[0, : view.step + 1, :-1]

    def _predictions(self, view: View) -> Vector:
        return self._run.predictions[0, : view.step + 1, -1]

    def _scatter(self, view: View) -> Scatter:
        return Scatter.of(self._run.truth[-1], self._predictions(view))

    def facts(self, view: View) -> Facts:
        mean, bias, variance = self._scatter(view)
        return {"refits": view.step + 1, "mean": mean, "variance": variance, "bias": bias}

    def caption(self, view: View) -> str:
        mean, bias, variance = map(two, self._scatter(view))
        caption = f"Fit {view.step + 1} predicts {two(self._predictions(view)[-1])} at x₀."
        if not view.step or view.veiled:
            return caption
        caption += f" The {view.step + 1} predictions have mean {mean} and variance {variance}."
        truth = f" f(x₀) is {two(self._run.truth[-1])}, so the bias is about {bias}."
        return caption + truth * view.truth

    def draw(self, view: View, pane: Pane) -> Canvas:
        return pair(pane, partial(self._curves, view), partial(self._at_x0, view), 0.55)

    def _curves(self, view: View, pane: Pane) -> Canvas:
        chart, fits = self.chart(pane, self._run.y), self._fits(view)
        earlier_fits(chart, _GRID, fits)
        chart.vline(self.x0, Role.FOCUS, "x₀")
        chart.points(self._run.x, self._run.y[view.step], Role.DATA, SPECK)
        if view.truth:
            self.plane.truth(chart)
        chart.line(_GRID, fits[-1], Role.FIT, "fit")
        chart.points(self.x0, self._predictions(view)[-1], Role.FOCUS)
        return chart.finish()

    def _at_x0(self, view: View, pane: Pane) -> Canvas:
        # Centred on f(x₀), and about the same for every df, so that spreads can be compared.
        truth, predictions = self._run.truth[-1], self._predictions(view)
        reach = max(1.8 * self.noise, 1.0, np.abs(self._run.predictions[0, :, -1] - truth).max())
        across = Axis("fit number", 0.5, _REFITS + 2.5, whole=True)
        chart = Chart(pane, across, Axis("f̂(x₀)", truth - reach, truth + reach))
        mean = self._scatter(view).mean
        averaged = view.step and not view.veiled
        if averaged:
            chart.hline(mean, Role.BIAS, "mean")
        if view.truth:
            chart.hline(truth, Role.TRUTH, "f(x₀)")
        if view.truth and averaged:
            chart.stems(_REFITS + 2, mean, truth, Role.BIAS, "bias")
        chart.points(np.arange(1, view.step + 1), predictions[:-1], Role.FIT)
        chart.points(view.step + 1, predictions[-1], Role.FOCUS)
        return chart.finish()

    def working(self, view: View) -> list[str]:
        (mean, _, variance), count = self._scatter(view), view.step + 1
        lines = [
            "The mean of the predictions at x₀:",
            f"  {two_mean(mean, count)}",
            "Variance: square each one's distance from that mean, and average.",
            f"  {two_mean(variance, count)}",
        ]
        if view.truth:
            terms = worked(operator.sub, [mean, self._run.truth[-1]], [2, 2, 2])
            lines += ["Bias: that mean, less f(x₀).", "  {} − {} = {}".format(*terms)]
        return [*lines, "These are estimates, which settle as the refits mount up."]

    def describe(self, view: View) -> str:
        predictions = self._predictions(view)
        return (
            f"After {counted(view.step + 1, 'fit')} with df = {self.df}, the predictions at "
            f"x₀ = {self.x0:g} run from {two(predictions.min())} to {two(predictions.max())}."
        )
