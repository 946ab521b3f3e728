"""Every row of the table with a model's prediction for it, as CSV."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from engine import work
from engine.data.dataset import Variable
from engine.ensembles.forest import Forest
from engine.work import stage
from tui.analysis.spreadsheet import all_as_text, as_text, csv_lines, texts_of, unused
from tui.lab.models import Models
from tui.tables.table import Column

USES = ("not trained on", "trained on", "test row")
_CELLS_A_BLOCK = 20_000
_NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]+)?")


def predictions_csv(models: Models) -> Iterator[str]:
    """`held-out` always comes from a model that never saw the row. `fitted` may not."""
    rows, table = models.rows, models.study.table
    with stage(0, 0.5):
        fit = models.fit()
    place, lines = table.numbering
    trained = rows.train.rows
    trained = lines.searchsorted(rows.table.lines[trained]) if len(table.lines) else trained
    with stage(0.5, 0.6), np.errstate(over="ignore", invalid="ignore"):
        # With rows set aside, the training rows were read on their own, and these must match.
        alike = table.read_again(np.arange(table.n), rows.table) if len(rows.set_aside) else table
        fitted = fit.estimate(rows.train.predictors(alike)[0])
    held_out, fold, use = fitted.copy(), np.full(table.n, np.nan), np.zeros(table.n)
    unseen = fit.details.oob_estimates if isinstance(fit.details, Forest) else np.nan
    held_out[:, trained] = unseen if fit.held_out_estimates is None else fit.held_out_estimates
    use[rows.set_aside], use[trained] = USES.index("test row"), USES.index("trained on")
    if fit.folds is not None:
        fold[trained] = fit.folds + 1

    target, decided = fit.data.target, fit.decision.of(held_out)
    added = [
        (replace(target, name=f"fitted {target.name}"), fit.decision.of(fitted)),
        (
            replace(target, name=f"held-out {target.name}"),
            np.where(np.isnan(held_out[0]), np.nan, decided),
        ),
        *((Variable(f"held-out p({c})"), p) for c, p in zip(target.levels, held_out, strict=False)),
        (Variable("fold"), fold),
        (Variable("use", USES), use),
    ]
    columns = [
        Column(Variable(unused(place, table.names)), lines.astype(float)),
        *table.columns,
        *(Column(replace(v, name=unused(v.name, table.names)), values) for v, values in added),
    ]
    # Without the mark, Excel takes UTF-8 for the system's own encoding.
    yield "\ufeff" + csv_lines([[as_text(column.name) for column in columns]])
    size, used = max(1, _CELLS_A_BLOCK // len(columns)), rows.train.sources
    for start in range(0, table.n, size):
        work.report(0.6 + 0.4 * start / table.n)
        cells = (_cells(c, slice(start, start + size), c.name in used) for c in columns)
        yield csv_lines(zip(*cells, strict=True))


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
