"""A file's rows, all of them and in order, with a model's predictions beside them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from engine import work
from engine.arrays import Indices, Matrix
from engine.assessment.fitting import Fit
from engine.data.dataset import Variable
from engine.ensembles.bart import Bart
from engine.wording import counted, on_lines
from tui.analysis.opening import read
from tui.analysis.rows import Rows
from tui.analysis.spreadsheet import all_as_text, csv_lines, texts_of, unused
from tui.tables.table import Column, Table, find

_CELLS_A_BLOCK = 50_000


@dataclass(frozen=True)
class Predicted:
    parts: list[str]
    """The CSV, in pieces."""
    rows: int
    notes: tuple[str, ...]


def read_to_predict(file: str, rows: Rows) -> Table:
    """Before the fit, so that nobody waits to hear of a missing column."""
    table = read(file, replace(rows.question.options, every_row=True), like=rows.table)
    for name in rows.train.sources[:-1]:
        table.column(name)
    return table


def predict_table(table: Table, rows: Rows, fit: Fit) -> Predicted:
    x, notes = rows.train.predictors(table)
    order = np.arange(table.n)
    # Beside a column of names or numbers, a row with nothing at all in it is only a spacer.
    if len(table.blank_lines) and all(find(c, rows.train.sources) is not None for c in table.names):
        blank = [Column(column.variable, np.array([np.nan])) for column in table.columns]
        x = np.vstack([x, rows.train.predictors(Table("", tuple(blank)))[0]])
        order = np.argsort(np.append(table.lines, table.blank_lines)).clip(max=table.n)
        notes.append(f"Kept {on_lines(table.blank_lines.tolist())}, with no values, as data.")
    response = rows.train.sources[-1]
    if is_logged := response in rows.train.logged:
        notes.append(f"'prediction' is log {response}, and 'exp(prediction)' is {response}.")
    with work.stage(0, 0.6), np.errstate(over="ignore", invalid="ignore"):
        added = list(_added(fit, x, is_logged))
    ours = [column.name for column in added]
    names = [unused(n, [*ours, *table.names]) if n in ours else n for n in table.names]
    notes += [
        f"Its own '{a}' is now '{b}'." for a, b in zip(table.names, names, strict=True) if a != b
    ]
    if lacking := int(np.isnan(x[order]).any(axis=1).sum()):
        notes.append(f"Predicted {counted(lacking, 'row')} in spite of missing numbers.")

    columns, parts = [*table.columns, *added], [csv_lines([all_as_text([*names, *ours])])]
    size = max(1, _CELLS_A_BLOCK // len(columns))
    for start in range(0, len(order), size):
        work.report(0.6 + 0.4 * start / len(order))
        some = order[start : start + size]
        parts.append(csv_lines(zip(*(_cells(column, some) for column in columns), strict=True)))
    if not all(part.isascii() for part in parts):
        parts.insert(0, "\ufeff")  # Without the mark, Excel takes UTF-8 for the system's encoding.
    return Predicted(parts, len(order), tuple(f"{table.name}: {note}" for note in notes))


def _added(fit: Fit, x: Matrix, is_logged: bool) -> Iterator[Column]:
    target, estimates = fit.data.target, fit.estimate(x)
    yield Column(replace(target, name="prediction"), predictions := fit.decision.of(estimates))
    if is_logged:
        yield Column(Variable("exp(prediction)"), np.exp(predictions))
    for level, chances in zip(target.levels, estimates, strict=False):
        yield Column(Variable(f"p({level})"), chances)
    if isinstance(bart := fit.details, Bart):
        # For the response itself or, with two classes, for the chance of the second.
        of = f" p({target.levels[1]})" if target.levels else ""
        ends = bart.interval(x) if target.levels else bart.prediction_interval(x)
        for side, end in zip(("lower", "upper"), ends, strict=True):
            yield Column(replace(target, name=f"{side} 95%{of}", levels=()), end)


def _cells(column: Column, rows: Indices) -> list[str]:
    """As the file has them. A row past the column's end is blank."""
    own = rows.clip(max=len(column.values) - 1)
    if column.written is None:
        cells = texts_of(column.variable, column.values[own])
        has_words = column.variable.qualitative
    else:
        written = column.written[own]
        cells = written.raw.tolist()
        has_words = bool((np.isnan(written.numbers) & written.filled).any())
    for blank in np.flatnonzero(own != rows):
        cells[blank] = ""
    return all_as_text(cells) if has_words else cells
