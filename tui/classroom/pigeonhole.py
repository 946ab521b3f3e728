"""The assignments in the class file, and one learner's share of that file."""

import hmac
import json
import logging
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict

from engine.errors import InputError
from tui.classroom.roster import Learner, Roster
from tui.learner.assignments.terms import Assignment
from tui.learner.store import NotSaved

log = logging.getLogger(__name__)


def assignments(roster: Roster) -> list[Assignment]:
    """By deadline."""
    rows = roster.file.read("SELECT terms FROM assignments")
    found = (Assignment(**json.loads(terms)) for (terms,) in rows)
    return sorted(found, key=lambda one: (one.due, one.id))


def post(roster: Roster, assignment: Assignment) -> None:
    with roster.file.changing() as db:
        terms = json.dumps(asdict(assignment))
        db.execute("INSERT OR REPLACE INTO assignments VALUES (?, ?)", (assignment.id, terms))


def withdraw(roster: Roster, name: str) -> None:
    with roster.file.changing() as db:
        db.execute("DELETE FROM assignments WHERE id = ?", (name,))


def regraded(roster: Roster, learner: Learner) -> set[tuple[int, int, str]]:
    query = "SELECT seed, step, answer FROM regrades WHERE learner = ?"
    return set(roster.file.read(query, learner.id))


class ServedPigeonhole:
    """What goes wrong is logged for the teacher. The learner is told no path."""

    def __init__(self, roster: Roster, learner: Learner) -> None:
        self._roster, self._learner, self.login = roster, learner, learner.login

    def assignments(self) -> list[Assignment]:
        with self._discreetly():
            return assignments(self._roster)

    def regraded(self) -> set[tuple[int, int, str]]:
        with self._discreetly():
            return regraded(self._roster, self._learner)

    def seed(self, *purpose: object) -> int:
        with self._discreetly():
            secret = self._roster.file.setting("secret") or ""
        message = json.dumps([self._learner.id, *purpose]).encode()
        # 56 bits fit SQLite's integers, and are far too many to try with `worksheet --seed`.
        return int.from_bytes(hmac.digest(secret.encode(), message, "sha256")[:7])

    @contextmanager
    def locked(self) -> Iterator[None]:
        import fcntl  # Only a server has it.

        file = self._roster.progress_file(self._learner)
        with ExitStack() as held:
            with self._discreetly():
                fcntl.flock(
                    held.enter_context(file.with_suffix(".sqlite3.lock").open("a")), fcntl.LOCK_EX
                )
                held.callback(os.close, folder := os.open(file.parent, os.O_RDONLY))
            yield
            # SQLite commits by deleting its journal, which a power cut could otherwise undo.
            with suppress(OSError):
                os.fsync(folder)

    @contextmanager
    def _discreetly(self) -> Iterator[None]:
        try:
            yield
        except (InputError, OSError) as error:
            log.warning("%s cannot work on assignments: %s", self.login, error)
            raise NotSaved("The class's records cannot be reached. Tell your teacher.") from None
