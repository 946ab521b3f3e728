"""Cut text into records and fields, with the `csv` module."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from engine.errors import InputError
from tui.tables.columns.values import is_value
from tui.tables.formats.grid import Grid, Record
from tui.tables.limits import MAX_CELLS, MAX_CHARACTERS, MAX_TITLES, require_within
from tui.tables.progress import pulse

_BLOCK = 1_000_000
_AS_SPACES = bytes.maketrans(b"\t\v\f", b"   ")


def split(text: bytes, separator: str) -> Grid:
    """`text` is UTF-8 with no zero byte, and its lines end in \\n."""
    mark = separator.encode()
    if separator == " ":
        text = text.translate(_AS_SPACES)
    room = _room(text, mark)
    require_within(MAX_CELLS, room, "The table", "cells")
    if b'\\"' in text:
        text = _without_escapes(text, mark)
    top = enumerate(islice(io.BytesIO(text), MAX_TITLES), 1)
    spaced = frozenset(line for line, written in top if mark + b" " in written)
    return replace(Grid.of(_records(text, separator), room), spaced=spaced)


def _room(text: bytes, mark: bytes) -> int:
    """No less than the number of fields, so that too many are refused before any is read."""
    room = int(not text.endswith(b"\n"))
    for start in range(0, len(text), _BLOCK):
        pulse()
        block = text[start : start + _BLOCK]
        room += len(block.split()) if mark == b" " else block.count(mark) + block.count(b"\n")
    return room


def _records(text: bytes, separator: str) -> Iterator[Record]:
    csv.field_size_limit(MAX_CHARACTERS)
    reader = csv.reader(_lines(text, separator), delimiter=separator, skipinitialspace=True)
    start, line, width = 1, 1, 0
    fields: list[str] = []
    try:
        for fields in reader:
            start, line = line, reader.line_num + 1
            if line > start + 1 and _hides_rows(fields, separator, width):
                raise InputError(
                    f"A quotation mark opens on line {start} and swallows the rows below it. "
                    "Remove it, or close it on that line."
                )
            width = len(fields) or width
            yield start, fields
    except csv.Error:
        raise InputError(
            f"A quotation mark opens on line {line}, and does not close within the limit of "
            f"{MAX_CHARACTERS:,} characters."
        ) from None
    if fields:
        raise InputError(f"A quotation mark opens on line {start} and never closes.")


def _lines(text: bytes, separator: str) -> Iterator[str]:
    for number, line in enumerate(io.TextIOWrapper(io.BytesIO(text), "utf-8"), 1):
        if len(line) > MAX_CHARACTERS:
            require_within(MAX_CHARACTERS, len(line), f"Line {number}", "characters")
        yield line.strip(" \n") + "\n" if separator == " " else line
    yield "\n"  # An empty record, unless a quotation is still open.


def _hides_rows(fields: list[str], separator: str, width: int) -> bool:
    """Whether the lines of a record are themselves rows, which a stray quotation mark joined."""
    lines = separator.join(fields).strip("\n").split("\n")
    rows = (line.split(None if separator == " " else separator) for line in lines)
    whole = [row for row in rows if len(row) == width]
    if min(width, len(whole)) < 2 or 3 * len(whole) < 2 * len(lines):
        return False
    has_values = any(all(map(is_value, column)) for column in zip(*whole[:9], strict=True))
    return has_values or (width > 3 and len(whole) > 2)


def _without_escapes(text: bytes, mark: bytes) -> bytes:
    """R writes a quotation mark inside a quoted cell as \\", where `csv` expects it doubled."""
    edge = re.escape(mark) + rb"\n"
    cell = rb'(?<![^%b ])"(?:(?:[^"]++|"")*+|((?:[^"\\]++|\\.)*+))"(?= *+(?![^%b]))' % (edge, edge)
    return re.sub(cell, lambda m: b'"%b"' % m[1].replace(b'\\"', b'""') if m[1] else m[0], text)
