"""Why a box predicts its mean: any other single number misses its rows by more."""

import operator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Vector
from engine.data.dataset import Dataset
from engine.trees.traces import errors_of_guesses
from tui.draw import numbers
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart, Stroke
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.grown import Grown
from tui.figures.parts.sums import decimals_of, worked
from tui.figures.parts.tree_words import box_name, conditions
from tui.figures.parts.values import digits_for

_MEAN_STEP = 12
_OFFSETS = 0.2 * (np.arange(21.0) - _MEAN_STEP)
"""How far each guess is from the mean, in standard deviations."""
_COLUMNS_A_BAR = 3


@dataclass(frozen=True)
class BoxMean(Grown):
    """The responses in one leaf's box, and the MSE of each single guess for all of them."""

    SHOWS_MAP = False
    STEP = "guess"
    FACTS = {
        "guess": "The number predicted for every row in the box.",
        "mse": "Its mean squared miss on them.",
        "mean": "Their mean.",
        "rows": "How many there are.",
        "best_step": "The step with the least MSE.",
    }
    steps = len(_OFFSETS)

    max_leaves: int = setting(3, "Stop at this many leaves.", within=(1, 100))
    box: int = setting(1, "Which box: 1 for R1.", within=(1, 100), among=(1, 2, 3), key="v")

    @cached_property
    def _leaf(self) -> int:
        leaves = self.tree.is_leaf.nonzero()[0].tolist()
        return next((leaf for leaf in leaves if box_name(self.tree, leaf) == f"R{self.box}"), 0)

    @cached_property
    def _rows(self) -> Dataset:
        self.need_numbers()
        inside = self.tree.apply(self.train.x) == self._leaf
        return self.train.rows(inside) if self._leaf else self.train

    @cached_property
    def _bowl(self) -> tuple[Vector, Vector]:
        """The guesses, and the MSE of each."""
        return errors_of_guesses(self._rows, _OFFSETS)

    def facts(self, view: View) -> Facts:
        guesses, errors = self._bowl
        return {
            "guess": guesses[view.step],
            "mse": errors[view.step],
            "mean": guesses[_MEAN_STEP],
            "rows": self._rows.n,
            "best_step": int(errors.argmin()),
        }

    def _text(self, value: float) -> str:
        return numbers.number(value, digits_for(self.train.y))

    def caption(self, view: View) -> str:
        guess, mse = (values[view.step] for values in self._bowl)
        where = " and ".join(conditions(self.tree, self._leaf)) or "the whole map"
        return (
            f"Guessing {self._text(guess)} for all {self._rows.n:,} rows in the box ({where}) "
            f"gives MSE {numbers.number(mse)}."
        )

    def draw(self, view: View, pane: Pane) -> Canvas:
        guesses, errors = self._bowl
        guess, y = guesses[view.step], self._rows.y
        across = Axis.around(self.train.target.name, np.concatenate([y, guesses]))

        def rows(room: Pane) -> Canvas:
            bins = max(1, room.width // _COLUMNS_A_BAR)
            counts, edges = np.histogram(y, bins, (across.low, across.high))
            chart = Chart(room, across, Axis("rows", 0, int(counts.max()), whole=True), gutter=3)
            chart.bars(edges, counts.astype(float), Role.DATA)
            chart.vline(guess, Role.FOCUS, "guess")
            return chart.finish()

        def bowl(room: Pane) -> Canvas:
            x = Axis("guess", across.low, across.high)
            chart = Chart(room, x, Axis("MSE", 0, 1.05 * errors.max()), gutter=3)
            chart.vline(guess)
            chart.line(guesses, errors, Role.TRAIN, "each guess", Stroke.SOLID)
            chart.points(guess, errors[view.step], Role.FOCUS)
            return chart.finish()

        return pair(pane, rows, bowl)

    def working(self, view: View) -> list[str]:
        guesses, errors = self._bowl
        least, mse = errors[_MEAN_STEP], errors[view.step]
        spread, extra, total = worked(
            operator.add, [least, mse - least], [decimals_of(errors.max(), 4)] * 3
        )
        return [
            f"The box's mean is {self._text(guesses[_MEAN_STEP])}. The MSE of any guess is "
            "the MSE of the mean, plus the square of the guess's distance from the mean:",
            f"  {spread} + {extra} = {total}",
            "No guess changes the first part. The second is zero only at the mean.",
        ]

    def describe(self, view: View) -> str:
        y, (guesses, _) = self._rows.y, self._bowl
        return (
            f"The responses run from {self._text(y.min())} to {self._text(y.max())}. The MSE is a "
            f"bowl, lowest at a guess of {self._text(guesses[_MEAN_STEP])}."
        )
