"""Parts of a report that do not depend on the kind of model: curves, sweeps and dependence."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.arrays import Vector
from engine.assessment.fitting import Fit
from engine.assessment.scores import Scores
from engine.assessment.sweeps import Sweep
from engine.ensembles.dependence import Dependence
from tui.draw import numbers
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart
from tui.draw.panels import beside
from tui.draw.roles import CLASSES, Role
from tui.figures.parts.error_chart import error_bar
from tui.figures.parts.values import class_look, error_name, rounded_text

_THRESHOLDS = (0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9)
_MOST_CURVES = len(CLASSES)


class Section(NamedTuple):
    title: str
    picture: Canvas | None
    words: tuple[str, ...] = ()
    table: Sequence[Sequence[str]] = ()
    """Rows of cells, headings first. It goes between the picture and the words."""


def threshold_section(scores: Scores, pane: Pane) -> Section:
    """The ROC and precision-recall curves, for scores that have them."""
    roc, now = scores.roc, scores.counts
    assert roc
    assert now

    def curve(
        room: Pane, names: Sequence[str], x: Vector, y: Vector, luck: Sequence[float]
    ) -> Chart:
        across, up = (Axis(name, 0, 1, percent=True) for name in names)
        chart = Chart(room, across, up)
        chart.line([0, 1], luck, Role.NOISE, "luck")
        chart.line(x, y, Role.FIT)
        return chart

    def of_roc(room: Pane) -> Canvas:
        names = "false positive rate", "recall"
        chart = curve(room, names, roc.false_positive_rate, roc.recall, [0, 1])
        chart.points(now.false_positive_rate or 0, now.recall or 0, Role.FOCUS, label="now")
        return chart.finish()

    def of_precision(room: Pane) -> Canvas:
        luck = [now.positives / scores.data.n] * 2
        chart = curve(room, ("recall", "precision"), roc.recall, roc.precision, luck)
        if now.precision is not None:
            chart.points(now.recall or 0, now.precision, Role.FOCUS, label="now")
        return chart.finish()

    table = [["Threshold", "Flagged", "Precision", "Recall"]]
    for threshold in sorted({*_THRESHOLDS, scores.decision.threshold or 0.5}):
        at = roc.at(threshold)
        rates = (
            "" if rate is None else numbers.percent(rate) for rate in (at.precision, at.recall)
        )
        table.append([f"{threshold:g}", f"{at.flagged:,}", *rates])
    wanted = scores.data.target.levels[scores.decision.positive]
    picture = beside(pane.sized(height=14), of_roc, of_precision)
    title = f"Looking for {wanted} at every threshold: {scores.rows} rows"
    # A table of the test rows by threshold would be an invitation to choose by them.
    return Section(title, picture, table=() if scores.rows == "test" else table)


def sweep_section(sweep: Sweep, pane: Pane) -> Section:
    data, names = sweep.best.data, [name.replace("_", " ") for name in sweep.values]
    first, *second = sweep.values.values()
    error, se = (own.reshape(len(first), -1) for own in (sweep.error, sweep.se))
    if isinstance(first[0], str):
        across, x = np.arange(len(first), dtype=np.float64), Axis.of_levels(names[0], first)
    elif min(across := np.array(first)) > 0 and across.max() >= 30 * across.min():
        x = Axis(names[0], across.min() / 1.2, across.max() * 1.2, log=True)
    else:
        x = Axis.around(names[0], across, whole=isinstance(first[0], int))
    # One wild value would flatten the rest.
    top = min(float((error + se).max()), 4 * float(error.min()) or np.inf)
    y = Axis.around(
        f"{sweep.rows} {error_name(data)}",
        [max(0, (error - se).min()), top],
        percent=bool(data.classes),
    )
    chart = Chart(pane, x, y)
    chart.vline(across[sweep.best_place[0]], Role.FOCUS, "best")
    if second:
        for look, i in enumerate(_spaced(len(second[0]))):
            _curve(chart, across, error[:, i], look, f"{second[0][i]}")
        chart.aside = f"by {names[1]}"
    else:
        chart.line(across, error[:, 0], Role.CV)
        for place, own, margin in zip(across, error[:, 0], se[:, 0], strict=True):
            error_bar(chart, place, own, margin, Role.CV)

    written = numbers.percent if data.classes else lambda value: numbers.number(value, 4)
    columns = {"Training": sweep.train_error, sweep.rows.capitalize(): sweep.error, "±": sweep.se}
    columns |= {} if sweep.test_error is None else {"Test": sweep.test_error}
    table = [[*names, *columns, ""]] + [
        [
            *map(str, sweep.at(place).values()),
            *(written(float(own[place])) for own in columns.values()),
        ]
        + ["best"] * (place == sweep.best_place)
        for place in np.ndindex(sweep.error.shape)
    ]
    title = f"Sweeping {' and '.join(names)}"
    return Section(title, chart.finish(), ("± is one standard error.",), table)


def dependence_section(dependence: Dependence, fit: Fit, pane: Pane) -> Section:
    """With two predictors, a curve for each of several values of the second."""
    data, grids = fit.data, dependence.grids
    first, *second = (data.features[j] for j in dependence.features)
    levels, means = data.target.levels, dependence.means
    words = [
        f"Each point is the mean prediction for {numbers.count(dependence.rows, 'training row')}, "
        "with all of them given that value. It shows what the model does, not what causes what."
    ]
    if data.classes > 2 and not second:
        name, shown = "probability", np.argsort(-means.mean(axis=1))[:_MOST_CURVES]
        curves = {levels[code]: means[code] for code in sorted(shown)}
    else:
        moves_most = int(np.ptp(means.reshape(len(means), -1), axis=1).argmax())
        code = fit.decision.positive if data.classes == 2 else moves_most
        name = f"p({levels[code]})" if levels else data.target.name
        curves = {"": means[code]}
        if second:
            picked = _spaced(len(grids[1]), _MOST_CURVES if second[0].qualitative else 4)
            labels = (rounded_text(second[0], grids[1][i], grids[1]) for i in picked)
            curves = dict(zip(labels, means[code].T[picked], strict=True))
    if first.qualitative:
        across = np.arange(len(grids[0]), dtype=np.float64)
        x = Axis.of_levels(first.name, [first.levels[int(code)] for code in grids[0]])
    else:
        across, x = grids[0], Axis.around(first.name, grids[0], dates=first.is_date)
    chart = Chart(pane, x, Axis.around(name, list(curves.values()), percent=bool(levels)))
    for i, (label, curve) in enumerate(curves.items()):
        _curve(chart, across, curve, i, label, joined=not first.qualitative)
    chart.aside = f"by {second[0].name}" if second else ""
    title = f"How {name} depends on {' and '.join(f.name for f in (first, *second))}"
    return Section(title, chart.finish(), tuple(words))


def _spaced(count: int, most: int = _MOST_CURVES) -> list[int]:
    return [round(place) for place in np.linspace(0, count - 1, min(count, most))]


def _curve(chart: Chart, x: Vector, y: Vector, i: int, label: str, joined: bool = True) -> None:
    """Curves that have a label differ by their marks, as well as by colour."""
    mark, ink = class_look(i)
    if joined:
        chart.line(x, y, ink if label else Role.FIT)
    if label:
        some = _spaced(len(x), 7) if joined else slice(None)
        chart.points(x[some], y[some], ink, mark, chart.canvas.pane.shorten(label, 14))
    elif not joined:
        chart.points(x, y, Role.FIT)
