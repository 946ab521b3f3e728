"""A classifier's scores on one small test set after another, against the Bayes rate."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine import knn
from engine.arrays import Vector
from engine.data.worlds import Mixture
from engine.errors import InputError
from tui.draw import numbers
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.sampled import TEST_ROWS, Sampled, Source, data_setting

_SETS = (1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 40, 50, 60, 80, 100)
_ROWS_A_SET = TEST_ROWS // _SETS[-1]
_X = Axis("test sets", -1, _SETS[-1] + 1, whole=True)


@dataclass(frozen=True)
class BayesRace(Sampled):
    """A classifier is scored on small test sets, and on all of them pooled. Each step adds sets."""

    STEP = "test sets"
    FACTS = {
        "sets": "How many test sets have been scored.",
        "set_rows": "The rows in each.",
        "lucky": "How many scored below the Bayes rate.",
        "lowest": "The lowest score so far.",
        "average": "The mean score so far.",
        "bayes_error": "The Bayes error rate.",
    }

    data: Source = data_setting("bends")  # noqa: RUF009
    n: int = setting(
        200, "Training rows.", within=(10, 1000), among=(50, 200, 1000), key="a", label="rows"
    )
    method: str = setting("knn", "KNN with k near √n, or Bayes.", among=("knn", "bayes"), key="m")

    @property
    def steps(self) -> int:
        return len(_SETS)

    @property
    def has_truth(self) -> bool:
        return False

    def offers(self, name: str) -> bool:
        return self.method == "knn" if name == "n" else super().offers(name)

    @property
    def _world(self) -> Mixture:
        if not isinstance(self.world, Mixture):
            raise InputError("This figure needs a simulated map of classes, such as 'bends'.")
        return self.world

    @cached_property
    def _scores(self) -> Vector:
        test = self._world.sample(TEST_ROWS, self.rng(1))
        if self.method == "bayes":
            said = self._world.bayes(test.x)
        else:
            said = knn.predict(self.train, test.x, math.isqrt(self.n) | 1)
        return np.asarray(test.losses(said).reshape(-1, _ROWS_A_SET).mean(axis=1))

    def _so_far(self, view: View) -> Vector:
        return self._scores[: 0 if view.veiled else _SETS[view.step]]

    @property
    def _name(self) -> str:
        return "KNN" if self.method == "knn" else "The Bayes classifier"

    def facts(self, view: View) -> Facts:
        scores = self._scores[: _SETS[view.step]]
        return {
            "sets": len(scores),
            "set_rows": _ROWS_A_SET,
            "lucky": int((scores < self._world.bayes_error).sum()),
            "lowest": scores.min(),
            "average": scores.mean(),
            "bayes_error": self._world.bayes_error,
        }

    def caption(self, view: View) -> str:
        scores, bayes = self._so_far(view), self._world.bayes_error
        if view.veiled:
            return f"The Bayes rate is {bayes:.1%}. No test set has been scored yet."
        return (
            f"{self._name} scores below the Bayes rate, {bayes:.1%}, on {(scores < bayes).sum()} "
            f"of {numbers.count(len(scores), 'test set')}. Its mean error is {scores.mean():.1%}."
        )

    def draw(self, view: View, pane: Pane) -> Canvas:
        return pair(pane, lambda room: self._each(view, room), lambda room: self._mean(view, room))

    def _each(self, view: View, pane: Pane) -> Canvas:
        scores, bayes = self._so_far(view), self._world.bayes_error
        top = 3 * bayes if view.veiled else max(3 * bayes, self._scores.max())
        chart = Chart(pane, _X, Axis("each set's error", 0, top, percent=True))
        sets, lucky = np.arange(1, len(scores) + 1), scores < bayes
        # A ▼ takes a whole cell, and in the Bayes line's row it would not look below the line.
        under = chart.lattice(1, 1)[1][
            min(chart.row(bayes) - chart.plot.y + 1, chart.plot.height - 1)
        ]
        chart.hline(bayes, Role.NOISE, "Bayes")
        chart.points(sets[~lucky], scores[~lucky], Role.TEST, "•")
        chart.points(sets[lucky], np.minimum(scores[lucky], under), Role.FOCUS, "▼", "below")
        return chart.finish()

    def _mean(self, view: View, pane: Pane) -> Canvas:
        scores, bayes = self._so_far(view), self._world.bayes_error
        top = 1.7 * bayes if view.veiled else max(1.7 * bayes, 1.1 * self._scores.mean())
        chart = Chart(pane, _X, Axis("average so far", 0.6 * bayes, top, percent=True))
        sets = np.arange(1, len(scores) + 1)
        means = scores.cumsum() / sets
        chart.hline(bayes, Role.NOISE, "Bayes")
        chart.line(sets, means, Role.TEST, "test")
        chart.points(sets[-1:], np.clip(means[-1:], chart.y.low, top), Role.TEST)
        return chart.finish()

    def working(self, view: View) -> list[str]:
        scores = self._scores[: _SETS[view.step]]
        rows = len(scores) * _ROWS_A_SET
        return [
            f"The newest test set has {_ROWS_A_SET} rows, so one row moves its score a long way.",
            f"  {scores[-1] * _ROWS_A_SET:.0f} wrong / {_ROWS_A_SET} = {scores[-1]:.1%}",
            "The average pools every set so far.",
            f"  {scores.mean() * rows:.0f} wrong / {rows:,} = {scores.mean():.1%}",
        ]

    def describe(self, view: View) -> str:
        scores = self._scores[: _SETS[view.step]]
        return (
            f"Each mark is the error on a test set of {_ROWS_A_SET} fresh rows. So far they run "
            f"from {scores.min():.1%} to {scores.max():.1%}."
        )


FIGURE = BayesRace
