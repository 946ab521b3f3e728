"""What useless predictors do to KNN's neighbours."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from engine import knn
from engine.arrays import Indices, Vector
from engine.data.dataset import Dataset, Variable
from engine.knn.votes import distances_from
from tui.draw import numbers
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.figures.figure import Facts, View
from tui.figures.knn_trials import KnnTrials

_EXTRA = (0, 1, 2, 4, 8, 16, 32)


@dataclass(frozen=True)
class KnnDimensions(KnnTrials):
    """One point's neighbours, and KNN's error, as each step adds predictors of pure noise."""

    STEP = "predictors"
    FACTS = {  # noqa: RUF012
        "p": "The number of predictors.",
        "useless": "How many of them are noise.",
        "test_error": "The test error; on real data, the ten-fold estimate of it.",
        "reach": "The neighbours' mean distance in the real predictors, over that of all rows.",
    }

    @property
    def steps(self) -> int:
        return len(_EXTRA)

    @property
    def has_crosshair(self) -> bool:
        return True

    def _padded(self, extra: int, rows: Dataset) -> Dataset:
        """Each column stays the same as more are added. The training rows have their own noise."""
        noise = self.rng(3 if rows is self.train else 4).random((extra, rows.n)).T
        features = (*rows.features, *(Variable(f"noise {j + 1}") for j in range(extra)))
        return replace(rows, x=np.hstack([rows.x, noise]), features=features)

    @cached_property
    def _errors(self) -> Vector:
        return np.array([self.score(partial(self._padded, extra), True) for extra in _EXTRA])

    def _row(self, view: View) -> Vector:
        return self.plane.row_at(view.cursor or (0.5, 0.5))

    def _nearest(self, view: View) -> Indices:
        extra = _EXTRA[view.step]
        query = np.append(self._row(view), self.rng(5).random(extra))
        return np.asarray(
            knn.neighbours(self._padded(extra, self.train), query[None], self.voters)[0][0]
        )

    def _distances(self, view: View) -> tuple[float, float]:
        """In the real predictors alone: to the neighbours, and to all rows, on average."""
        distances = distances_from(self.train, self._row(view), self.train.x)
        return distances[self._nearest(view)].mean(), distances.mean() or 1.0

    def facts(self, view: View) -> Facts:
        near, everyone = self._distances(view)
        return {
            "p": self.train.p + _EXTRA[view.step],
            "useless": _EXTRA[view.step],
            "test_error": self._errors[view.step],
            "reach": near / everyone,
        }

    def caption(self, view: View) -> str:
        near, everyone = self._distances(view)
        return (
            f"With {numbers.count(_EXTRA[view.step], 'useless predictor')}, {self.score_name} "
            f"error is {numbers.percent(self._errors[view.step])}. On the map, the {self.voters} "
            f"neighbours of ✚ are {near / everyone:.0%} as far away as an average row."
        )

    def draw(self, view: View, pane: Pane) -> Canvas:
        counts = [self.train.p + extra for extra in _EXTRA]
        x = Axis("predictors, p", 0.93 * counts[0], 1.07 * counts[-1], log=True, whole=True)
        return pair(
            pane,
            lambda room: self._map(view, room),
            lambda room: self.score_chart(view, room, x, counts, self._errors),
            0.62,
        )

    def _map(self, view: View, pane: Pane) -> Canvas:
        nearest, chart = self._nearest(view), self.plane.chart(pane)
        self.plane.scatter(chart, self.train)
        self.plane.highlight(chart, self.train.rows(nearest))
        chart.key("voter", " ", Role.TEXT, Role.PICKED)
        chart.crosshair(view.cursor or (0.5, 0.5))
        return chart.finish()

    def working(self, view: View) -> list[str]:
        near, everyone = self._distances(view)
        return [
            "The neighbours are chosen by their distance in all the predictors, standardised. "
            "Measured in the real ones alone, their mean distance over that of all rows is",
            f"  {near:.2f} / {everyone:.2f} = {near / everyone:.0%}",
            *self.score_working(self._errors[view.step]),
        ]

    def describe(self, view: View) -> str:
        first, last = (numbers.percent(self._errors[i]) for i in (0, -1))
        return (
            f"A map of the training rows, with one point's neighbours boxed. As {_EXTRA[-1]} "
            f"useless predictors join, the {self.score_name} error goes from {first} to {last}."
        )


FIGURE = KnnDimensions
