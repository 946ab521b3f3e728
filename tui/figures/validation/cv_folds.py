"""Cross-validation, one fold at a time."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from engine.arrays import Indices, Vector
from engine.assessment.validation import FoldScores
from engine.smoothers import fit_curves
from engine.smoothers.polynomials import held_out_every_degree
from tui.draw import numbers
from tui.draw.axis import Axis
from tui.draw.canvas import Box, Canvas, Pane
from tui.draw.chart import Chart
from tui.draw.marks import DOT
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.curve_fits import curve_grid, need_curve
from tui.figures.parts.error_chart import mark_value
from tui.figures.parts.sampled import Sampled, Source, data_setting

_MOST_STRIPS = 10
_LEFT = len("round 10 ")


@dataclass(frozen=True)
class CvFolds(Sampled):
    """A polynomial fitted without one fold, and scored on it. Each step holds out the next fold."""

    STEP = "fold"
    CROSS_VALIDATES = True
    FACTS = {
        "rows": "How many rows there are in all.",
        "fold_mse": "The MSE on this step's fold.",
        "so_far": "The mean squared miss over every row held out so far.",
        "cv_mse": "The same once every fold has had its turn.",
    }

    data: Source = data_setting("curved")
    n: int = setting(30, "Training rows, in a simulated world.", within=(10, 1000))
    fold_count: int = setting(
        5,
        "How many folds. As many as the rows, or more, is leave-one-out.",
        within=(2, 1000),
        among=(3, 5, 10),
        key="k",
        label="folds",
    )
    degree: int = setting(3, "The polynomial's degree.", within=(1, 15), among=(1, 2, 3), key="j")

    @cached_property
    def _fold(self) -> Indices:
        need_curve(self.train)
        return self.folds(self.fold_count)

    @property
    def steps(self) -> int:
        return int(self._fold.max()) + 1

    @cached_property
    def _predictions(self) -> Vector:
        return np.asarray(held_out_every_degree(self.train, self._fold, self.degree)[-1])

    @cached_property
    def _scores(self) -> FoldScores:
        return FoldScores.of(self.train.losses(self._predictions), self._fold)

    def facts(self, view: View) -> Facts:
        return {
            "rows": self.train.n,
            "fold_mse": self._scores.each[view.step],
            "so_far": self._scores.running[view.step],
            "cv_mse": self._scores.running[-1],
        }

    def caption(self, view: View) -> str:
        held, mse = int(self._scores.rows[view.step]), _mse_text(self._scores.each[view.step])
        if self._scores.each[view.step] < 1e-4 * self._scores.running[-1]:
            mse = "near 0"
        score = (
            f"MSE {mse} on these {held:,} rows" if held > 1 else f"squared miss {mse} on this row"
        )
        total = "The CV MSE is" if view.step + 1 == self.steps else "The mean so far is"
        so_far = _mse_text(self._scores.running[view.step])
        return (
            f"Fold {view.step + 1} of {self.steps}. Fitted to the other {self.train.n - held:,}, "
            f"degree {self.degree} has {score}. {total} {so_far}."
        )

    def draw(self, view: View, pane: Pane) -> Canvas:
        if self.steps > _MOST_STRIPS:
            return pair(pane, partial(self._data, view), partial(self._mean, view), 0.58)
        share = max(0.55, 1 - (2 * self.steps + 3) / pane.height)
        return pair(pane, partial(self._data, view), partial(self._strips, view), stacked=share)

    def _data(self, view: View, pane: Pane) -> Canvas:
        chart, held = self.plane.chart(pane), self._fold == view.step
        rest, out, grid = self.train.rows(~held), self.train.rows(held), curve_grid(self.plane)
        if view.truth:
            self.plane.truth(chart)
        chart.points(rest.x[:, 0], rest.y, Role.TRAIN, DOT, "training")
        chart.line(grid, fit_curves("poly", rest, [self.degree], grid)[0], Role.FIT)
        chart.stems(out.x[:, 0], self._predictions[held], out.y, Role.CV)
        chart.points(out.x[:, 0], out.y, Role.FOCUS, label="held out")
        chart.line_key(Role.FIT, "fit")
        return chart.finish()

    def _strips(self, view: View, pane: Pane) -> Canvas:
        """A strip of the folds for each round so far, with its held-out fold solid."""
        canvas, folds = Canvas(pane), self.steps
        each = max(1, min(10, (pane.width - _LEFT - 6) // folds))
        right, gap = _LEFT + each * folds + 1, 2 if pane.height >= 2 * folds + 3 else 1
        canvas.write(0, 0, "fold", Role.STRONG)
        canvas.write(right, 0, "MSE", Role.STRONG)
        for turn in range(folds):
            y = gap * turn + 1
            canvas.write(_LEFT + each * turn + (each - 2) // 2, 0, str(turn + 1), Role.DIM)
            canvas.write(0, y, f"round {turn + 1}", Role.TEXT if turn <= view.step else Role.DIM)
            if turn > view.step:
                continue
            ink = Role.FOCUS if turn == view.step else Role.CV
            for fold in range(folds):
                fill, its_ink = ("█", ink) if fold == turn else ("░", Role.TRAIN)
                canvas.write(_LEFT + each * fold, y, fill * max(1, each - 1), its_ink)
            canvas.write(right, y, _mse_text(self._scores.each[turn]), ink)
        canvas.name("strip", Box(_LEFT, gap * view.step + 1, each * folds - 1, 1))
        if view.step + 1 == folds:
            total = f"CV MSE {_mse_text(self._scores.running[-1])}"
            canvas.write(right - len("CV MSE "), gap * folds + 1, total, Role.STRONG)
        return canvas

    def _mean(self, view: View, pane: Pane) -> Canvas:
        x, running = Axis("folds done", 0, self.steps, whole=True), self._scores.running
        chart = Chart(pane, x, Axis("mean so far", 0, 2 * running[-1] or 1))
        chart.line(np.arange(1, view.step + 2), running[: view.step + 1], Role.CV, "CV")
        mark_value(chart, view.step + 1, running[view.step], Role.CV)
        return chart.finish()

    def working(self, view: View) -> list[str]:
        number, sums, rows = numbers.number, self._scores.totals, self._scores.rows
        total, count = sums[: view.step + 1].sum(), rows[: view.step + 1].sum()
        mse, so_far = (_mse_text(v[view.step]) for v in (self._scores.each, self._scores.running))
        return [
            "This fold: add its rows' squared misses, and divide by how many there are.",
            f"  {number(sums[view.step], 5)} / {rows[view.step]} = {mse}",
            "The same over every row held out so far. With folds of one size, this is the mean of "
            "the folds' MSEs.",
            f"  {number(total, 5)} / {count} = {so_far}",
        ]

    def describe(self, view: View) -> str:
        return (
            "The held-out rows are solid, each with its miss from a curve fitted without them. "
            f"The folds' MSEs run from {numbers.number(self._scores.each.min())} to "
            f"{numbers.number(self._scores.each.max())}."
        )


def _mse_text(mse: float) -> str:
    """Four figures from 10 up, where models' MSEs can be told apart only by the decimals."""
    return numbers.number(mse, 4 if mse >= 10 else 3)
