"""A course's skills: each one thing that a learner can do, declared in its `skills.toml`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from engine.errors import InputError, suggest
from tui.course.blocks import LIST, TEXT, Block, Fault
from tui.course.course import OUR_PREFIX, Course
from tui.course.files import OURS, read_text
from tui.course.lesson import ID
from tui.course.problems.algorithms import ALGORITHMS

if TYPE_CHECKING:
    from tui.course.problem import Problem

SKILLS = "skills.toml"
MOST_SKILLS = 300
_KEYS = {"title": TEXT, "page": TEXT, "needs": LIST, "problems": LIST}


@dataclass(frozen=True)
class Skill:
    id: str
    title: str
    page: str
    """Where it is taught, as LESSON:PAGE."""
    needs: tuple[str, ...]
    problems: tuple[str, ...]
    folder: Path = OURS
    """The course that declares it."""

    @property
    def lesson(self) -> str:
        return self.page.partition(":")[0]

    @property
    def algorithms(self) -> tuple[str, ...]:
        """Its problems in which the learner performs an algorithm on a picture."""
        return tuple(name for name in self.problems if name in ALGORITHMS)

    def fault(self, message: str) -> Fault:
        return _file(self.folder).table(f"[{self.id}]").fault(message)

    def problem(self, seed: int, among: Sequence[str] = ()) -> Problem:
        """A fresh problem. The seed, a whole number of any size, also picks which kind.

        To keep `among` some kinds the seed is moved, so the problem's own seed always remakes it.
        """
        from tui.course.problems.catalogue import make_problem

        if among:
            seed += self.problems.index(among[seed % len(among)]) - seed % len(self.problems)
        return make_problem(self.problems[seed % len(self.problems)], seed, self.folder)


def rests_on(skill: Skill, skills: Mapping[str, Skill]) -> list[str]:
    """The skills that it needs, and all that those need, nearest first."""
    below = list(skill.needs)
    for name in below:  # It grows as it goes.
        below += [need for need in skills[name].needs if need not in below]
    return below


@lru_cache(maxsize=4)
def skills_of(course: Course) -> dict[str, Skill]:
    """The skills by id, in the course's order, but each after those that it needs."""
    skills = _borrowed(course)
    if (course.folder / SKILLS).exists():
        for skill in _declared(_file(course.folder)):
            if skill.id in skills:
                raise skill.fault(f"A borrowed lesson has a skill '{skill.id}'. Rename yours.")
            skills[skill.id] = skill
    lessons = {lesson.id: i for i, lesson in enumerate(course.lessons)}
    ordered: dict[str, Skill] = {}

    def add(skill: Skill, waiting: tuple[str, ...] = ()) -> None:
        """`waiting` are the skills that need this one, and so come after it."""
        if skill.id in waiting:
            circle = ", ".join(waiting[waiting.index(skill.id) :])
            raise skill.fault(f"These skills need each other: {circle}. Drop one need.")
        for need in skill.needs:
            if need not in skills:
                raise skill.fault(f"There is no skill '{need}'. {suggest(need, skills)}")
            if need not in ordered:
                add(skills[need], (*waiting, skill.id))
        ordered[skill.id] = skill

    for skill in sorted(skills.values(), key=lambda one: lessons.get(one.lesson, len(lessons))):
        add(skill)
    return ordered


def find_skill(course: Course, name: str) -> Skill:
    skills = skills_of(course)
    if name.lower() not in skills:
        raise InputError(f"There is no skill '{name}'. {suggest(name, skills)}")
    return skills[name.lower()]


def _file(folder: Path) -> Block:
    return Block(folder / SKILLS, 0, read_text(folder, SKILLS))


def _borrowed(course: Course) -> dict[str, Skill]:
    """Our skills in the lessons that another course borrows."""
    lessons = {lesson.id for lesson in course.lessons if lesson.path.parent == OURS}
    if course.folder == OURS or not lessons:
        return {}
    kept: dict[str, Skill] = {}
    # A skill that is left out stands for whichever kept skills it needed. Ours are in order.
    stands_for: dict[str, tuple[str, ...]] = {}
    for skill in _declared(_file(OURS)):
        needs = tuple(dict.fromkeys(one for need in skill.needs for one in stands_for[need]))
        stands_for[skill.id] = (skill.id,) if skill.lesson in lessons else needs
        if skill.lesson in lessons:
            kept[skill.id] = replace(skill, needs=needs)
    return kept


def _declared(block: Block) -> list[Skill]:
    if len(block.values) > MOST_SKILLS:
        raise block.fault(f"A course has at most {MOST_SKILLS} skills.")
    return [_skill(block, name, values) for name, values in block.values.items()]


def _skill(block: Block, name: str, values: object) -> Skill:
    if not ID.fullmatch(name) or not isinstance(values, dict):
        raise block.fault("Head each skill with its id in small letters: [find-rent]", name)
    table = block.table(f"[{name}]")
    table.require(values, _KEYS)
    if not all(values.get(key) for key in ("title", "page", "problems")):
        raise table.fault('Give the skill title = "Words", page = "lesson:page" and its problems.')
    page = values["page"].lower().removeprefix(OUR_PREFIX)
    needs = tuple(dict.fromkeys(map(str, values.get("needs", ()))))
    problems = tuple(map(str, values["problems"]))
    return Skill(name, values["title"], page, needs, problems, block.path.parent)
