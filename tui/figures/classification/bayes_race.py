"""A classifier's scores on one small test set after another, against the Bayes rate."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine import knn
from engine.arrays import Vector
from engine.assessment.validation import FoldScores
from engine.wording import counted
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.sampled import TEST_ROWS, Sampled, Source, data_setting
from tui.figures.parts.sums import wrong_line

_SETS = (1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 40, 50, 60, 80, 100)
_ROWS_A_SET = TEST_ROWS // _SETS[-1]


@dataclass(frozen=True)
class BayesRace(Sampled):
    """A pile of a classifier's errors on small test sets, and their mean. Each step adds sets."""

    STEP = "test sets"
    PARTS = {"floor": Role.NOISE, "lucky": Role.FOCUS, "mean": Role.FIT}
    FACTS = {
        "sets": "How many test sets have been scored.",
        "set_rows": "The rows in each.",
        "lucky": "How many scored below the Bayes rate.",
        "lowest": "The lowest score so far.",
        "average": "The mean score so far.",
        "bayes_error": "The Bayes error rate.",
    }
    steps = len(_SETS)
    has_truth = False

    data: Source = data_setting("bends")
    n: int = setting(
        200, "Training rows.", within=(10, 1000), among=(50, 200, 1000), key="a", label="rows"
    )
    method: str = setting("knn", "KNN with k near √n, or Bayes.", among=("knn", "bayes"), key="m")

    def offers(self, name: str) -> bool:
        return self.method == "knn" if name == "n" else super().offers(name)

    @cached_property
    def _scores(self) -> FoldScores:
        test = self.mixture.sample(TEST_ROWS, self.rng(1))
        if self.method == "bayes":
            said = self.mixture.bayes(test.x)
        else:
            said = knn.predict(self.train, test.x, math.isqrt(self.n) | 1)
        return FoldScores.of(test.losses(said), np.arange(TEST_ROWS) // _ROWS_A_SET)

    def _so_far(self, view: View) -> tuple[Vector, float]:
        """Each set's error, and their mean."""
        sets = _SETS[view.step]
        return self._scores.each[:sets], self._scores.running[sets - 1]

    def _lucky(self, view: View) -> int:
        return int(self._scores.below(self.mixture.bayes_error)[_SETS[view.step] - 1])

    def facts(self, view: View) -> Facts:
        scores, mean = self._so_far(view)
        return {
            "sets": len(scores),
            "set_rows": _ROWS_A_SET,
            "lucky": self._lucky(view),
            "lowest": scores.min(),
            "average": mean,
            "bayes_error": self.mixture.bayes_error,
        }

    def caption(self, view: View) -> str:
        (scores, mean), bayes = self._so_far(view), self.mixture.bayes_error
        if view.veiled:
            return f"The Bayes rate is {bayes:.1%}. No test set has been scored yet."
        name = "KNN" if self.method == "knn" else "The Bayes classifier"
        return (
            f"{name} scores below the Bayes rate, {bayes:.1%}, on {self._lucky(view)} "
            f"of {counted(len(scores), 'test set')}. Its mean error is {mean:.1%}."
        )

    def draw(self, view: View, pane: Pane) -> Canvas:
        (scores, mean), bayes = self._so_far(view), self.mixture.bayes_error
        errors, counts = np.unique(scores, return_counts=True)
        x = Axis("error on one test set", 0, max(0.4, errors[-1] + 0.01), percent=True)
        y = Axis("test sets", 0, max(4, 1.35 * counts.max()), whole=True)
        chart = Chart(pane, x, y, gutter=2)
        chart.vline(bayes, Role.NOISE)
        chart.text(bayes, chart.y.high, "Bayes rate", Role.NOISE, dx=-11)
        if view.veiled:
            return chart.finish()
        chart.text(mean, chart.y.high, "▼ mean", Role.FIT, dy=1)
        chart.pile(scores[scores < bayes], Role.FOCUS)
        chart.pile(scores[scores >= bayes], Role.TEST)
        return chart.finish()

    def working(self, view: View) -> list[str]:
        scores, mean = self._so_far(view)
        return [
            f"The newest test set has {_ROWS_A_SET} rows, so one row moves its score a long way.",
            wrong_line(scores[-1], _ROWS_A_SET),
            "The mean pools every set so far.",
            wrong_line(mean, len(scores) * _ROWS_A_SET),
        ]

    def describe(self, view: View) -> str:
        scores = self._so_far(view)[0]
        return (
            f"A pile of errors, each on a test set of {_ROWS_A_SET} fresh rows. So far they run "
            f"from {scores.min():.1%} to {scores.max():.1%}."
        )
