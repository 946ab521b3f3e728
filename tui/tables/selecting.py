"""From a table to a data set: the response, the predictors, and the rows that have them all."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Indices, Vector
from engine.data.dataset import UNSEEN, Dataset, Variable
from engine.errors import InputError
from engine.wording import NEVER_CALCULATED, counted, listed, quoted, spell
from engine.work import report
from tui.tables.limits import MAX_CLASSES, MAX_LEVELS, require_within
from tui.tables.table import Column, Table


@dataclass(frozen=True, eq=False)
class Selection:
    data: Dataset
    rows: Indices
    """The table's rows that `data` holds."""
    rows_dropped: int
    notes: tuple[str, ...]
    sources: tuple[str, ...]
    """The names of the columns behind the predictors and, last, the response."""
    logged: frozenset[str]

    def apply(self, table: Table) -> "Selection":
        """The same variables from a test table, which was read `like` the training table."""
        columns = [table.column(name) for name in self.sources]
        rows, dropped = _complete_rows(table, columns)
        variables = (*self.data.features, self.data.target)
        data = _dataset(table, columns, variables, rows, [s in self.logged for s in self.sources])
        notes = [*table.notes, *(note for column in columns for note in column.notes), *dropped]
        for variable, values in zip(variables, (*data.x.T, data.y), strict=True):
            if variable.qualitative and (unseen := int((values == UNSEEN).sum())):
                what = "class" if variable is data.target else "level"
                notes.append(
                    f"'{variable.name}' has a {what} that no training row has "
                    f"in {counted(unseen, 'row')}."
                )
        said = tuple(f"{table.name or 'Test rows'}: {note}" for note in notes)
        return replace(self, data=data, rows=rows, rows_dropped=table.n - len(rows), notes=said)


def select(
    table: Table,
    target: str,
    features: Sequence[str] | None = None,
    *,
    task: str | None = None,
    log: Sequence[str] = (),
    exclude: Sequence[str] = (),
) -> Selection:
    """`task` is 'regression' or 'classification'. `log` names the columns to take logarithms of."""
    response = table.column(target)
    predictors, left_out = _predictors(table, response, features, exclude)
    columns = [*predictors, response]
    rows, dropped = _complete_rows(table, columns)
    logged = frozenset(table.column(name).name for name in log)
    if response.name in logged:
        task = task or "regression"
    outcome, guess = _response(response, rows, task)
    variables = [*(_predictor(column, rows) for column in predictors), outcome]
    logs = [column.name in logged for column in columns]
    variables = [_logged(v) if is_log else v for v, is_log in zip(variables, logs, strict=True)]
    if len({variable.name for variable in variables}) < len(variables):
        clash = next(name for name in logged if f"log {name}" in table.names)
        raise InputError(f"The table already has a column 'log {clash}'. Use that one instead.")
    own = (note for column in columns for note in column.notes)
    return Selection(
        data=_dataset(table, columns, variables, rows, logs),
        rows=rows,
        rows_dropped=table.n - len(rows),
        notes=(*table.notes, *own, *left_out, *dropped, *guess),
        sources=tuple(column.name for column in columns),
        logged=logged,
    )


def _predictors(
    table: Table, response: Column, features: Sequence[str] | None, exclude: Sequence[str]
) -> tuple[list[Column], list[str]]:
    if features:
        named = list(dict.fromkeys(table.column(name) for name in features))
        if response in named:
            raise InputError(f"'{response.name}' is the response, so it cannot be a predictor too.")
        return named, []
    barred = {response, *(table.column(name) for name in exclude)}
    others = [column for column in table.columns if column not in barred]
    usable = [column for column in others if not column.left_out]
    reasons = [f"'{c.name}' is left out: {c.left_out}." for c in others if c.left_out]
    if not usable:
        advice = ["Name a column with --feature to use it."] if reasons else []
        problem = f"There is no usable predictor for '{response.name}'."
        raise InputError(" ".join([problem, *reasons[:5], *advice]))
    return usable, [f"{reason} Name it with --feature to use it." for reason in reasons]


def _complete_rows(table: Table, columns: Sequence[Column]) -> tuple[Indices, list[str]]:
    incomplete = np.zeros(table.n, dtype=bool)
    for column in columns:
        incomplete |= np.isnan(column.values)
    rows = np.flatnonzero(~incomplete)
    if len(rows) == table.n:
        return rows, []
    worst = sorted(columns, key=lambda column: -column.missing)
    gaps = listed([f"'{c.name}' lacks {c.missing:,}" for c in worst if c.missing])
    if not len(rows):
        cause = f" {NEVER_CALCULATED}" if NEVER_CALCULATED in table.notes else ""
        raise InputError(
            f"No row of {table.name or 'the table'} has a value in every column used: "
            f"of {counted(table.n, 'row')}, {gaps}.{cause}"
        )
    dropped = table.n - len(rows)
    return rows, [f"Dropped {dropped:,} of {table.n:,} rows for missing values: {gaps}."]


def _label(column: Column, value: float) -> str:
    if column.variable.qualitative:
        return column.variable.levels[int(value)] if value != UNSEEN else ""
    return spell(value)


def _present(column: Column, rows: Indices) -> Vector:
    # Without the counts, np.unique imports numpy.ma, which is a fortieth of a lesson's start.
    return np.unique(column.values[rows], return_counts=True)[0]


def _with_levels(column: Column, present: Vector) -> Variable:
    return Variable(column.name, tuple(_label(column, value) for value in present))


def _predictor(column: Column, rows: Indices) -> Variable:
    if not column.variable.qualitative:
        return column.variable
    present = _present(column, rows)
    require_within(MAX_LEVELS, len(present), f"'{column.name}'", "levels")
    return _with_levels(column, present)


def _response(column: Column, rows: Indices, task: str | None) -> tuple[Variable, list[str]]:
    name, text = f"'{column.name}'", column.variable.qualitative
    present = _present(column, rows)
    if task == "regression" and text:
        raise InputError(
            f"Regression needs numbers, but {name} holds labels such as "
            f"{quoted(_label(column, present[0]))}. Use --quantitative to read it as numbers."
        )
    if len(present) == 1 and task != "regression":
        among = "" if len(rows) == len(column.values) else " among the complete rows"
        raise InputError(
            f"The response {name} has only one {'class' if text or task else 'value'}{among}, "
            f"{quoted(_label(column, present[0]))}, so there is nothing to predict."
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
    return _with_levels(column, present), [] if task else [guess]


def _logged(variable: Variable) -> Variable:
    if variable.qualitative or variable.is_date:
        holds = "dates" if variable.is_date else "labels"
        raise InputError(f"'{variable.name}' holds {holds}, which have no logarithm.")
    return Variable(f"log {variable.name}")


def _dataset(
    table: Table,
    columns: Sequence[Column],
    variables: Sequence[Variable],
    rows: Indices,
    logs: Sequence[bool],
) -> Dataset:
    vectors = []
    for j, (column, variable, log) in enumerate(zip(columns, variables, logs, strict=True)):
        report(j / len(columns))
        values = column.values[rows]
        if variable.qualitative:
            codes = {level: code for code, level in enumerate(variable.levels)}
            present, which = np.unique(values, return_inverse=True)
            values = np.array([codes.get(_label(column, v), UNSEEN) for v in present], float)[which]
        elif column.variable.qualitative:
            raise InputError(f"'{column.name}' holds labels in {table.name}, not numbers.")
        elif log:
            if (values <= 0).any():
                first = int(np.argmax(values <= 0))
                raise InputError(
                    f"A logarithm needs values above 0, but '{column.name}' is "
                    f"{spell(values[first])} on {table.place(rows[first])}."
                )
            values = np.log(values)
        vectors.append(values)
    x, y = np.column_stack(vectors[:-1]), vectors[-1]
    return Dataset(x, y, tuple(variables[:-1]), variables[-1])
