"""The people in a gradebook export."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from engine.errors import InputError
from engine.wording import tidy
from tui.classroom.gradebooks.systems import BRIGHTSPACE, CANVAS_BOOK, System, recognise
from tui.classroom.identity import NUMBER, USERNAME, Identity
from tui.classroom.spreadsheet import TITLE_ROWS, Rows, key, require_within_headings

_RUINED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
"""A long number that a spreadsheet has rounded."""
_CANVAS_OWN = {"pointspossible", "muted", "manualposting", ""}
_MADE_UP_LOGIN = re.compile(r"[0-9a-f]{16,}", re.IGNORECASE)


class Person(NamedTuple):
    name: str
    identity: Identity
    cells: list[str]
    """The row as it was written, with a cell for each heading."""


@dataclass(frozen=True)
class Gradebook:
    system: System
    headings: list[str]
    keys: list[str]
    rows: Rows
    """All below the headings."""

    @property
    def kinds(self) -> list[str]:
        """The kinds of id to match on, the surest first."""
        return [kind for heading, kind in self.system.ids.items() if heading in self.keys]

    @cached_property
    def people(self) -> list[Person]:
        """Each once. An id that two of them share identifies neither."""
        listed = (self._person(row) for row in self.rows)
        unique = {(one.name, *one.identity.items()): one for one in listed if self._is_learner(one)}
        uses = Counter(
            (k, v.casefold()) for one in unique.values() for k, v in one.identity.items()
        )
        people = []
        for one in unique.values():
            own = {k: v for k, v in one.identity.items() if uses[k, v.casefold()] == 1}
            if not own.keys() & self.kinds:
                shared = next(iter(one.identity.values()))
                raise InputError(f"'{one.name}' and someone else both have the id {shared}.")
            people.append(one._replace(identity=own))
        return people

    @property
    def left_out(self) -> list[str]:
        """How each row starts that is not a learner's, other than Canvas's own."""
        others = (row for row in self.rows if not self._is_learner(self._person(row)))
        starts = (tidy(row[0] if self.system is CANVAS_BOOK else " ".join(row)) for row in others)
        return [start[:40] for start in starts if key(start) not in _CANVAS_OWN]

    @property
    def points_row(self) -> list[str] | None:
        """Canvas's row of what each column is out of."""
        return next((row for row in self.rows if key(row[0]) == "pointspossible"), None)

    def _cell(self, row: list[str], *keys: str) -> str:
        return next((tidy(row[self.keys.index(k)]) for k in keys if k in self.keys), "")

    def _person(self, row: list[str]) -> Person:
        identity = {}
        for heading, kind in self.system.ids.items():
            cell = self._cell(row, heading).removeprefix("'")
            cell = cell.removeprefix("#" if self.system is BRIGHTSPACE else "")
            if cell.strip("-") and not _RUINED.fullmatch(cell):
                identity[kind] = cell
        name = self._cell(row, "student")
        if name.count(",") == 1:
            name = " ".join(reversed(name.split(",")))
        name = name or f"{self._cell(row, 'firstname')} {self._cell(row, 'lastname', 'surname')}"
        return Person(tidy(name) or identity.get(USERNAME, identity.get(NUMBER, "")), identity, row)

    def _is_learner(self, person: Person) -> bool:
        ids, first = person.identity, person.cells[0]
        username = ids.get(USERNAME, "")
        if self.system is CANVAS_BOOK:
            is_test = key(person.name) == "teststudent" or _MADE_UP_LOGIN.fullmatch(username)
            return bool(ids) and not (is_test and NUMBER not in ids)
        if self.system is BRIGHTSPACE and tidy(first)[:1] != "#" and self._ids_are_marked:
            return False  # A note or a total, typed where the ids are.
        return bool(ids) and not username.endswith("_previewuser")

    @cached_property
    def _ids_are_marked(self) -> bool:
        return 2 * sum(tidy(row[0])[:1] == "#" for row in self.rows) > len(self.rows)


def find_gradebook(readings: list[Rows]) -> Gradebook | None:
    """The gradebook in a file, if it is laid out as one of the four systems would."""
    for reading in readings:
        rows = [row for row in reading if any(map(str.strip, row))]
        for top, headings in enumerate(rows[:TITLE_ROWS]):
            below = rows[top + 1] if top + 1 < len(rows) else []
            if found := recognise([*map(tidy, headings)], [*map(tidy, below)]):
                return _gradebook(*found, headings, rows[top + 1 :])
    return None


def _gradebook(system: System, keys: list[str], headings: list[str], rows: Rows) -> Gradebook:
    # A spreadsheet may have left empty columns on either side.
    used = [j for j, heading in enumerate(headings) if heading.strip()]
    start, end = used[0], used[-1] + 1
    for row in rows:
        require_within_headings(row, headings)
    body = [(row + [""] * end)[start:end] for row in rows if row != headings]
    return Gradebook(system, headings[start:end], keys[start:end], body)
