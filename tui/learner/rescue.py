"""Reading a progress file without changing it, and getting what is left out of a damaged one."""

import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tui.learner import layout
from tui.learner.layout import Rows, SqlTable

_JOURNALS = ("-wal", "-journal")
_UNREADABLE = (sqlite3.DatabaseError, UnicodeDecodeError)
_ROLLBACK_HEADER = b"\x01\x01"  # Bytes 18 and 19, unless the file keeps a write-ahead log.
_HEADER = b"SQLite format 3\0\x10\0\1\1\0@  "  # How each of our files starts, WAL aside.
_SMALLEST_ROW = 10  # Bytes.


def read_untouched(path: Path) -> Rows:
    """All of a sound file, with whatever a killed tutor left in its journal."""
    with path.open("rb") as file:
        in_place = file.read(20)[18:] == _ROLLBACK_HEADER
    if in_place:
        try:
            return _read(path.resolve().as_uri() + "?mode=ro")
        except sqlite3.OperationalError as error:
            if getattr(error, "sqlite_errorcode", 0) != sqlite3.SQLITE_READONLY_ROLLBACK:
                raise
    # SQLite writes to replay a journal, and writes beside a write-ahead log even to read it.
    with _copy_of(path) as copy:
        return _read(copy.as_uri())


def salvage(path: Path) -> Rows:
    """Every row that can still be read. A byte that is not UTF-8 becomes U+FFFD."""
    tables = {table.name: table for table in (*layout.FIRST_TABLES, *layout.TABLES.values())}
    with _copy_of(path) as copy:
        with copy.open("r+b") as file:
            file.write(_HEADER)
        with closing(_forgiving(copy)) as disk, suppress(*_UNREADABLE):
            for name, table in tables.items():
                disk.execute(
                    "UPDATE sqlite_master SET type = 'table', name = ?1, tbl_name = ?1, sql = ?2 "
                    "WHERE ?1 IN (name, tbl_name) AND sql IS NOT NULL",
                    (name, table._replace(key=0).create),
                )
        most = sum(file.stat().st_size for file in copy.parent.iterdir()) // _SMALLEST_ROW
        with closing(_forgiving(copy)) as disk:
            return layout.as_rows({name: _rows(disk, one, most) for name, one in tables.items()})


def set_aside(path: Path) -> str:
    """Replace a damaged file with what can be read of it. Returns the original's new name."""
    aside = f"{path.name}.damaged-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(3).hex()}"
    with TemporaryDirectory(dir=path.parent) as folder:
        mended = Path(folder, path.name)
        with closing(sqlite3.connect(mended)) as disk, disk:
            disk.execute("BEGIN")
            layout.write(disk, salvage(path))
        # Copied, not moved, so that a kill never leaves the learner with no file.
        shutil.copy(path, path.with_name(aside))
        shutil.copymode(path, mended)
        for ending in (*_JOURNALS, "-shm"):
            with suppress(FileNotFoundError):
                path.with_name(path.name + ending).rename(path.with_name(aside + ending))
        mended.replace(path)
    return aside


def _read(address: str) -> Rows:
    with closing(sqlite3.connect(address, uri=True)) as disk:
        disk.execute("BEGIN")
        return layout.read(disk)


@contextmanager
def _copy_of(path: Path) -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        for ending in _JOURNALS:
            with suppress(FileNotFoundError):
                shutil.copyfile(f"{path}{ending}", Path(folder, path.name + ending))
        yield shutil.copyfile(path, Path(folder, path.name))


def _forgiving(path: Path) -> sqlite3.Connection:
    disk = sqlite3.connect(path, isolation_level=None)
    disk.text_factory = lambda text: text.decode(errors="replace")
    # This also has SQLite pass over a garbled table, and a file that is shorter than it claims.
    disk.execute("PRAGMA writable_schema = ON")
    return disk


def _rows(disk: sqlite3.Connection, table: SqlTable, most: int) -> list[Any]:
    try:
        rows = disk.execute(f"SELECT * FROM {table.name}").fetchall()
    except _UNREADABLE:
        # Asking for each row by its number goes round a bad page.
        rows, query = [], f"SELECT * FROM {table.name} WHERE rowid = ?"
        with suppress(*_UNREADABLE):
            disk.execute(f"SELECT * FROM {table.name} LIMIT 0")  # Or there is no such table.
            for number in range(1, most + 1):
                with suppress(*_UNREADABLE):
                    rows += disk.execute(query, (number,)).fetchall()
    return [row for row in rows if table.fits([row])]
