"""A learner's goes at an assignment's problems, read from the log alone.

Whatever scoring needs to know of a problem is logged when it is shown. No problem is made again
to score it, so a change to our problems cannot move a mark.
"""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from tui.course.problem import Problem
from tui.learner.rows import Entry, Move


class Posed(NamedTuple):
    """Kept, as JSON, in the `answer` of the entry that shows a problem."""

    steps: list[int]
    """Those that must be answered."""
    question: str
    """A digest of all that the learner is asked."""
    source: str
    """A digest of the problem's file if it is the teacher's own, and otherwise nothing."""


@dataclass
class Go:
    shown: Entry
    posed: Posed
    moves: list[Entry] = field(default_factory=list)

    @property
    def is_over(self) -> bool:
        return any(move.final for move in self.moves)

    @property
    def is_spent(self) -> bool:
        """Over, or left open and then seen with its answers."""
        return any(move.final or move.move == Move.REVEAL for move in self.moves)

    @property
    def has_mistake(self) -> bool:
        return any(move.move == Move.ANSWER and not move.correct for move in self.moves)

    def answers(self, step: int) -> list[Entry]:
        return [move for move in self.moves if move.move == Move.ANSWER and move.step == step]

    def is_of(self, problem: Problem) -> bool:
        """Whether this is the question that was shown. Its answer may have been corrected."""
        return (self.shown.problem, self.posed.question) == (problem.id, question_of(problem))


def goes_in(log: Iterable[Entry], course: str, context: str) -> list[Go]:
    """Oldest first."""
    goes: dict[int, Go] = {}
    for entry in log:
        if entry.context != context or entry.course != course:
            continue
        if entry.move == Move.SHOWN and (posed := _posed(entry)):
            goes.setdefault(entry.seed, Go(entry, posed))
        elif entry.seed in goes:
            goes[entry.seed].moves.append(entry)
    return list(goes.values())


def question_of(problem: Problem) -> str:
    return digest(json.dumps([problem.ask, *([step.ask, step.options] for step in problem.steps)]))


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _posed(entry: Entry) -> Posed | None:
    try:
        return Posed(*json.loads(entry.answer))
    except (ValueError, TypeError):  # It was salvaged from a damaged file.
        return None
