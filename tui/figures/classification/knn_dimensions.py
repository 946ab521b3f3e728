"""What useless predictors do to KNN's neighbours."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from engine.data.dataset import Dataset
from engine.experiments.knn_trials import padded
from engine.knn.votes import Voters
from engine.wording import counted
from tui.draw import numbers
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.roles import Role
from tui.figures.classification._knn_trials import KnnTrials
from tui.figures.core.figure import Facts, View

_EXTRA = (0, 1, 2, 4, 8, 16, 32)


@dataclass(frozen=True)
class KnnDimensions(KnnTrials):
    """One point's neighbours, and KNN's error, as each step adds predictors of pure noise."""

    STEP = "predictors"
    FACTS = {
        "p": "The number of predictors.",
        "test_error": "The test error; on real data, the ten-fold estimate of it.",
        "kept": "How many of the voters would be voters with no useless predictors.",
    }
    steps = len(_EXTRA)
    has_crosshair = True

    def altered(self, step: int, rows: Dataset) -> Dataset:
        """The training rows have their own noise."""
        return padded(rows, _EXTRA[step], self.rng(3 if rows is self.train else 4))

    def _voters(self, view: View, step: int) -> Voters:
        query = np.append(self.picked_row(view), self.rng(5).random(_EXTRA[step]))
        return Voters.of(self.altered(step, self.train), query, self.voters)

    def _kept(self, view: View) -> int:
        return self._voters(view, 0).in_common(self._voters(view, view.step))

    def facts(self, view: View) -> Facts:
        return {
            "p": self.train.p + _EXTRA[view.step],
            "test_error": self.errors[view.step],
            "kept": self._kept(view),
        }

    def caption(self, view: View) -> str:
        error = f"{self.test_name} error is {numbers.percent(self.errors[view.step])}"
        if not view.step:
            return f"With no useless predictors, {error}."
        nearest = len(self._voters(view, 0).rows)
        return (
            f"With {counted(_EXTRA[view.step], 'useless predictor')}, {error}. "
            f"The voters include {self._kept(view)} of the {nearest} truly nearest rows."
        )

    def draw(self, view: View, pane: Pane) -> Canvas:
        counts = [self.train.p + extra for extra in _EXTRA]
        x = Axis("predictors, p", 0.93 * counts[0], 1.07 * counts[-1], log=True, whole=True)
        return self.with_scores(view, pane, partial(self._map, view), x, counts)

    def _map(self, view: View, pane: Pane) -> Canvas:
        nearest, chart = self._voters(view, view.step).rows, self.plane.chart(pane)
        self.plane.scatter(chart, self.train)
        self.plane.highlight(chart, self.train.rows(nearest))
        chart.key("voter", " ", Role.TEXT, Role.PICKED)
        chart.crosshair(view.cursor or (0.5, 0.5))
        return chart.finish()

    def working(self, view: View) -> list[str]:
        return [
            "Each predictor is standardised. A row's squared distance then adds up its squared "
            f"gaps: {self.train.p} from the real predictors, and {_EXTRA[view.step]} from noise.",
            *self.score_working(view),
        ]

    def describe(self, view: View) -> str:
        return (
            f"A map of the training rows, with one point's neighbours boxed. As {_EXTRA[-1]} "
            f"useless predictors join, {self.trend}."
        )
