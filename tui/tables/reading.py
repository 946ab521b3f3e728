"""Read a file into a table: bytes, then records, then named columns, then kinds."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from engine.arrays import Indices
from engine.errors import InputError
from engine.wording import tidy
from engine.work import part
from tui.tables.columns.entries import Entries, Habits
from tui.tables.columns.kinds import read_column
from tui.tables.columns.quantities import shown_mark
from tui.tables.columns.usable import reason_to_leave_out
from tui.tables.formats.cells import Cells
from tui.tables.formats.decoding import decode
from tui.tables.formats.grid import Grid
from tui.tables.formats.separators import choose_separator
from tui.tables.formats.splitting import split
from tui.tables.layout.rectangle import Layout, lay_out
from tui.tables.limits import MAX_BYTES, require_within
from tui.tables.options import SEPARATORS, Kind, ReadOptions
from tui.tables.table import Column, Table, find, position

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
        with part(0, 2):
            grid, separator, notes = _records(_contents(source), options)
        with part(1, 2):
            layout = lay_out(grid, options)
            reader = partial(_columns, layout, options, separator)
            columns = reader(slice(None), like)
    except InputError as error:
        raise InputError(f"{name}: {error}" if name else str(error)) from None
    if _shown_mark(layout.columns.values()) == "," and not options.decimal:
        notes.append("Numbers have decimal commas (--decimal sets the mark).")
    return Table(name, columns, (*notes, *layout.notes), layout.lines, layout.blank_lines, reader)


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


def _shown_mark(columns: Iterable[Cells]) -> str | None:
    return shown_mark(np.concatenate([cells.flags for cells in columns]))


def _columns(
    layout: Layout,
    options: ReadOptions,
    separator: str | None,
    rows: Indices | slice,
    like: Table | None,
) -> tuple[Column, ...]:
    """Every guess about the columns rests on these rows alone."""
    cells, names = {name: own[rows] for name, own in layout.columns.items()}, list(layout.columns)
    shown, lines = _shown_mark(cells.values()), layout.lines[rows]
    kinds = {} if like else _given_kinds(options, names)
    known = like.names if like else ()

    def read(name: str, date_order: str | None = None) -> Column:
        k = find(name, known)
        model = like.columns[k] if like and k is not None else None
        habits = Habits(shown, separator, date_order)
        entries = Entries(name, cells[name], lines, options, habits, model)
        column = read_column(entries, model.kind if model else kinds.get(name))
        reason = reason_to_leave_out(column, name == names[0] and layout.starts_with_index)
        return replace(column, left_out=reason, kind_given=name in kinds, written=entries.cells)

    columns = {}
    for j, name in enumerate(names):
        with part(j, len(names)):
            columns[name] = read(name)
    # Dates whose order is in doubt follow the other dates, if one order suits them all.
    orders = {
        name: c.convention for name, c in columns.items() if c.kind == "date" and c.convention
    }
    if len(set(orders.values())) > 1:
        for order in dict.fromkeys(orders.values()):
            again = {name: read(name, order) for name in orders}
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
