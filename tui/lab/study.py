"""A table, and the question that the learner asks of it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.data.dataset import Dataset
from engine.errors import InputError
from tui.lab.sources import Source
from tui.tables.limits import require_within
from tui.tables.options import ReadOptions
from tui.tables.reading import read_table
from tui.tables.selecting import Selection, select
from tui.tables.table import Column, Table

MAX_SERVED_BYTES = 20_000_000


@dataclass(frozen=True, eq=False)
class Study:
    """Changing one is instant. Only `selection` looks at the rows."""

    table: Table
    target: str = ""
    choices: tuple[tuple[str, bool], ...] = ()
    """The columns that the learner has put in or left out. The reader decides the rest."""
    log: frozenset[str] = frozenset()
    complete_rows: bool = False

    @classmethod
    def read(cls, source: Source, options: ReadOptions, *, served: bool = False) -> Study:
        if served:  # Everyone in the class may open it at once.
            require_within(MAX_SERVED_BYTES, source.path.stat().st_size, source.name, "bytes")
        return cls(
            read_table(source.path, options, name=source.name), complete_rows=source.complete_rows
        )

    @classmethod
    def of_rows(cls, name: str, data: Dataset) -> Study:
        pairs = zip((*data.features, data.target), (*data.x.T, data.y), strict=True)
        columns = tuple(Column(variable, values.copy()) for variable, values in pairs)
        return cls(Table(name, columns), data.target.name)

    def asked(self, source: Source) -> Study:
        """With the source's own question, whose names may be mistaken."""
        target, features, log = (
            [self.table.column(name).name for name in names if name]
            for names in ([source.target], source.features, source.log)
        )
        if set(target) & set(features):
            raise InputError(f"'{target[0]}' is the response, so it cannot be a predictor too.")
        choices = tuple((name, name in features) for name in self.table.names if features)
        return replace(self, target="".join(target), choices=choices, log=frozenset(log))

    def like(self, other: Study) -> Study:
        """With as much of another study's question as this table can answer."""
        numeric = {c.name for c in self.table.columns if c.kind == "quantitative"}
        target = other.target if other.target in self.table.names else ""
        return replace(self, target=target, choices=other.choices, log=other.log & numeric)

    @cached_property
    def features(self) -> tuple[str, ...]:
        chosen = dict(self.choices)
        others = (column for column in self.table.columns if column.name != self.target)
        return tuple(
            c.name for c in others if chosen.get(c.name, not c.why_left_out(self.complete_rows))
        )

    def using(self, names: tuple[str, ...], used: bool) -> Study:
        choices = dict(self.choices) | dict.fromkeys(names, used)
        return replace(self, choices=tuple(choices.items()))

    def with_log_toggled(self, column: Column) -> Study:
        if column.name not in self.log:
            if column.kind != "quantitative":
                raise InputError(f"'{column.name}' does not hold numbers, so it has no logarithm.")
            if (below := column.values <= 0).any():
                place = self.table.place(int(np.argmax(below)))
                raise InputError(
                    f"A logarithm needs values above 0, and '{column.name}' is not on {place}."
                )
        return replace(self, log=self.log ^ {column.name})

    @cached_property
    def selection(self) -> Selection:
        if not self.target:
            raise InputError("Choose the column to predict first: move to it and press Enter.")
        if not self.features:
            raise InputError("There is no predictor. Move to a column and press u to use it.")
        return select(
            self.table,
            self.target,
            self.features,
            log=sorted(self.log),
            complete_rows=self.complete_rows,
        )

    @cached_property
    def reading_notes(self) -> tuple[str, ...]:
        """Every guess about the file and its columns, used or not."""
        columns, used = self.table.columns, {self.target, *self.features}
        unused = {c.name: c.why_left_out(self.complete_rows) for c in columns if c.name not in used}
        return (
            *self.table.notes,
            *(f"'{name}' is left out: {reason}." for name, reason in unused.items() if reason),
            *(note for column in columns for note in column.notes),
        )

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.reading_notes, *self.selection.notes)))
