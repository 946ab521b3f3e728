"""A threshold's mistakes on a few training rows, and its error rate on fresh ones."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from engine.arrays import Mask, Vector
from engine.data.worlds.normals import misnamed
from tui.draw import numbers
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.figures.classification._thresholds import THRESHOLD_AXIS, THRESHOLDS, X_AXIS, Thresholds
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.error_chart import Errors, error_chart
from tui.figures.parts.seeded import Seeded
from tui.figures.parts.values import class_look

_CLASSES = Axis("true class", -0.5, 1.8, ticks=((0.0, "blue"), (1.0, "orange")))


@dataclass(frozen=True)
class ErrorRate(Thresholds, Seeded):
    """Rows of two classes along one predictor, with a threshold's mistakes boxed.

    Each step moves the threshold. The test error is exact.
    """

    FACTS = {
        "threshold": "The rule says orange from this X up.",
        "wrong": "How many training rows it gets wrong.",
        "train_error": "Its training error rate.",
        "test_error": "Its error rate on endless fresh rows.",
        "fewest_step": "The first step with the fewest training mistakes.",
    }

    n: int = setting(20, "Training rows.", within=(4, 200))

    @cached_property
    def _sample(self) -> tuple[Vector, Mask]:
        return self.world.sample(self.n, self.rng())

    @cached_property
    def _wrong(self) -> Mask:
        """(steps, rows)"""
        return misnamed(*self._sample, THRESHOLDS)

    def facts(self, view: View) -> Facts:
        return {
            "threshold": THRESHOLDS[view.step],
            "wrong": int(self._wrong[view.step].sum()),
            "train_error": self._wrong[view.step].mean(),
            "test_error": self.errors[view.step],
            "fewest_step": int(self._wrong.sum(axis=1).argmin()),
        }

    def caption(self, view: View) -> str:
        wrong = self._wrong[view.step]
        count = f"{self.rule(view)} gets {wrong.sum()} of these {self.n} rows wrong"
        rates = f": training error {wrong.mean():.1%}, test error {self.errors[view.step]:.1%}"
        return f"{count}{rates * self.curve}."

    def draw(self, view: View, pane: Pane) -> Canvas:
        if not self.curve:
            return self._rows(view, pane)
        training = self._wrong.mean(axis=1)
        y = Axis("error", 0, 1.1 * max(training.max(), self.errors.max()), percent=True)
        curves = [Errors("test", self.errors, Role.TEST), Errors("training", training, Role.TRAIN)]
        return pair(
            pane,
            partial(self._rows, view),
            lambda room: error_chart(room, THRESHOLD_AXIS, y, THRESHOLDS, curves, view),
            0.58,
        )

    def _rows(self, view: View, pane: Pane) -> Canvas:
        chart, (x, orange) = Chart(pane, X_AXIS, _CLASSES), self._sample
        self.mark_threshold(chart, view)
        for code in (0, 1):
            rows = np.flatnonzero(orange == code)
            # Neighbours take turns at three heights, so that none hides another.
            for turn, row in enumerate(rows[np.argsort(x[rows])].tolist()):
                column = chart.column(float(np.clip(x[row], X_AXIS.low, X_AXIS.high)))
                paper = Role.PICKED if self._wrong[view.step, row] else None
                chart.canvas.put(column, chart.row(code) + turn % 3 - 1, *class_look(code), paper)
        chart.key("wrong", " ", Role.TEXT, Role.PICKED)
        return chart.finish()

    def working(self, view: View) -> list[str]:
        wrong, orange = self._wrong[view.step], self._sample[1]
        blues, oranges = (wrong & ~orange).sum(), (wrong & orange).sum()
        return [
            "Count the blue rows called orange and the orange rows called blue.",
            f"  ({blues} + {oranges}) / {self.n} = {numbers.percent(wrong.mean())}",
            "The test error is the same share among endless fresh rows. These rows are simulated, "
            "so it is known exactly.",
        ]

    def describe(self, view: View) -> str:
        fewest = int(self._wrong.sum(axis=1).argmin())
        return (
            f"Blue rows tend to have a low X and orange rows a high one. The fewest training "
            f"mistakes, {self._wrong[fewest].sum()}, come at {numbers.short(THRESHOLDS[fewest])}; "
            f"the least test error comes at {numbers.short(THRESHOLDS[self.errors.argmin()])}."
        )
