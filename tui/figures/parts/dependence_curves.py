"""Partial dependence as curves. With two predictors, a curve for several values of the second."""

import numpy as np

from engine.arrays import Vector
from engine.data.dataset import Dataset, Variable
from engine.ensembles.dependence import Dependence
from tui.draw import numbers
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart
from tui.draw.roles import Role
from tui.draw.text import told_apart
from tui.figures.parts.several_curves import MOST_CURVES, add_curve, spaced
from tui.figures.parts.values import exact_text, rounded_text

_MOST_ACROSS = 6
"""More levels than this cannot all be named along the bottom."""


def dependence_curves(
    dependence: Dependence, data: Dataset, positive: int = 1
) -> tuple[str, dict[str, Vector]]:
    """The name of what is predicted, and each curve by its label. A lone curve has none."""
    grids, means, levels = dependence.grids, dependence.means, data.target.levels
    if data.classes > 2 and len(grids) == 1:
        shown = np.argsort(-means.mean(axis=1), kind="stable")[:MOST_CURVES]
        return "probability", {levels[code]: means[code] for code in sorted(shown)}
    moves_most = int(np.ptp(means.reshape(len(means), -1), axis=1).argmax())
    code = positive if data.classes == 2 else moves_most
    name = f"p({levels[code]})" if levels else data.target.name
    if len(grids) == 1:
        return name, {"": means[code]}
    second = data.features[dependence.features[1]]
    picked = spaced(len(grids[1]), MOST_CURVES if second.qualitative else 4)
    return name, {_value(second, grids[1], i): means[code, :, i] for i in picked}


def _value(variable: Variable, grid: Vector, i: int) -> str:
    is_whole = not (grid % 1).any()
    return exact_text(variable, grid[i]) if is_whole else rounded_text(variable, grid[i], grid)


def draw_dependence(
    pane: Pane,
    dependence: Dependence,
    data: Dataset,
    positive: int = 1,
    beside: Dependence | None = None,
) -> Canvas:
    """The axis has room for `beside` too. By the leading predictor, a useless one looks flat."""
    name, curves = dependence_curves(dependence, data, positive)
    first, *second = (data.features[j] for j in dependence.features)
    across = dependence.grids[0]
    _, others = dependence_curves(beside or dependence, data, positive)
    y = Axis.around(
        name, np.concatenate([*curves.values(), *others.values()]), percent=bool(data.classes)
    )
    if first.qualitative:
        names = [first.levels[int(code)] for code in across]
        if len(names) > _MOST_ACROSS and "" in curves:
            return _levels_down(pane, first.name, names, curves[""], y)
        across = np.arange(len(names), dtype=np.float64)
        x = Axis.of_levels(first.name, told_apart(names, 12, pane))
    else:
        x = Axis.around(first.name, across, dates=first.is_date, whole=not (across % 1).any())
    chart = Chart(pane, x, y)
    if second:
        chart.caveat = f"{pane.shorten(second[0].name, 16)}:"
    for i, (label, curve) in enumerate(curves.items()):
        add_curve(chart, across, curve, i, label, joined=len(across) > 1 and not first.qualitative)
    return chart.finish()


def _levels_down(pane: Pane, name: str, levels: list[str], means: Vector, x: Axis) -> Canvas:
    """A line for each level, the highest first. If they do not all fit, the two extremes stay."""
    order, room = np.argsort(-means, kind="stable"), max(2, pane.height - 4)
    if len(order) > room:
        order = np.append(order[: (room + 1) // 2], order[-(room // 2) :])
    names = told_apart([levels[i] for i in order], 20, pane)
    chart = Chart(pane, x, Axis.of_levels(name, names, reverse=True))
    chart.points(means[order], np.arange(len(order), dtype=np.float64), Role.FIT, "●")
    if len(order) < len(levels):
        chart.caveat = f"the {len(order)} highest and lowest of {len(levels)}"
    return chart.finish()


def dependence_text(dependence: Dependence, data: Dataset, positive: int = 1) -> str:
    """Where the curve that moves most is lowest and highest."""
    name, curves = dependence_curves(dependence, data, positive)
    label, curve = max(curves.items(), key=lambda named: np.ptp(named[1]))
    first, *second = (data.features[j] for j in dependence.features)
    if not np.ptp(curve):
        return f"The prediction does not change with {first.name}."
    if label:
        name = f"{name} at {second[0].name} = {label}" if second else f"p({label})"
    written, grid = numbers.percent if data.classes else numbers.number, dependence.grids[0]
    low, high = (
        f"{written(curve[i])} at {first.name} = {_value(first, grid, int(i))}"
        for i in (curve.argmin(), curve.argmax())
    )
    return f"On average, {name} runs from {low} to {high}."
