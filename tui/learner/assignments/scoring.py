"""A mark, replayed from the log. Each skill and each lesson has an equal share of the points."""

from collections.abc import Container, Mapping
from typing import NamedTuple

from tui.learner.assignments.goes import Go
from tui.learner.assignments.terms import Assignment
from tui.learner.rows import Entry, Move

WORTH = (1.0, 0.7, 0.5)
"""A step of a quiz, by the try at which it was right."""

Regraded = Container[tuple[int, int, str]]
"""Answers that a corrected problem has made right, as (seed, step, answer)."""


class Mark(NamedTuple):
    points: float | None
    """None while there is nothing to mark and the deadline is still to come."""
    skills: dict[str, float]
    """The share of each that is done, late or not."""
    lessons: dict[str, float]
    closes: float
    """When work stops counting for this learner."""
    started: bool


def mark_of(
    assignment: Assignment,
    login: str,
    goes: list[Go],
    finished: Mapping[str, float],
    regraded: Regraded,
    now: float,
) -> Mark:
    """`finished` has the time at which each lesson was."""
    deadline = assignment.deadline(login)
    closes = assignment.closes(login, goes[0].shown.at if goes else None)

    def shares(until: float) -> tuple[dict[str, float], dict[str, float]]:
        void, answered_by = assignment.void, min(until, closes)
        skills = {
            name: 1.0 if name in void else _skill(assignment, name, goes, regraded, answered_by)
            for name in assignment.skills
        }
        done = {name for name, at in finished.items() if at <= until}
        return skills, {name: float(name in void or name in done) for name in assignment.lessons}

    def score(until: float) -> float:
        items = [share for part in shares(until) for share in part.values()]
        return sum(items) / len(items)

    last = assignment.closes(login)
    earned = max(score(deadline), min(assignment.late_credit, score(last)))
    answered = any(move.move == Move.ANSWER for go in goes for move in go.moves)
    has_mark = earned or answered or now > min(deadline, closes)
    points = round(earned * assignment.points, 2) if has_mark else None
    return Mark(points, *shares(last), closes, started=bool(goes))


def _skill(
    assignment: Assignment, skill: str, goes: list[Go], regraded: Regraded, until: float
) -> float:
    tried = [
        (go.posed.steps, [_regraded(move, regraded) for move in go.moves if move.at <= until])
        for go in goes
        if go.shown.skill == skill
    ]
    if assignment.is_quiz:
        # There is a second go only if the question changed while the first was open.
        return max((_quiz_score(*one) for one in tried), default=0.0)
    return min(1.0, sum(_is_clean(*one) for one in tried) / assignment.clean)


def _regraded(move: Entry, regraded: Regraded) -> Entry:
    return move._replace(correct=True) if (move.seed, move.step, move.answer) in regraded else move


def _quiz_score(steps: list[int], moves: list[Entry]) -> float:
    earned = 0.0
    for step in steps:
        tries = [move.correct for move in moves if move.move == Move.ANSWER and move.step == step]
        earned += next((worth for worth, right in zip(WORTH, tries, strict=False) if right), 0.0)
    return earned / len(steps)


def _is_clean(steps: list[int], moves: list[Entry]) -> bool:
    """Every step right, before any hint or wrong answer."""
    left = set(steps)
    for move in moves:
        if move.move != Move.ANSWER or (move.step in left and not move.correct):
            break
        left.discard(move.step)
    return not left
