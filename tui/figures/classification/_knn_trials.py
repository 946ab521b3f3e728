"""Figures that alter the predictors step by step, and score KNN at one k each time."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine import knn
from engine.arrays import Vector
from engine.data.dataset import Dataset
from engine.experiments.knn_trials import errors_by_k
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.panels import Painter, pair
from tui.figures.core.figure import View
from tui.figures.core.settings import setting
from tui.figures.parts.error_chart import error_chart
from tui.figures.parts.judged import Judged
from tui.figures.parts.sampled import Source, data_setting
from tui.figures.parts.sums import wrong_line
from tui.figures.parts.values import error_text

_TEST_ROWS = 1000
"""Fewer than usual, since every step needs a search of its own."""


@dataclass(frozen=True)
class KnnTrials(Judged):
    standardise = True

    data: Source = data_setting("bends")
    k: int = setting(7, "How many rows vote.", within=(1, 200))

    @cached_property
    def voters(self) -> int:
        """k, or as many as every fold can supply."""
        self.need_map_of_classes()
        return min(self.k, knn.largest_k(self.folds()))

    @abstractmethod
    def altered(self, step: int, rows: Dataset) -> Dataset: ...

    @cached_property
    def errors(self) -> Vector:
        """The error rate at each step: on fresh rows, or cross-validated."""
        fresh, k = self.test and self.test.rows(slice(_TEST_ROWS)), np.array([self.voters])

        def error(step: int) -> Vector:
            scored = self.altered(step, fresh) if fresh else self.folds()
            return errors_by_k(self.altered(step, self.train), scored, k, self.standardise)

        return np.concatenate([error(step) for step in range(self.steps)])

    @property
    def trend(self) -> str:
        first, last = (error_text(self.train, self.errors[i]) for i in (0, -1))
        return f"the {self.test_name} error goes from {first} to {last}"

    def score_working(self, view: View) -> list[str]:
        error, rows = self.errors[view.step], _TEST_ROWS if self.world else self.train.n
        source = "fresh rows" if self.world else "rows, each predicted from the other folds"
        return [
            f"The {self.test_name} error is measured on {rows:,} {source}.",
            wrong_line(error, rows),
        ]

    def with_scores(
        self, view: View, pane: Pane, the_map: Painter, x: Axis, at: Sequence[float]
    ) -> Canvas:
        """The map, and a chart of the error at each step."""
        # Up to what blind guessing scores, so that the scale tells nothing and keeps still.
        y = Axis("error", 0, 1.05 - 1 / self.train.classes, percent=True)
        curves, steps = [self.test_curve(self.errors)], np.array(at, dtype=np.float64)
        return pair(
            pane,
            the_map,
            lambda room: error_chart(room, x, y, steps, curves, view, self.floor),
            0.62,
        )
