"""Who may log in."""

import json
import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from engine.errors import InputError, suggest
from engine.wording import listed
from tui.classroom import caps
from tui.classroom.class_file import ClassFile
from tui.classroom.identity import Identity
from tui.classroom.names import checked, login_of
from tui.classroom.passphrases import hashed, new_passphrase
from tui.learner.store import home


class Learner(NamedTuple):
    login: str
    name: str
    id: str
    """Random. It names the progress file, so that no name is ever a path."""
    hash: str
    """Empty until there is a passphrase, and again once the learner is removed."""
    keys: str
    """Public keys in OpenSSH's form, one a line."""
    identity: Identity
    """What a gradebook knows them by."""


Issued = list[tuple[Learner, str]]
"""Learners with their new passphrases."""


def newcomer(login: str, name: str) -> Learner:
    return Learner(login, name, secrets.token_hex(8), "", "", {})


def by_names(names: Sequence[str], known: dict[str, Learner]) -> list[Learner]:
    """Each name's entry among those known, or else a new one."""
    called = {one.name.casefold(): one for one in known.values()}
    wanted: dict[str, Learner] = {}
    for name in map(checked, names):
        login = login_of(name)
        one = known.get(login) or called.get(name.casefold()) or newcomer(login, name)
        if one.login in wanted or (name != login and name.casefold() != one.name.casefold()):
            raise InputError(
                f"'{wanted.get(one.login, one).name}' and '{name}' would both log in as "
                f"{one.login}. If they are two people, add an initial or a number to one."
            )
        wanted[one.login] = one
    return list(wanted.values())


class Roster:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = (folder or home() / "class").absolute()
        self.file = ClassFile(self.folder)

    def progress_file(self, learner: Learner) -> Path:
        return self.folder / "progress" / f"{learner.id}.sqlite3"

    def learners(self, *, removed_too: bool = False) -> dict[str, Learner]:
        """By login, in its order."""
        rows = self.file.read("SELECT * FROM learners ORDER BY login")
        found = (Learner._make((*row[:-1], json.loads(row[-1]))) for row in rows)
        return {one.login: one for one in found if one.hash or removed_too}

    def enrol(self, learners: Sequence[Learner]) -> Issued:
        """Save these entries, all or none. Those with no passphrase get one."""
        logins = {*self.learners(removed_too=True), *(one.login for one in learners)}
        if len(logins) > caps.ROSTER:
            raise InputError(f"A roster holds at most {caps.ROSTER:,} learners.")
        return self._save(learners, renewing=[one for one in learners if not one.hash])

    def reset(self, names: Sequence[str]) -> Issued:
        """Replace these learners' passphrases, and forget their keys."""
        return self._save([], renewing=self._named(names))

    def set_keys(self, name: str, keys: Sequence[str]) -> None:
        (learner,) = self._named([name])
        with self.file.changing() as db:
            statement = "UPDATE learners SET keys = ? WHERE login = ?"
            db.execute(statement, ("\n".join(keys), learner.login))

    def remove(self, names: Sequence[str], *, erase: bool = False) -> list[Learner]:
        """Unless it is erased, a learner's progress waits for them to be added again."""
        learners = self._named(names, removed_too=erase)
        changes = (
            ["DELETE FROM learners WHERE id = ?", "DELETE FROM regrades WHERE learner = ?"]
            if erase
            else ["UPDATE learners SET hash = '', keys = '' WHERE id = ?"]
        )
        with self.file.changing() as db:
            for change in changes:
                db.executemany(change, [(one.id,) for one in learners])
        for file in map(self.progress_file, learners if erase else ()):
            for part in file.parent.glob(f"{file.name}*"):
                part.unlink(missing_ok=True)
        return learners

    def _named(self, names: Sequence[str], *, removed_too: bool = False) -> list[Learner]:
        """By login, or by a name that only one learner has."""
        known, chosen = self.learners(removed_too=removed_too), []
        for name in names:
            login = login_of(name)
            alike = [one.login for one in known.values() if login_of(one.name) == login]
            if login in known and (name == login or len(alike) < 2):
                alike = [login]
            if not alike:
                raise InputError(f"'{name}' is not on the roster. {suggest(login, known)}")
            if len(alike) > 1:
                raise InputError(f"'{name}' is the name of {listed(alike)}. Give the login.")
            chosen += alike
        return [known[login] for login in dict.fromkeys(chosen)]

    def _save(self, learners: Sequence[Learner], renewing: Sequence[Learner]) -> Issued:
        # Hashing comes first, so that the server is never kept waiting for the file.
        drawn = ((learner, new_passphrase()) for learner in renewing)
        issued = [(one._replace(hash=hashed(words), keys=""), words) for one, words in drawn]
        with self.file.changing() as db:
            db.executemany(
                "INSERT INTO learners VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (login) "
                "DO UPDATE SET name = excluded.name, identity = excluded.identity",
                [(*one[:-1], json.dumps(one.identity)) for one in learners],
            )
            db.executemany(
                "UPDATE learners SET hash = ?, keys = '' WHERE login = ?",
                [(one.hash, one.login) for one, _ in issued],
            )
        return issued
