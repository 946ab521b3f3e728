"""What a script must say, whatever its language."""

import csv
import io
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from engine.data.dataset import Variable
from engine.errors import InputError
from engine.wording import listed, tidy
from tui.analysis.command import command
from tui.analysis.fitting import Analysis
from tui.analysis.opening import STANDARD_INPUT
from tui.analysis.spreadsheet import csv_lines, texts_of
from tui.tables import bundled
from tui.tables.table import Column, Table

Writer = TypeVar("Writer")

TIED_NEIGHBOURS = (
    "It keeps exactly k neighbours, where rows tied at the k-th distance share our votes."
)
_GAPS = ("", "NA")
_WIDTH = 98


class Source(NamedTuple):
    """A file that any CSV reader reads as we did, or else the lines of a clean copy."""

    path: str | None
    lines: list[str]
    gaps: list[str]


class Recipe:
    def __init__(self, analysis: Analysis) -> None:
        self.plan, self.fit, self.rows = analysis.plan, analysis.fit, analysis.rows
        rows, asked = self.rows, self.rows.question
        *self.features, self.target = rows.train.sources
        self.logged = sorted(rows.train.logged)
        self.fold_column = asked.fold_column and rows.whole.column(asked.fold_column).name
        self.fold_count = 0 if self.fit.folds is None else int(self.fit.folds.max()) + 1

        response = rows.derived.column if rows.derived else self.target
        needed = [*self.features, response, *(condition.column for condition in rows.where)]
        columns = list(dict.fromkeys(filter(None, [*needed, self.fold_column])))
        self.text = [name for name in columns if rows.whole.column(name).variable.qualitative]
        self.labels = [name for name in self.features if name in self.text]
        # By the script's name for each.
        self.sources = {"train": _source(asked.file, rows.whole, columns)}
        if asked.test is not None and rows.whole_test:
            self.sources["test"] = _source(asked.test, rows.whole_test, needed)
        self.is_copied = not all(source.path for source in self.sources.values())

    @property
    def complete(self) -> list[str]:
        """The script's tables that lose their rows with gaps."""
        if self.rows.question.complete_rows:
            return ["train", "test"] if self.fit.test else ["train"]
        return ["train"] if self.fit.settings.model == "poly" else []

    @property
    def classes(self) -> list[str | float]:
        """As the script's table holds them."""
        levels = self.fit.data.target.levels
        is_text = self.rows.derived or self.target in self.text
        return list(levels) if is_text else list(map(float, levels))

    def writer(self, writers: Mapping[str, Writer], language: str) -> Writer:
        if (model := self.fit.settings.model) not in writers:
            known = listed(list(writers), 9)
            raise InputError(f"There is no {language} script for {model}, only for {known}.")
        return writers[model]

    def heading(self, library: str, differences: Sequence[str]) -> list[str]:
        """The command is on a line that Python does not search for the file's encoding."""
        fit, said = self.fit, list(differences)
        if fit.chosen or self.plan.sweep:
            said.append("The settings that stattutor chose are fixed here, and not chosen again.")
        if self.is_copied:
            said.append(
                "This script holds a copy of your data as stattutor read them, since a plain CSV "
                "reader would not read them that way. Dates are days since 1970."
            )
            said += self.rows.whole.notes
        errors = {"training": fit.train_error, "cross-validated": fit.cv_error}
        errors |= {"out-of-bag": fit.oob_error, "test": fit.test_error}
        found = ", ".join(f"{name} {e:.6g}" for name, e in errors.items() if e is not None)
        lines = [f"Repeats this analysis in {library}:", ""]
        lines += ["  " + tidy(command(self.rows.question, self.plan)), ""]
        lines += [*textwrap.wrap(f"stattutor's errors were: {found}.", _WIDTH), ""]
        lines += ["Where the results will differ:"]
        for text in said or ["Nowhere, but for rounding."]:
            lines += textwrap.wrap(text, _WIDTH, initial_indent="- ", subsequent_indent="  ")
        return [f"# {line}".rstrip() for line in lines]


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
        return Source(str(path.absolute()), [], list(_GAPS))
    rows = [list(columns), *zip(*map(_cleaned, columns.values()), strict=True)]
    return Source(None, csv_lines(rows).splitlines(), [""])


def _cleaned(column: Column) -> list[str]:
    # A level that the training table lacks has the code −1, and any new name does for it.
    levels = column.variable.levels and (*column.variable.levels, "(unseen)")
    return texts_of(Variable(column.name, levels), column.values)


def _is_plain(path: Path, columns: Mapping[str, Column]) -> bool:
    """Whether it is UTF-8 with commas and names on top, and each cell says just what we read."""
    try:
        text = path.read_bytes().decode() if path.is_file() else "\n"
        names, *rows = csv.reader(io.StringIO(text, newline=""), strict=True)
        if text[0] == "\ufeff" or any(len(row) != len(names) for row in rows):
            return False
        for name, column in columns.items():
            j, is_text = names.index(name), column.variable.qualitative
            cells = ["" if row[j] in _GAPS else row[j] for row in rows]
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
