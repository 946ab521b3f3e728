"""CSV for a teacher to open in a spreadsheet, in which a name or an id stays as it is."""

import codecs
import csv
import io
import os
import re
import stat
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from tui.cli.output import glyphs

Row = Sequence[str | float]
_TIME = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d")


def write_csv(rows: Sequence[Row], file: str, force_ascii: bool) -> None:
    """Without the byte-order mark at its start, Excel misreads every accent."""
    if file != "-":
        Path(file).write_text(as_csv(rows), encoding="utf-8-sig", newline="")
    elif _prints_to_a_file() and not force_ascii:
        # A file, through >. A pipe leads to a program, which would take the mark for text.
        sys.stdout.flush()
        sys.stdout.buffer.write(codecs.BOM_UTF8 + as_csv(rows).encode())
    else:
        # Spelt before it is guarded, since a symbol's ASCII form may start with = or +.
        spell = glyphs(force_ascii).printed
        spelt = ([spell(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
        print(as_csv(spelt).replace("\r\n", "\n"), end="")


def as_csv(rows: Iterable[Row]) -> str:
    sheet = io.StringIO()
    # Quoted, so that a spreadsheet that splits at semicolons cannot start a cell inside a name.
    csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_guarded, row) for row in rows)
    return sheet.getvalue()


def _guarded(cell: str | float) -> str | float:
    """Text that a spreadsheet would take for a formula or a number gets a leading apostrophe."""
    is_safe = not isinstance(cell, str) or not cell or cell[0].isalpha() or _TIME.fullmatch(cell)
    return cell if is_safe else f"'{cell}"


def _prints_to_a_file() -> bool:
    try:
        return stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)
    except io.UnsupportedOperation:
        return False
