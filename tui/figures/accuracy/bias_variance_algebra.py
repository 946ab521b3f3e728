"""Why the expected test MSE at x₀ is Bias² + Variance + Var(ε)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.experiments.bias_variance import refit
from engine.experiments.error_terms import ErrorTerms
from tui.draw.roles import Role
from tui.figures.accuracy._derivation import Derivation, Move, Term
from tui.figures.accuracy._refitted import Refitted, df_setting, x0_setting
from tui.figures.core.figure import Facts, View
from tui.figures.parts.on_curve import two

_REFITS = 20_000


@dataclass(frozen=True)
class BiasVarianceAlgebra(Refitted, Derivation):
    """The decomposition, line by line. Each E is an average over refits of a spline."""

    FACTS = {
        "total": "The value of this line.",
        "bias_squared": "(f − m)², where m is the mean prediction.",
        "variance": "E[(m − f̂)²].",
    }

    df: int = df_setting(4)
    x0: float = x0_setting()

    @cached_property
    def _terms(self) -> ErrorTerms:
        at = np.array([self.x0])
        _, fits = refit(self.curve, "spline", [self.df], self.n, _REFITS, at, self.rng())
        y = self.curve.observe(np.full(_REFITS, self.x0), self.rng(1))
        return ErrorTerms.of(self.curve.at(self.x0), fits[0, :, 0], y)

    @property
    def given(self) -> str:
        f, mean = two(self.curve.at(self.x0)), two(self._terms.mean)
        return f"At x₀ = {self.x0:g}: f = {f}, and m = E[f̂] = {mean} over {_REFITS:,} refits."

    @cached_property
    def moves(self) -> Sequence[Move]:
        t = self._terms
        gap, noise = Term("E[(f − f̂)²]", t.reducible), Term("Var(ε)", t.noise_variance, Role.NOISE)
        bias = Term("(f − m)²", t.bias_squared, Role.BIAS)
        variance = Term("E[(m − f̂)²]", t.variance, Role.VARIANCE)
        return (
            Move(
                [Term("E[(Y − f̂)²]", t.squared_miss)],
                "expected test MSE",
                "Start with the squared miss at x₀. Two things are random: the training set, "
                "which gives f̂, and the new Y.",
            ),
            Move(
                [Term("E[((f − f̂) + ε)²]", t.squared_miss)],
                "Y = f + ε",
                "Write f + ε in place of Y, and regroup. This ε is the new row's noise.",
            ),
            Move(
                [gap, Term("2E[(f − f̂)ε]", t.noise_cross), Term("E[ε²]", t.noise_squared)],
                "multiply out",
                "Multiply out with (a + b)² = a² + 2ab + b², and average each term.",
            ),
            Move(
                [gap, noise],
                "ε is independent, with mean 0",
                "The new ε is independent of f̂ and has mean zero. So the middle term is 0 "
                f"(simulated: {t.noise_cross:z.3f}), and E[ε²] is Var(ε).",
            ),
            Move(
                [Term("E[((f − m) + (m − f̂))²]", t.reducible), noise],
                "subtract and add m",
                "Split the gap in two: from f to the mean prediction m, then from m to this f̂. "
                "Subtracting and adding m changes nothing.",
            ),
            Move(
                [bias, Term("2(f − m)E[m − f̂]", t.bias_cross), variance, noise],
                "multiply out",
                "Multiply out again. f and m are fixed numbers, so f − m comes outside the "
                "averages.",
            ),
            Move(
                [bias, variance, noise],
                "E[m − f̂] = 0",
                "m is the mean of f̂, so m − f̂ averages to exactly zero, and its term goes.",
            ),
            Move(
                [bias._replace(text="Bias²"), variance._replace(text="Variance"), noise],
                "name the terms",
                "The first term is the squared bias, and the second is the variance. None of the "
                "three can be negative, so Var(ε) is a floor.",
            ),
        )

    def facts(self, view: View) -> Facts:
        return {
            "total": self.moves[view.step].total,
            "bias_squared": self._terms.bias_squared,
            "variance": self._terms.variance,
        }

    def working(self, view: View) -> list[str]:
        return [
            f"We fit a spline with df = {self.df} to {_REFITS:,} training sets, and draw one new Y "
            "at x₀ for each. Each E is a mean over those, so it carries a little chance error.",
            *self.arithmetic(view),
        ]
