"""Figures that alter the predictors step by step, and score KNN at one k each time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine import knn
from engine.arrays import Vector
from engine.data.dataset import Dataset
from engine.data.worlds import Mixture
from engine.errors import InputError
from engine.experiments.knn_trials import errors_by_k
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.panels import Painter, pair
from tui.draw.roles import Role
from tui.figures.core.figure import View
from tui.figures.core.settings import setting
from tui.figures.parts.error_chart import Errors, error_chart
from tui.figures.parts.sampled import Sampled, Source, data_setting
from tui.figures.parts.values import error_text

_TEST_ROWS = 1000
"""Fewer than usual, since every step needs a search of its own."""


@dataclass(frozen=True)
class KnnTrials(Sampled):
    CROSS_VALIDATES = True

    data: Source = data_setting("bends")  # noqa: RUF009
    k: int = setting(7, "How many rows vote.", within=(1, 200))

    @cached_property
    def voters(self) -> int:
        """k, or as many as every fold can supply."""
        if not self.train.classes or not self.plane.is_map:
            raise InputError("This figure needs two predictors and a class to predict.")
        return min(self.k, knn.largest_k(self.folds()))

    @property
    def score_name(self) -> str:
        return "test" if self.world else "CV"

    def score(self, alter: Callable[[Dataset], Dataset], standardise: bool) -> float:
        """The error rate once every row has been altered: on fresh rows, or cross-validated."""
        scored = alter(self.test.rows(slice(_TEST_ROWS))) if self.test else self.folds()
        return float(
            errors_by_k(alter(self.train), scored, np.array([self.voters]), standardise)[0]
        )

    def score_working(self, error: float) -> list[str]:
        rows = _TEST_ROWS if self.world else self.train.n
        source = "fresh rows" if self.world else "rows, each predicted from the other folds"
        return [
            f"The {self.score_name} error is measured on {rows:,} {source}.",
            f"  {error * rows:.0f} wrong / {rows:,} = {error_text(self.train, error)}",
        ]

    def with_scores(
        self, view: View, pane: Pane, the_map: Painter, x: Axis, at: Sequence[float], errors: Vector
    ) -> Canvas:
        """The map, and a chart of the error at each step."""
        # Up to what blind guessing scores, so that the scale tells nothing and keeps still.
        y = Axis("error", 0, 1.05 - 1 / self.train.classes, percent=True)
        curves = [Errors(self.score_name, errors, Role.TEST if self.world else Role.CV)]
        floor = ("Bayes", self.world.bayes_error) if isinstance(self.world, Mixture) else None
        steps = np.array(at, dtype=np.float64)
        return pair(
            pane, the_map, lambda room: error_chart(room, x, y, steps, curves, view, floor), 0.62
        )
