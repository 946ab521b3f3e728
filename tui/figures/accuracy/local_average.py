"""KNN regression, drawn one prediction at a time."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Vector
from engine.data.dataset import Dataset
from engine.knn.votes import Voters
from engine.smoothers import fit_curves
from engine.wording import counted
from tui.draw.canvas import Canvas, Pane
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.ballots import sharing_text, vote_text
from tui.figures.parts.curve_fits import mark_rows
from tui.figures.parts.on_curve import OnCurve, two, two_mean

_PLACES = np.linspace(0, 1, 21)


@dataclass(frozen=True)
class LocalAverage(OnCurve):
    """Each step moves along X and averages the k nearest rows. The fit is traced behind it."""

    STEP = "X"
    FACTS = {"x": "Where the prediction is made.", "prediction": "The neighbours' mean."}
    steps = len(_PLACES)

    n: int = setting(40, "Training rows.", within=(10, 1000))
    k: int = setting(
        5, "How many neighbours.", within=(1, 10), among=(1, 3, 5, 10), key="k", label="neighbours"
    )

    @cached_property
    def _fit(self) -> Vector:
        return np.asarray(fit_curves("knn", self.train, [self.k], self.curve.grid)[0])

    def _voters(self, view: View) -> Voters:
        return Voters.of(self.train, _PLACES[[view.step]], self.k)

    def _nearest(self, view: View) -> Dataset:
        return self.train.rows(self._voters(view).rows)

    def _prediction(self, view: View) -> float:
        return float(fit_curves("knn", self.train, [self.k], _PLACES[[view.step]])[0, 0])

    def facts(self, view: View) -> Facts:
        return {"x": _PLACES[view.step], "prediction": self._prediction(view)}

    def caption(self, view: View) -> str:
        y, x = self._nearest(view).y, two(_PLACES[view.step])
        mean = f"{self._prediction(view):.1f}"
        if sharing := sharing_text(self._voters(view)):
            return f"At X = {x}, each voter's Y counts by its vote, and Ŷ is {mean}.{sharing}"
        if self.k == 1:
            return f"At X = {x}, the nearest row has Y = {mean}, so that is the prediction."
        values = ", ".join(f"{value:.1f}" for value in y)
        return f"At X = {x}, the {self.k} nearest rows have Y = {values}. Ŷ is their mean, {mean}."

    def draw(self, view: View, pane: Pane) -> Canvas:
        chart, x = self.chart(pane, self.train.y), _PLACES[view.step]
        near = self._nearest(view)
        grid, span = self.curve.grid, (near.x.min(), near.x.max())
        chart.canvas.fill(chart.box(span, (chart.y.low, chart.y.high)), Role.BAR)
        chart.vline(x)
        if view.truth:
            self.plane.truth(chart)
        mark_rows(chart, self.train.x[:, 0], self.train.y)
        chart.line(grid[grid <= x], self._fit[grid <= x], Role.FIT, "fit so far")
        chart.points(near.x[:, 0], near.y, Role.CLASS_0, label="neighbours")
        chart.points(x, self._prediction(view), Role.FOCUS, label="Ŷ")
        return chart.finish()

    def working(self, view: View) -> list[str]:
        near, at = self._nearest(view), two(_PLACES[view.step])
        votes, mean = self._voters(view).votes.tolist(), self._prediction(view)
        return [
            f"Sort the rows by distance from X = {at}, and keep {self.k}.",
            *(
                f"  X = {two(x)}, Y = {two(y)}" + f", tied: counts {vote_text(vote)}" * (vote < 1)
                for x, y, vote in zip(near.x[:, 0], near.y, votes, strict=True)
            ),
            f"  Ŷ = {two_mean(mean, self.k)}",
        ]

    def describe(self, view: View) -> str:
        x = self._nearest(view).x
        return (
            f"The average is over {counted(len(x), 'row')}, with X from {two(x.min())} to "
            f"{two(x.max())}. The fit is a staircase: it steps whenever the neighbours change."
        )
