"""Figures that fit one method to many training sets."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.arrays import Vector
from engine.experiments.bias_variance import Simulation, simulate
from engine.smoothers import Method
from tui.draw.bars import Bar
from tui.draw.roles import Role
from tui.figures.core.settings import setting
from tui.figures.parts.error_bars import summed
from tui.figures.parts.on_curve import OnCurve, two, two_sum
from tui.figures.parts.sampled import Source, data_setting


def df_setting(default: int) -> int:
    doc = "The spline's degrees of freedom; 2 is a straight line."
    return setting(default, doc, within=(2, 20), among=(2, 4, 7, 20), key="j")


def x0_setting() -> float:
    doc = "Where to predict."
    return setting(0.25, doc, within=(0, 1), among=(0.25, 0.5, 0.75, 1.0), key="o", label="x₀")


@dataclass(frozen=True)
class Refitted(OnCurve):
    resample = "new sets"

    data: Source = data_setting("curved", ("curved", "wiggly", "straight"), "shape")
    n: int = setting(30, "Rows in each training set. X is evenly spaced.", within=(25, 120))

    def simulated(
        self, flexibilities: Sequence[float], refits: int, x0s: Vector, method: Method = "spline"
    ) -> Simulation:
        return simulate(self.curve, method, flexibilities, self.n, refits, x0s, self.rng())

    def sum_bars(self, bias_squared: float, variance: float, test_mse: float) -> list[Bar]:
        parts = [
            ("Var(ε)", self.curve.noise_variance, Role.NOISE),
            ("variance", variance, Role.VARIANCE),
            ("bias²", bias_squared, Role.BIAS),
        ]
        # With a second part, its length is rounded to whole cells as the sum's is.
        test = Bar("test MSE", [(test_mse, Role.TEST), (0, Role.TEST)], two(test_mse), Role.TEST)
        return [*summed(parts, "their sum"), test]

    def sum_text(self, bias_squared: float, variance: float) -> str:
        noise = self.curve.noise_variance
        return (
            f"bias² {two(bias_squared)} + variance {two(variance)} + Var(ε) {two(noise)} = "
            f"{two_sum(bias_squared, variance, noise)}"
        )
