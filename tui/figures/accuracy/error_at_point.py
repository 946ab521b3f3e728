"""Bias², variance and noise at each x₀, against a test MSE that is simulated apart."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from engine.experiments.bias_variance import Simulation
from tui.draw.bars import Bar
from tui.draw.canvas import Canvas, Pane
from tui.draw.roles import Role
from tui.figures.accuracy._refitted import Refitted, df_setting
from tui.figures.core.figure import Facts, View
from tui.figures.parts.error_bars import with_bars
from tui.figures.parts.on_curve import two, two_mean
from tui.figures.parts.sums import worked

_REFITS = 4500
_X0S = np.linspace(0, 1, 41)
_BANDED = 400
"""Enough fits to place a band to half a row."""


@dataclass(frozen=True)
class ErrorAtPoint(Refitted):
    """Each step moves x₀. The bars come from 4,500 refits of a spline."""

    STEP = "x₀"
    FACTS = {
        "x0": "Where the prediction is made.",
        "bias_squared": "The squared bias there.",
        "variance": "The variance there.",
        "total": "Their sum, with Var(ε).",
        "test_mse": "The test MSE there, from training sets and test rows of its own.",
        "test_se": "The standard error of that.",
        "unbiased_step": "The step with the least squared bias.",
    }
    steps = len(_X0S)
    has_truth = False

    df: int = df_setting(2)

    @cached_property
    def _run(self) -> Simulation:
        return self.simulated([self.df], _REFITS, _X0S)

    def _terms(self, view: View) -> tuple[float, float, float]:
        run, at = self._run, (0, view.step)
        return run.bias_squared[at], run.variance[at], run.test_mse[at]

    def facts(self, view: View) -> Facts:
        bias_squared, variance, test = self._terms(view)
        return {
            "x0": _X0S[view.step],
            "bias_squared": bias_squared,
            "variance": variance,
            "total": self._run.total[0, view.step],
            "test_mse": test,
            "test_se": self._run.test_se[0, view.step],
            "unbiased_step": int(self._run.bias_squared.argmin()),
        }

    def caption(self, view: View) -> str:
        bias_squared, variance, test = self._terms(view)
        caption = f"At x₀ = {_X0S[view.step]:g}: {self.sum_text(bias_squared, variance)}."
        if view.veiled:
            return caption
        margin = two(2 * self._run.test_se[0, view.step])
        return f"{caption} Simulated separately, the test MSE is {two(test)} ± {margin}."

    def draw(self, view: View, pane: Pane) -> Canvas:
        bars, full = self.sum_bars(*self._terms(view)), 1.03 * self._run.total.max()
        if view.veiled:
            bars[-1] = Bar("test MSE", [], "?", Role.TEST)
        return with_bars(pane, partial(self._fits, view), "Error at x₀", bars, full)

    def _fits(self, view: View, pane: Pane) -> Canvas:
        run, x0, mean = self._run, _X0S[view.step], self._run.mean_fit[0]
        chart = self.chart(pane, [run.truth.min() - self.noise, run.truth.max() + self.noise])
        chart.spread(_X0S, run.predictions[0, :_BANDED], "fits")
        chart.vline(x0, Role.FOCUS, "x₀")
        self.plane.truth(chart)
        chart.line(_X0S, mean, Role.BIAS, "mean fit")
        chart.points(x0, run.truth[view.step], Role.TRUTH)
        chart.points(x0, mean[view.step], Role.BIAS)
        return chart.finish()

    def working(self, view: View) -> list[str]:
        _, variance, test = self._terms(view)
        ends = [self._run.mean_fit[0, view.step], self._run.truth[view.step]]
        mean, truth, bias_squared = worked(lambda m, f: (m - f) ** 2, ends, [2, 2, 2])
        return [
            f"We fit to {_REFITS:,} training sets, with the same X and fresh noise. Bias² compares "
            "their mean prediction with f(x₀), and the variance is their spread about that mean.",
            f"  bias² = ({mean} − {truth})² = {bias_squared}",
            f"  variance = {two_mean(variance, _REFITS)}",
            f"Then we fit to {_REFITS:,} other sets, and score each on one new Y at x₀. The ± is "
            "the chance error of that average: it covers the true value about 19 times in 20.",
            f"  test MSE = {two_mean(test, _REFITS)}",
        ]

    def describe(self, view: View) -> str:
        bias, variance = self._run.bias_squared[0], self._run.variance[0]
        return (
            f"Along X, bias² runs between {two(bias.min())} and {two(bias.max())}, and the "
            f"variance between {two(variance.min())} and {two(variance.max())}."
        )
