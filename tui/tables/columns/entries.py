"""One column's cells with all that is known about them, on their way to a kind."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Indices, Vector
from engine.wording import counted, listed, quoted
from tui.tables.columns.values import means_missing
from tui.tables.formats.cells import Cells
from tui.tables.options import ReadOptions
from tui.tables.table import Column


@dataclass(frozen=True)
class Habits:
    """What the file as a whole suggests about cells that could be read two ways."""

    shown: str | None
    """The decimal mark of most of its numbers."""
    separator: str | None
    date_order: str | None


@dataclass(frozen=True, eq=False)
class Entries:
    name: str
    cells: Cells
    lines: Indices
    options: ReadOptions
    habits: Habits
    like: Column | None
    """The training table's column of this name."""

    @cached_property
    def wordy(self) -> Indices:
        """The rows that hold something other than a plain number."""
        return np.flatnonzero(np.isnan(self.cells.numbers) & self.cells.filled)

    @cached_property
    def words(self) -> tuple[list[str], Indices]:
        """The texts of those rows, and each row's place among them."""
        return self.cells[self.wordy].coded()

    def text(self, row: int) -> str:
        return self.cells[row : row + 1].texts()[0]

    def example(self, row: int) -> str:
        return f"{quoted(self.text(row))} on line {self.lines[row]}"

    def gaps(self, values: Vector) -> tuple[Indices, list[str]]:
        """Of the filled rows with no value: the strays, and a note on those marked as missing."""
        rows = np.flatnonzero(np.isnan(values) & self.cells.filled)
        words, codes = self.cells[rows].coded()
        marks = np.array([means_missing(word, self.options.missing) for word in words], bool)
        used = [word for word, is_mark in zip(words, marks, strict=True) if is_mark]
        return rows[~marks[codes]], self.missing_note(used, int(marks[codes].sum()))

    def missing_note(self, words: list[str], count: int) -> list[str]:
        shown = [quoted(word) for word in words if word]
        if not shown or self.options.missing is not None:
            return []
        means = "means" if len(shown) == 1 else "mean"
        return [
            f"In '{self.name}', {listed(shown)} {means} missing, in {counted(count, 'row')} "
            "(--missing sets the words)."
        ]

    def stray_note(self, strays: Indices, thing: str) -> list[str]:
        if not len(strays):
            return []
        verb = f"is not a {thing} and counts" if len(strays) == 1 else f"are not {thing}s and count"
        examples = ", ".join(self.example(row) for row in strays[:3])
        return [
            f"In '{self.name}', {counted(len(strays), 'cell')} {verb} as missing: {examples}"
            f"{', ...' if len(strays) > 3 else ''} (--qualitative reads the column as labels)."
        ]
