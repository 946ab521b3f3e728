"""Answers that wait for a figure. They are saved first, so that leaving cannot lose one."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from engine.errors import InputError
from tui.course import expressions
from tui.course.attempt import Attempt
from tui.course.course import Course
from tui.course.question import questions_of
from tui.course.staging import opening_scene
from tui.figures.core.scene import Scene
from tui.learner.progress import SKIPPED, Progress

Move = Sequence[Any]
"""Something done to a figure, as plain data: its name, then its arguments. See `moved`."""


def moved(scene: Scene, move: Move) -> Scene:
    match move:
        case ["pressed", key, width, height]:
            return scene.pressed(key, (width, height))
        case ["pointed", across, up]:
            return scene.pointed(across, up)
        case ["at", step]:
            return scene.at(step)
        case ["veiled", veiled]:
            return scene.viewed(veiled=veiled)
        case ["changed", settings]:
            return scene.changed(expressions.changes(settings))
    raise InputError(f"There is no move {move!r}.")


class Given(NamedTuple):
    """An answer, with all that it takes to mark it."""

    place: str
    question: str
    seed: int
    how: str
    """ "chose", "typed", "found" or "skipped"."""
    text: str = ""
    moves: Sequence[Move] = ()
    """What had been done to the page's figure."""
    ticket: str = ""
    """Tells it from the same answer given twice."""

    def marked(self, attempt: Attempt, scene: Scene | None) -> Attempt:
        if self.how == "skipped":
            return replace(attempt, right=None, reply="", answer=SKIPPED).shown(scene)
        if self.how == "typed":
            return attempt.typed(self.text, scene)
        if self.how == "found" and scene:
            return attempt.found(scene)
        for option in attempt.options:
            if option.text == self.text:
                return attempt.chose(option, scene)
        raise InputError("The question has changed since it was answered.")

    def marked_afresh(self, course: Course) -> Attempt | None:
        """Build its figure again, which may be slow. None if the course has lost the question."""
        try:
            page = course.find(self.place).page
            scene = opening_scene(page.figure) if page.figure else None
            for move in self.moves:
                scene = scene and moved(scene, move)
            question = {question.id: question for question in questions_of(page)}[self.question]
            return self.marked(Attempt(question, self.seed), scene and scene.settled())
        except (InputError, KeyError):
            return None


def waiting(progress: Progress) -> list[Given]:
    try:
        return [Given(*fields) for fields in json.loads(progress.setting(progress.unmarked, "[]"))]
    except (ValueError, TypeError):
        return []


def hand_in(progress: Progress, given: Given) -> None:
    progress.set(progress.unmarked, json.dumps([*waiting(progress), given]))


def record(progress: Progress, given: Given, marked: Attempt | None) -> None:
    """Move an answer from those that wait to the log, unless that has been done already."""
    before = waiting(progress)
    rest = [other for other in before if other.ticket != given.ticket]
    if len(rest) < len(before):
        if marked:
            lesson = given.place.partition(":")[0]
            progress.record(lesson, given.question, marked.answer, bool(marked.right))
        progress.set(progress.unmarked, json.dumps(rest) if rest else "")
