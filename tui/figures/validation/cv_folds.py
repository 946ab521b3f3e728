"""Cross-validation, one fold at a time."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from engine.arrays import Indices, Vector
from engine.smoothers import fit_curves
from engine.smoothers.polynomials import held_out_every_degree
from tui.draw import numbers
from tui.draw.axis import Axis
from tui.draw.bars import Bar
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.curve_fits import curve_grid, need_curve
from tui.figures.parts.error_bars import with_bars
from tui.figures.parts.sampled import Sampled, Source, data_setting

_MOST_BARS = 10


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

    data: Source = data_setting("curved")  # noqa: RUF009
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
    def _totals(self) -> tuple[Vector, Indices]:
        """Each fold's sum of squared misses, and its rows."""
        sums = np.bincount(self._fold, self.train.losses(self._predictions))
        return sums.astype(np.float64), np.bincount(self._fold)

    @property
    def _each(self) -> Vector:
        return self._totals[0] / self._totals[1]

    @property
    def _running(self) -> Vector:
        return np.asarray(self._totals[0].cumsum() / self._totals[1].cumsum())

    def facts(self, view: View) -> Facts:
        return {
            "rows": self.train.n,
            "fold_mse": self._each[view.step],
            "so_far": self._running[view.step],
            "cv_mse": self._running[-1],
        }

    def caption(self, view: View) -> str:
        held, mse = int(self._totals[1][view.step]), _mse_text(self._each[view.step])
        score = (
            f"MSE {mse} on these {held:,} rows" if held > 1 else f"squared miss {mse} on this row"
        )
        total = "The CV MSE is" if view.step + 1 == self.steps else "The mean so far is"
        return (
            f"Fold {view.step + 1} of {self.steps}. Fitted to the other {self.train.n - held:,}, "
            f"degree {self.degree} has {score}. {total} {_mse_text(self._running[view.step])}."
        )

    def draw(self, view: View, pane: Pane) -> Canvas:
        data = partial(self._data, view)
        if self.steps > _MOST_BARS:
            return pair(pane, data, partial(self._mean, view), 0.58)
        return with_bars(pane, data, "MSE on the held-out rows", self._bars(view), self._each.max())

    def _data(self, view: View, pane: Pane) -> Canvas:
        chart, held = self.plane.chart(pane), self._fold == view.step
        rest, out, grid = self.train.rows(~held), self.train.rows(held), curve_grid(self.plane)
        if view.truth:
            self.plane.truth(chart)
        chart.points(rest.x[:, 0], rest.y, Role.DATA, "•" if rest.n < 150 else "·", "training")
        chart.key("held out", " ", Role.TEXT, Role.PICKED)
        chart.line(grid, fit_curves("poly", rest, [self.degree], grid)[0], Role.FIT, "fit")
        chart.stems(out.x[:, 0], self._predictions[held], out.y, Role.CV, "")
        self.plane.highlight(chart, out)
        return chart.finish()

    def _bars(self, view: View) -> list[Bar]:
        def bar(name: str, mse: float, ink: Role, known: bool) -> Bar:
            return Bar(name, [(mse * known, ink)], f"{_mse_text(mse) * known:<5}", ink)

        bars = [
            bar(f"fold {i + 1}", mse, Role.FOCUS if i == view.step else Role.CV, i <= view.step)
            for i, mse in enumerate(self._each.tolist())
        ]
        bars.append(bar("CV MSE", self._running[-1], Role.STRONG, view.step + 1 == self.steps))
        return bars

    def _mean(self, view: View, pane: Pane) -> Canvas:
        x = Axis("folds done", 0, self.steps, whole=True)
        chart = Chart(pane, x, Axis("mean so far", 0, 2 * self._running[-1] or 1))
        done, running = np.arange(1, view.step + 2), self._running[: view.step + 1]
        chart.line(done, running, Role.CV, "CV")
        chart.points(done[-1], min(running[-1], chart.y.high), Role.CV)
        return chart.finish()

    def working(self, view: View) -> list[str]:
        number, (sums, rows) = numbers.number, self._totals
        total, count = sums[: view.step + 1].sum(), rows[: view.step + 1].sum()
        mse = _mse_text(self._each[view.step])
        return [
            "This fold: add its rows' squared misses, and divide by how many there are.",
            f"  {number(sums[view.step], 5)} / {rows[view.step]} = {mse}",
            "The same over every row held out so far. With folds of one size, this is the mean of "
            "the folds' MSEs.",
            f"  {number(total, 5)} / {count} = {_mse_text(total / count)}",
        ]

    def describe(self, view: View) -> str:
        return (
            "The held-out rows are boxed, each with its miss from a curve fitted without them. "
            f"The folds' MSEs run from {numbers.number(self._each.min())} to "
            f"{numbers.number(self._each.max())}."
        )


def _mse_text(mse: float) -> str:
    """Four figures from 10 up, where models' MSEs can be told apart only by the decimals."""
    return numbers.number(mse, 4 if mse >= 10 else 3)


FIGURE = CvFolds
