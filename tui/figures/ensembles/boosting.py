"""Boosting, round by round."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Indices, Matrix, Vector
from engine.data.dataset import Dataset
from engine.trees.tree import Tree
from engine.wording import counted
from engine.work import stage
from tui.draw import numbers
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart
from tui.draw.marks import DOT
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.ensembles._adding_trees import AddingTrees, tree_counts
from tui.figures.ensembles._many_trees import FOLDS, WithBoosting
from tui.figures.parts.error_chart import Errors, error_chart
from tui.figures.parts.plane import Plane
from tui.figures.parts.sampled import Source, data_setting
from tui.figures.parts.tree_words import rule_text
from tui.figures.parts.values import error_name, error_text, rounded_text

_RESIDUALS_SHOWN = 200


@dataclass(frozen=True)
class Boosting(AddingTrees, WithBoosting):
    """The boosted fit, beside its errors or the residuals that the next tree will fit.

    With three or more classes, the residuals are the first class's. On real data the test error
    is cross-validated.
    """

    FACTS = {
        "count": "The trees so far.",
        "train_error": "The training MSE or error rate.",
        "test_error": "The test error; on real data, the five-fold estimate of it.",
        "floor": "Var(ε), or the Bayes error rate.",
        "best_step": "The step with the least test error.",
    }

    data: Source = data_setting("curved", ("gentle", "curved", "wiggly"), "shape")
    show: str = setting("errors", "The second picture.", among=("errors", "residuals"), key="v")

    @property
    def counts(self) -> Indices:
        return np.append(0, tree_counts(self.size[1]))

    def staged(self, x: Matrix) -> Matrix:
        return self.boosted.decide(self._scores(x))

    def _scores(self, x: Matrix) -> Matrix:
        return self.boosted.staged_scores(x)[self.counts]

    @cached_property
    def _errors(self) -> tuple[Vector, Vector]:
        """Training and test, at each step."""
        share = 1 if self.world else 1 / 3
        with stage(0, share):
            train = self.boosted.staged_errors(self.train)[self.counts]
        if self.world:
            return train, self.test_errors
        with stage(share, 1):
            held_out = self.on_folds.errors(*self.size)
        return train, held_out[self.counts]

    @cached_property
    def _residuals(self) -> tuple[Dataset, Matrix]:
        """The rows to draw, and their residuals at each step."""
        rows = self.train.rows(self.rng(3).permutation(self.train.n)[:_RESIDUALS_SHOWN])
        return rows, self.boosted.staged_residuals(rows)[self.counts]

    def _next_tree(self, view: View) -> Tree | None:
        count = int(self.counts[view.step])
        return self.boosted.tree(count) if count < self.boosted.rounds else None

    def facts(self, view: View) -> Facts:
        train, test = self._errors
        return {
            "count": self.counts[view.step],
            "train_error": train[view.step],
            "test_error": test[view.step],
            "floor": self.least_error,
            "best_step": int(test.argmin()),
        }

    def caption(self, view: View) -> str:
        data, name = self.train, error_name(self.train)
        train, test = (error_text(data, errors[view.step]) for errors in self._errors)
        if view.cursor:
            return self._verdict(view)
        made = "No trees yet"
        if count := int(self.counts[view.step]):
            made = f"{counted(count, 'tree')} of {counted(self.size[0], 'split')}"
            made += f", λ = {self.rate:g}" * (self.rate < 1)
        caption = f"{made}: training {name} {train}, {self.test_name} {name} {test}."
        tree = self._next_tree(view)
        if self.show == "residuals" and self.panels != "first" and tree and tree.leaves > 1:
            return f"{caption} The next tree splits the residuals by “{rule_text(tree, 0)}”."
        if not self.splits and view.step == self.steps - 1:
            return f"{caption} Cross-validation chose the trees and the splits."
        return caption

    def _verdict(self, view: View) -> str:
        """What the model says at the crosshair, or in the middle of the plot."""
        row, target = self.picked_row(view), self.train.target
        score, place = self._scores(row[None])[view.step], self.plane.place_text(row)
        if not target.qualitative:
            return f"At {place}, the fit is {rounded_text(target, score[0, 0], self.train.y)}."
        chances = self.boosted.chances(score)[:, 0]
        code = 1 if len(chances) == 2 else int(chances.argmax())
        chance = numbers.percent(chances[code], 0)
        return f"At {place}, the estimated chance of {target.levels[code]} is {chance}."

    def second_panel(self, view: View, pane: Pane) -> Canvas:
        return (self._error_chart if self.show == "errors" else self._residual_chart)(view, pane)

    def _error_chart(self, view: View, pane: Pane) -> Canvas:
        train, test = self._errors
        # A log scale of trees + 1, which has a place for no trees at all.
        ticks = tuple((count + 1.0, str(count)) for count in (0, 10, 100, 1000, 3, 30, 300, 1))
        x = Axis("trees (log scale)", 0.93, (self.boosted.rounds + 1) * 1.07, log=True, ticks=ticks)
        curves = [Errors("training", train, Role.TRAIN), self.test_curve(test)]
        y = self.error_axis(max(train.max(), test.max()))
        return error_chart(pane, x, y, self.counts.astype(float) + 1, curves, view, self.floor)

    def _residual_chart(self, view: View, pane: Pane) -> Canvas:
        """Against the predictor that the next tree splits first."""
        (rows, residuals), tree = self._residuals, self._next_tree(view)
        j = int(tree.feature[0]) if tree and tree.leaves > 1 else self.plane.shown[0]
        x = Plane(self.train, (rows.features[j].name,), self.world).axes[0]
        reach = 1.05 * float(np.abs(residuals).max()) or 1.0
        chart = Chart(pane, x, Axis("residual", -reach, reach))
        chart.vline(chart.x.gaps_from, Role.DIM)
        chart.hline(0, Role.FAINT)
        one_line = self.plane.is_curve and rows.p == 1
        if tree and not one_line and np.isfinite(tree.threshold[0]):
            chart.vline(tree.threshold[0], Role.FOCUS, "next cut")
        chart.points(chart.x.placed(rows.x[:, j]), residuals[view.step], Role.DATA, DOT)
        if tree and one_line:
            grid = self.plane.under(chart, 2, 0)
            chart.line(grid[:, 0], tree.predict(grid), Role.FOCUS, "next tree")
        return chart.finish()

    def working(self, view: View) -> list[str]:
        model, count, number = self.boosted, int(self.counts[view.step]), numbers.number
        row = self.picked_row(view)
        score = float(self._scores(row[None])[view.step, 0, 0])
        total = (score - model.start[0]) / model.rate
        start = "The fit starts at the mean"
        levels = self.train.target.levels
        if len(levels) == 2:
            start = f"The score starts at ln({levels[1]} rows / {levels[0]} rows)"
        elif levels:
            start = f"The score of {levels[0]} starts at ln(its share of the rows)"
        added = number(total) if total >= 0 else f"({number(total)})"
        lines = [
            f"{start}, and each tree adds λ times its prediction. At "
            f"{self.plane.place_text(row)}, the predictions of {counted(count, 'tree')} "
            f"add up to {number(total)}:",
            f"  {number(model.start[0])} + {numbers.short(model.rate)} × {added} ≈ {number(score)}",
        ]
        if len(levels) == 2:
            lines.append(f"A score above 0 means {levels[1]}.")
        elif levels:
            lines.append("Each class has a score and trees of its own. The highest score wins.")
        if not self.world:
            lines.append(f"CV predicts each of {FOLDS} folds by boosting on the others.")
        return [*lines, *self.plane.held()]

    def describe(self, view: View) -> str:
        data, (train, test) = self.train, self._errors
        best, name = int(test.argmin()), error_name(data)
        return (
            f"Over {counted(self.boosted.rounds, 'tree')}, the training {name} goes from "
            f"{error_text(data, train[0])} to {error_text(data, train[-1])}. The {self.test_name} "
            f"{name} is least ({error_text(data, test[best])}) at {self.counts[best]}, and ends "
            f"at {error_text(data, test[-1])}. {self._verdict(view)}"
        )
