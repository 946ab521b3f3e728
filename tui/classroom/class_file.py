"""The class's own SQLite file. Each use opens it afresh, so a running server sees every change."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from engine.errors import InputError

NAME = "roster.sqlite3"
# Each turns the format before it into the next. A new file goes through them all.
_MIGRATIONS = (
    (
        "CREATE TABLE learners (login TEXT PRIMARY KEY, name TEXT NOT NULL, id TEXT NOT NULL, "
        "hash TEXT NOT NULL, keys TEXT NOT NULL)",
    ),
    (
        "ALTER TABLE learners ADD COLUMN identity TEXT NOT NULL DEFAULT '{}'",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        "INSERT INTO settings VALUES ('secret', :secret)",
        "CREATE TABLE assignments (id TEXT PRIMARY KEY, terms TEXT NOT NULL)",
        "CREATE TABLE regrades (learner TEXT NOT NULL, seed INTEGER NOT NULL, "
        "step INTEGER NOT NULL, answer TEXT NOT NULL, PRIMARY KEY (learner, seed, step, answer))",
    ),
)
FORMAT = len(_MIGRATIONS)


class ClassFile:
    def __init__(self, folder: Path) -> None:
        self.path = folder / NAME

    def read(self, query: str, *values: object) -> list[Any]:
        """Reading never starts a class."""
        if not self.path.exists():
            return []
        with self._connected() as db:
            return db.execute(query, values).fetchall()

    @contextmanager
    def changing(self) -> Iterator[sqlite3.Connection]:
        """One transaction."""
        if not self.path.exists():
            self.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            self.path.touch(mode=0o600)
        with self._connected() as db, db:
            db.execute("BEGIN IMMEDIATE")
            yield db

    def setting(self, name: str) -> str | None:
        found = self.read("SELECT value FROM settings WHERE name = ?", name)
        return found[0][0] if found else None

    def set(self, name: str, value: str) -> None:
        with self.changing() as db:
            db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, value))

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path, isolation_level=None)) as db:
                db.execute("PRAGMA secure_delete = ON")
                if _format_of(db) < FORMAT:
                    _migrate(db)
                yield db
        except sqlite3.Error as error:
            raise InputError(f"The roster {self.path} cannot be used: {error}.") from None


def _format_of(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT:
        raise InputError("The roster was saved by a newer stattutor. Upgrade to use it.")
    return version


def _migrate(db: sqlite3.Connection) -> None:
    with db:
        db.execute("BEGIN IMMEDIATE")
        # Asked again under the lock, since another process may have got there first.
        for statements in _MIGRATIONS[_format_of(db) :]:
            for statement in statements:
                db.execute(statement, {"secret": secrets.token_hex(32)})
        db.execute(f"PRAGMA user_version = {FORMAT}")
