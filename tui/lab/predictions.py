"""Every row of the table with a model's prediction for it, as CSV."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from engine import work
from engine.data.dataset import Variable
from engine.work import stage
from tui.analysis.spreadsheet import all_as_text, as_text, csv_lines, texts_of, unused
from tui.lab.models import Models
from tui.lab.study import Study
from tui.tables.selecting import Selection
from tui.tables.table import Column

USES = ("lacks a predictor", "not trained on", "trained on")
_CELLS_A_BLOCK = 20_000
_NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]+)?")


def predictions_csv(models: Models, method: str) -> Iterator[str]:
    """`held-out` always comes from a model that never saw the row. `fitted` may not."""
    study, table = models.study, models.study.table
    with stage(0, 0.5):
        fit = models.fit(method)
    trained = study.selection.rows[models.taken(method)]
    (fitted, fold), use = np.full((2, table.n), np.nan), np.zeros(table.n)
    with stage(0.5, 0.6):
        usable = predictable(study)
        fitted[usable.rows] = fit.predict(usable.data.x)
    held_out = fitted.copy()
    use[usable.rows] = USES.index("not trained on")
    use[trained] = USES.index("trained on")
    held_out[trained] = np.nan if fit.held_out is None else fit.held_out
    if fit.folds is not None:
        fold[trained] = fit.folds + 1

    target, lines = fit.data.target, table.lines if len(table.lines) else np.arange(table.n) + 1
    added = [
        (replace(target, name=f"fitted {target.name}"), fitted),
        (replace(target, name=f"held-out {target.name}"), held_out),
        (Variable("fold"), fold),
        (Variable("use", USES), use),
    ]
    place = "line" if len(table.lines) else "row"
    columns = [
        Column(Variable(unused(place, table.names)), lines.astype(float)),
        *table.columns,
        *(Column(replace(v, name=unused(v.name, table.names)), values) for v, values in added),
    ]
    # Without the mark, Excel takes UTF-8 for the system's own encoding.
    yield "\ufeff" + csv_lines([[as_text(column.name) for column in columns]])
    size, used = max(1, _CELLS_A_BLOCK // len(columns)), study.selection.sources
    for start in range(0, table.n, size):
        work.report(0.6 + 0.4 * start / table.n)
        cells = (_cells(c, slice(start, start + size), c.name in used) for c in columns)
        yield csv_lines(zip(*cells, strict=True))


def predictable(study: Study) -> Selection:
    """The rows that have every predictor, whether or not they have a response."""
    chosen, columns = study.selection, []
    for column in study.table.columns:
        values = column.values
        if column.name == study.target:
            values = np.full(len(values), values[chosen.rows[0]])
        elif column.name in study.log:
            values = np.where(values > 0, values, np.nan)
        columns.append(replace(column, values=values))
    return chosen.apply(replace(study.table, columns=tuple(columns)))


def _cells(column: Column, rows: slice, is_used: bool) -> list[str]:
    if column.written is not None and not is_used:
        return list(map(as_text, column.written[rows].texts()))
    variable = column.variable
    cells = texts_of(variable, column.values[rows])
    if variable.qualitative:
        cells = all_as_text(cells)
    if column.written is None:
        return cells
    is_number = column.kind == "quantitative"
    # A float loses the zeros of 007, the last digits of a long identifier, and any stray word.
    return [
        as_text(written) if not cell or (is_number and _says(written, cell)) else cell
        for cell, written in zip(cells, column.written[rows].texts(), strict=True)
    ]


def _says(written: str, number: str) -> bool:
    return bool(_NUMBER.fullmatch(written)) and float(written) == float(number)
