"""Held-out error against one setting; with two, a curve for each value of the second."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from engine.arrays import Vector
from engine.assessment.scores import kind_of_error
from engine.assessment.sweeps import Sweep
from tui.analysis.settings import in_words
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart
from tui.draw.roles import Role
from tui.figures.parts.error_chart import error_bar
from tui.figures.parts.several_curves import add_curve, spaced
from tui.figures.parts.values import error_name


def draw_sweep(
    pane: Pane, sweep: Sweep, at: Sequence[int] | None = None, *, training: bool = False
) -> Canvas:
    """The place `at` is picked out, or else the best. The test error is never drawn."""
    data, names = sweep.best.data, [*map(in_words, sweep.values)]
    first, *second = sweep.values.values()
    error, se = (own.reshape(len(first), -1) for own in (sweep.error, sweep.se))
    across, x = _across(names[0], first)
    training = training and not second
    # One wild value would flatten the rest.
    top = min(float((error + se).max()), 4 * float(error.min()) or np.inf)
    bottom = max(0, min((error - se).min(), sweep.train_error.min() if training else np.inf))
    # With the training error on the chart too, the key says which rows are which.
    kind = f"{kind_of_error(sweep.rows)} "
    name = kind * (not training) + error_name(data)
    y = Axis.around(name, [bottom, top or 0.1], percent=bool(data.classes))
    chart = Chart(pane, x, y)
    i, j = (*(sweep.best_place if at is None else at), 0)[:2]
    if second:
        chart.caveat = f"{names[1]}:"
        for look, own in enumerate(spaced(len(second[0]))):
            add_curve(chart, across, error[:, own], look, f"{second[0][own]}")
    else:
        if training:
            chart.line(across, sweep.train_error, Role.TRAIN, "training")
        chart.line(across, error[:, 0], Role.CV, kind * training + "± 1 standard error")
        for place, own, margin in zip(across, error[:, 0], se[:, 0], strict=True):
            error_bar(chart, place, own, margin, Role.CV)
    error_bar(chart, across[i], error[i, j], se[i, j], Role.FOCUS)
    if not second:  # Among several curves, one has this mark too.
        chart.key("best" if at is None else "now", "■", Role.FOCUS)
    return chart.finish()


def _across(name: str, values: Sequence[Any]) -> tuple[Vector, Axis]:
    if isinstance(values[0], str):
        return np.arange(len(values), dtype=np.float64), Axis.of_levels(name, values)
    across = np.array(values, dtype=np.float64)
    if across.min() > 0 and across.max() >= 30 * across.min():
        return across, Axis(name, across.min() / 1.2, across.max() * 1.2, log=True)
    return across, Axis.around(name, across, whole=isinstance(values[0], int))
