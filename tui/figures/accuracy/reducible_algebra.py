"""Why a fixed prediction's error is a reducible part plus an irreducible one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.experiments.error_terms import ErrorTerms
from tui.draw.roles import Role
from tui.figures.accuracy._derivation import Derivation, Move, Term
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.on_curve import two

DRAWS = 200_000


@dataclass(frozen=True)
class ReducibleAlgebra(Derivation):
    """E[(Y − f̂)²] = (f − f̂)² + Var(ε), line by line. Each E is an average of simulated rows."""

    FACTS = {
        "total": "The value of this line.",
        "reducible": "(f − f̂)².",
        "irreducible": "The variance of the simulated ε.",
    }

    x0: float = setting(0.5, "The value of X.", within=(0.0, 1.0))
    gap: float = setting(
        1.5, "How far f̂ is below f.", within=(-3.0, 3.0), among=(0.0, 0.5, 1.5, 2.0), key="m"
    )
    noise: float = setting(
        1.0, "The standard deviation of ε.", within=(0.0, 5.0), among=(0.0, 0.5, 1.0), key="e"
    )

    @cached_property
    def _terms(self) -> ErrorTerms:
        y = self.curve.observe(np.full(DRAWS, self.x0), self.rng())
        truth = self.curve.at(self.x0)
        return ErrorTerms.of(truth, np.array([truth - self.gap]), y)

    @property
    def given(self) -> str:
        f, guess = two(self.curve.at(self.x0)), two(self._terms.mean)
        return f"At X = {self.x0:g}: f = {f} and f̂ = {guess}. Each E averages {DRAWS:,} new rows."

    @cached_property
    def moves(self) -> Sequence[Move]:
        t = self._terms
        gap, noise = Term("(f − f̂)²", t.reducible, Role.FIT), Term("E[ε²]", t.noise_squared)
        return (
            Move(
                [Term("E[(Y − f̂)²]", t.squared_miss)],
                "the average squared miss",
                "Start with the squared miss, averaged over new rows that all have this X.",
            ),
            Move(
                [Term("E[(f + ε − f̂)²]", t.squared_miss)],
                "Y = f + ε",
                "Each new Y is f plus its own noise, so write f + ε in place of Y.",
            ),
            Move(
                [Term("E[((f − f̂) + ε)²]", t.squared_miss)],
                "regroup",
                "Regroup. A miss is two things added: the gap between f and f̂, and the noise.",
            ),
            Move(
                [Term("E[(f − f̂)²]", t.reducible), Term("E[2(f − f̂)ε]", t.noise_cross), noise],
                "multiply out",
                "Multiply out with (a + b)² = a² + 2ab + b². The average of a sum is the sum of "
                "the averages.",
            ),
            Move(
                [gap, Term("2(f − f̂)E[ε]", t.noise_cross), noise],
                "f − f̂ is fixed",
                "The gap f − f̂ is the same for every one of these rows, so it comes outside the "
                "averages. Only ε varies.",
            ),
            Move(
                [gap, noise],
                "E[ε] = 0",
                "The noise has mean zero, so the middle term goes. With a limited number of rows "
                "it is only very close to zero.",
            ),
            Move(
                [gap, Term("Var(ε)", t.noise_variance, Role.NOISE)],
                "reducible + irreducible",
                "The average of ε² is what we call Var(ε). A better f̂ can shrink the first term, "
                "but f̂ does not appear in the second.",
            ),
        )

    def facts(self, view: View) -> Facts:
        return {
            "total": self.moves[view.step].total,
            "reducible": self._terms.reducible,
            "irreducible": self._terms.noise_variance,
        }

    def working(self, view: View) -> list[str]:
        return [
            f"We draw {DRAWS:,} new values of Y at this X, work out what is inside each E for "
            "every one, and take the mean. The values carry a little chance error.",
            *self.arithmetic(view),
            "A variance is the average squared distance from the mean. Multiplied out, that is "
            "E[ε²] − E[ε]², which is just E[ε²] when the mean is zero.",
        ]
