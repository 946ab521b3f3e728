"""Bias², variance and noise at each flexibility, averaged over X."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.data.worlds.curves import evenly_spaced
from engine.experiments.bias_variance import OverX
from engine.smoothers import Method
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Stroke
from tui.draw.roles import Role
from tui.figures.accuracy._refitted import Refitted
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.error_bars import plain_bar, with_bars
from tui.figures.parts.error_chart import Errors, error_chart
from tui.figures.parts.ladder import Ladder
from tui.figures.parts.on_curve import two, two_sum

_ROWS = 30_000
"""Refits times n, which fixes both the work and the chance error."""
_NOISES = (0.0, 1.0, 1.5)


@dataclass(frozen=True)
class TradeOff(Refitted):
    """Each step is more flexible. Every term is averaged over many refits and the training X.

    With `training`, the bias² is compared with the training MSE instead.
    """

    STEP = "flexibility"
    PARTS = {"variance-curve": Role.VARIANCE}
    FACTS = {
        "flexibility": "The degrees of freedom, degree or k.",
        "bias_squared": "The mean squared bias.",
        "variance": "The mean variance.",
        "total": "Their sum, with Var(ε).",
        "test_mse": "The test MSE, from training sets and test rows of its own.",
        "train_mse": "The mean training MSE.",
        "best_step": "The step with the least sum.",
    }
    has_truth = False

    n: int = setting(
        30, "Rows in each training set.", within=(25, 120), among=(30, 90), key="a", label="rows"
    )
    noise: float = setting(
        1.0, "The standard deviation of ε.", within=(0.0, 5.0), among=_NOISES, key="e"
    )
    method: Method = setting("spline", "How to fit.", among=("spline", "poly", "knn"), key="m")
    training: bool = setting(False, "Whether to show the training MSE, not the sum.")
    summed: bool = setting(True, "Whether to add up the parts. If not, the learner must.")

    @cached_property
    def ladder(self) -> Ladder:
        return Ladder.of(self.method, self.n, odd=True)

    @property
    def steps(self) -> int:
        return len(self.ladder.values)

    @property
    def _refits(self) -> int:
        return _ROWS // self.n

    @cached_property
    def _terms(self) -> OverX:
        x = evenly_spaced(self.n)
        return OverX.of(self.simulated(self.ladder.values, self._refits, x, self.method))

    def _at(self, view: View) -> list[float]:
        return [term[view.step] for term in self._terms]

    def facts(self, view: View) -> Facts:
        return {
            "flexibility": self.ladder.values[view.step],
            **dict(zip(OverX._fields, self._at(view), strict=True)),
            "best_step": int(self._terms.total.argmin()),
        }

    def caption(self, view: View) -> str:
        bias, variance, _, test, train = self._at(view)
        title, noise = self.ladder.title(view.step), two(self.curve.noise_variance)
        if self.training:
            return f"{title}, with Var(ε) = {noise}: bias² {two(bias)}, training MSE {two(train)}."
        if not self.summed:
            return f"{title}: bias² {two(bias)}, variance {two(variance)}."
        return (
            f"{title}: {self.sum_text(bias, variance)}. Simulated separately, the test MSE is "
            f"{two(test)}."
        )

    def draw(self, view: View, pane: Pane) -> Canvas:
        bias, variance, _, test, train = self._at(view)
        bars = [plain_bar("bias²", bias, Role.BIAS)]
        if self.training:
            bars.append(plain_bar("training MSE", train, Role.TRAIN))
            # Room for the loudest noise, so that the bias² is seen to keep still.
            top = float(self._terms.bias_squared.max()) + max(*_NOISES, self.noise) ** 2
        elif self.summed:
            bars, top = self.sum_bars(bias, variance, test), self._terms.total.max()
        else:
            bars.append(plain_bar("variance", variance, Role.VARIANCE))
            top = np.max(self._terms[:2])
        top = 1.04 * max(top, 0.01)
        return with_bars(pane, lambda r: self._curves(view, r, top), "Averaged over X", bars, top)

    def _curves(self, view: View, pane: Pane, top: float) -> Canvas:
        terms = self._terms
        curves = [Errors("bias²", terms.bias_squared, Role.BIAS)]
        floor = None
        if self.training:
            curves.append(Errors("training MSE", terms.train_mse, Role.TRAIN))
        else:
            curves.append(Errors("variance", terms.variance, Role.VARIANCE, Stroke.DOTTED))
        if self.summed and not self.training:
            curves.append(Errors("sum", terms.total, Role.TEST, Stroke.HEAVY))
            floor = "Var(ε)", self.curve.noise_variance
        shown = replace(view, truth=True, veiled=view.veiled and not self.training)
        at = np.array(self.ladder.values)
        return error_chart(pane, self.ladder.axis, Axis("error", 0, top), at, curves, shown, floor)

    def working(self, view: View) -> list[str]:
        bias, variance, _, test, train = self._at(view)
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
        (bias, variance, total, _, train), best = self._terms, int(self._terms.total.argmin())
        name, other = ("training MSE", train) if self.training else ("variance", variance)
        return (
            f"As flexibility grows, bias² goes from {two(bias[0])} to {two(bias[-1])}, and "
            f"{name} from {two(other[0])} to {two(other[-1])}. The expected test MSE is least, "
            f"{two(total[best])}, at step {best}: {self.ladder.title(best)}."
        )
