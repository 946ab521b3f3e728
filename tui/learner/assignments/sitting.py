"""A sitting for marks. It has the shape of any other, and any move may raise `NotSaved`."""

from __future__ import annotations

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from engine.errors import InputError
from tui.course.files import OURS
from tui.course.problem import Problem
from tui.course.problems.catalogue import problem_file
from tui.course.skills import Skill
from tui.learner.assignments.goes import Go, Posed, digest, question_of
from tui.learner.assignments.paper import Paper
from tui.learner.assignments.scoring import WORTH
from tui.learner.assignments.work import MarkedWork
from tui.learner.drawing import DRAWS, freshest
from tui.learner.levels import Fading
from tui.learner.rows import Entry, Move
from tui.learner.sitting import Sitting, Summary
from tui.learner.store import NotSaved
from tui.learner.work import Work, WorkRules

if TYPE_CHECKING:
    from tui.learner.assignments.desk import Desk

_HOMEWORK = (
    "A problem is clean, and counts, if you are right first time with no hint. Hints cost nothing "
    "else, and there is always another problem."
)
_QUIZ = (
    "There are no hints. You have three tries at a number, worth 100, 70 and 50%, and one at a "
    "choice. Give decimals to 2 or more figures. A step that follows rightly from your own mistake "
    "earns its marks. A problem that you skip comes back."
)
_QUIZ_RULES = WorkRules(hints=False, tries=len(WORTH), choice_tries=1, explains=False, follows=True)


class AssignmentSitting(Sitting):
    def __init__(self, desk: Desk, paper: Paper) -> None:
        self._desk, self._paper, self._counter = desk, paper, ""
        rules = _QUIZ_RULES if paper.assignment.is_quiz else WorkRules()
        rules = replace(rules, context=paper.assignment.context, for_marks=True)
        super().__init__(desk.coach, paper.assignment.title, rules, (), most=0)

    @property
    def paper(self) -> Paper:
        """As it stands now, with any time that the teacher has just added."""
        with suppress(InputError):  # It is withdrawn or out of reach, as the next move will say.
            self._paper = self._desk.paper(self._paper.assignment.id)
        return self._paper

    @property
    def terms(self) -> str:
        return _QUIZ if self._paper.assignment.is_quiz else _HOMEWORK

    @property
    def counter(self) -> str:
        return self._counter

    @property
    def status(self) -> str:
        paper = self.paper
        return f"{paper.result} {paper.timing}"

    @property
    def can_jump(self) -> bool:
        return False

    def next(self, *, jump: bool = False) -> Work | None:
        """A problem is logged before it is shown. The skills take turns, so none blocks another."""
        if self.works:
            self.works[-1].skip()
        with self._desk.turn(self.rules.context) as paper:
            if not paper:
                return None
            self._paper = paper
            skills = [name for name in self._in_turn(paper) if name in self.coach.skills]
            if not paper.can_open or not skills:
                return None
            skill = self.coach.skills[skills[0]]
            goes = [go for go in paper.goes if go.shown.skill == skill.id]
            with _discreetly():
                problem = self._resumed(skill, goes) or self._shown(skill, goes)
            self.works.append(MarkedWork(self._desk, skill.id, problem, self.rules))
        self._counter = _counted(paper, skill)
        return self.works[-1]

    def summary(self) -> Summary:
        """A quiz has only its `status`, since anything more would be feedback."""
        return Summary(0, 0, [], []) if self._paper.assignment.is_quiz else super().summary()

    def _in_turn(self, paper: Paper) -> list[str]:
        """The skills left: from the one after the last, or on resuming from the one left open."""
        order, start = paper.assignment.skills, 0
        if self.works and self.works[-1].skill in order:
            start = order.index(self.works[-1].skill) + 1
        elif paper.goes and (last := paper.goes[-1]).shown.skill in order:
            start = order.index(last.shown.skill) + last.is_over
        return [name for name in order[start:] + order[:start] if name in paper.to_answer]

    def _resumed(self, skill: Skill, goes: list[Go]) -> Problem | None:
        """The problem that was left open, unless an edit or an upgrade has changed its question."""
        if not goes or goes[-1].is_spent:
            return None
        problem = skill.problem(goes[-1].shown.seed)
        same = goes[-1].is_of(problem) and goes[-1].shown.version == str(problem.version)
        return problem if same else None

    def _shown(self, skill: Skill, goes: list[Go]) -> Problem:
        context, is_quiz, attempt = self.rules.context, self._paper.assignment.is_quiz, len(goes)
        seeds = (self._desk.pigeonhole.seed(context, skill.id, attempt, n) for n in range(DRAWS))
        drawn = (skill.problem(seed, self.kinds(skill)) for seed in seeds)
        recent = list if is_quiz else partial(self._recent, skill)
        problem = freshest(drawn, recent, () if is_quiz else self._at_stake(skill))
        steps = range(len(problem.steps)) if is_quiz else problem.essential
        posed = Posed(list(steps), question_of(problem), source_of(skill, problem.id))
        shown = Entry(
            context,
            Move.SHOWN,
            skill.id,
            problem=problem.id,
            version=str(problem.version),
            seed=problem.seed,
            fading=int(Fading.EVERY_STEP if is_quiz else Fading.ALONE),
            answer=json.dumps(posed),
        )
        self._desk.progress.log(shown, or_fail=True)
        return problem


def _counted(paper: Paper, skill: Skill) -> str:
    clean, asked = paper.assignment.clean, paper.assignment.asked
    if paper.assignment.is_quiz:
        return f"Problem {asked.index(skill.id) + 1} of {len(asked)}."
    done = sum(round(clean * paper.mark.skills[name]) for name in asked)
    return f"Clean so far: {done} of {clean * len(asked)}."


@contextmanager
def _discreetly() -> Iterator[None]:
    """A fault in a problem's file may quote its answer, so only the server's log is told of it."""
    try:
        yield
    except NotSaved:
        raise
    except InputError as fault:
        logging.getLogger(__name__).warning("A problem cannot be set: %s", fault)
        raise NotSaved("The next problem has a fault. Tell your teacher.") from None


def source_of(skill: Skill, name: str) -> str:
    """A digest of a problem's file, if the teacher wrote it."""
    block = problem_file(name, skill.folder)
    return digest(block.source) if block and not block.path.is_relative_to(OURS) else ""
