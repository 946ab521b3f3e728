"""Where a model goes wrong: a confusion matrix for classes, and a residual plot for numbers."""

from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Vector
from engine.assessment.comparison import Comparison
from engine.data.dataset import Dataset, Variable
from tui.draw import numbers
from tui.draw.canvas import Canvas, Pane
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, Figure, View
from tui.figures.ensembles.compare_methods import NAMES
from tui.figures.parts.confusion import confusion_text, draw_confusion
from tui.figures.parts.plane import Plane
from tui.figures.parts.values import error_name, error_text


def draw_mistakes(pane: Pane, data: Dataset, predictions: Vector, whose: str) -> Canvas:
    if data.classes:
        return draw_confusion(pane, data, predictions, f"Confusion matrix: {whose}")
    predicted = replace(data.target, name=f"predicted {data.target.name}")
    residual = Variable(f"Residuals: {whose}")
    points = Dataset(predictions[:, None], data.y - predictions, (predicted,), residual)
    plane = Plane(points)
    chart = plane.chart(pane)
    chart.hline(0, Role.FIT, "no miss")
    plane.scatter(chart, points)
    return chart.finish()


def mistakes_text(data: Dataset, predictions: Vector) -> str:
    if data.classes:
        return confusion_text(data, predictions)
    misses = np.abs(data.y - predictions)
    unit = " days" * data.target.is_date
    half, worst = (numbers.number(float(miss)) + unit for miss in (np.median(misses), misses.max()))
    return f"Half of the rows are missed by {half} or less, and the worst by {worst}."


@dataclass(frozen=True)
class Mistakes(Figure):
    """Each step is a method, and every prediction is of a row that it had not seen."""

    STEP = "method"

    comparison: Comparison

    @property
    def steps(self) -> int:
        return len(self.comparison.scores)

    def draw(self, view: View, pane: Pane) -> Canvas:
        score = self.comparison.scores[view.step]
        whose = f"{NAMES[score.method]}, held out"
        return draw_mistakes(pane, self.comparison.data, score.held_out, whose)

    def caption(self, view: View) -> str:
        data, score = self.comparison.data, self.comparison.scores[view.step]
        name = NAMES[score.method]
        said = f"CV {error_name(data)} {error_text(data, score.error)}"
        return f"{name[0].upper()}{name[1:]}: {said}."

    def facts(self, view: View) -> Facts:
        return {}

    def working(self, view: View) -> list[str]:
        how = (
            "Each count is of rows with the true class on its left and the predicted class above."
            if self.comparison.data.classes
            else "A residual is the response minus its prediction. The MSE is their mean square."
        )
        return [
            "Each row is predicted by a model fitted to the other folds.",
            how,
            self.describe(view),
        ]

    def describe(self, view: View) -> str:
        return mistakes_text(self.comparison.data, self.comparison.scores[view.step].held_out)
