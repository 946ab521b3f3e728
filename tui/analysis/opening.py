"""Reading what a command calls FILE."""

import sys
from pathlib import Path

from engine.errors import InputError
from tui.tables import bundled
from tui.tables.limits import MAX_BYTES
from tui.tables.options import ReadOptions
from tui.tables.reading import read_table
from tui.tables.table import Table

STANDARD_INPUT = "-"


def read(file: str, options: ReadOptions, like: Table | None = None) -> Table:
    """A path, a bundled data set, or standard input."""
    if file != STANDARD_INPUT:
        return read_table(bundled.locate(file), options, name=Path(file).name, like=like)
    if sys.stdin is None or sys.stdin.isatty():
        raise InputError("The file - means standard input, but no table is piped in.")
    # One byte past the limit is enough for the reader to refuse.
    content = sys.stdin.buffer.read(MAX_BYTES + 1)
    return read_table(content, options, name="Standard input", like=like)
