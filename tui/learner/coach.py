"""What a learner can do, and should do next. Every answer follows from the log and the date."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import date
from functools import cached_property
from typing import NamedTuple

from tui.course.blocks import Fault
from tui.course.course import Course
from tui.course.lesson import Lesson
from tui.course.skills import Skill, rests_on, skills_of
from tui.learner.levels import Level, Standing
from tui.learner.progress import Progress
from tui.learner.rows import Context, Move

SITTING = 8
"""The most problems in a sitting, and so in a day's review."""
STUCK = 2
"""Misses running, after which a skill beneath is offered."""


class Today(NamedTuple):
    """What to recommend, most pressing first. Any of it may be nothing."""

    review: list[Skill]
    practise: Skill | None
    """The first skill that has been met and is not yet proficient."""
    checkpoint: Lesson | None
    """The latest lesson read to its end, if its checkpoint has not been tried."""
    placement: bool
    """Whether to offer it, as to a newcomer."""


class Coach:
    def __init__(self, course: Course, progress: Progress) -> None:
        self.course, self.progress = course, progress

    @cached_property
    def skills(self) -> Mapping[str, Skill]:
        """By id, each after those that it needs."""
        return skills_of(self.course)

    def skills_in(self, *lessons: Lesson) -> list[Skill]:
        names = {lesson.id for lesson in lessons}
        return [skill for skill in self.skills.values() if skill.lesson in names]

    def standing(self, skill: Skill) -> Standing:
        return self.progress.replayed.standings[skill.id]

    def level(self, skill: Skill) -> Level:
        """A question on the skill's page makes it `learning`, and can make it no more."""
        return self.standing(skill).level or Level(self._tried_on_its_page(skill))

    def can_do(self, skill: Skill) -> bool:
        return self.standing(skill).level >= Level.PROFICIENT

    def due(self, skill: Skill) -> date | None:
        return self.standing(skill).memory.due(self.progress.today)

    def earned(self, *lessons: Lesson) -> float:
        """The share of their questions answered rightly and skills made proficient."""
        tallies, skills = list(map(self.progress.tally, lessons)), self.skills_in(*lessons)
        won = sum(tally.answered for tally in tallies) + sum(map(self.can_do, skills))
        return won / max(1, sum(tally.questions for tally in tallies) + len(skills))

    def review(self) -> list[Skill]:
        """What is left of today's sitting, least remembered first. No backlog shows beyond it."""
        today, record = self.progress.today, self.progress.replayed
        done = record.reviewed[today]
        memories = {name: record.standings[name].memory for name in self.skills if name not in done}
        due = [
            name for name, memory in memories.items() if (memory.due(today) or date.max) <= today
        ]
        due.sort(key=lambda name: memories[name].recall(today))
        return [self.skills[name] for name in due[: max(0, SITTING - len(done))]]

    def to_practise(self) -> Skill | None:
        seen = self._pages_seen()
        for skill in self.skills.values():
            if not self.can_do(skill) and (skill.page in seen or self.level(skill)):
                return skill
        return None

    def today(self) -> Today:
        """This replays FSRS, so a screen asks for it after its first frame."""
        return Today(
            self.review(),
            self.to_practise(),
            self._checkpoint_waiting(),
            placement=bool(self.skills) and not self._has_begun(),
        )

    def beneath(self, skill: Skill) -> Skill | None:
        """After two misses running, the weakest of the skills that this one rests on."""
        if self.standing(skill).misses < STUCK:
            return None
        below = rests_on(skill, self.skills)  # The nearest comes first, and so wins a tie.
        return min((self.skills[name] for name in below), key=self._strength, default=None)

    def study_next(self, missed: Iterable[Skill]) -> list[Skill]:
        """The skills missed, and what lies beneath any that is stuck, foundations first."""
        wanted = {each.id for skill in missed for each in (skill, self.beneath(skill)) if each}
        return [skill for skill in self.skills.values() if skill.id in wanted]

    def frontier(self) -> list[Skill]:
        """What the learner is ready for: skills not yet proficient, whose needs all are."""
        known = {name for name, skill in self.skills.items() if self.can_do(skill)}
        return [s for s in self.skills.values() if s.id not in known and known.issuperset(s.needs)]

    def _strength(self, skill: Skill) -> tuple[Level, float]:
        return self.level(skill), self.standing(skill).memory.recall(self.progress.today)

    def _has_begun(self) -> bool:
        """Whether there is a result. A placement that was left half done is none."""
        record = self.progress.replayed
        return record.placed or any(standing.level for standing in record.standings.values())

    def _pages_seen(self) -> set[str]:
        return {f"{visit.lesson}:{visit.page}" for visit in self.progress.visits()}

    def _checkpoint_waiting(self) -> Lesson | None:
        seen, results = self._pages_seen(), self.progress.replayed.results.values()
        tried = {entry.skill for entry, _ in results if entry.context == Context.CHECKPOINT}
        for lesson in reversed(self.course.lessons):
            skills = {skill.id for skill in self.skills_in(lesson)}
            if skills and all(f"{lesson.id}:{page.id}" in seen for page in lesson.main_pages):
                return None if skills & tried else lesson
        return None

    def _tried_on_its_page(self, skill: Skill) -> bool:
        answers = self.progress.replayed.answers[skill.lesson]
        tried = {entry.problem for entry in answers if entry.move == Move.ANSWER}
        if tried and (place := self.course.get(skill.page)):
            with suppress(Fault):
                questions = [block.values for block in place.page.blocks["question"]]
                return any(
                    str(q.get("id")) in tried and q.get("kind") != "predict" for q in questions
                )
        return False
