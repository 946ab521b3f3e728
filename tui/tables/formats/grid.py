"""A file cut into records and fields, before anything is known of names or kinds."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np

from engine.arrays import Indices, Mask
from engine.work import report
from tui.tables.formats.cells import Cells
from tui.tables.limits import MAX_COLUMNS, require_within

Record: TypeAlias = tuple[int, list[str]]
"""The line on which a record starts, and its fields."""
CHUNK = 50_000
"""How many cells are read together."""


@dataclass(frozen=True, eq=False)
class Grid:
    """Record r is `counts[r]` cells from `firsts[r]` on. Empty records are not held."""

    cells: Cells
    firsts: Indices
    counts: Indices
    lines: Indices
    empty: tuple[Indices, Indices]
    """The lines and the counts of the records that are not held."""
    spaced: frozenset[int] = frozenset()
    """The lines near the top that have a space after a separator, as prose does."""

    @classmethod
    def of(cls, records: Iterable[Record], room: int) -> "Grid":
        """`room` is no less than the number of fields."""
        sizes, lines, done = array("q"), array("q"), 0
        cells = Cells.with_room(room)
        chunk: list[str] = []
        for line, fields in records:
            if len(fields) > MAX_COLUMNS:
                require_within(MAX_COLUMNS, len(fields), f"Line {line}", "columns")
            sizes.append(len(fields))
            lines.append(line)
            chunk += fields
            if len(chunk) >= CHUNK or not len(lines) % CHUNK:
                report(done / max(room, 1))
                cells.put(done, Cells.of(chunk))
                done, chunk = done + len(chunk), []
        cells.put(done, Cells.of(chunk))
        cells = cells[: done + len(chunk)]
        counts, starts = np.array(sizes), np.array(lines)
        firsts, held = counts.cumsum() - counts, counts > 0
        held[held] = np.logical_or.reduceat(cells.filled, firsts[held])
        return cls(cells, firsts, counts, starts, (starts[~held], counts[~held]))[held]

    def __len__(self) -> int:
        return len(self.firsts)

    def __getitem__(self, which: Indices | Mask | slice) -> "Grid":
        return replace(
            self, firsts=self.firsts[which], counts=self.counts[which], lines=self.lines[which]
        )

    def row(self, r: int) -> list[str]:
        return self.cells[self.firsts[r] : self.firsts[r] + self.counts[r]].texts()

    def column(self, j: int) -> Cells:
        """Each record's field j, or its last field if it has too few."""
        return self.cells[self.firsts + np.minimum(j, self.counts - 1)]

    def extents(self) -> Indices:
        """How many fields each record has, without the empty ones at its end."""
        extents = self.counts.copy()
        open_ended = np.arange(len(self))
        while len(open_ended):
            last = self.firsts[open_ended] + extents[open_ended] - 1
            open_ended = open_ended[~self.cells.filled[last]]
            extents[open_ended] -= 1
        return extents

    def follows_gap(self, r: int) -> bool:
        return r > 0 and bool(self.lines[r] > self.lines[r - 1] + 1)
