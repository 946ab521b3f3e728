"""What a learner has seen and answered in one course, kept by stable ids."""

import secrets
import threading
import time
import zlib
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import NamedTuple

from tui.course.blocks import Fault
from tui.course.course import Course, Place
from tui.course.lesson import Lesson
from tui.learner.layout import lesson_answer
from tui.learner.levels import Record
from tui.learner.rows import Bookmark, Entry, Setting, Visit, day_of, utc_offset
from tui.learner.store import Store, home


class Answer(NamedTuple):
    lesson: str
    question: str
    answer: str
    right: bool
    at: float


class Tally(NamedTuple):
    pages_seen: int
    pages: int
    answered: int
    """Questions answered rightly at least once."""
    questions: int

    @property
    def done(self) -> bool:
        return self.pages_seen == self.pages and self.answered == self.questions


def local_file() -> Path:
    return home() / "progress.sqlite3"


class Progress:
    def __init__(self, store: Store, course: str, clock: Callable[[], float] = time.time) -> None:
        self.store, self.course, self._clock = store, course, clock
        self._replayed, self._log, self._taken = Record(), store.rows[Entry], 0
        self._replaying = threading.Lock()
        self.unmarked = f"unmarked {course}"
        """The setting that holds answers until they are marked."""

    @property
    def today(self) -> date:
        now = self._clock()
        return day_of(now, utc_offset(now))

    @property
    def replayed(self) -> Record:
        """What the log says, up to its newest entry."""
        with self._replaying:  # A job may be setting a problem while an answer is logged.
            if self._log is not self.store.rows[Entry]:
                self._replayed, self._log, self._taken = Record(), self.store.rows[Entry], 0
            for entry in self._log[self._taken :]:
                self._taken += 1
                if entry.course == self.course:
                    self._replayed.add(entry)
            return self._replayed

    def log(self, *entries: Entry, or_fail: bool = False) -> None:
        """Add to the log, all or none, with the course and the time."""
        now = self._clock()
        offset = utc_offset(now)
        stamped = (e._replace(course=self.course, at=now, utc_offset=offset) for e in entries)
        self.store.put(*stamped, or_fail=or_fail)

    def record(self, lesson: str, question: str, answer: str, right: bool) -> None:
        """Log an answer to a lesson's own question."""
        self.log(lesson_answer(lesson, question, answer, right))

    def answers(self, lesson: str | None = None) -> list[Answer]:
        """Every answer to a lesson's own questions, oldest first."""
        entries = self.store.rows[Entry] if lesson is None else self.replayed.answers[lesson]
        return [
            Answer(e.lesson, e.problem, e.answer, bool(e.correct), e.at)
            for e in entries
            if e.course == self.course and e.lesson and not e.skill
        ]

    def seed(self, lesson: str, question: str) -> int:
        """A seed of the learner's own, which moves on with every answer to the question."""
        tries = sum(entry.problem == question for entry in self.replayed.answers[lesson])
        return self.own_seed(lesson, question, tries)

    def own_seed(self, *purpose: object) -> int:
        """The same number for the same learner and purpose, and otherwise another."""
        if not self.setting("seed", ""):
            self.store.reload()  # Another tutor may have made one.
        if not (own := self.setting("seed", "")):
            self.set("seed", own := secrets.token_hex(8))
        return zlib.crc32(" ".join(map(str, (own, *purpose))).encode())

    def visit(self, place: Place, beat: int = 0) -> None:
        # Never earlier than the last visit, or a clock set back would lose the learner's place.
        at = max([self._clock(), *(visit.at + 0.001 for visit in self.store.rows[Visit])])
        self.store.put(Visit(self.course, place.lesson.id, place.page.id, beat, at))

    def visits(self) -> list[Visit]:
        """Each page seen, latest first."""
        ours = (visit for visit in self.store.rows[Visit] if visit.course == self.course)
        return sorted(ours, key=lambda visit: -visit.at)

    def last_place(self, course: Course, lesson: str | None = None) -> Place | None:
        """The latest page seen that still exists, in the whole course or in one lesson."""
        for visit in self.visits():
            if lesson in (None, visit.lesson) and (place := _place(course, visit)):
                return place
        return None

    def last_beat(self, place: Place) -> int:
        """Where the learner left this page. The page may have lost beats since."""
        here = place.lesson.id, place.page.id
        return next((v.beat for v in self.visits() if (v.lesson, v.page) == here), 0)

    def bookmark(self, place: Place, keep: bool = True) -> None:
        lesson, page = place.lesson.id, place.page.id
        if keep:
            self.store.put(Bookmark(self.course, lesson, page, self._clock()))
        else:
            self.store.remove(Bookmark, course=self.course, lesson=lesson, page=page)

    def bookmarks(self, course: Course) -> list[Place]:
        """The bookmarked pages that still exist, oldest first."""
        ours = (mark for mark in self.store.rows[Bookmark] if mark.course == self.course)
        return [place for mark in ours if (place := _place(course, mark))]

    def setting(self, name: str, default: str) -> str:
        return next((str(s.value) for s in self.store.rows[Setting] if s.name == name), default)

    def set(self, name: str, value: str) -> None:
        self.store.put(Setting(name, value))

    @property
    def decimal(self) -> str | None:
        """The learner's decimal mark, once they have been asked for it."""
        mark = self.setting("decimal", "")
        return mark if mark in (".", ",") else None

    @decimal.setter
    def decimal(self, mark: str) -> None:
        self.set("decimal", mark)

    def reset(self) -> None:
        for kind in (Entry, Visit, Bookmark):
            self.store.remove(kind, course=self.course)
        self.store.remove(Setting, name=self.unmarked)

    def last_active(self) -> float | None:
        rows = (*self.store.rows[Visit], *self.store.rows[Entry])
        return max((row.at for row in rows if row.course == self.course), default=None)

    def other_courses(self) -> list[str]:
        return sorted({visit.course for visit in self.store.rows[Visit]} - {self.course})

    def tally(self, lesson: Lesson) -> Tally:
        seen = {visit.page for visit in self.visits() if visit.lesson == lesson.id}
        right = {entry.problem for entry in self.replayed.answers[lesson.id] if entry.correct}
        pages = lesson.main_pages
        try:
            answered = sum(q in right for p in pages for q in p.question_ids) if right else 0
        except Fault:
            answered = 0
        return Tally(
            sum(page.id in seen for page in pages),
            len(pages),
            answered,
            sum(len(page.blocks["question"]) for page in pages),
        )


def _place(course: Course, row: Visit | Bookmark) -> Place | None:
    return course.get(f"{row.lesson}:{row.page}")
