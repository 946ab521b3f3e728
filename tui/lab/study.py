"""A table, and the question that the learner asks of it."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from engine.data.dataset import Dataset
from engine.errors import InputError
from tui.analysis.question import Question
from tui.analysis.rows import Rows, prepare
from tui.lab.sources import Source
from tui.tables import bundled
from tui.tables.conditions import condition_named
from tui.tables.limits import require_within
from tui.tables.options import ReadOptions
from tui.tables.reading import read_table
from tui.tables.selecting import HOW_TO_USE
from tui.tables.table import Column, Table, find

MAX_SERVED_BYTES = 20_000_000


@dataclass(frozen=True, eq=False)
class Study:
    """Changing one is instant. Only `rows` looks at the rows."""

    table: Table
    asks: Question
    """The question, but for its predictors."""
    choices: tuple[tuple[str, bool], ...] = ()
    """The columns that the learner has put in or left out. The reader decides the rest."""

    @classmethod
    def read(cls, source: Source, options: ReadOptions, *, served: bool = False) -> Study:
        if served:  # Everyone in the class may open it at once.
            require_within(MAX_SERVED_BYTES, source.path.stat().st_size, source.name, "bytes")
        table = read_table(source.path, options, name=source.name)
        path = source.path  # A report is read elsewhere, so it names no more folders than it must.
        near = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
        file = source.name if bundled.locate(source.name) == path else str(near)
        return cls(table, Question(file, "", options=options))

    @classmethod
    def of_rows(cls, name: str, data: Dataset) -> Study:
        pairs = zip((*data.features, data.target), (*data.x.T, data.y), strict=True)
        columns = tuple(Column(variable, values.copy()) for variable, values in pairs)
        return cls(Table(name, columns), Question(name, data.target.name))

    def asking(self, **changes: Any) -> Study:
        return replace(self, asks=replace(self.asks, **changes))

    def asked(self, source: Source) -> Study:
        """With the source's own question, whose names may be mistaken."""
        study = self.asking(**source.asks)
        features, log, drop = (
            tuple(self.table.column(name).name for name in names)
            for names in (source.features, source.log, study.asks.drop)
        )
        study = study.asking(log=log, drop=())
        study = study.predicting(source.target) if source.target else study
        if study.target in features:
            raise InputError(f"'{study.target}' is the response, so it cannot be a predictor too.")
        choices = tuple((name, name in features) for name in self.table.names if features)
        return replace(study, choices=choices).using(drop, False)

    def predicting(self, name: str) -> Study:
        """A column, or a condition such as 'Sales > 8'."""
        target = (condition_named(name, self.table) or self.table.column(name)).name
        if self.target in ("", target):
            return self.asking(target=target)
        return self.asking(target=target, task=None, positive=None, threshold=None)

    def like(self, other: Study) -> Study:
        """With as much of another study's question as this table can answer."""
        numeric = {c.name for c in self.table.columns if c.kind == "quantitative"}
        log = tuple(name for name in other.log if name in numeric)
        asks = replace(other.asks, target="", log=log, options=self.asks.options)
        study = replace(self, asks=asks, choices=other.choices)
        try:
            return study.predicting(other.target) if other.target else study
        except InputError:
            return study.asking(positive=None, threshold=None)

    @property
    def target(self) -> str:
        return self.asks.target

    @property
    def log(self) -> frozenset[str]:
        return frozenset(self.asks.log)

    @cached_property
    def response(self) -> str:
        """The column that the target is, or is made from."""
        condition = condition_named(self.target, self.table)
        return condition.column if condition else self.target

    @cached_property
    def _barred(self) -> tuple[str, ...]:
        folds = find(self.asks.fold_column or "", self.table.names)
        return (self.response,) if folds is None else (self.response, self.table.names[folds])

    @cached_property
    def _usable(self) -> tuple[str, ...]:
        others = (column for column in self.table.columns if column.name not in self._barred)
        return tuple(c.name for c in others if not c.why_left_out(self.asks.complete_rows))

    @cached_property
    def features(self) -> tuple[str, ...]:
        chosen = (
            dict.fromkeys(self._usable, True)
            | dict(self.choices)
            | dict.fromkeys(self._barred, False)
        )
        return tuple(name for name in self.table.names if chosen.get(name))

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
        return self.asking(log=tuple(sorted(self.log ^ {column.name})))

    @cached_property
    def question(self) -> Question:
        """As a command would ask it: by the columns to use or to drop, whichever are fewer."""
        used = set(self.features)
        drop = tuple(name for name in self._usable if name not in used)
        asks = replace(self.asks, log=tuple(sorted(self.log & {*used, self.target})))
        if used <= set(self._usable) and len(drop) < len(used):
            return replace(asks, drop=drop)
        return replace(asks, features=self.features)

    @cached_property
    def rows(self) -> Rows:
        if not self.target:
            raise InputError("Choose the column to predict first: move to it and press Enter.")
        if not self.features:
            raise InputError("There is no predictor. Move to a column and press u to use it.")
        rows = prepare(self.question, self.table)
        rows.decision  # noqa: B018 - A class that is not there is refused now.
        return rows

    @cached_property
    def reading_notes(self) -> tuple[str, ...]:
        """Every guess about the file and its columns, used or not."""
        columns, used = self.table.columns, {self.response, *self.features}
        complete = self.asks.complete_rows
        unused = {c.name: c.why_left_out(complete) for c in columns if c.name not in used}
        return (
            *self.table.notes,
            *(f"'{name}' is left out: {reason}." for name, reason in unused.items() if reason),
            *(note for column in columns for note in column.notes),
        )

    @property
    def notes(self) -> tuple[str, ...]:
        """With rows set aside, each side is read again. Only what that changes is news."""
        said = set(map(_gist, self.reading_notes))
        own = (note.removesuffix(HOW_TO_USE) for note in self.rows.notes)
        return (*self.reading_notes, *(note for note in own if _gist(note) not in said))


def _gist(note: str) -> str:
    return re.sub(r"^Test rows: |, in [\d,]+ rows?", "", note)
