"""What a test score is worth once it has been used to pick a winner."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from engine.arrays import Indices
from engine.experiments.contest import FRESH_ROWS, Contest, hold_contest
from engine.summaries import pile
from tui.draw import numbers
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.error_chart import Errors, error_chart
from tui.figures.parts.seeded import Seeded
from tui.figures.parts.sums import wrong_line

_TRIED = np.array([1, 2, 3, 5, 10, 20, 30, 50, 100, 200])
_EDGES = (np.arange(32) - 0.5) / 30
"""A bar for each score that 30 test rows can give."""


@dataclass(frozen=True)
class Peeking(Seeded):
    """Models that predict a coin toss from noise, ranked on one test set. Each step tries more."""

    STEP = "models"
    FACTS = {
        "models": "How many models have been tried.",
        "test_error": "The least test error among them.",
        "fresh_error": "That winner's error on fresh rows.",
    }
    steps = len(_TRIED)

    n: int = setting(
        30, "Test rows.", within=(10, 1000), among=(30, 300), key="a", label="test rows"
    )

    @cached_property
    def _contest(self) -> Contest:
        return hold_contest(int(_TRIED[-1]), self.n, self.rng())

    @cached_property
    def _winners(self) -> Indices:
        return self._contest.winners(_TRIED)

    def _scores(self, view: View) -> tuple[float, float]:
        winner = self._winners[view.step]
        return self._contest.test_error[winner], self._contest.fresh_error[winner]

    def facts(self, view: View) -> Facts:
        test, fresh = self._scores(view)
        return {"models": _TRIED[view.step], "test_error": test, "fresh_error": fresh}

    def caption(self, view: View) -> str:
        test, fresh = map(numbers.percent, self._scores(view))
        who = f"The best of {_TRIED[view.step]} models" if view.step else "The first model"
        return (
            f"{who} gets {test} of the {self.n} test rows wrong, and {fresh} of "
            f"{FRESH_ROWS:,} fresh rows."
        )

    def draw(self, view: View, pane: Pane) -> Canvas:
        x = Axis("models tried", 0.9, 1.1 * _TRIED[-1], log=True, whole=True)
        y = Axis("winner's error", 0, 0.75, percent=True)
        curves = [
            Errors("fresh", self._contest.fresh_error[self._winners], Role.TRUTH),
            Errors("test", self._contest.test_error[self._winners], Role.TEST),
        ]
        return pair(
            pane,
            partial(self._crowd, view),
            lambda room: error_chart(room, x, y, _TRIED.astype(np.float64), curves, view),
        )

    def _crowd(self, view: View, pane: Pane) -> Canvas:
        counts = pile(self._contest.test_error[: _TRIED[view.step]], _EDGES)
        x = Axis("error on the test rows", 0, 1, percent=True)
        chart = Chart(pane, x, Axis("models", 0, max(4, int(counts.max())), whole=True), gutter=3)
        chart.bars(_EDGES, counts, Role.TEST)
        chart.text(self._scores(view)[0], counts[counts > 0][0], "▼", Role.FOCUS, dy=-1)
        chart.key("winner", "▼", Role.FOCUS)
        return chart.finish()

    def working(self, view: View) -> list[str]:
        test, fresh = self._scores(view)
        return [
            "Each model is fitted to training rows, using its own column of random numbers. The "
            "winner is the one with the fewest mistakes on the test rows.",
            wrong_line(test, self.n),
            "The fresh rows had no part in that choice.",
            wrong_line(fresh, FRESH_ROWS),
        ]

    def describe(self, view: View) -> str:
        scores = self._contest.test_error[: _TRIED[view.step]]
        return (
            f"A pile of the models' test errors, which run from {scores.min():.0%} to "
            f"{scores.max():.0%} around a mean of {scores.mean():.0%}."
        )
