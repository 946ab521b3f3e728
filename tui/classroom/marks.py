"""The class's marks, and regrading after a teacher corrects a problem."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.errors import InputError
from tui.classroom.pigeonhole import regraded
from tui.classroom.records import records
from tui.classroom.roster import Learner, Roster
from tui.course.course import Course
from tui.course.problem import Problem
from tui.course.skills import skills_of
from tui.learner.assignments.finishing import finished
from tui.learner.assignments.following import followed
from tui.learner.assignments.goes import Go, goes_in
from tui.learner.assignments.scoring import mark_of
from tui.learner.assignments.sitting import source_of
from tui.learner.assignments.terms import Assignment
from tui.learner.rows import Entry, Move


class Marked(NamedTuple):
    learner: Learner
    points: dict[str, float | None]
    """By assignment. None is no mark yet."""
    notes: list[str]


def class_marks(
    roster: Roster, course: Course, assignments: list[Assignment], now: float
) -> Iterator[Marked]:
    for learner, progress, trouble in records(roster, course):
        points, notes = {}, [trouble] if trouble else []
        log = progress.store.rows[Entry]
        goes = {one.id: goes_in(log, one.course, one.context) for one in assignments}
        for one in assignments:
            notes += _regrade(roster, course, learner, one, goes[one.id])
        accepted = regraded(roster, learner)
        for one in assignments:
            read = finished(progress, course, one.lessons)
            mark = mark_of(one, learner.login, goes[one.id], read, accepted, now)
            # Work that may have been lost is no reason to give 0.
            points[one.id] = None if trouble and not mark.points else mark.points
        yield Marked(learner, points, notes)


def _regrade(
    roster: Roster, course: Course, learner: Learner, assignment: Assignment, goes: list[Go]
) -> Iterator[str]:
    """Accept the answers that an edited problem makes right. Nothing accepted is ever taken back.

    They are written down, so that no later edit or upgrade can lose them.
    """
    skills, changed = skills_of(course), set()
    for go in goes:
        shown = go.shown
        is_asked = shown.skill in assignment.asked and shown.skill in skills
        if not (is_asked and go.has_mistake and go.posed.source):
            continue
        try:
            if source_of(skills[shown.skill], shown.problem) == go.posed.source:
                continue
            problem = skills[shown.skill].problem(shown.seed)
        except InputError:
            problem = None
        if not problem or not go.is_of(problem):
            changed.add(shown.problem)
        elif new := set(_now_right(go, problem, assignment.is_quiz)) - regraded(roster, learner):
            with roster.file.changing() as db:
                rows = [(learner.id, *answer) for answer in new]
                db.executemany("INSERT OR IGNORE INTO regrades VALUES (?, ?, ?, ?)", rows)
            yield f"{assignment.title}: {learner.login} is regraded on '{shown.problem}'."
    for name in sorted(changed):
        yield (
            f"{assignment.title}: '{name}' no longer asks what some learners were asked, so their "
            "answers stand as they were marked. If it was faulty, void its skill."
        )


def _now_right(go: Go, problem: Problem, follows: bool) -> Iterator[tuple[int, int, str]]:
    for move in (move for move in go.moves if move.move == Move.ANSWER):
        step = problem.steps[move.step]
        ways = [step, followed(problem, move.step, go.moves)] if follows else [step]
        typed = move.answer if step.options else move.answer.removesuffix(".0")
        if not move.correct and any(way.mark(typed, ".").right for way in ways):
            yield move.seed, move.step, move.answer
