"""The models that two methods make from one sample after another."""

from dataclasses import dataclass
from functools import cached_property

from engine.arrays import Matrix
from engine.experiments.race import Heat, mean_range
from engine.wording import counted
from tui.draw.canvas import Canvas, Pane
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.curve_fits import earlier_fits, mark_rows
from tui.figures.parts.on_curve import OnCurve, two

_SAMPLES = 8


@dataclass(frozen=True)
class TwoMethods(OnCurve):
    """Each step draws a sample, and fits a line and KNN to it. A band holds the fits so far."""

    STEP = "sample"
    FACTS = {
        "line_range": "The gap between the highest line so far and the lowest, averaged over X.",
        "knn_range": "The same for KNN.",
    }
    steps = _SAMPLES

    n: int = setting(20, "Rows in each sample. X is evenly spaced.", within=(10, 200))

    @cached_property
    def _heat(self) -> Heat:
        return Heat.run(self.curve, self.n, _SAMPLES, self.rng())

    def _ranges(self, view: View) -> list[float]:
        return [mean_range(fits[: view.step + 1]) for fits in (self._heat.line, self._heat.knn)]

    def facts(self, view: View) -> Facts:
        return dict(zip(self.FACTS, self._ranges(view), strict=True))

    def caption(self, view: View) -> str:
        count = f"{counted(view.step + 1, 'sample')}, 2 methods, {2 * view.step + 2} models."
        line, knn = map(two, self._ranges(view))
        spread = f" The mean gap from lowest model to highest is {line} for lines, {knn} for KNN."
        return count + spread * bool(view.step)

    def draw(self, view: View, pane: Pane) -> Canvas:
        heat, grid = self._heat, self.curve.grid

        def models(room: Pane, fits: Matrix, name: str) -> Canvas:
            chart = self.chart(room, heat.y)
            chart.key(name, "", Role.HEADING)
            earlier_fits(chart, grid, fits[: view.step + 1])
            if view.truth:
                self.plane.truth(chart)
            mark_rows(chart, heat.x, heat.y[view.step])
            chart.line(grid, fits[view.step], Role.FIT)
            return chart.finish()

        return pair(
            pane,
            lambda room: models(room, heat.line, "Line"),
            lambda room: models(room, heat.knn, f"KNN, k = {heat.k}"),
        )

    def working(self, view: View) -> list[str]:
        line, knn = map(two, self._ranges(view))
        return [
            "At each X, take the highest of a method's fits so far, less the lowest. Then average "
            "over X.",
            f"  lines: {line}",
            f"  KNN:   {knn}",
        ]

    def describe(self, view: View) -> str:
        line = self._heat.line[view.step]
        return (
            f"The latest line runs from {two(line[0])} to {two(line[-1])}. The KNN fit to the same "
            f"{self.n} rows is a staircase that follows them more closely."
        )
