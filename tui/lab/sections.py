"""The sections of a report that do not depend on the kind of model."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from engine.assessment.fitting import Fit
from engine.assessment.scores import Scores, kind_of_error
from engine.assessment.sweeps import Sweep
from engine.data.dataset import Dataset, Variable
from engine.ensembles.dependence import Dependence
from engine.wording import counted
from tui.analysis.settings import in_words
from tui.draw import numbers
from tui.draw.canvas import Canvas, Pane
from tui.draw.panels import Painter, beside
from tui.draw.roles import Role
from tui.figures.parts.confusion import confusion_text, draw_confusion
from tui.figures.parts.dependence_curves import dependence_curves, draw_dependence
from tui.figures.parts.plane import Plane
from tui.figures.parts.roc_curves import draw_precision, draw_roc
from tui.figures.parts.sweep_curves import draw_sweep
from tui.lab.score_words import written

_THRESHOLDS = (0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9)


class Section(NamedTuple):
    title: str
    draw: Painter | None
    words: Sequence[str] = ()
    table: Sequence[Sequence[str]] = ()
    """Rows of cells, headings first. It goes between the picture and the words."""
    height: int | None = None
    """The rows that the picture needs, where it may have as many as it likes."""


def mistakes_section(scores: Scores) -> Section:
    height = min(classes, 20) + 4 if (classes := scores.data.classes) else None
    return Section("", partial(draw_mistakes, scores), [mistakes_text(scores)], height=height)


def mistakes_text(scores: Scores) -> str:
    data, predictions = scores.data, scores.predictions
    if data.classes:
        return confusion_text(data, predictions)
    misses, unit = np.abs(data.y - predictions), " days" * data.target.is_date
    half, worst = (numbers.number(float(miss)) + unit for miss in (np.median(misses), misses.max()))
    return f"Half of the rows are missed by {half} or less, and the worst by {worst}."


def draw_mistakes(scores: Scores, pane: Pane) -> Canvas:
    """A confusion matrix for classes, and a residual plot for numbers."""
    data, predictions = scores.data, scores.predictions
    if data.classes:
        return draw_confusion(pane, data, predictions, f"Confusion matrix: {scores.rows} rows")
    predicted = replace(data.target, name=f"predicted {data.target.name}")
    residual = Variable(f"Residuals: {scores.rows} rows")
    points = Dataset(predictions[:, None], data.y - predictions, (predicted,), residual)
    plane = Plane(points)
    chart = plane.chart(pane)
    chart.hline(0, Role.FIT, "no miss")
    plane.scatter(chart, points)
    return chart.finish()


def threshold_section(scores: Scores) -> Section:
    """The ROC and precision-recall curves, for scores that have them."""
    roc = scores.roc
    assert roc

    table = [["Threshold", "Flagged", "Precision", "Recall"]]
    for threshold in sorted({*_THRESHOLDS, scores.decision.threshold or 0.5}):
        at = roc.at(threshold)
        rates = (
            "" if rate is None else numbers.percent(rate) for rate in (at.precision, at.recall)
        )
        table.append([f"{threshold:g}", f"{at.flagged:,}", *rates])
    curves = partial(draw_roc, scores=scores), partial(draw_precision, scores=scores)
    title = f"Looking for {scores.wanted} at every threshold: {scores.rows} rows"
    # A table of the test rows by threshold would be an invitation to choose by them.
    table = [] if scores.rows == "test" else table
    return Section(title, lambda pane: beside(pane, *curves), table=table, height=14)


def sweep_section(sweep: Sweep) -> Section:
    data, names = sweep.best.data, [*map(in_words, sweep.values)]
    held = kind_of_error(sweep.rows).capitalize()
    columns = {"Training": sweep.train_error, held: sweep.error, "±": sweep.se}
    columns |= {} if sweep.test_error is None else {"Test": sweep.test_error}
    table = [[*names, *columns, ""]] + [
        [
            *map(str, sweep.at(place).values()),
            *(written(data, float(own[place])) for own in columns.values()),
        ]
        + ["best"] * (place == sweep.best_place)
        for place in np.ndindex(sweep.error.shape)
    ]
    title = f"Sweeping {' and '.join(names)}"
    draw = partial(draw_sweep, sweep=sweep, training=True)
    return Section(title, draw, ["± is one standard error."], table)


def dependence_section(dependence: Dependence, fit: Fit) -> Section:
    data, positive = fit.data, fit.decision.positive
    words = (
        f"Each point is the mean prediction for {counted(dependence.rows, 'training row')}, "
        "with all of them given that value. It shows what the model does, not what causes what."
    )
    name, _ = dependence_curves(dependence, data, positive)
    varied = " and ".join(data.features[j].name for j in dependence.features)
    draw = partial(draw_dependence, dependence=dependence, data=data, positive=positive)
    return Section(f"How {name} depends on {varied}", draw, [words])
