"""What a learner has seen and answered in one course, kept by stable ids."""

import secrets
import time
import zlib
from pathlib import Path
from typing import NamedTuple

from tui.course.course import Course, Place
from tui.course.lesson import Fault, Lesson
from tui.learner.store import Store, home

SKIPPED = "(skipped)"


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
    def __init__(self, store: Store, course: str) -> None:
        self.store, self.course = store, course

    def visit(self, place: Place) -> None:
        # Never earlier than the last visit, or a clock set back would lose the learner's place.
        self.store.write(
            "INSERT OR REPLACE INTO pages SELECT ?, ?, ?, max(?, ifnull(max(seen_at), 0) + 0.001) "
            "FROM pages",
            *(self.course, place.lesson.id, place.page.id, time.time()),
        )

    def record(self, lesson: str, question: str, answer: str, right: bool) -> None:
        row = (self.course, lesson, question, answer, right, time.time())
        self.store.write("INSERT INTO answers VALUES (?, ?, ?, ?, ?, ?)", *row)

    def reset(self) -> None:
        self.store.write("DELETE FROM pages WHERE course = ?", self.course)
        self.store.write("DELETE FROM answers WHERE course = ?", self.course)

    def setting(self, name: str, default: str) -> str:
        found = self.store.read("SELECT value FROM settings WHERE name = ?", name)
        return str(found[0][0]) if found else default

    def set(self, name: str, value: str) -> None:
        self.store.write("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, value)

    def seed(self, lesson: str, question: str) -> int:
        """A seed of the learner's own, which moves on with every answer to the question."""
        if not (own := self.setting("seed", "")):
            self.set("seed", own := secrets.token_hex(8))
        tries = sum((a.lesson, a.question) == (lesson, question) for a in self.answers(lesson))
        return zlib.crc32(f"{own} {lesson} {question} {tries}".encode())

    def visits(self) -> list[tuple[str, str, float]]:
        """Each page seen, as (lesson, page, when), latest first."""
        query = "SELECT lesson, page, seen_at FROM pages WHERE course = ? ORDER BY seen_at DESC"
        return self.store.read(query, self.course)

    def other_courses(self) -> list[str]:
        query = "SELECT DISTINCT course FROM pages WHERE course != ?"
        return [name for (name,) in self.store.read(query, self.course)]

    def answers(self, lesson: str | None = None) -> list[Answer]:
        """Every answer given, oldest first."""
        rows = self.store.read(
            "SELECT lesson, question, answer, correct, given_at FROM answers "
            "WHERE course = ? AND lesson = ifnull(?, lesson) ORDER BY rowid",
            *(self.course, lesson),
        )
        return [Answer(a, b, c, bool(right), at) for a, b, c, right, at in rows]

    def last_place(self, course: Course, lesson: str | None = None) -> Place | None:
        """The latest page seen that still exists, in the whole course or in one lesson."""
        for seen_in, page, _ in self.visits():
            if lesson in (None, seen_in) and (place := course.get(f"{seen_in}:{page}")):
                return place
        return None

    def tally(self, lesson: Lesson) -> Tally:
        seen = {page for seen_in, page, _ in self.visits() if seen_in == lesson.id}
        right = {answer.question for answer in self.answers(lesson.id) if answer.right}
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
