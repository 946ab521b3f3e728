"""A teacher's file as rows of text. No cell is ever taken for a number."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from engine.errors import InputError
from tui.classroom.names import login_of
from tui.tables.formats.decoding import decode
from tui.tables.formats.workbook import read_sheet

Rows = list[list[str]]

TITLE_ROWS = 20
"""How far down the headings are looked for."""
_MOST_BYTES = 20_000_000


@contextmanager
def opened(path: Path, encoding: str | None = None) -> Iterator[list[Rows]]:
    """The rows, as each separator would divide them. A fault within gets the file's name."""
    with path.open("rb") as stream:
        data = stream.read(_MOST_BYTES + 1)
    try:
        if len(data) > _MOST_BYTES:
            raise InputError(f"The file is over {_MOST_BYTES:,} bytes, too large for a roster.")
        yield _readings(data, encoding) if data else [[]]
    except (InputError, csv.Error) as error:
        raise InputError(f"{path.name}: {error}") from None


def key(heading: str) -> str:
    """`First Name`, `first_name` and `FirstName` are one heading."""
    return re.sub("[._-]", "", login_of(heading))


def require_within_headings(row: list[str], headings: list[str]) -> None:
    if any(map(str.strip, row[len(headings) :])):
        raise InputError(
            f"The row '{' | '.join(row[:4])}' has more cells than there are headings. "
            "Put quotes around a name that has a comma in it."
        )


def _readings(data: bytes, encoding: str | None) -> list[Rows]:
    if data.startswith(b"PK\x03\x04"):
        grid, _ = read_sheet(data, None)
        return [[grid.row(r) for r in range(len(grid))]]
    text = decode(data, encoding)[0].decode(errors="replace")
    text = re.sub(r'(?i)\A"?sep=.*', "", text)  # Excel's note of the separator.
    # Names have spaces in them, and may have a comma, so a comma is the last choice.
    return [
        list(csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True))
        for mark in "\t;|,"
    ]
