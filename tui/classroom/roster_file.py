"""The names in a teacher's file: one a line, or a column of a spreadsheet."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from engine.errors import InputError, suggest
from engine.wording import tidy
from tui.classroom.spreadsheet import TITLE_ROWS, Rows, key, require_within_headings

_WHOLE = ("fullname", "studentname", "learnername", "displayname", "name", "names")
_FIRST = ("firstname", "firstnames", "givenname", "givennames", "forename", "forenames", "first")
_LAST = ("lastname", "surname", "familyname", "last")
_ACCOUNT = ("student", "students", "learner", "learners", "username", "login")
_NOT_NAMES = {"", "total", "totals", "average", "pointspossible", "email", *_FIRST, *_LAST}
# The headings that say where the names are, best first.
_HEADINGS = (
    *((first, last) for first in (*_FIRST, "name") for last in _LAST),
    *((heading,) for heading in (*_WHOLE, *_ACCOUNT)),
)


class Listed(NamedTuple):
    names: list[str]
    left_out: list[str]
    """The first cell of each row that gave no name, headings aside."""


def read_names(readings: list[Rows], columns: Sequence[str] = ()) -> Listed:
    """`columns` are headings, or positions from 1. Their cells are joined to make each name."""
    rows = _rows(readings)
    if not rows or not (listed := _names(rows, columns)).names:
        raise InputError("There are no names in the file.")
    return listed


def _rows(readings: list[Rows]) -> Rows:
    rows = _filled(max(readings, key=_divided))
    if 2 * max(map(_divided, readings)) >= len(rows) or _find(rows, _HEADINGS, least_width=2):
        return rows
    return _filled(readings[0])


def _divided(rows: Rows) -> int:
    return sum(len(row) > 1 for row in rows)


def _filled(rows: Rows) -> Rows:
    """The rows with something in them that is not a comment."""
    tidied = ([tidy(cell) for cell in row] for row in rows)
    return [row for row in tidied if any(row) and not re.match(r"#\s*\w", row[0])]


def _find(
    rows: Rows, choices: Sequence[Sequence[str]], least_width: int = 1
) -> tuple[int, list[int]] | None:
    """The first row with one of these sets of headings, and where they are in it."""
    for top, row in enumerate(rows[:TITLE_ROWS]):
        keys = [key(cell) for cell in row]
        for headings in choices:
            if len(row) >= least_width and all(heading in keys for heading in headings):
                return top, [keys.index(heading) for heading in headings]
    return None


def _locate(rows: Rows, columns: Sequence[str]) -> tuple[int, list[int]]:
    """The row of headings (-1 if there is none), and the positions of the names."""
    used = sorted({j for row in rows for j, cell in enumerate(row) if cell})
    # In a table, a title has one cell and the headings have more.
    usual = _find(
        [row if sum(map(bool, row)) > 1 or len(used) < 2 else [] for row in rows], _HEADINGS
    )
    if columns and all(column.isdecimal() and int(column) for column in columns):
        return usual[0] if usual else -1, [int(column) - 1 for column in columns]
    widest = max(rows[:TITLE_ROWS], key=lambda row: sum(map(bool, row)))
    if columns:
        if found := _find(rows, [[key(column) for column in columns]]):
            return found
        missing = next((c for c in columns if key(c) not in map(key, widest)), columns[0])
        raise InputError(f"There is no column '{missing}'. {suggest(missing, widest)}")
    if usual:
        return usual
    if len(used) == 1:
        return -1, used
    raise InputError(
        f"Which column has the names? The table starts: {' | '.join(widest[:8])}. Give --column "
        "with a heading or, if there are none, a position. Repeat it to join two columns."
    )


def _names(rows: Rows, columns: Sequence[str]) -> Listed:
    top, positions = _locate(rows, columns)
    headings = rows[top] if top >= 0 else None
    names, left_out = [], []
    for r, row in enumerate(rows):
        if row == headings:
            continue
        if headings and r > top:
            require_within_headings(row, headings)
        name = tidy(" ".join(row[j] for j in positions if j < len(row)))
        if r > top and key(name) not in _NOT_NAMES:
            names.append(name)
        else:
            left_out.append(next(filter(None, row)))
    return Listed(names, left_out)
