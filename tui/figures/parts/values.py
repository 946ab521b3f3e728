"""A variable's values as words, axes and colours."""

import numpy as np

from engine.arrays import Indices, Vector
from engine.data.dataset import Dataset, Variable
from tui.draw import numbers
from tui.draw.axis import Axis
from tui.draw.canvas import Pane
from tui.draw.roles import CLASSES, MARKS, REGIONS, SHADES, Role
from tui.draw.text import told_apart


def value_text(variable: Variable, value: float, digits: int = 3) -> str:
    if np.isnan(value):
        return "missing"
    if variable.qualitative:
        return variable.levels[int(value)]
    return numbers.date(value) if variable.is_date else numbers.number(value, digits)


def exact_text(variable: Variable, value: float) -> str:
    """A value as it would stand in the table."""
    plain = not (variable.qualitative or variable.is_date or np.isnan(value))
    return numbers.short(value) if plain else value_text(variable, value)


def digits_for(values: Vector) -> int:
    """Enough significant figures to tell these values apart, even far from zero."""
    spread, size = float(np.ptp(values)), float(np.abs(values).max())
    return min(15, 3 + max(0, int(np.log10(size / spread)))) if spread else 3


def rounded_text(variable: Variable, value: float, among: Vector) -> str:
    """A computed value, rounded as far as it can be and still stand apart from the others."""
    if variable.is_date and not np.isnan(value):
        return numbers.date(round(value) if np.ptp(among) > 20 else value)
    return value_text(variable, value, 3 if variable.qualitative else digits_for(among))


def error_text(data: Dataset, error: float, se: float | None = None, digits: int = 3) -> str:
    """An error rate or an MSE, with its standard error if there is one."""
    text = numbers.percent(error) if data.classes else numbers.number(error, digits)
    return text if se is None else f"{text} ± {se_text(data, se)}"


def gap_text(data: Dataset, gap: float, se: float, digits: int = 3) -> str:
    """The same for the difference between two of them."""
    return numbers.points(gap, se) if data.classes else error_text(data, gap, se, digits)


def se_text(data: Dataset, se: float) -> str:
    return numbers.percent(se) if data.classes else numbers.number(se, 2)


def error_name(data: Dataset) -> str:
    return "error" if data.classes else "MSE"


def guess_name(data: Dataset) -> str:
    """What a leaf predicts, and so does the baseline."""
    return "commonest class" if data.classes else "mean"


def axis_of(variable: Variable, values: Vector) -> Axis:
    if variable.qualitative:
        return Axis.of_levels(variable.name, told_apart(variable.levels, 10, Pane(0, 0)))
    whole = not (values % 1 > 0).any()
    return Axis.around(variable.name, values, dates=variable.is_date, whole=whole)


def class_look(code: int) -> tuple[str, Role]:
    """A class's mark and ink. When the marks run out, the pairs of them still differ."""
    return MARKS[code % len(MARKS)], CLASSES[code % len(CLASSES)]


def papers_of(data: Dataset, predictions: Vector | Indices) -> Indices:
    """Each prediction's tint: its class's, or a shade from low to high."""
    if data.classes:
        return np.asarray(REGIONS[0] + predictions.astype(np.intp) % len(REGIONS))
    middle = len(SHADES) // 2
    z = (predictions - data.y.mean()) / (data.y.std() or 1.0)
    return np.asarray(SHADES[middle] + np.clip(np.round(2.4 * z), -middle, middle).astype(np.intp))


def jittered(values: Vector, variable: Variable) -> Vector:
    """Rows of one level are spread across its band, or they would all share one line."""
    if not variable.qualitative:
        return values
    return values + np.random.default_rng(len(variable.name)).uniform(-0.3, 0.3, len(values))
