"""A gradebook's people as entries on the roster. Whoever is there already keeps their login."""

from collections import Counter
from itertools import count
from typing import NamedTuple

from tui.classroom.caps import NAME_LENGTH
from tui.classroom.gradebooks.reading import Gradebook, Person
from tui.classroom.identity import EMAIL, USERNAME, match, merged
from tui.classroom.names import login_of
from tui.classroom.roster import Learner, newcomer


class Enrolment(NamedTuple):
    learners: list[Learner]
    linked: list[Learner]
    """Those who were on the roster by name alone, and now have their ids."""
    absent: list[Learner]
    """On the roster, but not in the gradebook."""


def enrolment(book: Gradebook, known: dict[str, Learner]) -> Enrolment:
    entries = list(known.values())
    ids = [person.identity for person in book.people]
    matched = match(ids, [entry.identity for entry in entries], book.kinds)
    found = {r: entries[k] for r, k in matched.items()}
    linked = _added_by_name(book.people, known, found)
    taken, learners = set(known), []
    for r, person in enumerate(book.people):
        entry = found.get(r) or linked.get(r) or newcomer(_free_login(person, taken), "")
        taken.add(entry.login)
        name = person.name[:NAME_LENGTH] or entry.login
        learners.append(entry._replace(name=name, identity=merged(entry.identity, person.identity)))
    present = {learner.login for learner in learners}
    absent = [entry for entry in entries if entry.hash and entry.login not in present]
    return Enrolment(learners, [learners[r] for r in linked], absent)


def _added_by_name(
    people: list[Person], known: dict[str, Learner], found: dict[int, Learner]
) -> dict[int, Learner]:
    """Entries with no id whose login can only be one person's username or name."""
    spellings = [
        dict.fromkeys([_username(one), login_of(one.name), login_of(one.cells[0])])
        for one in people
    ]
    uses = Counter(login for logins in spellings for login in logins)
    linked = {}
    for r, logins in enumerate(spellings):
        own = [known[login] for login in logins if login in known and uses[login] == 1]
        if r not in found and (unlinked := [entry for entry in own if not entry.identity]):
            linked[r] = unlinked[0]
    return linked


def _username(person: Person) -> str:
    account = person.identity.get(USERNAME) or person.identity.get(EMAIL, "")
    return login_of(account.partition("@")[0])


def _free_login(person: Person, taken: set[str]) -> str:
    login = (_username(person) or login_of(person.name) or "learner")[:NAME_LENGTH].strip(".-")
    numbered = (f"{login}{number if number > 1 else ''}" for number in count(1))
    return next(choice for choice in numbered if choice not in taken)
