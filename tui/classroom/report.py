"""How each learner is getting on, and which wrong answers the class gives."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from tui.classroom.records import LearnerRecord
from tui.classroom.roster import Learner
from tui.course import live
from tui.course.course import Course, Place
from tui.course.problems.catalogue import describe
from tui.course.prose import inline
from tui.course.question import Question, questions_of
from tui.learner.progress import Answer, Tally
from tui.learner.rows import SKIPPED


class Overview(NamedTuple):
    learner: Learner
    lessons: dict[str, Tally]
    first_time: int
    """Questions answered rightly at the first try."""
    place: Place | None
    last_active: float | None
    damaged: bool
    """Whether some of their work may be missing."""

    @property
    def total(self) -> Tally:
        return Tally(*map(sum, zip(*self.lessons.values(), strict=True)))

    @property
    def lessons_done(self) -> int:
        return sum(tally.done for tally in self.lessons.values())


@dataclass
class Results:
    """One question. Every count is of learners, however often each of them tried."""

    place: Place
    question: Question
    tried: int = 0
    first_time: int = 0
    in_the_end: int = 0
    skipped: int = 0
    wrong: Counter[str] = field(default_factory=Counter)

    @property
    def ask(self) -> str:
        return as_words(self.question.ask or describe(self.question.problem, self.question.folder))

    def count(self, tries: list[Answer]) -> None:
        """Add one learner's tries."""
        self.tried += 1
        self.first_time += tries[0].right
        self.in_the_end += any(one.right for one in tries)
        wrong = {one.answer for one in tries if not one.right}
        self.skipped += SKIPPED in wrong
        shown = as_words if self.question.options else str
        self.wrong.update({shown(answer) for answer in wrong - {SKIPPED}})


def class_report(
    course: Course, records: Iterable[LearnerRecord]
) -> tuple[list[Overview], list[Results]]:
    """Answers to questions that the course no longer has are left out."""
    results = {
        (place.lesson.id, question.id): Results(place, question)
        for place in course.places()
        for question in questions_of(place.page)
    }
    overviews = []
    for learner, progress, trouble in records:
        tries: defaultdict[tuple[str, str], list[Answer]] = defaultdict(list)
        for answer in progress.answers():
            if (question := (answer.lesson, answer.question)) in results:
                tries[question].append(answer)
        for question, given in tries.items():
            results[question].count(given)
        overview = Overview(
            learner,
            {lesson.id: progress.tally(lesson) for lesson in course.lessons},
            sum(given[0].right for given in tries.values()),
            progress.last_place(course),
            progress.last_active(),
            bool(trouble),
        )
        overviews.append(overview)
    return overviews, list(results.values())


def as_words(markdown: str) -> str:
    return " ".join("".join(span.text for span in inline(live.fill(markdown, None))).split())
