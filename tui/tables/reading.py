"""Read a file into a table: bytes, then records, then named columns, then kinds."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from engine.arrays import Indices
from engine.errors import InputError
from engine.wording import tidy
from engine.work import part
from tui.tables.columns.entries import Entries
from tui.tables.columns.kinds import read_column
from tui.tables.columns.quantities import Habits, shown_mark
from tui.tables.columns.usable import counts_rows, reason_to_leave_out
from tui.tables.formats.decoding import decode
from tui.tables.formats.grid import Grid
from tui.tables.formats.separators import choose_separator
from tui.tables.formats.splitting import split
from tui.tables.layout.rectangle import Layout, lay_out
from tui.tables.limits import MAX_BYTES, require_within
from tui.tables.options import SEPARATORS, Kind, ReadOptions
from tui.tables.progress import steady
from tui.tables.table import Column, Table, find, position

__all__ = ["ReadOptions", "read_table"]

_GUESS_ALL = ReadOptions()
_ZIP = b"PK\x03\x04"


def read_table(
    source: Path | bytes,
    options: ReadOptions = _GUESS_ALL,
    *,
    name: str = "",
    like: Table | None = None,
) -> Table:
    """Columns that the table `like` also has take its kinds and levels."""
    name = tidy(name or (source.name if isinstance(source, Path) else ""))
    try:
        with steady():
            with part(0, 2):
                grid, separator, notes = _records(_contents(source), options)
            with part(1, 2):
                layout = lay_out(grid, options)
                habits = Habits(shown_mark(grid.cells.flags), separator)
                columns = _columns(layout, options, habits, like)
    except InputError as error:
        raise InputError(f"{name}: {error}" if name else str(error)) from None
    if habits.shown == "," and not options.decimal:
        notes.append("Numbers have decimal commas (--decimal sets the mark).")
    # With rows taken out, a column that counts them no longer looks like one.
    layout = replace(layout, first_is_unnamed=_starts_with_index(layout, columns[0]))
    reader = partial(_some_rows, layout, options, habits)
    blank = _blank_lines(grid, layout)
    return Table(name, columns, (*notes, *layout.notes), layout.lines, blank, reader)


def _some_rows(
    layout: Layout, options: ReadOptions, habits: Habits, rows: Indices, like: Table | None
) -> tuple[Column, ...]:
    cells = {name: own[rows] for name, own in layout.columns.items()}
    habits = replace(habits, shown=shown_mark(np.concatenate([c.flags for c in cells.values()])))
    with steady():
        return _columns(
            replace(layout, columns=cells, lines=layout.lines[rows]), options, habits, like
        )


def _blank_lines(grid: Grid, layout: Layout) -> Indices:
    """Below the names. In a table of one column, an empty line between rows is such a row."""
    top, width = grid.lines[grid.lines < layout.lines[0]].max(initial=0), len(layout.columns)
    lines, counts = np.array(grid.empty, np.intp).reshape(-1, 2).T
    is_row = (counts >= width) | ((width == 1) & (lines < layout.lines[-1]))
    return np.asarray(lines[is_row & (lines > top)])


def _starts_with_index(layout: Layout, first: Column) -> bool:
    # With no names at all, only a count of the rows stands out, and beside y alone it is x.
    is_count = not layout.has_names and len(layout.columns) > 2 and counts_rows(first)
    return layout.first_is_unnamed or is_count


def _contents(source: Path | bytes) -> bytes:
    if isinstance(source, Path):
        try:
            require_within(MAX_BYTES, source.stat().st_size, "The file", "bytes")
            with source.open("rb") as stream:
                # A pipe has no size to ask for, and may have no end.
                source = stream.read(-1 if source.is_file() else MAX_BYTES + 1)
        except OSError as error:
            raise InputError(f"The file cannot be read: {error.strerror}.") from None
    require_within(MAX_BYTES, len(source), "The file", "bytes or more")
    if not source:
        raise InputError("The file is empty.")
    return source


def _records(data: bytes, options: ReadOptions) -> tuple[Grid, str | None, list[str]]:
    if data.startswith(_ZIP):
        from tui.tables.formats.workbook import read_sheet

        grid, notes = read_sheet(data, options.sheet)
        return grid, None, notes
    text, notes = decode(data, options.encoding)
    separator, text = choose_separator(text, options.separator)
    if separator != ",":
        names = {mark: f"{word}s" for word, mark in SEPARATORS.items()}
        marks = names.get(separator, repr(separator))
        notes.append(f"Cells are separated by {marks} (--separator sets the mark).")
    return split(text, separator), separator, notes


def _columns(
    layout: Layout, options: ReadOptions, habits: Habits, like: Table | None
) -> tuple[Column, ...]:
    names = list(layout.columns)
    kinds = {} if like else _given_kinds(options, names)
    known = like.names if like else ()

    def read(name: str, habits: Habits) -> Column:
        k = find(name, known)
        model = like.columns[k] if like and k is not None else None
        entries = Entries(name, layout.columns[name], layout.lines, options, model)
        column = read_column(entries, model.kind if model else kinds.get(name), habits)
        is_index = name == names[0] and _starts_with_index(layout, column)
        reason = reason_to_leave_out(column, is_index)
        return replace(column, left_out=reason, kind_given=name in kinds, written=entries.cells)

    columns = {}
    for j, name in enumerate(names):
        with part(j, len(names)):
            columns[name] = read(name, habits)
    # Dates whose order is in doubt follow the other dates, if one order suits them all.
    orders = {
        name: c.convention for name, c in columns.items() if c.kind == "date" and c.convention
    }
    if len(set(orders.values())) > 1:
        for order in dict.fromkeys(orders.values()):
            again = {name: read(name, replace(habits, date_order=order)) for name in orders}
            if all(column.convention == order for column in again.values()):
                columns |= again
                break
    return tuple(columns.values())


def _given_kinds(options: ReadOptions, names: list[str]) -> dict[str, Kind]:
    kinds: dict[str, Kind] = {}
    for given, kind in options.kinds:
        name = names[position(given, names)]
        if kinds.setdefault(name, kind) != kind:
            raise InputError(f"'{name}' cannot be read with both --{kinds[name]} and --{kind}.")
    return kinds
