"""Where a model goes wrong: a confusion matrix for classes, and a residual plot for numbers."""

from dataclasses import replace

import numpy as np

from engine.arrays import Vector
from engine.data.dataset import Dataset, Variable
from tui.draw import numbers
from tui.draw.canvas import Canvas, Pane
from tui.draw.roles import Role
from tui.figures.parts.confusion import confusion_text, draw_confusion
from tui.figures.parts.plane import Plane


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
