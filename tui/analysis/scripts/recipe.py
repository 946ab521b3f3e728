"""What a script must say, whatever its language."""

import csv
import io
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import numpy as np

from engine.assessment.fitting import Fit
from engine.errors import InputError
from engine.wording import listed, spell, tidy
from tui.analysis.command import command
from tui.analysis.fitting import Analysis
from tui.analysis.opening import STANDARD_INPUT
from tui.analysis.question import Question
from tui.analysis.spreadsheet import csv_lines
from tui.tables import bundled
from tui.tables.table import Column, Table

Writer = TypeVar("Writer")

GAPS = ("", "NA")
_WIDTH = 98


@dataclass(frozen=True)
class Source:
    """A file that any CSV reader reads as we did, or else the lines of a clean copy."""

    path: str | None
    lines: list[str]
    columns: list[str]


@dataclass(frozen=True, eq=False)
class Recipe:
    analysis: Analysis

    @property
    def fit(self) -> Fit:
        return self.analysis.fit

    @property
    def question(self) -> Question:
        return self.analysis.rows.question

    @property
    def target(self) -> str:
        return self.analysis.rows.train.sources[-1]

    @property
    def features(self) -> list[str]:
        return list(self.analysis.rows.train.sources[:-1])

    @property
    def labels(self) -> list[str]:
        """The columns to read as text."""
        whole = self.analysis.rows.whole
        return [name for name in self.source.columns if whole.column(name).variable.qualitative]

    @property
    def logged(self) -> list[str]:
        return sorted(self.analysis.rows.train.logged)

    @property
    def fold_column(self) -> str | None:
        name = self.question.fold_column
        return None if name is None else self.analysis.rows.whole.column(name).name

    @property
    def fold_count(self) -> int:
        return 0 if self.fit.folds is None else int(self.fit.folds.max()) + 1

    @property
    def classes(self) -> list[str | float]:
        """The positive class and then the other, as the script's table holds them."""
        levels = self.fit.data.target.levels[:: -1 if self.fit.decision.positive else 1]
        is_text = self.analysis.rows.derived or self.target in self.labels
        return list(levels) if is_text else list(map(float, levels))

    @cached_property
    def source(self) -> Source:
        return _source(self.question.file, self.analysis.rows.whole, self._needed(self.fold_column))

    @cached_property
    def test_source(self) -> Source | None:
        file, table = self.question.test, self.analysis.rows.whole_test
        return None if file is None or table is None else _source(file, table, self._needed(None))

    def writer(self, writers: Mapping[str, Writer], language: str) -> Writer:
        if (model := self.fit.settings.model) not in writers:
            known = listed(list(writers), 9)
            raise InputError(f"There is no {language} script for {model}, only for {known}.")
        return writers[model]

    def heading(self, library: str, differences: Sequence[str]) -> list[str]:
        """The command is on a line that Python does not search for the file's encoding."""
        fit, said = self.fit, list(differences)
        if fit.chosen or self.analysis.sweep:
            said.append("The settings that stattutor chose are fixed here, and not chosen again.")
        if not all(source.path for source in (self.source, self.test_source) if source):
            said.append(
                "This script holds a copy of your data as stattutor read them, since a plain CSV "
                "reader would not read them that way. Dates are days since 1970."
            )
            said += self.analysis.rows.whole.notes
        errors = {"training": fit.train_error, "cross-validated": fit.cv_error}
        errors |= {"out-of-bag": fit.oob_error, "test": fit.test_error}
        found = ", ".join(f"{name} {e:.6g}" for name, e in errors.items() if e is not None)
        lines = [f"Repeats this analysis in {library}:", ""]
        lines += ["  " + tidy(command(self.question, self.analysis.plan)), ""]
        lines += [*textwrap.wrap(f"stattutor's errors were: {found}.", _WIDTH), ""]
        lines += ["Where the results will differ:"]
        for text in said or ["Nowhere, but for rounding."]:
            lines += textwrap.wrap(text, _WIDTH, initial_indent="- ", subsequent_indent="  ")
        return [f"# {line}".rstrip() for line in lines]

    def _needed(self, fold_column: str | None) -> list[str]:
        rows = self.analysis.rows
        response = rows.derived.column if rows.derived else self.target
        names = [*self.features, response, *(c.column for c in rows.where), fold_column]
        return [name for name in dict.fromkeys(names) if name is not None]


def listing(items: Iterable[str], opening: str, closing: str, indent: str = "    ") -> str:
    """A list in code, on one line if it fits. Lines break between items, never within one."""
    lines = [""]
    for item in items:
        if lines[-1] and len(indent + lines[-1] + item) > _WIDTH - 2:
            lines.append("")
        lines[-1] += item + ", "
    if len(lines) == 1 and len(opening + lines[0]) < _WIDTH - 16:
        return opening + lines[0][:-2] + closing
    body = "\n".join(indent + line.rstrip() for line in lines)
    return f"{opening}\n{body[:-1]}\n{closing}"


def _source(file: str, table: Table, names: list[str]) -> Source:
    columns = {name: table.column(name) for name in names}
    if file != STANDARD_INPUT and _is_plain(path := bundled.locate(file), columns):
        return Source(str(path.absolute()), [], names)
    rows = [names, *zip(*map(_cleaned, columns.values()), strict=True)]
    return Source(None, csv_lines(rows).splitlines(), names)


def _cleaned(column: Column) -> list[str]:
    levels, values = column.variable.levels, column.values.tolist()
    if not levels:
        return ["" if value != value else spell(value) for value in values]
    # A level that the training table lacks has no code, and any new name does for it.
    return ["" if v != v else levels[int(v)] if v >= 0 else "(unseen)" for v in values]


def _is_plain(path: Path, columns: Mapping[str, Column]) -> bool:
    """Whether it is UTF-8 with commas and names on top, and each cell says just what we read."""
    try:
        text = path.read_bytes().decode() if path.is_file() else "\n"
        names, *rows = csv.reader(io.StringIO(text, newline=""), strict=True)
        if text[0] == "\ufeff" or any(len(row) != len(names) for row in rows):
            return False
        for name, column in columns.items():
            j, is_text = names.index(name), column.variable.qualitative
            cells = ["" if row[j] in GAPS else row[j] for row in rows]
            if is_text:
                known = column.variable.levels
                cells = [cell if cell in known or not cell else "(unseen)" for cell in cells]
                same = cells == _cleaned(column)
            else:
                numbers = [float(cell.replace("_", "?") or "nan") for cell in cells]
                same = np.array_equal(numbers, column.values, equal_nan=True)
            if not same or names.count(name) > 1:
                return False
    except (ValueError, csv.Error, OSError):
        return False
    return True
