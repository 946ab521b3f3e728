"""A threshold over two classes' densities, with its mistakes as an area."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from tui.draw import numbers
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart, Stroke
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.figures.classification._thresholds import THRESHOLD_AXIS, THRESHOLDS, X_AXIS, Thresholds
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.error_chart import Errors, error_chart

_GRID = np.linspace(X_AXIS.low, X_AXIS.high, 121)
_NEAR = 0.25
_PAPERS = (Role.SPREAD, Role.REGION_1)
"""Of the slice. Blue's own tint would be blank without colour."""


@dataclass(frozen=True)
class Densities(Thresholds):
    """Two normal classes, each scaled by its share of the rows. Each step moves the threshold."""

    FACTS = {
        "threshold": "The rule says orange from this X up.",
        "error": "Its error rate on endless fresh rows.",
        "chance": "Pr(Y = orange | X = threshold).",
        "near_blue": "The share of all rows that are blue and within 0.25 of the threshold.",
        "near_orange": "The same for orange.",
        "boundary": "The Bayes boundary.",
        "bayes_error": "The Bayes error rate.",
        "best_step": "The step with the least error.",
    }
    has_truth = True

    slice: bool = setting(False, "In place of the rule, shade the rows within 0.25 of its X.")

    def _chance(self, view: View) -> float:
        return float(self.world.probabilities(THRESHOLDS[[view.step]])[0, 1])

    def _near(self, view: View) -> tuple[float, float]:
        return THRESHOLDS[view.step] - _NEAR, THRESHOLDS[view.step] + _NEAR

    def facts(self, view: View) -> Facts:
        blue, orange = self.world.shares(*self._near(view))
        return {
            "threshold": THRESHOLDS[view.step],
            "error": self.errors[view.step],
            "chance": self._chance(view),
            "near_blue": blue,
            "near_orange": orange,
            "boundary": self.world.boundary,
            "bayes_error": self.world.bayes_error,
            "best_step": int(self.errors.argmin()),
        }

    def caption(self, view: View) -> str:
        if self.slice:
            low, high = self._near(view)
            blue, orange = self.world.shares(low, high)
            return (
                f"The slice from X = {low:g} to {high:g} has a blue area of {blue:.1%} of all "
                f"rows, and an orange area of {orange:.1%}."
            )
        chance = self._chance(view)
        share = "under 1%" if chance < 0.01 else "over 99%" if chance > 0.99 else f"{chance:.0%}"
        caption = (
            f"{self.rule(view)} is wrong {numbers.percent(self.errors[view.step], 2)} of the time. "
            f"Of rows at exactly that X, {share} are orange."
        )
        if view.truth and not view.veiled:
            caption += f" The Bayes rate is {numbers.percent(self.world.bayes_error, 2)}."
        return caption

    def draw(self, view: View, pane: Pane) -> Canvas:
        if not self.curve:
            return self._hills(view, pane)
        # With a rare class the worst thresholds are so bad that they would flatten the dip.
        top = min(1.1 * self.errors.max(), max(0.25, 4 * self.world.bayes_error))
        y, curves = Axis("error", 0, top, percent=True), [Errors("test", self.errors, Role.TEST)]
        floor = None if view.veiled else ("Bayes", self.world.bayes_error)
        return pair(
            pane,
            partial(self._hills, view),
            lambda room: error_chart(room, THRESHOLD_AXIS, y, THRESHOLDS, curves, view, floor),
            0.62,
        )

    def _hills(self, view: View, pane: Pane) -> Canvas:
        heights = self.world.densities(_GRID)
        chart = Chart(pane, X_AXIS, Axis("density", 0, 1.18 * heights.max()), gutter=4)
        if self.slice:
            x = np.linspace(*self._near(view), 11)
            near = self.world.densities(x)
            for code in np.argsort(-near.sum(axis=0)):  # The lower hill goes in front.
                chart.band(x, 0, near[:, code], paper=_PAPERS[code])
        else:
            x = chart.lattice()[0]
            blue, orange = self.world.densities(x).T
            chart.band(x, 0, np.where(x >= THRESHOLDS[view.step], blue, orange), "wrong", Role.LIT)
            self.mark_threshold(chart, view)
        chart.line(_GRID, heights[:, 0], Role.CLASS_0, "blue", Stroke.DOTTED)
        chart.line(_GRID, heights[:, 1], Role.CLASS_1, "orange")
        chart.stand_on_zero()
        return chart.finish()

    def working(self, view: View) -> list[str]:
        at, percent = THRESHOLDS[view.step], numbers.percent
        blues, oranges = (percent(share, 2) for share in self.world.mistakes(at))
        blue, orange = map(numbers.number, self.world.densities(np.array([at]))[0])
        return [
            "The error is the blue area from the threshold up, plus the orange area below it.",
            f"  {blues} + {oranges} = {percent(self.errors[view.step], 2)}",
            "The chance of orange at the threshold is its share of the two heights there.",
            f"  {orange} / ({blue} + {orange})",
            f"  = {percent(self._chance(view))}",
        ]

    def describe(self, view: View) -> str:
        world = self.world
        return (
            f"Two bell-shaped hills: blue peaks at {world.mean0:g} and orange, with "
            f"{self.prior:.0%} of the rows, at {world.mean1:g}. They cross at "
            f"{numbers.number(world.boundary)}, where the error is least: "
            f"{numbers.percent(world.bayes_error, 2)}."
        )
