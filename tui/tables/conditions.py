"""A test on one column, such as `Sales > 8`: to choose rows by, or to make two classes."""

import operator
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

import numpy as np

from engine.arrays import Indices
from engine.data.dataset import Variable
from engine.errors import InputError, suggest
from engine.wording import quoted, spell, tidy
from tui.tables.table import Column, Table, find

ANSWERS = ("No", "Yes")
_SIGNS = {
    "<=": operator.le, ">=": operator.ge, "!=": operator.ne, "==": operator.eq,
    "<": operator.lt, ">": operator.gt, "=": operator.eq,
}  # fmt: skip
_SIGN = re.compile("|".join(_SIGNS))


@dataclass(frozen=True)
class Condition:
    column: str
    sign: str
    """As Python and R write it."""
    value: float | str
    """A number, days since 1970, or a level."""
    name: str

    @classmethod
    def parse(cls, text: str, table: Table) -> "Condition":
        if not (signs := list(_SIGN.finditer(text))):
            raise InputError(
                f"{quoted(text)} is not a condition. Write a column, one of < <= = != >= >, and a "
                "value, all in quotation marks: 'Sales > 8'."
            )
        # A column's own name may have a sign in it.
        named = (sign for sign in signs if find(text[: sign.start()], table.names) is not None)
        found = next(named, signs[0])
        column, sign = table.column(text[: found.start()]), found[0].replace("==", "=")
        value, shown = _value(column, sign, tidy(text[found.end() :]))
        name = f"{column.name} {sign} {shown}"
        return cls(column.name, "==" if sign == "=" else sign, value, name)

    def answers(self, table: Table) -> Column:
        """No or Yes for each row, and a gap where the row has one."""
        column, value = table.column(self.column), self.value
        if isinstance(value, str):
            levels = column.variable.levels
            value = levels.index(value) if value in levels else np.inf
        holds = np.where(np.isnan(column.values), np.nan, _SIGNS[self.sign](column.values, value))
        return Column(Variable(self.name, ANSWERS), holds, notes=column.notes)

    def added_to(self, table: Table) -> Table:
        return replace(table, columns=(*table.columns, self.answers(table)))


def condition_named(name: str, table: Table) -> Condition | None:
    """What a name means if it is no column's, but has the form of a condition."""
    is_condition = find(name, table.names) is None and _SIGN.search(name)
    return Condition.parse(name, table) if is_condition else None


def rows_where(conditions: Sequence[Condition], table: Table) -> Indices:
    """The rows that meet them all. A gap meets none."""
    meets = np.ones(table.n, np.bool_)
    for condition in conditions:
        meets &= condition.answers(table).values == 1
    if not meets.any():
        wanted = " and ".join(condition.name for condition in conditions)
        raise InputError(f"No row of {table.name or 'the table'} has {wanted}.")
    return np.flatnonzero(meets)


def _value(column: Column, sign: str, text: str) -> tuple[float | str, str]:
    name, levels = f"'{column.name}'", column.variable.levels
    if levels:
        if sign not in ("=", "!="):
            raise InputError(f"{name} holds labels, which have no order. Use = or !=.")
        code = find(text, levels)
        if code is None and (code := find(text.strip("'\""), levels)) is None:
            raise InputError(f"{name} has no level {quoted(text)}. {suggest(text, levels)}")
        return levels[code], levels[code]
    try:
        if column.variable.is_date:
            return (datetime.fromisoformat(text) - datetime(1970, 1, 1)) / timedelta(1), text
        if np.isfinite(number := float(text)):
            return number, spell(number)
    except (ValueError, TypeError):
        pass
    form = "a date such as 2024-01-31" if column.variable.is_date else "a number such as 1500.5"
    raise InputError(f"Compare {name} with {form}, not with {quoted(text)}.")
