"""Bagging or a random forest, a few more trees each step."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Indices, Matrix, Vector
from engine.ensembles.forest import each_prediction
from engine.ensembles.inspecting import rows_judged
from engine.wording import counted
from engine.work import stage
from tui.draw import numbers
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.ensembles._adding_trees import AddingTrees, tree_counts
from tui.figures.ensembles._many_trees import WithForest
from tui.figures.parts.ballots import tally
from tui.figures.parts.error_chart import Errors, error_chart
from tui.figures.parts.sampled import Source, data_setting
from tui.figures.parts.values import error_name, error_text, rounded_text, value_text


@dataclass(frozen=True)
class ForestFigure(AddingTrees, WithForest):
    """What a forest predicts, beside its errors as trees are added. `m` changes m.

    With m = p it is bagging. Real data have no test error, only the out-of-bag estimate of it.
    """

    FACTS = {
        "count": "The trees so far.",
        "drawn": "The m in force.",
        "test_error": "The test error, in a simulated world.",
        "oob_error": "The out-of-bag error, over the rows left out so far.",
        "floor": "Var(ε), or the Bayes error rate.",
    }

    data: Source = data_setting("bends", ("bends", "line", "xor", "three"))
    show: str = setting(
        "all", "Whose predictions to draw: all the trees', or the newest tree's alone.",
        among=("all", "newest"), key="v",
    )  # fmt: skip
    out_of_bag: bool = setting(True, "Whether a simulated world shows the out-of-bag error.")

    @property
    def counts(self) -> Indices:
        return tree_counts(self.trees)

    def staged(self, x: Matrix) -> Matrix:
        return self.forest.staged_predict(x)[self.counts - 1]

    def on_show(self, x: Matrix) -> Matrix:
        if self.show == "all":
            return self.staged(x)
        return np.array(list(each_prediction([self.forest.trees[b - 1] for b in self.counts], x)))

    def label(self, view: View) -> str:
        count = self.counts[view.step]
        return f"mean of {count} trees" if self.show == "all" and count > 1 else f"tree {count}"

    @cached_property
    def _oob(self) -> Vector:
        with stage(0, 0.9):
            forest = self.forest
        with stage(0.9, 1):
            return forest.oob_errors[self.counts - 1]

    @property
    def _curves(self) -> list[Errors]:
        curves = []
        if self.out_of_bag or not self.world:
            curves.append(Errors("out-of-bag", self._oob, Role.CV))
        return [*curves, Errors("test", self.test_errors, Role.TEST)] if self.world else curves

    def facts(self, view: View) -> Facts:
        return {
            "count": self.counts[view.step],
            "drawn": self.drawn,
            "oob_error": self._oob[view.step],
            "test_error": self.test_errors[view.step],
            "floor": self.least_error,
        }

    def _errors_text(self, step: int) -> str:
        data = self.train
        return ", ".join(
            f"{label} {error_name(data)} {error_text(data, values[step])}"
            for label, values, *_ in reversed(self._curves)
        )

    def caption(self, view: View) -> str:
        count = int(self.counts[view.step])
        if view.cursor:
            return self._ballot(view)
        alone = f" Only tree {count} is drawn." if self.show == "newest" else ""
        trees = counted(count, "tree")
        return f"{self.forest_name} with {trees}: {self._errors_text(view.step)}.{alone}"

    def _ballot(self, view: View) -> str:
        """What the trees say at the crosshair, or in the middle of the plot."""
        data, row = self.train, self.picked_row(view)
        trees = self.forest.trees[: self.counts[view.step]]
        said = np.concatenate(list(each_prediction(trees, row[None])))
        place, answer = self.plane.place_text(row), self.staged(row[None])[view.step, 0]
        if not data.classes:
            ends = (said.min(), said.max(), answer)
            low, high, mean = (rounded_text(data.target, v, data.y) for v in ends)
            return f"At {place}, the trees say from {low} to {high}. Their mean is {mean}."
        votes = np.bincount(said.astype(np.intp))
        count = tally(data, votes.astype(np.float64))
        winner = value_text(data.target, answer)
        if answer != votes.argmax():  # Only a leaf with mixed classes can do this.
            return f"At {place}, the trees vote {count}, but their mean chance favours {winner}."
        return f"At {place}, the trees vote {count}, so the answer is {winner}."

    def second_panel(self, view: View, pane: Pane) -> Canvas:
        curves = self._curves
        x = Axis("trees (log scale)", 0.93, max(2, self.trees) * 1.07, log=True, whole=True)
        y = self.error_axis(float(np.nan_to_num([curve.values for curve in curves]).max()))
        return error_chart(pane, x, y, self.counts.astype(float), curves, view, self.floor)

    def working(self, view: View) -> list[str]:
        data, count = self.train, int(self.counts[view.step])
        judged = rows_judged(self.forest, count)
        error = self._oob[view.step]
        total = "wrong" if data.classes else "in all"
        lines = [
            f"Each tree is grown on its own bootstrap sample of the {data.n:,} rows, and is not "
            f"pruned. {self._ballot(view)}"
        ]
        if judged and (self.out_of_bag or not self.world):
            lines += [
                f"So far {counted(judged, 'row')} have been left out by some tree. Each is "
                f"predicted by those trees alone, for the out-of-bag {error_name(data)}:",
                f"  {numbers.short(error * judged, 9 if data.classes else 4)} {total} / "
                f"{judged:,} = {error_text(data, error)}",
            ]
        return [*lines, *self.plane.held()]

    def describe(self, view: View) -> str:
        return (
            f"With one tree: {self._errors_text(0)}. With all {self.trees:,}: "
            f"{self._errors_text(-1)}. {self._ballot(view)}"
        )
