"""Training and test error as a tree grows."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Indices, Matrix
from engine.errors import InputError
from engine.trees.traces import errors_by_size, open_after
from tui.draw import numbers
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.error_chart import Errors, error_chart
from tui.figures.parts.grown import Grown
from tui.figures.parts.sampled import Source, data_setting
from tui.figures.parts.values import error_name, error_text

_SIZES = 26


@dataclass(frozen=True)
class TreeSize(Grown):
    """A tree's fit to a simulated world, beside its errors. Each step has more leaves."""

    STEP = "leaves"
    FACTS = {
        "leaves": "The number of leaves.",
        "train_error": "The training MSE or error rate.",
        "test_error": "The same on fresh rows.",
        "best_step": "The step with the least test error.",
        "best_leaves": "Its leaves.",
    }
    has_crosshair = False

    data: Source = data_setting("curved")
    min_split: int = setting(2, "The fewest rows in a node that may be split.", within=(2, 1000))
    min_leaf: int = setting(1, "The fewest rows on each side of a split.", within=(1, 1000))

    @cached_property
    def _leaves(self) -> Indices:
        return np.unique(np.geomspace(1, self.tree.leaves, _SIZES).round().astype(np.intp))

    @property
    def steps(self) -> int:
        return len(self._leaves)

    @cached_property
    def _errors(self) -> Matrix:
        """(training and test, steps)."""
        if self.test is None:
            raise InputError("This figure needs a simulated world, which has test rows.")
        return np.array(
            [errors_by_size(self.tree, r, self._leaves) for r in (self.train, self.test)]
        )

    def facts(self, view: View) -> Facts:
        return {
            "leaves": self._leaves[view.step],
            "train_error": self._errors[0, view.step],
            "test_error": self._errors[1, view.step],
            "best_step": int(self._errors[1].argmin()),
            "best_leaves": self._leaves[self._errors[1].argmin()],
        }

    def caption(self, view: View) -> str:
        train, test = (error_text(self.train, error) for error in self._errors[:, view.step])
        name, size = error_name(self.train), numbers.leaves(self._leaves[view.step])
        return f"{size} for {self.train.n:,} rows: training {name} {train}, test {name} {test}."

    def draw(self, view: View, pane: Pane) -> Canvas:
        def fit(room: Pane) -> Canvas:
            chart, tree = self.plane.chart(room), self.tree
            is_open = open_after(tree, int(self._leaves[view.step]) - 1)
            predictions = tree.prediction[tree.apply(self.plane.places(chart), is_open)]
            self.plane.predicted(chart, self.train, predictions, "tree", truth=view.truth)
            return chart.finish()

        def errors(room: Pane) -> Canvas:
            x = Axis("leaves (log scale)", 0.9, 1.1 * self.tree.leaves, log=True, whole=True)
            top = 1.1 * self._errors.max()
            y = Axis(error_name(self.train), 0, top, percent=bool(self.train.classes))
            curves = [
                Errors("training", self._errors[0], Role.TRAIN),
                Errors("test", self._errors[1], Role.TEST),
            ]
            floor = None if self.train.classes else ("Var(ε)", self.noise**2)
            return error_chart(room, x, y, self._leaves.astype(np.float64), curves, view, floor)

        return pair(pane, fit, errors)

    def working(self, view: View) -> list[str]:
        leaves = int(self._leaves[view.step])
        return [
            "On average, each leaf's prediction rests on this many training rows:",
            f"  {self.train.n:,} / {leaves:,} = {numbers.short(self.train.n / leaves, 3)}",
            "The fewer they are, the more of their noise the leaf repeats.",
        ]

    def describe(self, view: View) -> str:
        size = numbers.leaves(self._leaves[self._errors[1].argmin()])
        return (
            f"Training error falls with every split. Test error is least at {size}, where it is "
            f"{error_text(self.train, self._errors[1].min())}."
        )
