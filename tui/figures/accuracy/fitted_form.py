"""Choose a form, then fit its parameters."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from engine.arrays import Matrix, Vector
from engine.experiments.scores import ScoredFits
from engine.smoothers.least_squares import Linear, powers
from engine.wording import counted
from tui.draw.canvas import Canvas, Pane, Span
from tui.draw.panels import above
from tui.draw.roles import Role
from tui.draw.text import sheet
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.curve_fits import rows_and_fit
from tui.figures.parts.on_curve import OnCurve, two

_FORMS = ("A level line", "A straight line", "A parabola", "A cubic")
_TERMS = ("", "X", "X²", "X³")


@dataclass(frozen=True)
class FittedForm(OnCurve):
    """Polynomials of degree 0 to 3, each with its form and its fitted parameters."""

    STEP = "form"
    FACTS = {
        "reducible": "The mean squared gap between the fit and f.",
    }
    steps = len(_FORMS)

    n: int = setting(40, "Training rows.", within=(10, 1000))

    @cached_property
    def _models(self) -> list[Linear]:
        x, y = self.train.x[:, 0], self.train.y
        return [Linear.fit(powers(x, degree), y) for degree in range(self.steps)]

    @cached_property
    def _scores(self) -> ScoredFits:
        def fits(x: Vector) -> Matrix:
            return np.array([model.predict(powers(x, d)) for d, model in enumerate(self._models)])

        return ScoredFits.of(self.curve, self.train, fits)

    def _formula(self, degree: int) -> str:
        model = self._models[degree]
        terms = (
            f" {'−' if weight < 0 else '+'} {abs(weight):.1f}{term}"
            for weight, term in zip(model.weights, _TERMS[1:], strict=False)
        )
        return f"{model.intercept:z.1f}{''.join(terms)}"

    def facts(self, view: View) -> Facts:
        return {"reducible": self._scores.reducible[view.step]}

    def caption(self, view: View) -> str:
        caption = f"{_FORMS[view.step]} has {counted(view.step + 1, 'parameter')}."
        reducible = f" This fit's reducible error is {two(self._scores.reducible[view.step])}."
        return caption + reducible * view.truth

    def draw(self, view: View, pane: Pane) -> Canvas:
        form = " + ".join(map(str.__add__, "abcd", _TERMS[: view.step + 1]))
        chosen = [Span("form ", Role.DIM), Span(form, Role.FORMULA)]
        fitted = [Span("fit  ", Role.DIM), Span(self._formula(view.step), Role.FIT)]
        gap = Span(" " * max(2, 24 - pane.measure(form)))
        lines = [[*chosen, gap, *fitted]] if pane.width >= 70 else [chosen, fitted]
        share = 1 - len(lines) / pane.height
        return above(pane, partial(self._fit, view), lambda r: sheet(lines, r), share)

    def _fit(self, view: View, pane: Pane) -> Canvas:
        chart = self.chart(pane, self.train.y, truth=view.truth)
        rows_and_fit(chart, self.train, self.curve.grid, self._scores.curves[view.step])
        return chart.finish()

    def working(self, view: View) -> list[str]:
        return [
            f"  Ŷ = {self._formula(view.step)}",
            f"Its average squared miss on the {self.n} training rows is "
            f"{two(self._scores.train_mse[view.step])}. No other parameters give less.",
        ]

    def describe(self, view: View) -> str:
        return f"The curve fitted to the {self.n} training rows is Ŷ = {self._formula(view.step)}."
