"""One sheet of an xlsx workbook, as the records that a text file would give."""

import io
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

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
from engine.work import part, report
from tui.tables import limits
from tui.tables.formats.grid import Grid
from tui.tables.formats.splitting import split
from tui.tables.limits import require_within
from tui.tables.table import find

_CHUNK = 1_000_000
_FILLED_CELL = re.compile(rb"""[<:]c\s[^<>]*?\br=["']([A-Za-z]+)(\d+)["'][^<>]*+(?<!/)>""")
_ROW = re.compile(rb"""[<:]row\s[^<>]*?\br=["'](\d+)""")
_CELL_END = re.compile(rb"[/:]c>")
# A formula whose result is empty text has been calculated, and says t="str".
_UNCALCULATED = re.compile(
    rb"""<c\b(?![^<>]*t=["']str)[^<>]*><f\b[^<>]*(?:/>|>[^<>]*</f>)(?:<v ?/>|<v></v>)?</c>"""
)
_DAMAGE = (
    *(CalamineError, zipfile.BadZipFile, zlib.error),
    *(EOFError, OSError, OverflowError, RuntimeError, ValueError),
)


def read_sheet(data: bytes, wanted: str | None) -> tuple[Grid, list[str]]:
    with _refusing_damage():
        with part(0, 4):
            uncalculated = _survey(data)
        with part(1, 4):
            sheet, notes = _choose(CalamineWorkbook.from_filelike(io.BytesIO(data)), wanted)
        if uncalculated:
            notes.append(NEVER_CALCULATED)
        if sheet.start is None:
            raise InputError(f"The sheet {quoted(sheet.name)} is empty.")
        require_within(limits.MAX_COLUMNS, sheet.width, "The sheet", "columns")
        with part(2, 4):
            text, is_number = _as_text(sheet)
    with part(3, 4):
        grid = split(text, "\t")
    # A cell that the workbook holds as a number has no decimal mark to doubt.
    flags = grid.fields.flags * ~np.frombuffer(is_number, dtype=bool)
    return replace(grid, fields=replace(grid.fields, flags=flags)), notes


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        # A panic in calamine's Rust arrives as an exception that cannot be imported.
        if isinstance(error, _DAMAGE) or type(error).__name__ == "PanicException":
            raise InputError(f"The workbook is damaged: {tidy(str(error))[:100]}") from None
        raise


def _survey(data: bytes) -> bool:
    """Refuse a workbook that is too large, and say whether any formula lacks its result.

    Calamine holds the whole rectangle around a sheet's cells, and shows such a formula as empty.
    """
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise InputError("This archive is not an xlsx workbook. Save the table as xlsx or CSV.")
        size = sum(member.file_size for member in archive.infolist())
        require_within(limits.MAX_UNPACKED_BYTES, size, "The workbook", "bytes when unpacked")
        done, uncalculated = 0, False
        for member in archive.infolist():
            height, width, rest = 0, 0, b""
            with archive.open(member) as stream:
                while chunk := stream.read(_CHUNK):
                    report((done := done + len(chunk)) / size)
                    rows, columns = _reach(xml := rest + chunk)
                    uncalculated |= b"<f" in xml and bool(_UNCALCULATED.search(xml))
                    height, width, rest = max(height, rows), max(width, columns), chunk[-1000:]
                    subject = f"A sheet that reaches row {height:,} and column {width:,}"
                    advice = "Delete any stray cell far from the table, or save the table as CSV."
                    require_within(limits.MAX_SHEET_CELLS, height * width, subject, "cells", advice)
    return uncalculated


def _reach(xml: bytes) -> tuple[int, int]:
    """The furthest row and column that hold a value in a piece of a sheet."""
    if cells := _FILLED_CELL.findall(xml):
        last = max({letters.upper() for letters, _ in cells}, key=lambda s: (len(s), s))[:8]
        width = sum((letter - ord("@")) * 26**k for k, letter in enumerate(reversed(last)))
        return max(map(int, {row for _, row in cells})), width
    # Cells may go without an address, and then follow one another along their row.
    pieces = _ROW.split(xml)
    filled = [
        (int(r), len(_CELL_END.findall(text)))
        for r, text in zip(pieces[1::2], pieces[2::2], strict=True)
    ]
    return max((r for r, n in filled if n), default=0), max((n for _, n in filled), default=0)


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


def _as_text(sheet: CalamineSheet) -> tuple[bytes, bytearray]:
    """Tab-separated lines, one for each row of the sheet, and a flag for each cell's type."""
    lines, is_number, size = [], bytearray(), 0
    for r, row in enumerate(_rows(sheet)):
        report(r / (sheet.total_height + 1))
        if row.count("") == len(row):
            lines.append(b"")
            is_number.append(False)
            continue
        lines.append("\t".join(map(_written, row)).encode(errors="replace"))
        is_number.extend([isinstance(cell, float) for cell in row])
        require_within(
            limits.MAX_BYTES, size := size + len(lines[-1]), "The sheet", "bytes of text"
        )
    return b"\n".join([*lines, b""]), is_number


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
        return '"' + tidy(cell).replace('"', '""') + '"'
    if isinstance(cell, CellError):
        return cell.value
    return str(cell).upper() if isinstance(cell, bool) else str(cell)
