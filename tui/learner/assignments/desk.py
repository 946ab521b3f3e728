"""A learner's assignments: what is due, their marks, and a sitting for each."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import NamedTuple, Protocol

from engine.errors import InputError, suggest
from engine.wording import spell
from tui.course.problem import Problem
from tui.course.skills import Skill
from tui.learner.assignments.finishing import finished
from tui.learner.assignments.goes import goes_in
from tui.learner.assignments.paper import Paper
from tui.learner.assignments.scoring import Regraded, mark_of
from tui.learner.assignments.sitting import AssignmentSitting
from tui.learner.assignments.terms import Assignment
from tui.learner.coach import Coach
from tui.learner.progress import Progress
from tui.learner.rows import Entry, Move
from tui.learner.store import NotSaved


class Pigeonhole(Protocol):
    """What the class keeps for one learner. It is read afresh each time."""

    login: str

    def assignments(self) -> list[Assignment]: ...

    def regraded(self) -> Regraded: ...

    def seed(self, *purpose: object) -> int:
        """The same for the same learner and purpose, and beyond the learner's guessing."""

    def locked(self) -> AbstractContextManager[None]:
        """Held by one of the learner's connections at a time."""


class Reviewed(NamedTuple):
    """A problem of a quiz that has closed."""

    skill: Skill
    problem: Problem
    answers: list[list[Entry]]
    """The learner's tries at each step, as they were marked at the time."""
    share: float

    @property
    def heading(self) -> str:
        return f"{self.skill.title}: {self.share:.0%}."

    def tries(self, index: int) -> Iterator[str]:
        """What the learner gave at a step, and how it was marked, in Markdown."""
        step = self.problem.steps[index]
        for one in self.answers[index]:
            given = one.answer.rstrip(".") if step.options else spell(float(one.answer))
            reply = next((slip.reply for slip in step.slips if slip.name == one.slip), "")
            yield f"You gave {given}: {'right' if one.correct else 'wrong'}. {reply}"


class Desk:
    def __init__(
        self, coach: Coach, pigeonhole: Pigeonhole, clock: Callable[[], float] = time.time
    ) -> None:
        self.coach, self.pigeonhole, self._clock = coach, pigeonhole, clock
        self._turn_began = 0.0
        self.progress = Progress(coach.progress.store, coach.course.id, lambda: self._turn_began)
        """It stamps a move with the very time at which the move was allowed."""

    def papers(self) -> list[Paper]:
        """Every assignment, by deadline, with whatever another connection has done."""
        self.progress.store.reload()
        papers = [self._paper_of(one) for one in self._assignments().values()]
        return sorted(papers, key=lambda one: one.assignment.deadline(one.login))

    def paper(self, name: str) -> Paper:
        if name not in (assignments := self._assignments()):
            raise InputError(f"There is no assignment '{name}'. {suggest(name, assignments)}")
        self.progress.store.reload()
        return self._paper_of(assignments[name])

    def open(self, name: str) -> AssignmentSitting:
        """Start or resume. A quiz's clock starts with the sitting's first `next`, not here."""
        paper = self.paper(name)
        if not paper.can_open:
            words = f"Finish reading: {', '.join(paper.to_read)}."
            reading = paper.is_to_do
            raise InputError(f"{paper.assignment.title}: {words if reading else paper.timing}")
        if not self.coach.skills.keys() >= set(paper.to_answer):
            raise InputError("The course has changed. Connect again, or tell your teacher.")
        return AssignmentSitting(self, paper)

    def review(self, name: str) -> list[Reviewed]:
        """A quiz's problems with their answers. Any whose question has changed is left out."""
        paper = self.paper(name)
        if not paper.can_review:
            raise InputError("Answers are shown for a quiz that you took, once it closes for all.")
        self._spend(paper.assignment.context)
        reviewed = []
        for go in paper.goes:
            skill = self.coach.skills.get(go.shown.skill)
            if skill and go.is_of(problem := skill.problem(go.shown.seed)):
                answers = [go.answers(step) for step in range(len(problem.steps))]
                share = paper.mark.skills.get(skill.id, 0.0)
                reviewed.append(Reviewed(skill, problem, answers, share))
        return reviewed

    def _spend(self, context: str) -> None:
        """The teacher may yet reopen the quiz, and a problem left open must not then come back."""
        with self.turn(context) as paper:
            for go in paper.goes if paper else ():
                if not go.is_spent:
                    self.progress.log(go.shown._replace(move=Move.REVEAL, answer=""), or_fail=True)

    def _paper_of(self, assignment: Assignment) -> Paper:
        progress, login = self.progress, self.pigeonhole.login
        goes = goes_in(progress.store.rows[Entry], assignment.course, assignment.context)
        read = finished(progress, self.coach.course, assignment.lessons)
        now = self._clock()
        mark = mark_of(assignment, login, goes, read, self.pigeonhole.regraded(), now)
        return Paper(assignment, login, goes, mark, now)

    @contextmanager
    def turn(self, context: str) -> Iterator[Paper | None]:
        """The assignment as it stands, which nothing else changes until the turn ends.

        None if it has been withdrawn. Raises `NotSaved` if that cannot be known.
        """
        with self.pigeonhole.locked():
            store = self.progress.store
            store.reload()
            if store.failing:
                raise NotSaved(store.notice)
            try:
                found = [one for one in self._assignments().values() if one.context == context]
                paper = self._paper_of(found[0]) if found else None
            except InputError:  # Its words name a path on the server.
                raise NotSaved("The class's records cannot be read. Tell your teacher.") from None
            self._turn_began = paper.now if paper else self._clock()
            yield paper

    def _assignments(self) -> dict[str, Assignment]:
        course = self.coach.course.id
        return {one.id: one for one in self.pigeonhole.assignments() if one.course == course}
