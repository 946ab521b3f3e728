"""What the home screen says of a learner. It is worked out after the first frame."""

from typing import NamedTuple

from engine.wording import counted
from tui.course.lesson import Lesson
from tui.course.timing import minutes
from tui.draw.canvas import Line, Span
from tui.draw.roles import Role
from tui.learner.coach import Coach, Today

_BAR = 5


class Stock(NamedTuple):
    today: Today
    score: str
    lessons: dict[str, tuple[Line, str]]
    """For each lesson's id, a mark for its row, and a sentence about it."""


def take_stock(coach: Coach) -> Stock:
    main = [lesson for lesson in coach.course.lessons if not lesson.optional]
    done = sum(coach.progress.tally(lesson).done for lesson in main)
    score = f"{done} of {counted(len(main), 'lesson')}"
    if skills := coach.skills.values():
        score += f", {sum(map(coach.can_do, skills))} of {counted(len(skills), 'skill')}"
    lessons = {lesson.id: _standing(coach, lesson) for lesson in coach.course.lessons}
    return Stock(coach.today(), score, lessons)


def _standing(coach: Coach, lesson: Lesson) -> tuple[Line, str]:
    tally, earned = coach.progress.tally(lesson), coach.earned(lesson)
    if not earned and not tally.pages_seen:
        return [Span(f"{minutes(lesson)} min", Role.DIM)], lesson.question or lesson.summary
    said = f"Questions right: {tally.answered} of {tally.questions}." * bool(tally.questions)
    if skills := coach.skills_in(lesson):
        said += f" Skills proficient: {sum(map(coach.can_do, skills))} of {len(skills)}."
    # The bar is full only when everything is earned, and empty only when nothing is.
    full = max(int(earned * _BAR), earned > 0)
    bar = [Span("■" * full, Role.GOOD), Span("·" * (_BAR - full), Role.DIM)]
    mark = [Span("✓ " * tally.done, Role.GOOD), *bar * bool(tally.questions or skills)]
    return mark, said.strip() or lesson.summary
