"""One of BART's draws against the mean of them all."""

from dataclasses import dataclass

import numpy as np

from engine.ensembles.bart import CHAINS, KEPT
from engine.wording import counted
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart
from tui.draw.marks import SPECK
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.ensembles._adding_trees import tree_counts
from tui.figures.ensembles._drawn import Drawn
from tui.figures.ensembles._two_panels import TwoPanels
from tui.figures.parts.on_curve import two

_COUNTS = tree_counts(CHAINS * KEPT)


@dataclass(frozen=True)
class BartMean(TwoPanels, Drawn):
    """The latest draw or the mean of the draws so far, beside the test MSE of each."""

    STEP = "draws"
    FACTS = {
        "count": "The draws so far.",
        "draw_error": "The test MSE of the latest.",
        "mean_error": "The test MSE of their mean.",
        "closest_error": "The test MSE of the draw, among them all, with the least training MSE.",
        "beaten": "How many of the draws so far have a higher test MSE than their mean.",
    }

    steps = len(_COUNTS)
    show: str = setting("mean", "The curve on show.", among=("draw", "mean"), key="v")

    def facts(self, view: View) -> Facts:
        count, each = int(_COUNTS[view.step]), self.draws.each_error
        return {
            "count": count,
            "draw_error": each[count - 1],
            "mean_error": self.draws.mean_error[count - 1],
            "closest_error": each[self.draws.closest],
            "beaten": self.draws.beaten(count),
        }

    def caption(self, view: View) -> str:
        count = int(_COUNTS[view.step])
        if view.veiled:
            return f"Draw {count}, from after the burn-in."
        one, mean = two(self.draws.each_error[count - 1]), two(self.draws.mean_error[count - 1])
        return (
            f"Draw {count} has a test MSE of {one}. "
            f"The mean of {counted(count, 'draw')} has {mean}."
        )

    def first_panel(self, view: View, pane: Pane) -> Canvas:
        chart, last = self.chart(pane, self.train.y, truth=view.truth), _COUNTS[view.step] - 1
        self.plane.scatter(chart, self.train)
        if self.show == "draw":
            chart.line(self.curve.grid, self.draws.each[last], Role.FOCUS, f"draw {last + 1}")
        else:
            chart.line(self.curve.grid, self.draws.means[last], Role.FIT, f"mean of {last + 1}")
        return chart.finish()

    def second_panel(self, view: View, pane: Pane) -> Canvas:
        each, floor = self.draws.each_error, self.curve.noise_variance
        up = Axis.around("test MSE", np.append(each, floor))
        chart = Chart(pane, Axis("draws", 0, len(each)), up)
        if not view.veiled:
            count = _COUNTS[view.step]
            so_far = np.arange(1, count + 1)
            chart.points(so_far, each[:count], Role.FOCUS, SPECK, "one draw")
            chart.line(so_far, self.draws.mean_error[:count], Role.FIT, "mean")
            chart.points(count, each[count - 1], Role.FOCUS)
        if view.truth:
            chart.hline(floor, Role.NOISE, "Var(ε)")
        return chart.finish()

    def working(self, view: View) -> list[str]:
        count, middle = int(_COUNTS[view.step]), len(self.curve.grid) // 2
        values = self.draws.each[:count, middle]
        terms = [*map(two, values[:2]), *["…"] * (count > 2)]
        return [
            f"At each X, average the draws' heights. At X = {two(self.curve.grid[middle])}:",
            f"  ({' + '.join(terms)}) / {count} ≈ {two(self.draws.means[count - 1, middle])}",
        ]

    def describe(self, view: View) -> str:
        if view.veiled:
            return "A draw is a jagged staircase that roughly follows the dots."
        each = self.draws.each_error[: _COUNTS[view.step]]
        return (
            f"Taken one at a time, the draws so far have test MSEs from {two(each.min())} to "
            f"{two(each.max())}. Their mean does better than {self.facts(view)['beaten']} of them."
        )
