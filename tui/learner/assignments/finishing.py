"""When a lesson was finished.

It is written down at once, since reading a page again moves the time of its visit, and an upgrade
may add a page.
"""

from tui.course.course import Course
from tui.course.lesson import Lesson
from tui.learner.progress import Progress


def note_if_finished(progress: Progress, lesson: Lesson) -> None:
    if not progress.setting(name := _name(progress, lesson.id), "") and (
        at := _worked_out(progress, lesson)
    ):
        progress.set(name, repr(at))


def finished(progress: Progress, course: Course, names: list[str]) -> dict[str, float]:
    """The times of those of these lessons that are finished."""
    lessons, times = {lesson.id: lesson for lesson in course.lessons}, {}
    for name in names:
        if noted := progress.setting(_name(progress, name), ""):
            times[name] = float(noted)
        elif name in lessons and (at := _worked_out(progress, lessons[name])):
            times[name] = at
    return times


def _name(progress: Progress, lesson: str) -> str:
    return f"finished {progress.course} {lesson}"


def _worked_out(progress: Progress, lesson: Lesson) -> float | None:
    if not progress.tally(lesson).done:
        return None
    pages = {page.id for page in lesson.main_pages}
    questions = {name for page in lesson.main_pages for name in page.question_ids}
    seen = [v.at for v in progress.visits() if v.lesson == lesson.id and v.page in pages]
    first_right = {one.question: one.at for one in progress.answers(lesson.id)[::-1] if one.right}
    return max([*seen, *(first_right[name] for name in questions)], default=None)
