"""A class on a small course of sums, with a clock that the test sets."""

import shutil
from datetime import UTC, datetime
from pathlib import Path

from tests.classroom.enrolling import add
from tui.classroom import pigeonhole, taught
from tui.classroom.assignment_file import read_assignment
from tui.classroom.marks import class_marks
from tui.classroom.orders import Lecture, Seat
from tui.classroom.roster import Roster
from tui.classroom.served import served_session
from tui.course.course import load_course
from tui.learner.assignments.desk import Desk

COURSE = Path(__file__).with_name("course")
DUE = datetime(2099, 2, 1, 23, 59, tzinfo=UTC).timestamp()
DAY = 24 * 3600
HOMEWORK = """id = "hw1"
title = "HW1"
kind = "homework"
skills = ["double", "larger"]
points = 10
zone = "Europe/London"
due = 2099-02-01T23:59:00
"""
QUIZ = HOMEWORK.replace("homework", "quiz").replace("hw1", "q1").replace("HW1", "Quiz 1")
LATE = "late = { until = 2099-02-08T23:59:00, credit = 0.7 }\n"


class Class:
    def __init__(self, folder):
        self.roster, self.now, self.file = Roster(), DUE - DAY, folder / "assignment.toml"
        self.course = load_course(shutil.copytree(COURSE, folder / "course"))
        add(self.roster, "ada", "bo")
        with self.roster.file.changing() as db:  # So that every run has the same problems.
            db.execute("UPDATE learners SET id = login")
            db.execute("UPDATE settings SET value = 'fixed' WHERE name = 'secret'")
        taught.remember(self.roster, self.course)
        self.notes, self._stores = [], []

    def assign(self, text):
        self.file.write_text(text)
        known, others = self.roster.learners(), pigeonhole.assignments(self.roster)
        pigeonhole.post(self.roster, read_assignment(self.file, self.course, known, others))

    def connect(self, login="ada"):
        """The desk of a new connection."""
        learner = self.roster.learners()[login]
        lecture = Lecture(str(self.course.folder), [], False, str(self.roster.folder))
        session = served_session(self.course, lecture, Seat(learner.name, login, learner.id, {}))
        self._stores.append(session.progress.store)
        return Desk(session.coach, session.desk.pigeonhole, lambda: self.now)

    def mark(self, login="ada"):
        """As the teacher sees it, in the first assignment."""
        set_work = pigeonhole.assignments(self.roster)
        marks = {
            m.learner.login: m for m in class_marks(self.roster, self.course, set_work, self.now)
        }
        self.notes = marks[login].notes
        return marks[login].points[set_work[0].id]

    def edit(self, problem, old, new):
        file = self.course.folder / "problems" / f"{problem}.toml"
        assert old in file.read_text()
        file.write_text(file.read_text().replace(old, new))

    def close(self):
        for store in self._stores:
            store.close()


def solve(work):
    while work.step:
        verdict = work.answer(work.step.shown)
        assert verdict.right, verdict


def solve_all(sitting, most=99):
    for _ in range(most):
        if not (work := sitting.next()):
            return
        solve(work)
