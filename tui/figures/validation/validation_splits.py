"""The validation-set estimate, for one random split after another."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Mask, Matrix
from engine.assessment.validation import make_folds
from engine.smoothers import fit_curves
from tui.draw import numbers
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.parts.curve_fits import curve_grid, need_curve
from tui.figures.parts.sampled import Sampled, Source, data_setting

_SPLITS = 10
_DEGREES = tuple(range(1, 11))


@dataclass(frozen=True)
class ValidationSplits(Sampled):
    """Polynomials fitted to half of the rows and scored on the rest. Each step splits afresh."""

    STEP = "split"
    CROSS_VALIDATES = True
    FACTS = {
        "rows": "How many rows there are in all.",
        "best_degree": "The degree with the least validation MSE in this split.",
        "lowest": "The lowest of the splits' least MSEs so far.",
        "highest": "The highest of them.",
        "winners": "How many different degrees have come first so far.",
    }

    data: Source = data_setting("auto")  # noqa: RUF009

    @property
    def steps(self) -> int:
        return _SPLITS

    @property
    def resample(self) -> str:
        return "new sample" if self.world else "new splits"

    @cached_property
    def _held_out(self) -> Mask:
        """(splits, rows)"""
        need_curve(self.train)
        rng = self.rng(2)
        return np.array([make_folds(self.train.n, 2, rng) == 1 for _ in range(_SPLITS)])

    @cached_property
    def _mse(self) -> Matrix:
        """(splits, degrees)"""
        halves = [(self.train.rows(~held), self.train.rows(held)) for held in self._held_out]
        return np.array(
            [b.losses(fit_curves("poly", a, _DEGREES, b.x[:, 0])).mean(axis=1) for a, b in halves]
        )

    def _best(self, split: int) -> int:
        return _DEGREES[int(self._mse[split].argmin())]

    def facts(self, view: View) -> Facts:
        so_far = self._mse[: view.step + 1]
        return {
            "rows": self.train.n,
            "best_degree": self._best(view.step),
            "lowest": so_far.min(),
            "highest": so_far.min(axis=1).max(),
            "winners": len(set(so_far.argmin(axis=1))),
        }

    def caption(self, view: View) -> str:
        least = numbers.number(self._mse[view.step].min())
        caption = f"Split {view.step + 1}: degree {self._best(view.step)} wins, with MSE {least}."
        earlier = ", ".join(str(self._best(split)) for split in range(view.step))
        return f"{caption} Earlier winners: {earlier}." if earlier else caption

    def draw(self, view: View, pane: Pane) -> Canvas:
        return pair(
            pane, lambda room: self._data(view, room), lambda room: self._curves(view, room)
        )

    def _data(self, view: View, pane: Pane) -> Canvas:
        chart, held, rows = self.plane.chart(pane), self._held_out[view.step], self.train
        shown = self.plane.thinned(chart, rows)
        if view.truth:
            self.plane.truth(chart)
        grid = curve_grid(self.plane)
        fit = fit_curves("poly", rows.rows(~held), [self._best(view.step)], grid)[0]
        looks = ((False, Role.TRAIN, "•", "training"), (True, Role.CV, "○", "validation"))
        # The halves and the fit take turns on top, so that none is buried where they crowd.
        for half, ink, mark, label in looks:
            under = shown[::2][held[shown[::2]] == half]
            chart.points(rows.x[under, 0], rows.y[under], ink, mark, label)
        chart.line(grid, fit, Role.FIT, "fit")
        for half, ink, mark, _ in reversed(looks):
            over = shown[1::2][held[shown[1::2]] == half]
            chart.points(rows.x[over, 0], rows.y[over], ink, mark)
        return chart.finish()

    def _curves(self, view: View, pane: Pane) -> Canvas:
        # High degrees can be wild beyond the training rows, so they do not set the scale.
        y = Axis.around("validation MSE", np.append(self._mse[:, :2], self._mse.min()))
        chart = Chart(pane, Axis("degree", 0.7, _DEGREES[-1] + 0.3, whole=True), y)
        chart.spread(np.array(_DEGREES, dtype=np.float64), self._mse[: view.step], "splits")
        chart.line(_DEGREES, self._mse[view.step], Role.CV, "latest")
        chart.points(self._best(view.step), self._mse[view.step].min(), Role.FOCUS, "★", "least")
        return chart.finish()

    def working(self, view: View) -> list[str]:
        held = int(self._held_out[view.step].sum())
        return [
            f"Each degree is fitted to {self.train.n - held:,} rows. Its validation MSE is its "
            f"mean squared miss on the other {held:,}.",
            *(
                f"  degree {degree}: {numbers.number(mse, 4)}"
                for degree, mse in zip(_DEGREES, self._mse[view.step], strict=True)
            ),
        ]

    def describe(self, view: View) -> str:
        least = self._mse[: view.step + 1].min(axis=1)
        return (
            "One curve of validation MSE against degree for each split so far. Their lowest "
            f"points run from {numbers.number(least.min())} to {numbers.number(least.max())}."
        )


FIGURE = ValidationSplits
