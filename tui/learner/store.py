"""One learner's SQLite file. Whatever goes wrong with it, the tutor runs and nothing is lost."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_data_path

from engine.errors import InputError
from tui.learner import layout
from tui.learner.layout import TABLES, Damaged, Newer, is_damage
from tui.learner.rescue import read_untouched, salvage, set_aside
from tui.learner.rows import Row

_FAULTS = (sqlite3.Error, OSError, UnicodeDecodeError, Damaged, Newer)
_PASSING = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL)
_NOT_SAVING = "Not saving"
_BRIEFLY, _PATIENTLY = 250, 10_000
"""Milliseconds to wait for a lock: for a row that can be saved later, and for one that cannot."""


class NotSaved(InputError):
    """A row that had to reach the disk did not, and has been forgotten."""


def home() -> Path:
    """The folder for everything that the tutor saves."""
    if chosen := os.environ.get("STATTUTOR_HOME"):
        return Path(chosen).expanduser()
    return user_data_path("stattutor", appauthor=False)


class Store:
    """Reads come from `rows`, in memory. Writes go to both, and wait if the disk refuses them."""

    def __init__(self, path: Path | None, *, read_only: bool = False) -> None:
        """With no `path`, nothing is saved. With `read_only`, the file is never changed."""
        self.path = path
        self.rows = layout.nothing()
        """The log's list only grows. It is replaced by a new one when anything else changes it."""
        self.notice = ""
        """Something to tell the learner about the file."""
        self._read_only = read_only
        self._unsaved: list[tuple[str, Sequence[tuple[object, ...]]]] = []
        self._disk: sqlite3.Connection | None = None
        self._data_version: int | None = None
        self._wait = _BRIEFLY
        self._deferring = False
        self.reload()

    @property
    def failing(self) -> bool:
        """Whether the last save or reload did not go through."""
        return self.notice.startswith(_NOT_SAVING)

    def put(self, *new: Row, or_fail: bool = False) -> None:
        """Add rows of one kind, in place of any with their keys. With `or_fail`, now or never."""
        kind = type(new[0])
        table, rows = TABLES[kind], self.rows[kind]
        if table.key:
            keys = {row[: table.key] for row in new}
            rows[:] = [row for row in rows if row[: table.key] not in keys]
        rows += new
        self._wait = _PATIENTLY if or_fail else _BRIEFLY
        is_saved = self._save(table.insert, new)
        self._wait = _BRIEFLY
        if or_fail and not is_saved:
            self._unsaved, self.rows[kind] = self._unsaved[:-1], rows[: -len(new)]
            raise NotSaved(f"That was not saved, so it does not count. {self.notice}".strip())

    def remove(self, kind: type[Row], **having: str) -> None:
        self.rows[kind] = [
            row
            for row in self.rows[kind]
            if any(getattr(row, name) != value for name, value in having.items())
        ]
        where = " AND ".join(f"{name} = ?" for name in having)
        self._save(f"DELETE FROM {TABLES[kind].name} WHERE {where}", [tuple(having.values())])

    @contextmanager
    def deferring(self) -> Iterator[None]:
        """What is written meanwhile reaches the disk with the next write, `reload` or `close`."""
        self._deferring = True
        try:
            yield
        finally:
            self._deferring = False

    def reload(self) -> None:
        """Save what is waiting, and catch up with whatever another tutor has saved."""
        if self.path is None:
            return
        if self._read_only:
            self._look(self.path)
            return
        try:
            try:
                self._exchange(self.path)
            except _FAULTS as error:
                if not is_damage(error):
                    raise
                self._mend(self.path)
                self._exchange(self.path)
        except _FAULTS as error:
            if getattr(error, "sqlite_errorcode", 0) not in _PASSING:
                self._disconnect()  # The file may have been replaced, so open it afresh next time.
            if not self._unsaved and not isinstance(error, Newer):
                self._look(self.path)
            self._refused(error)
        else:
            if self.failing:
                self.notice = ""

    def close(self) -> None:
        if self._unsaved:
            self._disconnect()  # A new connection waits longer for a lock.
            self.reload()
        self._disconnect()

    def _save(self, statement: str, values: Sequence[tuple[object, ...]]) -> bool:
        if self.path is None or self._read_only:
            return False
        self._unsaved.append((statement, values))
        if not self._deferring:
            self.reload()
        return not self._unsaved

    def _exchange(self, path: Path) -> None:
        disk = self._disk = self._disk or _open(path)
        disk.execute(f"PRAGMA busy_timeout = {self._wait}")
        if self._unsaved:
            with disk:
                disk.execute("BEGIN IMMEDIATE")
                layout.format_of(disk)
                for statement, values in self._unsaved:
                    disk.executemany(statement, values)
            self._unsaved.clear()
        with disk:
            disk.execute("BEGIN")
            # It changes only when another connection commits.
            (version,) = disk.execute("PRAGMA data_version").fetchone()
            if version != self._data_version:
                self.rows, self._data_version = layout.read(disk), version

    def _mend(self, path: Path) -> None:
        self._disconnect()
        self.notice = (
            "Your progress file was damaged. What could be read is kept, "
            f"and the original is now {set_aside(path)}."
        )

    def _look(self, path: Path) -> None:
        try:
            self.rows = read_untouched(path)
        except FileNotFoundError:
            pass
        except _FAULTS as error:
            if not is_damage(error):
                self._refused(error)
                return
            with suppress(*_FAULTS):
                self.rows = salvage(path)
            self.notice = (
                "The progress file is damaged, and this is what could be read. "
                "The tutor sets the original aside when next run."
            )

    def _disconnect(self) -> None:
        if self._disk:
            self._disk.close()
        self._disk = self._data_version = None

    def _refused(self, error: Exception) -> None:
        if isinstance(error, Newer):
            self.notice = (
                f"{_NOT_SAVING}: your progress was saved by a newer stattutor, "
                "and is left as it is. Upgrade to use it."
            )
            self.path = None
            return
        cause = error.strerror if isinstance(error, OSError) else str(error)
        trouble = "Cannot read the" if self._read_only else f"{_NOT_SAVING} your"
        self.notice = f"{trouble} progress: {(cause or 'the file is damaged').lower()}."


def _open(path: Path) -> sqlite3.Connection:
    """A connection to a file in this format, made or migrated if need be."""
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    disk = sqlite3.connect(path, timeout=3, isolation_level=None, check_same_thread=False)
    try:
        if layout.format_of(disk) < layout.FORMAT:
            with disk:
                disk.execute("BEGIN IMMEDIATE")
                if layout.format_of(disk) < layout.FORMAT:  # Or another tutor got there first.
                    layout.write(disk, layout.read(disk))
        disk.execute(f"PRAGMA busy_timeout = {_BRIEFLY}")
        # Format 1 kept a write-ahead log, which needs memory shared by all who use the file, and
        # so is unsafe on a network folder. While another tutor has it open, this has to wait.
        with suppress(sqlite3.OperationalError):
            disk.execute("PRAGMA journal_mode = DELETE")
    except BaseException:
        disk.close()
        raise
    return disk
