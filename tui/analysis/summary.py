"""A first look at a table in numbers: each column's size, centre and spread."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.arrays import Vector
from engine.data.dataset import MISSING, Variable
from engine.data.describing import Description, correlation
from engine.errors import InputError
from engine.wording import listed, quoted
from tui.analysis.spreadsheet import texts_of
from tui.draw import numbers
from tui.tables.conditions import Condition, condition_named, rows_where
from tui.tables.limits import require_within
from tui.tables.table import Column, Table

MAX_GROUPS = 50


@dataclass(frozen=True)
class ColumnSummary:
    variable: Variable
    missing: int
    spread: Description | None
    """For numbers and dates, if there are any."""
    levels: dict[str, int]
    """For labels: the rows of each level that is present, the commonest first."""
    correlation: float | None

    @property
    def cells(self) -> list[str]:
        """For a number, its spread and then its gaps, as a table has them. Empty for any other."""
        if not self.spread or self.variable.is_date:
            return []
        spread = ("" if value is None else numbers.short(value, 3) for value in self.spread)
        return [*spread, f"{self.missing or ''}"]

    @property
    def in_words(self) -> str:
        if spread := self.spread:
            is_date = self.variable.is_date
            text = numbers.date if is_date else lambda value: numbers.short(value, 4)
            said = f"{text(spread.min)} to {text(spread.max)}, with median {text(spread.median)}"
            if spread.sd is not None and not is_date:
                said += f", mean {text(spread.mean)}, SD {text(spread.sd)}"
        elif len(self.levels) > 6 and max(self.levels.values()) <= 2:
            said = f"{len(self.levels):,} labels, such as {quoted(next(iter(self.levels)))}"
        else:
            said = listed([f"{level} ({rows:,})" for level, rows in self.levels.items()], 6)
        return (said or "no values") + f"; {self.missing:,} missing" * bool(self.missing)


@dataclass(frozen=True)
class Group:
    name: str
    """Empty if the rows are not grouped."""
    rows: int
    columns: tuple[ColumnSummary, ...]


def summarise(
    table: Table,
    columns: Sequence[str] = (),
    where: Sequence[str] = (),
    by: str | None = None,
    target: str | None = None,
    skip: range = range(0),
) -> list[Group]:
    """Each number is correlated with `target`. That and `by` may be conditions."""
    wanted = rows_where([Condition.parse(text, table) for text in where], table)
    if skip.stop > table.n:
        raise InputError(f"--skip ends at row {skip.stop:,}, but the last is {table.n:,}.")
    if not len(wanted := wanted[(wanted < skip.start) | (wanted >= skip.stop)]):
        raise InputError("--skip leaves no rows.")
    table = table.rows(wanted)
    shown = [_column(name, table) for name in columns] or table.columns
    against = None if target is None else _column(target, table)
    if against and len(against.variable.levels) > 2:
        raise InputError(f"'{against.name}' has many labels, and so no correlation. Use --by.")
    groups = {"": np.ones(table.n, np.bool_)}
    if by is not None:
        column = _column(by, table)
        values, which = np.unique(column.values, return_inverse=True)
        advice = f"Group by a condition, such as '{column.name} > 0'."
        require_within(MAX_GROUPS, len(values), f"'{column.name}'", "values", advice)
        names = (f"{column.name}: {text or MISSING}" for text in texts_of(column.variable, values))
        groups = {name: which == i for i, name in enumerate(names)}
    return [
        Group(
            name,
            int(rows.sum()),
            tuple(
                _summary(c.variable, c.values[rows], against.values[rows] if against else None)
                for c in shown
            ),
        )
        for name, rows in groups.items()
    ]


def _column(name: str, table: Table) -> Column:
    condition = condition_named(name, table)
    return condition.answers(table) if condition else table.column(name)


def _summary(variable: Variable, values: Vector, against: Vector | None) -> ColumnSummary:
    known = values[~np.isnan(values)]
    missing = len(values) - len(known)
    if not variable.qualitative:
        r = None if against is None else correlation(values, against)
        spread = Description.of(known) if len(known) else None
        return ColumnSummary(variable, missing, spread, {}, r)
    counts = np.bincount(known.astype(np.intp))
    ranked = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist()
    levels = {variable.levels[code]: int(counts[code]) for code in ranked}
    return ColumnSummary(variable, missing, None, levels, None)
