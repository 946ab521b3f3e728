"""Bias², variance and noise at each flexibility, averaged over X."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Matrix
from engine.data.worlds.curves import evenly_spaced
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart, Stroke
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.error_bars import Part, plain_bar, with_bars
from tui.figures.parts.ladder import Ladder
from tui.figures.parts.on_curve import two, two_sum
from tui.figures.parts.refitted import Refitted

_ROWS = 30_000
"""Refits times n, which fixes both the work and the chance error."""
_NOISES = (0.0, 1.0, 1.5)


@dataclass(frozen=True)
class TradeOff(Refitted):
    """Each step is more flexible. Every term is averaged over many refits and the training X.

    With `training`, the bias² is compared with the training MSE instead.
    """

    STEP = "flexibility"
    FACTS = {
        "flexibility": "The degrees of freedom, degree or k.",
        "bias_squared": "The mean squared bias.",
        "variance": "The mean variance.",
        "total": "Their sum, with Var(ε).",
        "test_mse": "The test MSE, from training sets and test rows of its own.",
        "train_mse": "The mean training MSE.",
        "best_step": "The step with the least sum.",
    }

    n: int = setting(
        30, "Rows in each training set.", within=(25, 120), among=(30, 90), key="a", label="rows"
    )
    noise: float = setting(
        1.0, "The standard deviation of ε.", within=(0.0, 5.0), among=_NOISES, key="e"
    )
    method: str = setting("spline", "How to fit.", among=("spline", "poly", "knn"), key="m")
    training: bool = setting(False, "Whether to show the training MSE, not the sum.")

    @cached_property
    def ladder(self) -> Ladder:
        return Ladder.of(self.method, self.n, odd=True)

    @property
    def steps(self) -> int:
        return len(self.ladder.values)

    @property
    def has_truth(self) -> bool:
        return False

    @property
    def _refits(self) -> int:
        return _ROWS // self.n

    @cached_property
    def _terms(self) -> Matrix:
        """(5, steps): bias², variance, their sum with Var(ε), test MSE and training MSE."""
        run = self.simulated(self.ladder.values, self._refits, evenly_spaced(self.n), self.method)
        training = ((run.predictions - run.y) ** 2).mean(axis=1)
        terms = np.array([run.bias_squared, run.variance, run.total, run.test_mse, training])
        return np.asarray(terms.mean(axis=2))

    def facts(self, view: View) -> Facts:
        names = ("bias_squared", "variance", "total", "test_mse", "train_mse")
        return {
            "flexibility": self.ladder.values[view.step],
            **dict(zip(names, self._terms[:, view.step], strict=True)),
            "best_step": int(self._terms[2].argmin()),
        }

    def caption(self, view: View) -> str:
        bias, variance, _, test, train = self._terms[:, view.step]
        title, noise = self.ladder.title(view.step), two(self.curve.noise_variance)
        if self.training:
            return f"{title}, with Var(ε) = {noise}: bias² {two(bias)}, training MSE {two(train)}."
        return (
            f"{title}: {self.sum_text(bias, variance)}. Simulated separately, the test MSE is "
            f"{two(test)}."
        )

    def draw(self, view: View, pane: Pane) -> Canvas:
        bias, variance, _, test, train = self._terms[:, view.step]
        if self.training:
            parts = Part("bias²", bias, Role.BIAS), Part("training MSE", train, Role.TRAIN)
            # Room for the loudest noise, so that the bias² is seen to keep still.
            top = self._terms[0].max() + max(*_NOISES, self.noise) ** 2
            bars = [plain_bar(part) for part in parts]
        else:
            bars, top = self.sum_bars(bias, variance, test), self._terms[2:4].max()
        top = 1.04 * max(top, 0.01)
        return with_bars(pane, lambda r: self._curves(view, r, top), "Averaged over X", bars, top)

    def _curves(self, view: View, pane: Pane, top: float) -> Canvas:
        chart = Chart(pane, self.ladder.axis, Axis("error", 0, top))
        bias, variance, total, test, train = self._terms
        at = np.array(self.ladder.values)
        known = slice(view.step + 1 if view.veiled and not self.training else None)
        curves = [("bias²", bias, Role.BIAS, Stroke.SOLID)]
        chart.vline(at[view.step])
        if self.training:
            curves.append(("training MSE", train, Role.TRAIN, Stroke.DOTTED))
        else:
            chart.hline(self.curve.noise_variance, Role.NOISE)
            curves.append(("variance", variance, Role.VARIANCE, Stroke.DOTTED))
            curves.append(("sum", total, Role.STRONG, Stroke.HEAVY))
        for label, values, ink, stroke in curves:
            chart.line(at[known], values[known], ink, label, stroke)
        for _, values, ink, _ in curves[:2]:
            chart.points(at[view.step], values[view.step], ink)
        if not self.training:
            chart.points(at[view.step], test[view.step], Role.TEST, label="test")
            chart.line([], [], Role.NOISE, "Var(ε)")
        return chart.finish()

    def working(self, view: View) -> list[str]:
        bias, variance, _, test, train = self._terms[:, view.step]
        noise = self.curve.noise_variance
        return [
            f"We fit to {self._refits:,} training sets, with the same {self.n} values of X and "
            "fresh noise. Bias² and variance are found at each value, then averaged.",
            "  bias² + variance + Var(ε)",
            f"  = {two(bias)} + {two(variance)} + {two(noise)} = {two_sum(bias, variance, noise)}",
            f"For the test MSE we fit to {self._refits:,} other sets, and score each on new "
            "responses at the same X. For the training MSE, each is scored on its own rows.",
            f"  test MSE = {two(test)}",
            f"  training MSE = {two(train)}",
        ]

    def describe(self, view: View) -> str:
        (bias, variance, total, _, train), best = self._terms, int(self._terms[2].argmin())
        name, other = ("training MSE", train) if self.training else ("variance", variance)
        return (
            f"As flexibility grows, bias² goes from {two(bias[0])} to {two(bias[-1])}, and "
            f"{name} from {two(other[0])} to {two(other[-1])}. The expected test MSE is least, "
            f"{two(total[best])}, at step {best}: {self.ladder.title(best)}."
        )


FIGURE = TradeOff
