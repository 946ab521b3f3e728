"""A row to send down a tree: picked from the table, or typed a value at a time."""

import math

from engine.data.dataset import MISSING, UNSEEN
from engine.errors import InputError, suggest
from tui.lab.outline import Row
from tui.lab.study import Study
from tui.tables.options import ReadOptions
from tui.tables.reading import read_table
from tui.tables.table import find

_GAPS = ("", "?", "na", "missing")


def row_on(study: Study, typed: str) -> int:
    """Which of the rows in use has this number: its line in the file, if there is a file."""
    table, rows, text = study.rows.table, study.rows.train.rows, typed.strip().replace(",", "")
    _, lines = table.numbering
    if not (text.isdecimal() and len(text) < 10 and int(text) in lines):
        span = f"{table.place(0)} to {lines[-1]}"
        raise InputError(f"No training row starts there. They run from {span}.")
    if not (found := lines[rows] == int(text)).any():
        raise InputError("That row lacks a value, so it was dropped.")
    return int(found.argmax())


def shown_value(study: Study, j: int, row: Row) -> float:
    """Predictor j as it would stand in the table, before any logarithm."""
    return math.exp(row[j]) if study.rows.train.sources[j] in study.log else row[j]


def typed_value(study: Study, j: int, typed: str) -> float:
    """What the model takes for predictor j, from text as it would stand in the table."""
    name, feature = study.rows.train.sources[j], study.rows.data.features[j]
    if typed.strip().lower() in _GAPS and find(typed, feature.levels) is None:
        if not feature.qualitative:
            return math.nan
        return feature.levels.index(MISSING) if MISSING in feature.levels else UNSEEN
    if feature.qualitative:
        code = find(typed, feature.levels)
        if code is None:
            raise InputError(f"'{name}' has no level '{typed}'. {suggest(typed, feature.levels)}")
        return code
    value = _as_a_cell(study, name, typed)
    if math.isnan(value):
        wanted = "a date, such as 2024-03-31" if feature.is_date else "a number"
        raise InputError(f"'{name}' needs {wanted}, not '{typed}'.")
    if name in study.log and value <= 0:
        raise InputError(f"'{name}' has a logarithm taken, so it must be above 0.")
    return math.log(value) if name in study.log else value


def _as_a_cell(study: Study, name: str, typed: str) -> float:
    """Read as a test file would be, with the column's own decimal mark and order of dates."""
    text = "".join('"' + cell.replace('"', '""') + '"\n' for cell in (name, typed))
    options = ReadOptions(encoding="utf-8", separator=",", header=1, keep_rows=True)
    try:
        return float(read_table(text.encode(), options, like=study.rows.table).columns[0].values[0])
    except InputError:
        return math.nan
