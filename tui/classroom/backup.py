"""The whole class in one zip file, which can be made while the server runs."""

import os
import re
import shutil
import sqlite3
import zipfile
import zlib
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.errors import InputError
from tui.classroom import class_file
from tui.classroom.roster import Roster

_KEPT = re.compile(r"roster\.sqlite3|host_key|progress/\w+\.sqlite3(\.damaged-[\w-]+)?")


def back_up(folder: Path, target: Path) -> list[str]:
    """Returns the files that are damaged, and so were copied byte for byte."""
    if not (folder / class_file.NAME).exists():
        raise InputError(f"There is no class in {folder} to back up.")
    if target.exists() or not os.access(target.parent, os.W_OK):
        raise InputError(f"'{target}' exists, or cannot be made. Give a new file's name.")
    names = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*"))
    damaged = []
    # Made beside the target and then renamed, so that half a backup never looks like one.
    with TemporaryDirectory(dir=target.parent) as scratch:
        draft = Path(scratch, "backup.zip")
        draft.touch(mode=0o600)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            for name in filter(_KEPT.fullmatch, names):
                source = folder / name
                if source.suffix == ".sqlite3":
                    if _snapshot(source, copy := Path(scratch, source.name)):
                        source = copy
                    else:
                        damaged.append(name)
                archive.write(source, name)
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.rename(target)
    return damaged


def restore(source: Path, folder: Path) -> None:
    """Only where there is no class, so that restoring can never lose newer work."""
    if folder.exists() and any(folder.iterdir()):
        raise InputError(f"There is a class in {folder}. Stop its server, and move it aside first.")
    folder.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    with TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch, "class")
        draft.mkdir(mode=0o700)
        (draft / "progress").mkdir(mode=0o700)
        try:
            with zipfile.ZipFile(source) as archive:
                for name in {class_file.NAME, *filter(_KEPT.fullmatch, archive.namelist())}:
                    (draft / name).touch(mode=0o600)
                    with archive.open(name) as packed, (draft / name).open("wb") as file:
                        shutil.copyfileobj(packed, file)
        except (zipfile.BadZipFile, zlib.error, KeyError):
            raise InputError(f"'{source}' is not a whole backup of a class.") from None
        Roster(draft).learners()
        draft.replace(folder)


def _snapshot(source: Path, copy: Path) -> bool:
    """SQLite copies a file as it stood between two commits. Returns False if it is damaged."""
    try:
        with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(copy)) as still:
            still.execute("PRAGMA synchronous = OFF")  # A learner waits while this is copied.
            live.backup(still)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return False
        raise InputError(f"{source} could not be copied: {error}.") from None
    return True
