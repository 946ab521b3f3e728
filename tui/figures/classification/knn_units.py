"""What a change of units does to KNN."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

from engine import knn
from engine.data.dataset import Dataset
from engine.errors import InputError
from engine.experiments.knn_trials import stretched
from engine.summaries import Spread
from tui.draw import numbers
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart
from tui.draw.ticks import round_values
from tui.figures.classification._knn_trials import KnnTrials
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting

_FACTORS = (1, 2, 3, 5, 10, 30, 100)


@dataclass(frozen=True)
class KnnUnits(KnnTrials):
    """KNN's regions and error as one predictor's unit shrinks. Each step multiplies it by more."""

    STEP = "units"
    FACTS = {
        "test_error": "The test error; on real data, the ten-fold estimate of it.",
    }
    steps = len(_FACTORS)

    standardise: bool = setting(False, "Whether to divide each predictor by its spread.", key="m")

    @cached_property
    def _name(self) -> str:
        feature = self.plane.variables[0]
        if feature.qualitative or feature.is_date:
            raise InputError(f"'{feature.name}' has no unit to change. Put a number first in axes.")
        return feature.name

    def altered(self, step: int, rows: Dataset) -> Dataset:
        return stretched(rows, self.plane.shown[0], _FACTORS[step])

    def facts(self, view: View) -> Facts:
        return {"test_error": self.errors[view.step]}

    def caption(self, view: View) -> str:
        units = f"multiplied by {_FACTORS[view.step]}" if view.step else "in its own units"
        return (
            f"{self._name} {units}{', then standardised' * self.standardise}: with "
            f"k = {self.voters}, {self.test_name} error {self.errors[view.step]:.1%}."
        )

    def draw(self, view: View, pane: Pane) -> Canvas:
        x = Axis(f"{self._name} multiplied by", 0.9, 1.1 * _FACTORS[-1], log=True, whole=True)
        return self.with_scores(view, pane, partial(self._map, view), x, _FACTORS)

    def _map(self, view: View, pane: Pane) -> Canvas:
        plane, factor, k = self.plane, _FACTORS[view.step], self.voters
        x, y = plane.axes
        # The points keep their places. Only the numbers along the axis change.
        ticks = tuple((v, numbers.short(v * factor)) for v in round_values(x.low, x.high, 6))
        name = f"{self._name} × {factor}" if view.step else self._name
        chart = Chart(pane, replace(x, name=name, ticks=ticks), y)
        grid = plane.under(chart)
        grid[:, plane.shown[0]] *= factor
        said = knn.predict(self.altered(view.step, self.train), grid, k, self.standardise)
        plane.predicted(chart, self.train, said, "", truth=view.truth)
        return chart.finish()

    def working(self, view: View) -> list[str]:
        x = self.altered(view.step, self.train).x
        across, up = (numbers.number(Spread(x[:, j]).sd) for j in self.plane.shown)
        effect = (
            "Standardising divides each by its own, which makes both 1."
            if self.standardise
            else "Distance squares the gaps, so the wider predictor counts for more still."
        )
        return [
            f"The standard deviation of {self._name} is now {across}, and that of "
            f"{self.plane.variables[1].name} is {up}. {effect}",
            *self.score_working(view),
        ]

    def describe(self, view: View) -> str:
        return (
            f"A map of KNN's answers. As {self._name} is multiplied by 1 up to {_FACTORS[-1]}, "
            f"{self.trend}."
        )
