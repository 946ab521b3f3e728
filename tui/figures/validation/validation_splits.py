"""The validation-set estimate, for one random split after another."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from engine.data.dataset import Dataset
from engine.experiments.splits import Splits, split_in_halves
from engine.smoothers import fit_curves
from tui.draw import numbers
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart
from tui.draw.marks import DOT
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.curve_fits import curve_grid, need_curve
from tui.figures.parts.sampled import Sampled, Source, data_setting

_SPLITS = 10
_DEGREES = tuple(range(1, 11))
_SHOWN = 2
"""The degree that is drawn through the two halves."""


@dataclass(frozen=True)
class ValidationSplits(Sampled):
    """Polynomials fitted to half of the rows and scored on the rest. Each step splits afresh."""

    STEP = "split"
    CROSS_VALIDATES = True
    FACTS = {
        "rows": "How many rows there are in all.",
        "quadratic": "The validation MSE of degree 2 in this split.",
        "best_degree": "The degree with the least validation MSE in this split.",
        "lowest": "The lowest of the splits' least MSEs so far.",
        "highest": "The highest of them.",
        "winners": "How many different degrees have come first so far.",
    }
    steps = _SPLITS

    data: Source = data_setting("auto")
    show: str = setting(
        "scores",
        "Each degree's validation MSE, or the two halves with a quadratic.",
        among=("scores", "halves"),
        key="v",
    )

    @property
    def resample(self) -> str:
        return "new sample" if self.world else "new splits"

    @cached_property
    def _splits(self) -> Splits:
        need_curve(self.train)
        return split_in_halves(self.train, _DEGREES, _SPLITS, self.rng(2))

    def _best(self, split: int) -> int:
        return _DEGREES[int(self._splits.winners[split])]

    def facts(self, view: View) -> Facts:
        least = self._splits.least[: view.step + 1]
        return {
            "rows": self.train.n,
            "quadratic": self._splits.mse[view.step, _SHOWN - 1],
            "best_degree": self._best(view.step),
            "lowest": least.min(),
            "highest": least.max(),
            "winners": len(set(self._splits.winners[: view.step + 1])),
        }

    def caption(self, view: View) -> str:
        if self.show == "halves":
            mse = numbers.number(self._splits.mse[view.step, _SHOWN - 1])
            return f"Split {view.step + 1}: degree {_SHOWN} has a validation MSE of {mse}."
        least = numbers.number(self._splits.least[view.step])
        caption = f"Split {view.step + 1}: degree {self._best(view.step)} wins, with MSE {least}."
        earlier = ", ".join(str(self._best(split)) for split in range(view.step))
        return f"{caption} Earlier winners: {earlier}." if earlier else caption

    def draw(self, view: View, pane: Pane) -> Canvas:
        if self.show == "scores":
            return self._scores(view, pane)
        held, grid = self._splits.held_out[view.step], curve_grid(self.plane)
        fit = fit_curves("poly", self.train.rows(~held), [_SHOWN], grid)[0]

        def half(name: str, rows: Dataset, ink: Role, room: Pane) -> Canvas:
            chart = self.plane.chart(room)
            chart.points(rows.x[:, 0], rows.y, ink, DOT, name)
            if view.truth:
                self.plane.truth(chart)
            chart.line(grid, fit, Role.FIT, "fit")
            return chart.finish()

        return pair(
            pane,
            partial(half, "training set", self.train.rows(~held), Role.TRAIN),
            partial(half, "validation set", self.train.rows(held), Role.CV),
        )

    def _scores(self, view: View, pane: Pane) -> Canvas:
        # High degrees can be wild beyond the training rows, so they do not set the scale.
        y = Axis.around(
            "validation MSE", np.append(self._splits.mse[:, :2], self._splits.mse.min())
        )
        chart = Chart(pane, Axis("degree", 0.7, _DEGREES[-1] + 0.3, whole=True), y)
        so_far, least = self._splits.mse[: view.step + 1], self._splits.least[: view.step + 1]
        winners = [*map(self._best, range(view.step + 1))]
        if view.step:
            chart.band(_DEGREES, so_far.min(axis=0), so_far.max(axis=0), "all splits")
        chart.line(_DEGREES, so_far[-1], Role.CV, "this split")
        label = "earlier winners" * bool(view.step)
        chart.points(winners[:-1], least[:-1], Role.STRONG, label=label)
        chart.points(winners[-1], least[-1], Role.FOCUS, label="winner")
        return chart.finish()

    def working(self, view: View) -> list[str]:
        held = int(self._splits.held_out[view.step].sum())
        return [
            f"Each degree is fitted to {self.train.n - held:,} rows. Its validation MSE is its "
            f"mean squared miss on the other {held:,}.",
            *(
                f"  degree {degree}: {numbers.number(mse, 4)}"
                for degree, mse in zip(_DEGREES, self._splits.mse[view.step], strict=True)
            ),
        ]

    def describe(self, view: View) -> str:
        least = self._splits.least[: view.step + 1]
        return (
            "Each split gives a curve of validation MSE against degree. So far their lowest "
            f"points run from {numbers.number(least.min())} to {numbers.number(least.max())}."
        )
