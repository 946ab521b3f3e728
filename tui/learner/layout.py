"""The tables of the progress file: reading them with every row checked, and writing them."""

import sqlite3
from collections.abc import Sequence
from typing import Any, NamedTuple

from tui.learner.rows import (
    SKIPPED,
    Bookmark,
    Context,
    Entry,
    Move,
    Row,
    Setting,
    Visit,
    utc_offset,
)

FORMAT = 2

Rows = dict[type[Row], list[Any]]
"""Everything in a file, by kind of row, oldest first."""

_SQL_TYPES = {str: "TEXT", int: "INTEGER", float: "REAL"}
# A value outside these could not be turned into a date, or would be no use as an index.
_BOUNDS = {
    "at": (0, 3e10),
    "utc_offset": (-86400, 86400),
    "chance": (0, 1),
    "beat": (0, 1e6),
    "fading": (0, 3),
    "step": (0, 99),
}


class Damaged(Exception):
    pass


class Newer(Exception):
    pass


class SqlTable(NamedTuple):
    name: str
    columns: dict[str, type]
    key: int = 0
    """How many of the first columns identify a row."""

    @property
    def create(self) -> str:
        parts = [f"{name} {_SQL_TYPES[kind]} NOT NULL" for name, kind in self.columns.items()]
        if self.key:
            parts.append(f"PRIMARY KEY ({', '.join(list(self.columns)[: self.key])})")
        return f"CREATE TABLE {self.name} ({', '.join(parts)})"

    @property
    def insert(self) -> str:
        return f"INSERT OR REPLACE INTO {self.name} VALUES ({', '.join('?' * len(self.columns))})"

    def fits(self, rows: Sequence[Sequence[Any]]) -> bool:
        """Whether every value is of its column's type, and within its bounds."""
        columns = zip(*rows, strict=True)
        for (name, kind), values in zip(self.columns.items(), columns, strict=False):
            if set(map(type, values)) != {kind}:
                return False
            bounds = _BOUNDS.get(name)
            if bounds and (min(values) < bounds[0] or max(values) > bounds[1]):
                return False
        return not rows or len(rows[0]) == len(self.columns)


TABLES: dict[type[Row], SqlTable] = {
    Entry: SqlTable("attempts", Entry.__annotations__),
    Visit: SqlTable("visits", Visit.__annotations__, key=3),
    Bookmark: SqlTable("bookmarks", Bookmark.__annotations__, key=3),
    Setting: SqlTable("settings", Setting.__annotations__, key=1),
}
_IN_LESSON = {"course": str, "lesson": str}
FIRST_TABLES = (
    SqlTable("answers", _IN_LESSON | {"question": str, "answer": str, "correct": int, "at": float}),
    SqlTable("pages", _IN_LESSON | {"page": str, "at": float}, key=3),
    TABLES[Setting],
)


def nothing() -> Rows:
    return {kind: [] for kind in TABLES}


def format_of(disk: sqlite3.Connection) -> int:
    version: int = disk.execute("PRAGMA user_version").fetchone()[0]
    if not 0 <= version < 20:  # No release is that far ahead.
        raise Damaged
    if version > FORMAT:
        raise Newer
    return version


def read(disk: sqlite3.Connection) -> Rows:
    """All of a sound file, in either format. Call it within a transaction."""
    version = format_of(disk)
    schema = dict(disk.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'"))
    tables = {0: (), 1: FIRST_TABLES, FORMAT: tuple(TABLES.values())}[version]
    if version == FORMAT:
        ours = all(schema.get(table.name) == table.create for table in tables)
    else:
        ours = schema.keys() == {table.name for table in tables}
    if not ours or disk.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise Damaged
    found = {}
    for table in tables:
        found[table.name] = disk.execute(f"SELECT * FROM {table.name} ORDER BY rowid").fetchall()
        if not table.fits(found[table.name]):
            raise Damaged
    return as_rows(found)


def as_rows(found: dict[str, list[Any]]) -> Rows:
    """What was found in tables of either format, by their names, as rows of this one."""
    rows: Rows = {
        kind: list(map(kind._make, found.get(table.name, ()))) for kind, table in TABLES.items()
    }
    rows[Visit] += [Visit._make((*page, 0, at)) for *page, at in found.get("pages", ())]
    rows[Entry] += [
        lesson_answer(lesson, question, answer, correct)._replace(
            course=course, at=at, utc_offset=utc_offset(at)
        )
        for course, lesson, question, answer, correct, at in found.get("answers", ())
    ]
    return rows


def lesson_answer(lesson: str, question: str, answer: str, correct: int) -> Entry:
    move = Move.SKIP if answer == SKIPPED else Move.ANSWER
    return Entry(Context.LESSON, move, "", lesson, question, answer=answer, correct=correct)


def write(disk: sqlite3.Connection, rows: Rows) -> None:
    """Make an empty or older file hold `rows`, in this format. Call it within a transaction."""
    for table in FIRST_TABLES:
        disk.execute(f"DROP TABLE IF EXISTS {table.name}")
    for kind, table in TABLES.items():
        disk.execute(table.create)
        disk.executemany(table.insert, rows[kind])
    disk.execute(f"PRAGMA user_version = {FORMAT}")


def is_damage(error: Exception) -> bool:
    """Whether the fault is in what the file holds, rather than in reaching it."""
    if isinstance(error, sqlite3.DatabaseError):
        # Text that is not UTF-8 comes with no code, and a garbled schema with the general one.
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
    return isinstance(error, Damaged | UnicodeDecodeError)
