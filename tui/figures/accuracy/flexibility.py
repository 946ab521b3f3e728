"""A fit of growing flexibility, beside its training and test MSE."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from engine.arrays import Matrix, Vector
from engine.assessment.validation import CvCurve, held_out_predictions
from engine.data.dataset import Dataset
from engine.data.worlds import Curve
from engine.smoothers import Method, fit_curves
from engine.wording import counted
from tui.draw import numbers
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.curve_fits import curve_grid, need_curve, rows_and_fit
from tui.figures.parts.error_chart import Errors, error_chart
from tui.figures.parts.judged import Judged
from tui.figures.parts.ladder import Ladder
from tui.figures.parts.sampled import Source, data_setting
from tui.figures.parts.sums import mean_line


@dataclass(frozen=True)
class Flexibility(Judged):
    """A curve fitted to one predictor, and its errors. Each step is more flexible.

    In a simulated world the test MSE is exact. On real data it is cross-validated.
    """

    STEP = "flexibility"
    FACTS = {
        "flexibility": "The degrees of freedom, degree or k.",
        "train_mse": "The training MSE.",
        "test_mse": "The test MSE; on real data, the ten-fold estimate of it.",
        "floor": "Var(ε).",
        "best_step": "The step with the least test MSE.",
        "rise_step": "The step at which the training MSE rises most, or falls least.",
    }

    data: Source = data_setting("curved", ("gentle", "curved", "wiggly"), "shape")
    n: int = setting(50, "Training rows, in a simulated world.", within=(10, 1000))
    noise: float = setting(
        1.0, "The standard deviation of ε.", within=(0.0, 5.0), among=(0.0, 1.0, 2.0), key="e"
    )
    method: Method = setting("spline", "How to fit.", among=("spline", "poly", "knn"), key="m")
    errors: bool = setting(True, "Whether to show the errors. Without them, judge the fit by eye.")

    @cached_property
    def ladder(self) -> Ladder:
        need_curve(self.train)
        return Ladder.of(self.method, self.train.n if self.world else self.train.n * 9 // 10)

    @property
    def steps(self) -> int:
        return len(self.ladder.values)

    def _fit(self, train: Dataset, x: Vector) -> Matrix:
        return fit_curves(self.method, train, self.ladder.values, x)

    @cached_property
    def _grid(self) -> Vector:
        return curve_grid(self.plane)

    @cached_property
    def _fits(self) -> tuple[Matrix, Matrix]:
        """Every step's fit on the grid, and at the training rows."""
        fits = self._fit(self.train, np.append(self._grid, self.train.x[:, 0]))
        return fits[:, : len(self._grid)], fits[:, len(self._grid) :]

    @cached_property
    def _train_mse(self) -> Vector:
        return self.train.errors(self._fits[1])

    @cached_property
    def _test_mse(self) -> Vector:
        if isinstance(self.world, Curve):
            return self.world.test_mse(self._fits[0])
        return self._cross_validated(10).error

    def _cross_validated(self, fold_count: int) -> CvCurve:
        held_out = held_out_predictions(
            self.train, self.folds(fold_count), lambda rows, x: self._fit(rows, x[:, 0])
        )
        return CvCurve.of(self.train.losses(held_out))

    def facts(self, view: View) -> Facts:
        return {
            "flexibility": self.ladder.values[view.step],
            "train_mse": self._train_mse[view.step],
            "test_mse": self._test_mse[view.step],
            "floor": self.least_error,
            "best_step": int(self._test_mse.argmin()),
            "rise_step": int(np.diff(self._train_mse, prepend=np.inf).argmax()),
        }

    def caption(self, view: View) -> str:
        train, test = (self._mse_text(mse[view.step]) for mse in (self._train_mse, self._test_mse))
        caption = f"{self.ladder.title(view.step)}: training MSE {train}"
        if not self.errors:
            return f"{caption}."
        caption += f", {self.test_name} MSE {test}."
        if view.veiled:
            return caption
        rose = view.step and self._train_mse[view.step] > 1.001 * self._train_mse[view.step - 1]
        if rose:
            caption += f" Training MSE rose, from {self._mse_text(self._train_mse[view.step - 1])}."
        return f"{caption} {self._verdict(view.step)}"

    def _mse_text(self, mse: float) -> str:
        """With no noise an MSE can be so small that it would need an exponent."""
        return "under 0.001" if self.world and 0 < mse < 0.001 else numbers.number(mse)

    def _verdict(self, step: int) -> str:
        best = self._test_mse.argmin()
        if step == best:
            return "This is the best step."
        if self._test_mse[step] < 1.05 * self._test_mse[best]:
            return "Close to the best."
        if step < best:
            return "Too stiff to follow the pattern."
        return "It is chasing noise." if self.least_error else "It strays between the dots."

    def draw(self, view: View, pane: Pane) -> Canvas:
        if not self.errors:
            return self._data(view, pane)
        return pair(pane, partial(self._data, view), partial(self._errors, view))

    def _data(self, view: View, pane: Pane) -> Canvas:
        across, up = self.plane.axes
        if isinstance(self.world, Curve):
            up = Axis.around(up.name, np.append(self.train.y, self.world.f(self._grid)))
        chart = Chart(pane, across, up)
        if view.truth:
            self.plane.truth(chart)
        shown = self.train.rows(self.plane.thinned(chart, self.train))
        rows_and_fit(chart, shown, self._grid, self._fits[0][view.step])
        return chart.finish()

    def _errors(self, view: View, pane: Pane) -> Canvas:
        # An overfitted polynomial's error can be huge, and would flatten everything else.
        top = 1.1 * max(self._test_mse[0], self._train_mse[0], 2 * self._test_mse.min())
        curves = [Errors("training", self._train_mse, Role.TRAIN), self.test_curve(self._test_mse)]
        at = np.array(self.ladder.values)
        return error_chart(
            pane, self.ladder.axis, Axis("MSE", 0, top or 1), at, curves, view, self.floor
        )

    def working(self, view: View) -> list[str]:
        n, number, floor = self.train.n, numbers.number, self.least_error
        train, test = self._train_mse[view.step], self._test_mse[view.step]
        lines = [
            f"Training MSE: square the fit's miss at each of the {n} training rows, then average.",
            mean_line(train, n),
        ]
        if not self.errors:
            return lines
        if not self.world:
            return [*lines, "CV MSE: the same, with each row predicted from the other nine folds."]
        return [
            *lines,
            "Test MSE: the same average over endless fresh rows. We know f, so it is exact: the "
            "mean squared gap between the fit and f, plus Var(ε).",
            f"  {number(test - floor)} + {number(floor)} = {number(test)}",
        ]

    def describe(self, view: View) -> str:
        if not self.errors:
            turns = np.count_nonzero(np.diff(np.diff(self._fits[0][view.step]) > 0))
            return f"The fit to the {self.train.n} rows has {counted(int(turns), 'turn')}."
        best, number = int(self._test_mse.argmin()), numbers.number
        return (
            f"As flexibility grows, training MSE goes from {number(self._train_mse[0])} to "
            f"{number(self._train_mse[-1])}. The {self.test_name} MSE starts at "
            f"{number(self._test_mse[0])}, is least ({number(self._test_mse[best])}) at step "
            f"{best}, {self.ladder.title(best)}, and ends at {number(self._test_mse[-1])}."
        ) + (f" Var(ε) is {number(self.least_error)}." if self.world else "")
