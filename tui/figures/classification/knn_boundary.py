"""KNN's regions for each k, beside its training and test error."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from engine import knn
from engine.arrays import Indices, Matrix, Vector
from engine.data.worlds import Mixture
from engine.experiments.knn_trials import errors_by_k
from engine.experiments.scores import disagreement
from engine.knn.votes import Voters
from tui.draw import numbers
from tui.draw.canvas import Canvas, Pane
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.ballots import sharing_text, tally
from tui.figures.parts.error_chart import Errors, error_chart
from tui.figures.parts.judged import Staged
from tui.figures.parts.ladder import Ladder
from tui.figures.parts.sampled import Source, data_setting
from tui.figures.parts.sums import mean_line, wrong_line
from tui.figures.parts.values import error_name, error_text, rounded_text


@dataclass(frozen=True)
class KnnBoundary(Staged):
    """What KNN predicts everywhere, and its errors against 1/k. Each step has a smaller k.

    In a simulated world the test error is measured on fresh rows. On real data it is
    cross-validated.
    """

    STEP = "k"
    FACTS = {
        "k": "The number of neighbours.",
        "train_error": "The training error rate or MSE.",
        "test_error": "The test error; on real data, the ten-fold estimate of it.",
        "bayes_error": "The Bayes error rate.",
        "best_step": "The step with the least test error.",
    }
    has_crosshair = True

    data: Source = data_setting("bends", ("bends", "line", "xor", "three"))
    standardise: bool = setting(True, "Whether to divide each predictor by its spread.")
    curve: bool = setting(True, "Show the errors at every k, in a second picture.")

    @cached_property
    def ladder(self) -> Ladder:
        return Ladder.of("knn", self.train.n, odd=self.train.classes == 2)

    @property
    def steps(self) -> int:
        return len(self.ladder.values)

    @cached_property
    def _ks(self) -> Indices:
        return np.array(self.ladder.values, dtype=np.intp)

    def staged(self, x: Matrix) -> Matrix:
        return knn.predict_every_k(self.train, x, self._ks[0], self.standardise)[self._ks - 1]

    @cached_property
    def _train_error(self) -> Vector:
        return errors_by_k(self.train, self.train, self._ks, self.standardise)

    @cached_property
    def _test_error(self) -> Vector:
        return errors_by_k(self.train, self.test or self.folds(), self._ks, self.standardise)

    def facts(self, view: View) -> Facts:
        return {
            "k": self._ks[view.step],
            "train_error": self._train_error[view.step],
            "test_error": self._test_error[view.step],
            "bayes_error": self.least_error if self.train.classes else np.nan,
            "best_step": int(self._test_error.argmin()),
        }

    def caption(self, view: View) -> str:
        k, data = self._ks[view.step], self.train
        if view.cursor:
            row, voters = self.picked_row(view), self._voters(view)
            said = rounded_text(data.target, self.staged(row[None])[view.step, 0], data.y)
            place, sharing = self.plane.place_text(row), sharing_text(voters)
            return f"At {place}, {self._ballot(voters, k)}, so KNN says {said}.{sharing}"
        train, test = (
            error_text(data, e[view.step]) for e in (self._train_error, self._test_error)
        )
        name = error_name(data)
        caption = f"k = {k}: training {name} {train}, {self.test_name} {name} {test}."
        if view.truth and isinstance(self.world, Mixture):
            caption += f" The Bayes rate is {numbers.percent(self.least_error)}."
        if self.curve and not view.veiled and view.step == self._test_error.argmin():
            caption += f" No other k here has a lower {self.test_name} {name}."
        return caption

    def _voters(self, view: View) -> Voters:
        return Voters.of(self.train, self.picked_row(view), self._ks[view.step], self.standardise)

    def _ballot(self, voters: Voters, k: int) -> str:
        if not self.train.classes:
            return f"the {k} nearest rows are averaged"
        return f"the vote of the nearest {k} is {tally(self.train, voters.tally(self.train))}"

    def draw(self, view: View, pane: Pane) -> Canvas:
        if not self.curve:
            return self._map(view, pane)
        return pair(pane, partial(self._map, view), partial(self._errors, view), 0.58, stacked=0.62)

    def _map(self, view: View, pane: Pane) -> Canvas:
        plane, chart = self.plane, self.plane.chart(pane)
        self.draw_predictions(chart, view)
        if view.cursor:
            plane.highlight(chart, self.train.rows(self._voters(view).rows))
        chart.crosshair(view.cursor)
        return chart.finish()

    def _errors(self, view: View, pane: Pane) -> Canvas:
        y = self.error_axis(max(self._test_error.max(), self._train_error.max()))
        curves = [
            Errors("training", self._train_error, Role.TRAIN),
            self.test_curve(self._test_error),
        ]
        at = self._ks.astype(float)
        return error_chart(pane, self.ladder.axis, y, at, curves, view, self.floor)

    def working(self, view: View) -> list[str]:
        data, rows = self.train, (self.test or self.train).n
        division = wrong_line if data.classes else mean_line
        scored = "fresh rows" if self.world else "rows, each predicted from the other nine folds"
        return [
            f"Training {error_name(data)}: each row is predicted from its {self._ks[view.step]} "
            "nearest, of which it is one.",
            division(self._train_error[view.step], data.n),
            f"The {self.test_name} {error_name(data)} is measured on {rows:,} {scored}.",
            division(self._test_error[view.step], rows),
            *self.plane.held(),
        ]

    def describe(self, view: View) -> str:
        data, best = self.train, int(self._test_error.argmin())
        first, least, last = (error_text(data, self._test_error[i]) for i in (0, best, -1))
        train = [error_text(data, self._train_error[i]) for i in (0, -1)]
        name = error_name(data)
        text = (
            f"From k = {self._ks[0]} down to 1, the training {name} goes from "
            f"{train[0]} to {train[1]}. The {self.test_name} {name} starts at {first}, "
            f"is least ({least}) at k = {self._ks[best]}, and ends at {last}."
        )
        if isinstance(self.world, Mixture):
            grid = self.plane.grid(40, 40)
            agree = 1 - disagreement(self.staged(grid)[view.step], self.world.bayes(grid))
            text += f" These regions agree with the Bayes classifier on {agree:.0%} of the map."
        return text
