"""One sheet of an xlsx workbook, as the records that a text file would give."""

import io
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

import numpy as np
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from engine.errors import InputError, suggest
from engine.wording import NEVER_CALCULATED, listed, quoted, spell, tidy
from engine.work import part
from tui.tables import limits
from tui.tables.formats.archive import survey
from tui.tables.formats.grid import Grid, Record
from tui.tables.limits import require_within
from tui.tables.table import find

_DAMAGE = (
    *(CalamineError, zipfile.BadZipFile, zlib.error),
    *(EOFError, OSError, OverflowError, RuntimeError, ValueError),
)


def read_sheet(data: bytes, wanted: str | None) -> tuple[Grid, list[str]]:
    with _refusing_damage():
        with part(0, 3):
            data, uncalculated = survey(data)
        with part(1, 3):
            sheet, notes = _choose(CalamineWorkbook.from_filelike(io.BytesIO(data)), wanted)
        if uncalculated:
            notes.append(NEVER_CALCULATED)
        if sheet.start is None:
            raise InputError(f"The sheet {quoted(sheet.name)} is empty.")
        require_within(limits.MAX_COLUMNS, sheet.width, "The sheet", "columns")
        is_number = bytearray()
        with part(2, 3):
            grid = Grid.of(_records(sheet, is_number), sheet.height * sheet.width)
    # A cell that the workbook holds as a number has no decimal mark to doubt.
    grid.cells.flags[np.frombuffer(is_number, dtype=bool)] = 0
    return grid, notes


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        # A panic in calamine's Rust arrives as an exception that cannot be imported.
        if isinstance(error, _DAMAGE) or type(error).__name__ == "PanicException":
            raise InputError(f"The workbook is damaged: {tidy(str(error))[:100]}") from None
        raise


def _choose(book: CalamineWorkbook, wanted: str | None) -> tuple[CalamineSheet, list[str]]:
    about = [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
    names = [tidy(sheet.name) for sheet in about]
    if wanted is not None:
        k = find(wanted, names)
        if k is None:
            k = find(wanted, [str(place + 1) for place in range(len(names))])
        if k is None:
            raise InputError(f"There is no sheet {quoted(wanted)}. {suggest(wanted, names)}")
        return book.get_sheet_by_name(about[k].name, load_merged_cells=True), []
    visible = [sheet for sheet in about if sheet.visible == SheetVisibleEnum.Visible] or about
    if not visible:
        raise InputError("The workbook has no sheet of cells.")
    sheets = [book.get_sheet_by_name(sheet.name, load_merged_cells=True) for sheet in visible[:20]]
    # The first sheet of some size: a cover or a page of notes is small, or one column wide.
    sizes = [sheet.height * max(0, sheet.width - 1) for sheet in sheets]
    sheet = next(s for s, size in zip(sheets, sizes, strict=True) if 2 * size >= max(sizes))
    others = [quoted(name) for name in names if name != tidy(sheet.name)]
    choice = f", not {listed(others)} (--sheet chooses)" if others else ""
    return sheet, [f"Read the sheet {quoted(sheet.name)}{choice}."]


def _records(sheet: CalamineSheet, is_number: bytearray) -> Iterator[Record]:
    """The rows with something in them. Each of their cells adds its type to `is_number`."""
    size = 0
    for line, row in enumerate(_rows(sheet), 1):
        if row.count("") < len(row):
            fields = [_written(cell) for cell in row]
            size += sum(map(len, fields))
            require_within(limits.MAX_BYTES, size, "The sheet", "characters")
            is_number.extend([isinstance(cell, float) for cell in row])
            yield line, fields


def _rows(sheet: CalamineSheet) -> Iterator[Sequence[object]]:
    """A cell that is merged down its column holds for each row that it spans."""
    first_column = sheet.start[1] if sheet.start else 0
    starting = defaultdict(list)
    for (top, left), (bottom, right) in sheet.merged_cell_ranges:
        if left == right and 0 <= left - first_column < sheet.width:
            starting[top].append((left - first_column, bottom))
    spans: dict[int, tuple[object, int]] = {}
    rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for r, row in enumerate(map(list, rows)):
        spans = {j: span for j, span in spans.items() if r <= span[1]}
        if row.count("") < len(row):
            for j, (value, _) in spans.items():
                row[j] = value
        spans |= {j: (row[j], bottom) for j, bottom in starting.get(r, ())}
        yield row


def _written(cell: object) -> str:
    if isinstance(cell, float):
        return spell(cell)
    if isinstance(cell, str):
        return tidy(cell)
    if isinstance(cell, timedelta):
        hours, rest = divmod(abs(cell), timedelta(hours=1))
        return f"{'-' if cell.days < 0 else ''}{hours}{str(rest).removeprefix('0')}"
    if isinstance(cell, CellError):
        return cell.value
    return str(cell).upper() if isinstance(cell, bool) else str(cell)
