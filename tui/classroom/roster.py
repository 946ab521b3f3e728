"""Who may log in. Each call opens the file afresh, so a running server sees every change."""

import secrets
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from engine.errors import InputError, suggest
from tui.classroom import caps
from tui.classroom.names import checked, login_of
from tui.classroom.passphrases import hashed, new_passphrase
from tui.learner.store import home

FORMAT = 1
_SCHEMA = """
CREATE TABLE learners (
    login TEXT PRIMARY KEY, name TEXT NOT NULL, id TEXT NOT NULL,
    hash TEXT NOT NULL, keys TEXT NOT NULL)
"""


class Learner(NamedTuple):
    login: str
    name: str
    id: str
    """Random. It names the progress file, so that no name is ever a path."""
    hash: str
    """Empty once the learner is removed."""
    keys: str
    """Public keys in OpenSSH's form, one a line."""


Issued = list[tuple[Learner, str]]
"""Learners with their new passphrases."""


class Roster:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = (folder or home() / "class").absolute()
        self._path = self.folder / "roster.sqlite3"

    def progress_file(self, learner: Learner) -> Path:
        return self.folder / "progress" / f"{learner.id}.sqlite3"

    def learners(self, *, removed_too: bool = False) -> dict[str, Learner]:
        """By login, in its order."""
        if not self._path.exists():
            return {}
        with self._opened("DEFERRED") as db:
            rows = db.execute("SELECT * FROM learners ORDER BY login")
            return {one.login: one for one in map(Learner._make, rows) if one.hash or removed_too}

    def add(self, names: Sequence[str]) -> Issued:
        """Add all those who are not on the roster yet or, if a name will not do, nobody."""
        known, wanted = self.learners(removed_too=True), dict[str, str]()
        for name in map(checked, names):
            login = login_of(name)
            other = known[login].name if login in known else name
            if login in wanted or (name != login and name.casefold() != other.casefold()):
                raise InputError(
                    f"'{wanted.get(login, other)}' and '{name}' would both log in as {login}. "
                    "If they are two people, add an initial or a number to one."
                )
            wanted[login] = name
        if len(known.keys() | wanted.keys()) > caps.ROSTER:
            raise InputError(f"A roster holds at most {caps.ROSTER:,} learners.")
        learners = (
            known.get(login) or Learner(login, name, secrets.token_hex(8), "", "")
            for login, name in wanted.items()
        )
        return self._issue([learner for learner in learners if not learner.hash])

    def reset(self, names: Sequence[str]) -> Issued:
        """Replace these learners' passphrases, and forget their keys."""
        return self._issue(self._named(names))

    def set_keys(self, name: str, keys: Sequence[str]) -> None:
        (learner,) = self._named([name])
        with self._opened() as db:
            statement = "UPDATE learners SET keys = ? WHERE login = ?"
            db.execute(statement, ("\n".join(keys), learner.login))

    def remove(self, names: Sequence[str], *, erase: bool = False) -> list[Learner]:
        """Unless it is erased, a learner's progress waits for them to be added again."""
        learners = self._named(names, removed_too=erase)
        change = "DELETE FROM learners" if erase else "UPDATE learners SET hash = '', keys = ''"
        with self._opened() as db:
            db.executemany(f"{change} WHERE login = ?", [(one.login,) for one in learners])
        for file in map(self.progress_file, learners if erase else ()):
            for part in file.parent.glob(f"{file.name}*"):
                part.unlink(missing_ok=True)
        return learners

    def _named(self, names: Sequence[str], *, removed_too: bool = False) -> list[Learner]:
        known = self.learners(removed_too=removed_too)
        for name in names:
            if login_of(name) not in known:
                raise InputError(f"'{name}' is not on the roster. {suggest(login_of(name), known)}")
        return [known[login] for login in dict.fromkeys(map(login_of, names))]

    def _issue(self, learners: Sequence[Learner]) -> Issued:
        # Hashing comes first, so that the server is never kept waiting for the file.
        drawn = ((learner, new_passphrase()) for learner in learners)
        issued = [(one._replace(hash=hashed(words), keys=""), words) for one, words in drawn]
        with self._opened() as db:
            db.executemany(
                "INSERT INTO learners VALUES (?, ?, ?, ?, ?) "
                "ON CONFLICT (login) DO UPDATE SET hash = excluded.hash, keys = ''",
                [learner for learner, _ in issued],
            )
        return issued

    @contextmanager
    def _opened(self, lock: str = "IMMEDIATE") -> Iterator[sqlite3.Connection]:
        """One transaction."""
        if not self._path.exists():
            self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._path.touch(mode=0o600)
        try:
            with closing(sqlite3.connect(self._path, isolation_level=None)) as db, db:
                db.execute("PRAGMA secure_delete = ON")
                db.execute(f"BEGIN {lock}")
                (version,) = db.execute("PRAGMA user_version").fetchone()
                if version > FORMAT:
                    raise InputError(
                        "The roster was saved by a newer stattutor. Upgrade to use it."
                    )
                if not version:
                    db.execute(_SCHEMA)
                    db.execute(f"PRAGMA user_version = {FORMAT}")
                yield db
        except sqlite3.Error as error:
            raise InputError(f"The roster {self._path} cannot be used: {error}.") from None
