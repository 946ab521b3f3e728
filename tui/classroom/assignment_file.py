"""A teacher's TOML file as an assignment. Every fault is given its line."""

from collections.abc import Callable, Collection, Iterator
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from engine.errors import suggest
from engine.wording import tidy
from tui.classroom.names import login_of
from tui.course.blocks import Block, Fault
from tui.course.course import Course
from tui.course.files import read_text
from tui.course.lesson import ID
from tui.course.skills import skills_of
from tui.learner.assignments.terms import HOMEWORK, QUIZ, Assignment

_NEEDED = ("id", "title", "kind", "points", "zone", "due")
_ANY_KIND = (*_NEEDED, "skills", "lessons", "opens", "late", "extensions", "void")
_OWN_KEYS = {HOMEWORK: ("clean",), QUIZ: ("minutes", "extra_minutes")}
_LONGEST_TITLE = 100
_MOST_MINUTES = 10_000
_TRIAL_SEEDS = 3


def read_assignment(
    path: Path, course: Course, logins: Collection[str], others: list[Assignment]
) -> Assignment:
    """`others` are those that are set already."""
    path.open("rb").close()  # For the system's own words, if it is not there.
    whole = path.resolve()
    reader = _Reader(Block(path, 0, read_text(whole.parent, whole.name)), logins)
    assignment = reader.assignment(course)
    reader.compare(assignment, others)
    for skill in (skills_of(course)[name] for name in assignment.asked):
        # The teacher should hear of a fault in a problem before the class does.
        for seed in range(_TRIAL_SEEDS * len(skill.problems)):
            skill.problem(seed)
    return assignment


class _Reader:
    """A `place` is where a value is written, as `_fault` takes it."""

    def __init__(self, block: Block, logins: Collection[str]) -> None:
        self._block, self._values, self._logins = block, block.values, logins

    def assignment(self, course: Course) -> Assignment:
        values, kind = self._values, self._kind()
        name, title = values["id"], tidy(str(values["title"]))
        if not isinstance(name, str) or not ID.fullmatch(name):
            raise self._fault('An id is small letters, digits and hyphens: id = "hw1"', "id")
        if not isinstance(values["title"], str) or not 0 < len(title) <= _LONGEST_TITLE:
            raise self._fault(f"A title is text of 1 to {_LONGEST_TITLE} characters.", "title")
        skills = self._names("skills", skills_of(course))
        lessons = self._names("lessons", [lesson.id for lesson in course.lessons])
        if not skills and not lessons:
            raise self._fault("Give some skills, which 'stattutor skills' lists.", "skills")
        due = self._time(values["due"], "due")
        opens = self._time(values["opens"], "opens") if "opens" in values else 0.0
        if opens >= due:
            raise self._fault("It must open before it is due.", "opens")
        minutes = (
            self._number(_MOST_MINUTES, values["minutes"], "minutes") if "minutes" in values else 0
        )
        if "extra_minutes" in values and not minutes:
            raise self._fault("There is no limit to add to. Give minutes too.", "extra_minutes")
        clean = self._number(20, values.get("clean", 3), "clean")
        if clean % 1:
            raise self._fault("clean is a whole number of problems.", "clean")
        late_until, late_credit = self._late(due)
        return Assignment(
            id=name,
            title=title,
            kind=kind,
            course=course.id,
            points=self._number(100_000, values["points"], "points"),
            zone=self._zone().key,
            due=due,
            skills=skills,
            lessons=lessons,
            opens=opens,
            late_until=late_until,
            late_credit=late_credit,
            extensions=self._by_login("extensions", partial(self._after, due)),
            clean=int(clean),
            void=self._names("void", [*skills, *lessons]),
            minutes=minutes,
            extra_minutes=self._by_login("extra_minutes", partial(self._number, _MOST_MINUTES)),
        )

    def compare(self, new: Assignment, others: list[Assignment]) -> None:
        for other in others:
            if other.id == new.id and other.kind != new.kind:
                message = f"'{new.id}' was set as a {other.kind}, and its marks would be lost."
                raise self._fault(f"{message} Give this another id.", "kind")
            if other.id != new.id and other.title.casefold() == new.title.casefold():
                message = f"'{other.id}' has this title, and gradebook columns are found by title."
                raise self._fault(message, "title")

    def _kind(self) -> str:
        """Also checks which keys there are."""
        kind = self._values.get("kind")
        every = [*_ANY_KIND, *(key for keys in _OWN_KEYS.values() for key in keys)]
        for key in self._values:
            if key not in every:
                raise self._fault(f"There is no key '{key}'. {suggest(key, every)}", key)
        if missing := [key for key in _NEEDED if key not in self._values]:
            raise self._fault(f"An assignment needs {', '.join(missing)}.", missing[0])
        if not isinstance(kind, str) or kind not in _OWN_KEYS:
            raise self._fault(f'The kind is "{HOMEWORK}" or "{QUIZ}".', "kind")
        for key in self._values:
            if key not in (*_ANY_KIND, *_OWN_KEYS[kind]):
                raise self._fault(f"A {kind} does not take {key}.", key)
        return kind

    def _names(self, key: str, known: Collection[str]) -> list[str]:
        names = self._values.get(key, [])
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            raise self._fault(f'{key} is a list of ids in quotes: {key} = ["one", "two"]', key)
        for name in names:
            if name not in known:
                raise self._fault(f"'{name}' cannot go in {key}. {suggest(name, known)}", key, name)
            if names.count(name) > 1:
                raise self._fault(f"'{name}' is in {key} twice.", key, name)
        return names

    def _number(self, most: float, value: Any, *place: str) -> float:
        if type(value) not in (int, float) or not 0 < value <= most:
            raise self._fault(f"{place[-1]} takes a number above 0, up to {most:,}.", *place)
        return float(value)

    def _zone(self) -> ZoneInfo:
        name = self._values["zone"]
        try:
            return ZoneInfo(name)
        except (KeyError, ValueError, TypeError, OSError):
            hint = suggest(str(name), sorted(available_timezones()))
            raise self._fault(f"There is no time zone '{name}'. {hint}", "zone") from None

    def _time(self, value: Any, *place: str) -> float:
        if not isinstance(value, datetime) or not 2000 <= value.year < 2200:
            raise self._fault("Write a date and time with no quotes: 2027-02-01T23:59:00", *place)
        if value.tzinfo:
            return value.timestamp()
        first, second = (value.replace(tzinfo=self._zone(), fold=fold) for fold in (0, 1))
        if first.timestamp() != second.timestamp():
            how = "repeat" if first.timestamp() < second.timestamp() else "skip"
            words = f"The clocks in {self._zone().key} {how} {value:%H:%M} on {value:%Y-%m-%d}."
            raise self._fault(f"{words} Choose another time.", *place)
        return first.timestamp()

    def _after(self, due: float, value: Any, *place: str) -> float:
        if (at := self._time(value, *place)) < due:
            raise self._fault("This time is before the assignment is due.", *place)
        return at

    def _late(self, due: float) -> tuple[float, float]:
        match self._values.get("late"):
            case None:
                return 0.0, 0.0
            case {"until": until, "credit": credit, **rest} if not rest:
                ends = self._after(due, until, "late", "until")
                return ends, self._number(1, credit, "late", "credit")
        raise self._fault("Write late = { until = 2027-02-08T23:59:00, credit = 0.7 }", "late")

    def _by_login(self, key: str, checked: Callable[[Any, str, str], float]) -> dict[str, float]:
        table, found = self._values.get(key, {}), {}
        if not isinstance(table, dict):
            raise self._fault(f"Write {key} = {{ login = ..., another = ... }}", key)
        for name, value in _undotted(table):
            if (login := login_of(name)) not in self._logins:
                hint = suggest(login, self._logins)
                raise self._fault(f"Nobody logs in as '{name}'. {hint}", key, name)
            found[login] = checked(value, key, name)
        return found

    def _fault(self, message: str, key: str, within: str = "") -> Fault:
        """On the key's line, or on the first from there that has `within`."""
        lines = [line.partition("#")[0] for line in self._block.source.split("\n")]
        keys = [line.strip(' \t["').replace("=", " ").replace("]", " ") for line in lines]
        start = next((i for i, k in enumerate(keys) if k.startswith((f"{key} ", f"{key}."))), 0)
        found = next((i for i in range(start, len(lines)) if within in lines[i]), start)
        return Fault(self._block.path, found + 1, message)


def _undotted(table: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """TOML takes the login zoe.oneill for a table within a table."""
    for name, value in table.items():
        if isinstance(value, dict):
            yield from ((f"{name}.{rest}", inner) for rest, inner in _undotted(value))
        else:
            yield name, value
