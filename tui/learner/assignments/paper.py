"""One assignment as it stands for one learner at one moment."""

import math
from dataclasses import dataclass
from enum import StrEnum

from engine.wording import counted
from tui.learner.assignments.goes import Go
from tui.learner.assignments.scoring import Mark
from tui.learner.assignments.terms import Assignment


class State(StrEnum):
    UPCOMING = "upcoming"
    OPEN = "open"
    LATE = "late"
    """Past the deadline, and still open for part of the credit."""
    DONE = "done"
    CLOSED = "closed"


@dataclass(frozen=True)
class Paper:
    assignment: Assignment
    login: str
    goes: list[Go]
    mark: Mark
    now: float

    @property
    def state(self) -> State:
        if self.now < self.assignment.opens:
            return State.UPCOMING
        if self.now > self.mark.closes:
            return State.CLOSED
        if not self.to_answer and not self.to_read:
            return State.DONE
        return State.LATE if self.now > self.assignment.deadline(self.login) else State.OPEN

    @property
    def is_to_do(self) -> bool:
        return self.state in (State.OPEN, State.LATE)

    @property
    def can_open(self) -> bool:
        return self.is_to_do and bool(self.to_answer)

    @property
    def can_review(self) -> bool:
        """Whether a quiz's answers are out."""
        assignment = self.assignment
        return assignment.is_quiz and self.now > assignment.closes_for_all and bool(self.goes)

    @property
    def to_answer(self) -> list[str]:
        """The skills that still have a problem to give."""
        if not self.assignment.is_quiz:
            return [skill for skill, share in self.mark.skills.items() if share < 1]
        over = {go.shown.skill for go in self.goes if go.is_over}
        return [skill for skill in self.assignment.asked if skill not in over]

    @property
    def to_read(self) -> list[str]:
        return [lesson for lesson, share in self.mark.lessons.items() if not share]

    @property
    def seconds_left(self) -> float | None:
        """On the clock of a timed quiz that is under way."""
        running = self.assignment.minutes and self.mark.started and self.can_open
        return self.mark.closes - self.now if running else None

    @property
    def timing(self) -> str:
        """What is due and when, in the class's time zone."""
        one, state = self.assignment, self.state
        deadline = one.when(one.deadline(self.login))
        if state is State.UPCOMING:
            return f"Opens {one.when(one.opens)}, and is due {deadline}."
        if state is State.DONE:
            return "Done."
        if state is State.CLOSED:
            return f"Closed {one.when(self.mark.closes)}."
        words = f"Due {deadline}."
        if state is State.LATE:
            until = one.when(one.closes(self.login))
            words = f"Was due {deadline}. Until {until}, work can raise the mark to "
            words += f"{100 * one.late_credit:g}%."
        if (left := self.seconds_left) is not None:
            return f"{words} Time left: {_in_minutes(left)}."
        if minutes := one.allowed_minutes(self.login):
            if (left := one.closes(self.login) - self.now) < 60 * minutes:
                return f"{words} It closes within {_in_minutes(left)}, so you have no longer."
            allowed = _in_minutes(60 * minutes)
            return f"{words} Once you start you have {allowed}, even if you leave."
        return words

    @property
    def result(self) -> str:
        points, most = self.mark.points, self.assignment.points
        return f"No mark yet, of {most:g}." if points is None else f"Mark: {points:g} of {most:g}."


def _in_minutes(seconds: float) -> str:
    return counted(math.ceil(seconds / 60), "minute")
