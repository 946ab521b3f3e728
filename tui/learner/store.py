"""One learner's SQLite file. Whatever goes wrong with it, the tutor runs and nothing is lost."""

import os
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

FORMAT = 1
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS pages (
    course TEXT, lesson TEXT, page TEXT, seen_at REAL NOT NULL, PRIMARY KEY (course, lesson, page));
CREATE TABLE IF NOT EXISTS answers (
    course TEXT NOT NULL, lesson TEXT NOT NULL, question TEXT NOT NULL,
    answer TEXT NOT NULL, correct INTEGER NOT NULL, given_at REAL NOT NULL);
CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_TABLES = {"pages", "answers", "settings"}
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class _Damaged(Exception):
    pass


class _Newer(Exception):
    pass


def home() -> Path:
    """The folder for everything that the tutor saves."""
    if chosen := os.environ.get("STATTUTOR_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("stattutor", appauthor=False)


class Store:
    """Reads come from a copy in memory. Writes go to both, and wait if the disk refuses them."""

    def __init__(self, path: Path | None, *, read_only: bool = False) -> None:
        """With no `path`, nothing is saved."""
        self.path = path
        self.notice = ""
        """Something to tell the learner about the file."""
        self._read_only = read_only
        self._unsaved: list[tuple[str, tuple[object, ...]]] = []
        self._disk: sqlite3.Connection | None = None
        self._memory = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        self._memory.executescript(_SCHEMA)
        self.reload()

    @property
    def saving(self) -> bool:
        return self._disk is not None and not self._unsaved

    def read(self, query: str, *values: object) -> list[Any]:
        return self._memory.execute(query, values).fetchall()

    def write(self, statement: str, *values: object) -> None:
        self._memory.execute(statement, values)
        if self.path and not self._read_only:
            self._unsaved.append((statement, values))
            self._flush()

    def reload(self) -> None:
        """Catch up with the file, which another tutor may have written to."""
        if self.path is None or self._unsaved:
            return
        try:
            try:
                self._load(self.path)
            except (sqlite3.DatabaseError, _Damaged) as error:
                if getattr(error, "sqlite_errorcode", _DAMAGE[0]) & 0xFF not in _DAMAGE:
                    raise
                self._set_aside(self.path)
        except _Newer:
            self.notice = (
                "Not saving: your progress was saved by a newer stattutor, and is left as it is. "
                "Upgrade to use it."
            )
            self.close()
            self.path = None
        except (sqlite3.Error, OSError) as error:
            self._refused(error)
            # SQLite needs to write beside a file even to read it, unless told that it is fixed.
            with suppress(sqlite3.Error, OSError, _Damaged, _Newer):
                address = self.path.resolve().as_uri() + "?immutable=1"
                with closing(sqlite3.connect(address, uri=True)) as fixed:
                    self._copy(fixed)

    def close(self) -> None:
        self._flush()
        if self._disk:
            self._disk.close()
            self._disk = None

    def _load(self, path: Path) -> None:
        if self._read_only:
            if path.exists():
                with closing(sqlite3.connect(path)) as disk:
                    self._copy(disk)
        else:
            self._copy(self._disk or self._open(path))

    def _open(self, path: Path) -> sqlite3.Connection:
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        disk = sqlite3.connect(path, timeout=3, isolation_level=None, check_same_thread=False)
        try:
            if not _is_ours(disk):
                disk.executescript(_SCHEMA)
            # A commit then survives a kill without waiting for the disk. Another tutor's lock can
            # refuse the change, which only makes this one's commits slower.
            with suppress(sqlite3.OperationalError):
                disk.execute("PRAGMA journal_mode = WAL")
                disk.execute("PRAGMA synchronous = NORMAL")
            disk.execute("PRAGMA busy_timeout = 250")
        except BaseException:
            disk.close()
            raise
        self._disk = disk
        return disk

    def _copy(self, disk: sqlite3.Connection) -> None:
        if _is_ours(disk):
            disk.backup(self._memory)

    def _set_aside(self, path: Path) -> None:
        if self._read_only:
            self.notice = "The progress file is damaged. The tutor sets it aside when next run."
            return
        self.close()
        aside = f"{path.name}.damaged-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(3).hex()}"
        for ending in ("-wal", "-shm", "-journal", ""):
            with suppress(FileNotFoundError):
                path.with_name(path.name + ending).rename(path.with_name(aside + ending))
        self.notice = f"Your progress file was damaged. It is kept as {aside}, and a new one begun."
        self._load(path)

    def _flush(self) -> None:
        if self.path is None or not self._unsaved:
            return
        try:
            disk = self._disk or self._open(self.path)
            with disk:
                disk.execute("BEGIN IMMEDIATE")
                for statement, values in self._unsaved:
                    disk.execute(statement, values)
        except (sqlite3.Error, OSError, _Damaged, _Newer) as error:
            self._refused(error)
        else:
            self._unsaved.clear()
            if self.notice.startswith("Not saving"):
                self.notice = ""

    def _refused(self, error: Exception) -> None:
        cause = error.strerror if isinstance(error, OSError) else str(error)
        self.notice = f"Not saving your progress: {(cause or 'the file has changed').lower()}."


def _is_ours(disk: sqlite3.Connection) -> bool:
    """Whether the file holds progress, rather than nothing yet."""
    query = "SELECT user_version, (SELECT group_concat(name) FROM sqlite_master) "
    version, names = disk.execute(query + "FROM pragma_user_version").fetchone()
    if version > FORMAT:
        raise _Newer
    if not version and not names:
        return False
    if not set((names or "").split(",")) >= _TABLES:
        raise _Damaged
    if disk.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise _Damaged
    return True
