"""What a linear model loses when each predictor is taken away."""

from dataclasses import dataclass
from functools import cached_property, partial

from engine.arrays import Matrix, Vector
from engine.experiments.scores import rises
from engine.smoothers.least_squares import predictions_without
from tui.draw import numbers
from tui.draw.axis import Axis
from tui.draw.bars import Bar, bar_chart, swatch
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart
from tui.draw.marks import SPECK
from tui.draw.panels import above
from tui.draw.roles import Role
from tui.figures.accuracy._weighted import Weighted
from tui.figures.core.figure import Facts, View
from tui.figures.parts.sums import mean_line

_CHART_ROWS = 12


@dataclass(frozen=True)
class DropPredictor(Weighted):
    """Step 0 uses every predictor. Each later step refits without one, on ten folds."""

    STEP = "drop"
    CROSS_VALIDATES = True
    FACTS = {
        "dropped": "The predictor left out, or 'none'.",
        "error": "The average squared miss on held-out rows.",
        "rise": "How far that is above the error with every predictor, as a share of it.",
    }
    resample = "reshuffle"

    @property
    def steps(self) -> int:
        return 1 + self.rows.p

    @cached_property
    def _predictions(self) -> Matrix:
        return predictions_without(self.rows, self.folds())

    @cached_property
    def _errors(self) -> Vector:
        return self.rows.errors(self._predictions)

    @cached_property
    def _names(self) -> list[str]:
        return ["none", *(feature.name for feature in self.rows.features)]

    def facts(self, view: View) -> Facts:
        return {
            "dropped": self._names[view.step],
            "error": self._errors[view.step],
            "rise": rises(self._errors)[view.step],
        }

    def caption(self, view: View) -> str:
        error, rise = numbers.number(self._errors[view.step]), rises(self._errors)[view.step]
        if not view.step:
            return f"With every predictor, the average squared miss on unseen rows is {error}."
        change = f"{numbers.percent(abs(rise))} {'more' if rise > 0 else 'less'}"
        verdict = "The model needs it." if rise > 0.02 else "It is no help here."
        return f"Without {self._names[view.step]} the error is {error}, or {change}. {verdict}"

    def draw(self, view: View, pane: Pane) -> Canvas:
        spare = pane.height - 2 * self.steps - 2
        if spare < _CHART_ROWS:
            return self._bars(view, pane)
        bars, dots = partial(self._bars, view), partial(self._dots, view)
        return above(pane, bars, dots, 1 - spare / pane.height)

    def _dots(self, view: View, pane: Pane) -> Canvas:
        """Each row's prediction against its response. The worse the model, the flatter they lie."""
        name, y = self.rows.target.name, self.rows.y
        up = Axis.around(f"predicted {name}", self._predictions.ravel())
        chart = Chart(pane, Axis.around(f"actual {name}", y), up)
        chart.points(y, self._predictions[view.step], Role.DATA, SPECK, "a row")
        chart.line([y.min(), y.max()], [y.min(), y.max()], Role.TRUTH, "no miss")
        return chart.finish()

    def _bars(self, view: View, pane: Pane) -> Canvas:
        bars, base = [], self._errors[0]
        for step, (name, error) in enumerate(zip(self._names, self._errors, strict=True)):
            label = f"without {name}" if step else "every predictor"
            ink = Role.FOCUS if step == view.step else Role.TEXT
            parts = [(min(base, error), Role.DATA), (error - base, Role.TEST)]
            known = step <= view.step
            value = numbers.number(error) if known else "?"
            bars.append(Bar(label, parts if known else [], value, ink))
        key = swatch(1, "added by the drop", Role.TEST, pane)
        return bar_chart("Average squared miss, unseen rows", bars, pane, self._errors.max(), key)

    def working(self, view: View) -> list[str]:
        return [
            "The rows are shuffled into ten groups. Each group is predicted by a model fitted to "
            "the other nine, so no row is scored by a model that has seen it. Then the squared "
            "misses are averaged.",
            mean_line(self._errors[view.step], self.rows.n),
        ]

    def describe(self, view: View) -> str:
        errors = [numbers.number(error) for error in self._errors[: view.step + 1]]
        drops = (f"; without {n}, {e}" for n, e in zip(self._names[1:], errors[1:], strict=False))
        return f"The bars so far. With all {self.rows.p} predictors, {errors[0]}{''.join(drops)}."
