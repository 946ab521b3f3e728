"""From a table to a data set: the response, the predictors, and the rows to use."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Indices, Matrix, Vector
from engine.data.dataset import UNSEEN, Dataset, Variable
from engine.errors import InputError
from engine.wording import NEVER_CALCULATED, counted, listed, quoted
from engine.work import report
from tui.tables.limits import MAX_RESPONSE
from tui.tables.table import Column, Table
from tui.tables.variables import (
    as_logged,
    as_predictor,
    as_response,
    coded_values,
    label_of,
    level_of,
)

HOW_TO_USE = " Name a column with --feature to use it."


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
    complete_rows: bool

    def apply(self, table: Table) -> "Selection":
        """The same variables from a test table, which was read `like` the training table."""
        columns = [table.column(name) for name in self.sources]
        rows, dropped = _rows(table, columns if self.complete_rows else columns[-1:])
        variables = (*self.data.features, self.data.target)
        data = _dataset(table, columns, variables, rows, [s in self.logged for s in self.sources])
        notes = [*self._news(table, columns), *dropped]
        notes += _unseen(columns[:-1], rows, data.features, data.x.T, "level or gap")
        notes += _unseen(columns[-1:], rows, [data.target], [data.y], "class")
        said = tuple(f"{table.name or 'Test rows'}: {note}" for note in notes)
        return replace(self, data=data, rows=rows, rows_dropped=table.n - len(rows), notes=said)

    def predictors(self, table: Table) -> tuple[Matrix, list[str]]:
        """x for every row of a table that was read `like` the training table, and notes on it."""
        columns = [table.column(name) for name in self.sources[:-1]]
        rows, notes, vectors = np.arange(table.n), self._news(table, columns), []
        for name, column, variable in zip(self.sources, columns, self.data.features, strict=False):
            log = name in self.logged
            if log and (below := column.values <= 0).any():
                column = replace(column, values=np.where(below, np.nan, column.values))
                notes.append(
                    f"'{name}' has no logarithm in {counted(int(below.sum()), 'row')}, "
                    "where it counts as missing."
                )
            vectors.append(coded_values(table, column, variable, rows, log, level_of))
        notes += _unseen(columns, rows, self.data.features, vectors, "level or gap")
        return np.column_stack(vectors), notes

    def _news(self, table: Table, columns: Sequence[Column]) -> list[str]:
        """The notes on another table, without what was said of the same columns in training."""
        own = (note for column in columns for note in column.notes)
        return [*table.notes, *(note for note in own if note not in self.notes)]


def _unseen(
    columns: Sequence[Column],
    rows: Indices,
    variables: Sequence[Variable],
    vectors: Iterable[Vector],
    what: str,
) -> list[str]:
    """One note for all the columns, with an example from each."""
    anywhere, examples = np.zeros(len(rows), np.bool_), []
    for column, variable, values in zip(columns, variables, vectors, strict=True):
        if variable.qualitative and (unseen := values == UNSEEN).any():
            anywhere |= unseen
            cell = "" if column.written is None else column.written[rows[unseen]].raw[0]
            examples.append(f"{quoted(cell)} in " * bool(cell) + f"'{variable.name}'")
    if not examples:
        return []
    count = counted(int(anywhere.sum()), "row")
    return [f"There is a {what} that no training row has in {count}: {listed(examples, 6)}."]


def select(
    table: Table,
    target: str,
    features: Sequence[str] | None = None,
    *,
    task: str | None = None,
    log: Sequence[str] = (),
    exclude: Sequence[str] = (),
    complete_rows: bool = False,
    set_aside: int = 0,
) -> Selection:
    """Every row that has a response, or with `complete_rows` only those that lack nothing.

    `task` is 'regression' or 'classification'. `log` names the columns to take logarithms of.
    `set_aside` counts the test rows that were taken out of the table, for the notes.
    """
    response = table.column(target)
    predictors, left_out = _predictors(table, response, features, exclude, complete_rows)
    columns = [*predictors, response]
    rows, dropped = _rows(table, columns if complete_rows else [response], set_aside)
    logged = frozenset(table.column(name).name for name in log)
    if response.name in logged:
        task = task or "regression"
    outcome, guess = as_response(response, rows, task)
    variables = [*(as_predictor(column, rows) for column in predictors), outcome]
    logs = [column.name in logged for column in columns]
    variables = [as_logged(v) if is_log else v for v, is_log in zip(variables, logs, strict=True)]
    if len({variable.name for variable in variables}) < len(variables):
        clash = next(name for name in logged if f"log {name}" in table.names)
        raise InputError(f"The table already has a column 'log {clash}'. Use that one instead.")
    own = (note for column in columns for note in column.notes)
    return Selection(
        data=_dataset(table, columns, variables, rows, logs),
        rows=rows,
        rows_dropped=table.n - len(rows),
        notes=(*table.notes, *own, *left_out, *dropped, *_gaps(predictors, rows), *guess),
        sources=tuple(column.name for column in columns),
        logged=logged,
        complete_rows=complete_rows,
    )


def _predictors(
    table: Table,
    response: Column,
    features: Sequence[str] | None,
    exclude: Sequence[str],
    complete_rows: bool,
) -> tuple[list[Column], list[str]]:
    if features:
        named = list(dict.fromkeys(table.column(name) for name in features))
        if response in named:
            raise InputError(f"'{response.name}' is the response, so it cannot be a predictor too.")
        _require_values(table, named)
        return named, []
    barred = {response, *(table.column(name) for name in exclude)}
    others = {c: c.why_left_out(complete_rows) for c in table.columns if c not in barred}
    usable = [column for column, reason in others.items() if not reason]
    reasons = [f"'{c.name}' is left out: {reason}." for c, reason in others.items() if reason]
    if not usable:
        advice = [HOW_TO_USE.strip()] if reasons else []
        problem = f"There is no usable predictor for '{response.name}'."
        raise InputError(" ".join([problem, *reasons[:5], *advice]))
    return usable, [*reasons[:-1], *(reason + HOW_TO_USE for reason in reasons[-1:])]


def _require_values(table: Table, columns: Sequence[Column]) -> None:
    for column in columns:
        if column.missing == table.n:
            cause = f" {NEVER_CALCULATED}" if NEVER_CALCULATED in table.notes else ""
            raise InputError(
                f"'{column.name}' has no values in {table.name or 'the table'}.{cause}"
            )


def _rows(table: Table, needed: Sequence[Column], set_aside: int = 0) -> tuple[Indices, list[str]]:
    """The rows that have a value in each of the `needed` columns."""
    _require_values(table, needed)
    incomplete = np.zeros(table.n, dtype=bool)
    for column in needed:
        incomplete |= np.isnan(column.values)
    rows = np.flatnonzero(~incomplete)
    if len(rows) == table.n:
        return rows, []
    gaps = _lacking(needed, slice(None))
    if not len(rows):
        raise InputError(
            f"No row of {table.name or 'the table'} has a value in every column used: "
            f"of {counted(table.n, 'row')}, {gaps}."
        )
    dropped, total = table.n - len(rows), table.n + set_aside
    return rows, [f"Dropped {dropped:,} of {total:,} rows for missing values: {gaps}."]


def _gaps(predictors: Sequence[Column], rows: Indices) -> list[str]:
    if not (gaps := _lacking(predictors, rows)):
        return []
    return [f"Rows with missing predictors are kept: {gaps} (--complete-rows drops them)."]


def _lacking(columns: Sequence[Column], rows: Indices | slice) -> str:
    counts = {column.name: int(np.isnan(column.values[rows]).sum()) for column in columns}
    worst = sorted(filter(counts.get, counts), key=lambda name: -counts[name])
    return listed([f"'{name}' lacks {counts[name]:,}" for name in worst]) if worst else ""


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
        name = label_of if variable is variables[-1] else level_of
        vectors.append(coded_values(table, column, variable, rows, log, name))
    x, y = np.column_stack(vectors[:-1]), vectors[-1]
    if (huge := np.abs(y) > MAX_RESPONSE).any():
        raise InputError(
            f"The response '{columns[-1].name}' is {y[huge][0]:g} on "
            f"{table.place(rows[huge][0])}, and the limit is ±{MAX_RESPONSE:g}. Use --log or "
            "larger units, or --missing if that number stands for a gap."
        )
    return Dataset(x, y, tuple(variables[:-1]), variables[-1])
