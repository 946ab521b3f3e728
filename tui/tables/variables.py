"""A column as a model sees it: its variable, and its values in that variable's codes."""

from collections.abc import Callable

import numpy as np

from engine.arrays import Indices, Vector
from engine.data.dataset import MISSING, UNSEEN, Variable
from engine.errors import InputError
from engine.wording import quoted, spell
from tui.tables.limits import MAX_CLASSES, MAX_LEVELS, require_within
from tui.tables.table import Column, Table


def level_of(column: Column, value: float) -> str:
    """A predictor's level. A label that is spelt like a gap gains quotation marks."""
    if np.isnan(value):
        return MISSING
    label = label_of(column, value)
    return f'"{label}"' if label.strip('"') == MISSING else label


def label_of(column: Column, value: float) -> str:
    if column.variable.qualitative:
        return column.variable.levels[int(value)] if value != UNSEEN else ""
    return spell(value)


def _present(column: Column, rows: Indices) -> Vector:
    """The distinct values in order, so with any NaN last."""
    # Without the counts, np.unique imports numpy.ma, which is a fortieth of a lesson's start.
    return np.unique(column.values[rows], return_counts=True)[0]


def as_predictor(column: Column, rows: Indices) -> Variable:
    if not column.variable.qualitative:
        return column.variable
    present = _present(column, rows)
    require_within(MAX_LEVELS, len(present), f"'{column.name}'", "levels")
    return Variable(column.name, tuple(level_of(column, value) for value in present))


def as_response(column: Column, rows: Indices, task: str | None) -> tuple[Variable, list[str]]:
    name, text = f"'{column.name}'", column.variable.qualitative
    present = _present(column, rows)
    if task == "regression" and text:
        raise InputError(
            f"Regression needs numbers, but {name} holds labels such as "
            f"{quoted(label_of(column, present[0]))}. Use --quantitative to read it as numbers."
        )
    if len(present) == 1 and task != "regression":
        among = "" if len(rows) == len(column.values) else " among the rows in use"
        raise InputError(
            f"The response {name} has only one {'class' if text or task else 'value'}{among}, "
            f"{quoted(label_of(column, present[0]))}, so there is nothing to predict."
        )
    two_values = len(present) == 2 and column.kind == "quantitative" and not column.kind_given
    if task == "regression" or not (task or text or two_values):
        guess = f"{name} holds numbers, so this is regression (--task changes that)."
        return column.variable, [] if task else [guess]
    if column.variable.is_date:
        raise InputError(f"{name} holds dates. Use --qualitative to make them classes.")
    advice = "If it is a quantity, use " + ("--quantitative." if text else "--task regression.")
    require_within(MAX_CLASSES, len(present), f"The response {name}", "classes", advice)
    guess = f"{name} holds labels, so this is classification."
    if not text:
        guess = f"{name} has two values, so this is classification (--task changes that)."
    classes = tuple(label_of(column, value) for value in present)
    return Variable(column.name, classes), [] if task else [guess]


def as_logged(variable: Variable) -> Variable:
    if variable.qualitative or variable.is_date:
        holds = "dates" if variable.is_date else "labels"
        raise InputError(f"'{variable.name}' holds {holds}, which have no logarithm.")
    return Variable(f"log {variable.name}")


def coded_values(
    table: Table,
    column: Column,
    variable: Variable,
    rows: Indices,
    log: bool,
    name: Callable[[Column, float], str],
) -> Vector:
    values = column.values[rows]
    if variable.qualitative:
        codes = {level: code for code, level in enumerate(variable.levels)}
        present, which = np.unique(values, return_inverse=True)
        return np.array([codes.get(name(column, v), UNSEEN) for v in present], float)[which]
    if column.variable.qualitative:
        raise InputError(f"'{column.name}' holds labels in {table.name}, not numbers.")
    if log and (values <= 0).any():
        first = int(np.argmax(values <= 0))
        raise InputError(
            f"A logarithm needs values above 0, but '{column.name}' is "
            f"{spell(values[first])} on {table.place(rows[first])}."
        )
    return np.log(values) if log else values
