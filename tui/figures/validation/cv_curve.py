"""The cross-validated MSE at each flexibility, and the rules for choosing from it."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.arrays import Vector
from engine.assessment.validation import CvCurve
from tui.draw import numbers
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart, Stroke
from tui.draw.roles import Role
from tui.figures.accuracy.flexibility import Flexibility
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.error_chart import error_bar
from tui.figures.parts.ladder import Ladder
from tui.figures.parts.sums import mean_line

_HIGHEST_DEGREE = 10


@dataclass(frozen=True)
class CrossValidatedCurve(Flexibility):
    """A curve fitted to one predictor, and its CV MSE. Each step is more flexible.

    In a simulated world, the truth adds the test MSE that is being estimated.
    """

    FACTS = {
        "flexibility": "The degrees of freedom, degree or k.",
        "cv_mse": "The cross-validated MSE.",
        "test_mse": "The exact test MSE; on real data, the CV MSE.",
        "se": "The standard error of the cross-validated MSE.",
        "limit": "The least CV MSE plus its standard error.",
        "least_step": "The step with the least CV MSE.",
        "one_se_step": "The simplest step within one standard error of the least.",
        "best_step": "The step with the least test MSE.",
    }

    fold_count: int = setting(10, "How many folds.", within=(4, 50))
    bars: bool = setting(False, "Show standard errors, and the level one above the least MSE.")
    fit: bool = setting(True, "Show the rows and the fit, beside the MSE.")

    @cached_property
    def ladder(self) -> Ladder:
        ladder = super().ladder
        if self.method == "poly":
            return replace(ladder, values=ladder.values[:_HIGHEST_DEGREE])
        return ladder

    @cached_property
    def _cv(self) -> CvCurve:
        return self._cross_validated(self.fold_count)

    @cached_property
    def _test_mse(self) -> Vector:
        return super()._test_mse if self.world else self._cv.error

    @property
    def _least(self) -> int:
        return self._cv.best(simplest_first=True)

    @property
    def _limit(self) -> float:
        return self._cv.one_se_limit(simplest_first=True)

    def facts(self, view: View) -> Facts:
        return {
            "flexibility": self.ladder.values[view.step],
            "cv_mse": self._cv.error[view.step],
            "test_mse": self._test_mse[view.step],
            "se": self._cv.se[view.step],
            "limit": self._limit,
            "least_step": self._least,
            "one_se_step": self._cv.one_se(simplest_first=True),
            "best_step": int(self._test_mse.argmin()),
        }

    def caption(self, view: View) -> str:
        number, error = numbers.number, self._cv.error[view.step]
        caption = f"{self.ladder.title(view.step)}: CV MSE {number(error)}"
        if self.bars:
            caption += f" ± {number(self._cv.se[view.step], 2)}"
        if self.world and view.truth:
            best = number(self._test_mse.min())
            caption += f", true test MSE {number(self._test_mse[view.step])} (at best {best})"
        is_least = view.step == self._least and not view.veiled
        return f"{caption}." + " This is the least CV MSE." * is_least

    def draw(self, view: View, pane: Pane) -> Canvas:
        return super().draw(view, pane) if self.fit else self._errors(view, pane)

    def _errors(self, view: View, pane: Pane) -> Canvas:
        at, error, se = np.array(self.ladder.values), self._cv.error, self._cv.se * self.bars
        # An overfitted polynomial's error can be huge, and would flatten everything else.
        ends = [(error - se).min(), self._test_mse.min(), error[0] + se[0], self._test_mse[0]]
        y = Axis.around("MSE", [*ends, error.min() * (1.1 if self.bars else 1.8)], 0.06)
        chart = Chart(pane, self.ladder.axis, y)
        known = slice(view.step + 1 if view.veiled else None)
        chart.vline(at[view.step])
        if self.bars and not view.veiled:
            chart.hline(self._limit, Role.DIM, "least + SE", Stroke.DASHED)
        if has_test := self.world and view.truth:
            chart.line(at[known], self._test_mse[known], Role.TEST, "test")
        chart.line(at[known], error[known], Role.CV, "CV", Stroke.HEAVY if has_test else None)
        for i in range(self.steps)[known] if self.bars else [view.step]:
            error_bar(chart, at[i], error[i], se[i], Role.FOCUS if i == view.step else Role.CV)
        if not view.veiled:
            # A star takes a whole cell, so it goes beneath the curve, where it is not read off.
            chart.text(at[self._least], chart.y.low, "★", Role.STRONG)
            chart.key("least", "★", Role.STRONG)
        return chart.finish()

    def working(self, view: View) -> list[str]:
        n, number, cv = self.train.n, numbers.number, self._cv
        error, se = cv.error[view.step], cv.se[view.step]
        lines = [
            f"CV MSE: each of the {n:,} rows is predicted from the other folds. Average the "
            "squared misses.",
            mean_line(error, n),
        ]
        if not self.bars:
            return lines
        least, its_se = number(cv.error[self._least]), number(cv.se[self._least])
        return [
            *lines,
            "Its standard error is the standard deviation of those squared misses, over √n.",
            f"  {number(se * n**0.5)} / √{n} = {number(se)}",
            "The limit is the least CV MSE plus its own standard error.",
            f"  {least} + {its_se} = {number(self._limit)}",
        ]

    def describe(self, view: View) -> str:
        first, least, last = (numbers.number(self._cv.error[i]) for i in (0, self._least, -1))
        return (
            f"As flexibility grows, the CV MSE starts at {first}, is least ({least}) at step "
            f"{self._least}, {self.ladder.title(self._least)}, and ends at {last}."
        )
