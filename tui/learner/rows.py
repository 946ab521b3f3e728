"""What is saved about a learner: one kind of row for each table of the progress file.

A row's fields are its table's columns, so to change them is to make a new format.
"""

import time
from datetime import date
from enum import StrEnum
from typing import NamedTuple

SKIPPED = "(skipped)"
"""The answer of someone who passed over a question in a lesson."""

_DAY = 24 * 3600
_DAY_TURNS = 4 * 3600
_EPOCH = date(1970, 1, 1).toordinal()


class Context(StrEnum):
    """Where a problem was met. The log may hold others, which count as practice."""

    LESSON = "lesson"
    PRACTICE = "practice"
    REVIEW = "review"
    PLACEMENT = "placement"
    CHECKPOINT = "checkpoint"
    EXAM = "exam"


class Move(StrEnum):
    SHOWN = "shown"
    ANSWER = "answer"
    HINT = "hint"
    STEPS = "steps"
    """Asked for the problem to be broken into steps."""
    EXAMPLE = "example"
    REVEAL = "reveal"
    """Said "show me", or "I don't know"."""
    SKIP = "skip"
    CREDIT = "credit"
    """Placement credited the skill."""
    PLACED = "placed"
    """Placement ended."""


class Entry(NamedTuple):
    """One line of the log of attempts. A question in a lesson has a `lesson` and no `skill`."""

    context: str
    move: str
    skill: str = ""
    lesson: str = ""
    problem: str = ""
    version: str = ""
    seed: int = 0
    fading: int = 0
    """How much of the problem was left to the learner: see `Fading`."""
    step: int = 0
    answer: str = ""
    slip: str = ""
    correct: int = False
    hints: int = 0
    """Hints seen so far, over the whole problem."""
    chance: float = 0.0
    """That a blind guess passes the problem, as it was posed."""
    final: int = False
    """Whether this move ended the problem."""
    course: str = ""
    at: float = 0.0
    utc_offset: int = 0
    """Seconds. It is kept so that travelling does not move old attempts to other days."""

    @property
    def day(self) -> date:
        return day_of(self.at, self.utc_offset)


class Visit(NamedTuple):
    course: str
    lesson: str
    page: str
    beat: int
    at: float


class Bookmark(NamedTuple):
    course: str
    lesson: str
    page: str
    at: float


class Setting(NamedTuple):
    name: str
    value: str


Row = Entry | Visit | Bookmark | Setting


def utc_offset(at: float) -> int:
    return time.localtime(at).tm_gmtoff


def day_of(at: float, offset: int) -> date:
    """The learner's day, which turns at 04:00 so that a late evening stays one day."""
    return date.fromordinal(_EPOCH + int((at + offset - _DAY_TURNS) // _DAY))
