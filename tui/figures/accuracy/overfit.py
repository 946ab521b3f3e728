"""KNN with ever fewer neighbours, scored on its own rows and on new ones."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from engine.arrays import Matrix
from engine.experiments.scores import ScoredFits
from engine.smoothers import fit_curves
from tui.draw.canvas import Canvas, Pane
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.curve_fits import rows_and_fit
from tui.figures.parts.error_bars import plain_bar, with_bars
from tui.figures.parts.on_curve import OnCurve, two, two_mean

_KS = (8, 5, 3, 2, 1)


@dataclass(frozen=True)
class Overfit(OnCurve):
    """Each step has a smaller k, down to a fit that passes through every training row."""

    STEP = "k"
    FACTS = {
        "k": "The number of neighbours.",
        "seen": "The average squared miss on the training rows.",
        "new": "The same on new rows.",
    }
    steps = len(_KS)

    n: int = setting(40, "Training rows.", within=(10, 1000))

    @cached_property
    def _scores(self) -> ScoredFits:
        return ScoredFits.of(self.curve, self.train, partial(fit_curves, "knn", self.train, _KS))

    @property
    def _errors(self) -> Matrix:
        """(steps, 2): on the training rows, and on new ones."""
        return np.column_stack([self._scores.train_mse, self._scores.test_mse])

    def facts(self, view: View) -> Facts:
        seen, new = self._errors[view.step]
        return {"k": _KS[view.step], "seen": seen, "new": new}

    def caption(self, view: View) -> str:
        seen, new = map(two, self._errors[view.step])
        return (
            f"With k = {_KS[view.step]}, the average squared miss is {seen} on the training rows "
            f"and {new} on new rows."
        )

    def draw(self, view: View, pane: Pane) -> Canvas:
        def fit(room: Pane) -> Canvas:
            chart = self.chart(room, self.train.y, truth=view.truth)
            rows_and_fit(chart, self.train, self.curve.grid, self._scores.curves[view.step])
            return chart.finish()

        seen, new = self._errors[view.step]
        bars = [plain_bar("training", seen, Role.TRAIN), plain_bar("new rows", new, Role.TEST)]
        return with_bars(pane, fit, "Average squared miss", bars, self._errors.max())

    def working(self, view: View) -> list[str]:
        (seen, new), floor = self._errors[view.step], self.curve.noise_variance
        return [
            "On the training rows, add up the squared misses and divide by n. Each of these rows "
            "is one of its own neighbours.",
            f"  {two_mean(seen, self.n)}",
            "On new rows, add the reducible error to Var(ε).",
            f"  {two(new - floor)} + {two(floor)} = {two(new)}",
        ]

    def describe(self, view: View) -> str:
        fit = self._scores.curves[view.step]
        return (
            f"The fit runs between {two(fit.min())} and {two(fit.max())}. "
            "The smaller k is, the more jagged it becomes."
        )
