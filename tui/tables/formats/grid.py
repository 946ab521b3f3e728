"""A file cut into records and fields, before anything is known of names or kinds."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Indices, Mask, Vector
from tui.tables.formats.cells import Bytes, Cells


@dataclass(frozen=True, eq=False)
class Fields:
    """Cells, with the value and flags that `plain_numbers` gives each."""

    cells: Cells
    numbers: Vector
    flags: Bytes

    def __getitem__(self, which: Indices | Mask | slice) -> "Fields":
        return Fields(self.cells[which], self.numbers[which], self.flags[which])


@dataclass(frozen=True, eq=False)
class Grid:
    """Record r is `counts[r]` fields from `firsts[r]` on. Empty records are not held."""

    fields: Fields
    firsts: Indices
    counts: Indices
    lines: Indices

    def __len__(self) -> int:
        return len(self.firsts)

    def __getitem__(self, which: Indices | Mask | slice) -> "Grid":
        return Grid(self.fields, self.firsts[which], self.counts[which], self.lines[which])

    def row(self, r: int) -> list[str]:
        return self.fields.cells[self.firsts[r] : self.firsts[r] + self.counts[r]].texts()

    def at(self, j: int) -> Indices:
        """Where each record's field j is, or its last field if it has too few."""
        return self.firsts + np.minimum(j, self.counts - 1)

    def columns(self, width: int) -> list[Fields]:
        """The first `width` columns, of records that all have as many."""
        steps = np.diff(self.firsts)
        if not len(steps) or (steps != steps[0]).any():
            return [self.fields[self.firsts + j] for j in range(width)]
        # Evenly spaced records need no copying.
        start, stop = self.firsts[0], self.firsts[-1] + 1
        return [self.fields[start + j : stop + j : steps[0]] for j in range(width)]

    def extents(self) -> Indices:
        """How many fields each record has, without the empty ones at its end."""
        extents = self.counts.copy()
        open_ended = np.arange(len(self))
        while len(open_ended):
            last = self.firsts[open_ended] + extents[open_ended] - 1
            open_ended = open_ended[self.fields.cells.lengths[last] == 0]
            extents[open_ended] -= 1
        return extents

    def usual_count(self) -> int:
        """The number of fields in the records that hold most of the fields."""
        tally = np.bincount(self.counts)
        return int((tally * np.arange(len(tally))).argmax())

    def follows_gap(self, r: int) -> bool:
        return r > 0 and bool(self.lines[r] > self.lines[r - 1] + 1)
