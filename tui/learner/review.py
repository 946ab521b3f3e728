"""Which questions to bring back, and in what order."""

from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

from tui.course.course import Course, Place
from tui.course.lesson import Fault
from tui.learner.progress import Answer, Progress


class Due(NamedTuple):
    place: Place
    question: str
    missed: bool


def review_queue(course: Course, progress: Progress) -> list[Due]:
    """Missed questions first, then those that took a retry, then the rest; oldest first in each."""
    history: defaultdict[tuple[str, str], list[Answer]] = defaultdict(list)
    for answer in progress.answers():
        history[answer.lesson, answer.question].append(answer)
    started = {lesson for lesson, _ in history}
    ranked = []
    for place in course.places():
        with suppress(Fault):
            for question in place.page.question_ids if place.lesson.id in started else ():
                if tries := history.get((place.lesson.id, question)):
                    rank = 0 if not tries[-1].right else 2 - (not tries[-2:][0].right)
                    ranked.append(((rank, tries[-1].at), Due(place, question, rank < 2)))
    return [due for _, due in sorted(ranked, key=lambda pair: pair[0])]
