"""A table as it was read: every column, with its gaps and the guesses made about it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from engine.arrays import Indices, Vector
from engine.data.dataset import Variable
from engine.errors import InputError, suggest
from engine.wording import tidy
from tui.tables.formats.cells import Cells
from tui.tables.options import Kind


@dataclass(frozen=True, eq=False)
class Column:
    variable: Variable
    values: Vector
    """Numbers, days since 1970 or level codes, with NaN where a value is missing."""
    left_out: str | None = None
    """Why it is not a predictor by default, as a clause: 'it is an identifier'."""
    notes: tuple[str, ...] = ()
    kind_given: bool = False
    """Whether the user chose its kind."""
    convention: str | None = None
    """The decimal mark or date order that it was read with, for a test file to follow."""
    unit: str = ""
    """What was written beside its numbers, such as % or kg."""
    shortened: bool = False
    """Whether a K or an M after its numbers stood for thousands or millions."""
    written: Cells | None = None
    """Its cells as the file has them."""

    def __post_init__(self) -> None:
        self.values.flags.writeable = False

    @property
    def name(self) -> str:
        return self.variable.name

    @property
    def kind(self) -> Kind:
        if self.variable.qualitative:
            return "qualitative"
        return "date" if self.variable.is_date else "quantitative"

    @property
    def missing(self) -> int:
        return int(np.isnan(self.values).sum())

    def why_left_out(self, complete_rows: bool) -> str | None:
        """Where incomplete rows are dropped, a column must not take most of the rows with it."""
        n = len(self.values)
        if complete_rows and not self.left_out and 2 * self.missing > n:
            return f"it is mostly missing ({self.missing:,} of {n:,} rows)"
        return self.left_out


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    columns: tuple[Column, ...]
    notes: tuple[str, ...] = ()
    """The guesses about the file as a whole."""
    lines: Indices = field(default_factory=lambda: np.empty(0, np.intp))
    """The line of the file, or row of the sheet, on which each row starts. May be left empty."""
    blank_lines: Indices = field(default_factory=lambda: np.empty(0, np.intp))
    """The lines that have the shape of a row and nothing in them. They are not among the rows."""
    reader: Callable[[Indices, "Table | None"], tuple[Column, ...]] | None = None
    """Reads the cells of some rows afresh. None if the table came from no file."""

    @property
    def n(self) -> int:
        return len(self.columns[0].values)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    def column(self, name: str) -> Column:
        return self.columns[position(name, self.names, self.name)]

    def rows(self, which: Indices) -> "Table":
        """Some of the rows, with the guesses that were made about them all."""
        columns = tuple(replace(c, values=c.values[which], written=None) for c in self.columns)
        lines = self.lines[which] if len(self.lines) else self.lines
        return Table(self.name, columns, self.notes, lines)

    def read_again(self, which: Indices, like: "Table | None" = None) -> "Table":
        """Some of the rows, read as if the file had no others."""
        if self.reader is None:
            return self.rows(which)
        return Table(self.name, self.reader(which, like), self.notes, self.lines[which])

    @property
    def numbering(self) -> tuple[str, Indices]:
        """How the user tells rows apart: by their lines in the file, or else by counting them."""
        return ("line", self.lines) if len(self.lines) else ("row", np.arange(self.n) + 1)

    def place(self, row: int) -> str:
        """Where the user will find a row."""
        word, numbers = self.numbering
        return f"{word} {numbers[row]}"


def find(name: str, names: Sequence[str]) -> int | None:
    """Where `name` is, forgiving spaces, and letter case when only one name fits."""
    name = tidy(name)
    if name in names:
        return names.index(name)
    alike = [j for j, other in enumerate(names) if other.casefold() == name.casefold()]
    return alike[0] if len(alike) == 1 else None


def position(name: str, names: Sequence[str], table: str = "") -> int:
    found = find(name, names)
    if found is None:
        message = f"{table or 'The table'} has no column '{tidy(name)}'. {suggest(name, names)}"
        if not name.isascii():
            message += " If the file's letters were misread, name its encoding with --encoding."
        raise InputError(message)
    return found
