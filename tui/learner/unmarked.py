"""Answers that wait for a figure. They are saved first, so that leaving cannot lose one."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from engine.errors import InputError
from tui.course.attempt import Attempt
from tui.course.course import Course
from tui.course.story import Reading, Story
from tui.figures.core.scene import Scene
from tui.learner.progress import Progress
from tui.learner.rows import SKIPPED

Move = Sequence[Any]
"""Something done to a figure, as plain data: its name, then its arguments. See `moved`."""


def staging(reading: Reading, *, keep_sample: bool = True) -> Move:
    """The move that puts a figure as its story has it."""
    return "staged", reading.at, sorted(reading.settled), keep_sample


def replayed(story: Story, moves: Sequence[Move]) -> Scene | None:
    scene = None
    for move in moves:
        match move:
            case ["staged", at, settled, keep_sample]:
                resamples = scene.figure.resamples if scene and keep_sample else 0
                scene = story.scene(at, frozenset(settled), resamples)
            case _:
                scene = scene and moved(scene, move)
    return scene and scene.settled()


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
    decimal: str | None = None

    def marked(self, attempt: Attempt, story: Story, shown: Scene | None) -> Attempt:
        """A `find` is marked on the figure as it is `shown`, and the rest as the story has it."""
        index = [stop.question for stop in story.stops].index(attempt.question)
        scene = shown if self.how == "found" else story.quoted(index, shown)
        if self.how == "skipped":
            return replace(attempt, right=None, reply="", answer=SKIPPED).shown(scene)
        if self.how == "typed":
            return attempt.typed(self.text, scene, self.decimal)
        if self.how == "found" and scene:
            return attempt.found(scene)
        for option in attempt.options:
            if option.text == self.text:
                return attempt.chose(option, scene)
        raise InputError("The question has changed since it was answered.")

    def marked_afresh(self, course: Course) -> Attempt | None:
        """Build its figure again, which may be slow. None if the course has lost the question."""
        try:
            story = Story(course.find(self.place).page)
            questions = {stop.question.id: stop.question for stop in story.stops if stop.question}
            attempt = Attempt(questions[self.question], self.seed)
            return self.marked(attempt, story, replayed(story, self.moves))
        except (InputError, LookupError):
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
