"""A run of problems: today's review, one skill, placement, a checkpoint or a mock exam."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, zip_longest
from typing import NamedTuple

from engine.errors import InputError
from tui.course.lesson import Lesson
from tui.course.problem import Problem
from tui.course.skills import Skill
from tui.learner.coach import SITTING, Coach
from tui.learner.drawing import DRAWS, RECENT, freshest
from tui.learner.levels import IN_A_ROW, Fading, Level, Outcome
from tui.learner.rows import Context, Entry, Move
from tui.learner.work import Work, WorkRules

EXAM = 12
_TEST = WorkRules(hints=False, tries=1, choice_tries=1)


class Summary(NamedTuple):
    clean: int
    problems: int
    changes: list[tuple[Skill, Level, Level]]
    """Each skill whose level has moved, from what to what."""
    study: list[Skill]
    """What to study next, foundations first."""
    note: str = ""


class Sitting:
    """Call `next` for each problem in turn, and `summary` at the end or on leaving."""

    def __init__(
        self,
        coach: Coach,
        title: str,
        rules: WorkRules,
        plan: Iterable[Skill],
        most: int,
        done: int = 0,
    ) -> None:
        """`plan` is asked for a skill only when the problem before is over."""
        self.coach, self.title, self.rules, self.most = coach, title, rules, most
        self.number = done
        """Of the present problem, from 1 to at most `most`. A worked example is not counted."""
        self.works: list[Work] = []
        self._plan = iter(plan)
        self._levels = {name: coach.level(skill) for name, skill in coach.skills.items()}

    @property
    def is_mixed(self) -> bool:
        """If so, name the skill only afterwards: choosing the method is part of the test."""
        return self.rules.context != Context.PRACTICE

    @property
    def terms(self) -> str:
        """The rules, in words, where they are not those of practice."""
        return "" if self.rules.hints else "There are no hints, and you have one try."

    @property
    def counter(self) -> str:
        return f"Problem {self.number} of {'at most ' * self._may_end_early}{self.most}."

    @property
    def left(self) -> int:
        """The most problems still to answer, counting one that is open."""
        return self.most - self.number + bool(self.works and self.works[-1].step)

    @property
    def status(self) -> str:
        """In an assignment, the mark and the time left."""
        return ""

    @property
    def skill(self) -> Skill:
        """Of the present problem."""
        return self.coach.skills[self.works[-1].skill]

    @property
    def offer(self) -> Skill | None:
        """A skill beneath this one to practise first, if the learner is stuck."""
        missed = self.works and self.works[-1].outcome is Outcome.MISSED
        return self.coach.beneath(self.skill) if missed and not self.is_mixed else None

    @property
    def can_jump(self) -> bool:
        return bool(self.works) and self.works[-1].fading < Fading.ALONE

    @property
    def offers_algorithm(self) -> bool:
        """Whether to offer a turn at performing this skill's algorithm."""
        return bool(self.works and self._fades and self.skill.algorithms)

    def kinds(self, skill: Skill) -> Sequence[str]:
        """The problems to draw from; with none, all. An algorithm's pictures put each move right,
        which would give a quiz away, and take too long for placement."""
        brief = not self.rules.explains or self.rules.context == Context.PLACEMENT
        return [name for name in skill.problems if name not in skill.algorithms] if brief else ()

    def next(self, *, jump: bool = False) -> Work | None:
        """The next problem, skipping any that is open. With `jump`, it comes with no help."""
        if self.works:
            self.works[-1].skip()
        skill = next(self._plan, None)
        if skill is None or self.number >= self.most:
            return None
        fading = self.coach.standing(skill).fading if self._fades and not jump else Fading.ALONE
        self.works.append(
            Work(self.coach.progress, skill.id, self._draw(skill), self.rules, fading)
        )
        self.number += fading is not Fading.EXAMPLE
        return self.works[-1]

    def summary(self) -> Summary:
        coach, skills = self.coach, self.coach.skills
        # To pass over a problem in a mixed sitting is to score nothing for it.
        left_out = (None,) if self.is_mixed else (None, Outcome.PASSED_OVER)
        counted = [work for work in self.works if work.outcome not in left_out]
        levels = [
            (skills[name], was, coach.level(skills[name])) for name, was in self._levels.items()
        ]
        return Summary(
            sum(work.outcome is Outcome.CLEAN for work in counted),
            len(counted),
            # Any try, even a wrong one, makes a new skill `learning`. That is no news.
            [
                (it, was, now)
                for it, was, now in levels
                if was != now and max(was, now) > Level.LEARNING
            ],
            self._to_study(),
        )

    @property
    def _fades(self) -> bool:
        return not self.is_mixed

    @property
    def _may_end_early(self) -> bool:
        return self._fades

    def _to_study(self) -> list[Skill]:
        coach, frontier = self.coach, self.coach.frontier()
        if not self.works:
            return frontier[:1]
        if self.is_mixed:
            missed = [w.skill for w in self.works if w.outcome not in (None, Outcome.CLEAN)]
            return coach.study_next(coach.skills[name] for name in missed) or frontier[:1]
        if not coach.can_do(self.skill):
            return coach.study_next([self.skill])
        return ([skill for skill in frontier if self.skill.id in skill.needs] or frontier)[:1]

    def _draw(self, skill: Skill) -> Problem:
        """After an example, the problem is of the same kind.

        The seed moves on only when a problem is decided, so leaving does not bring another.
        """
        progress, last = self.coach.progress, self.works[-1] if self.works else None
        like = [last.problem.id] if last and last.fading is Fading.EXAMPLE else self.kinds(skill)
        count = len(progress.replayed.seeds[skill.id])
        seeds = (progress.own_seed(skill.id, self.rules.context, count, n) for n in range(DRAWS))
        drawn = (skill.problem(seed, like) for seed in seeds)
        return freshest(drawn, partial(self._recent, skill), self._at_stake(skill))

    def _at_stake(self, skill: Skill) -> list[Problem]:
        """The problems that are open for marks, perhaps in another window."""
        progress = self.coach.progress
        progress.store.reload()
        return [
            skill.problem(seed)
            for (name, seed), moves in progress.replayed.goes.items()
            if name == skill.id and moves[0].move == Move.SHOWN and not moves[-1].final
        ]

    def _recent(self, skill: Skill) -> list[Problem]:
        seeds = self.coach.progress.replayed.seeds[skill.id]
        return [skill.problem(seed) for seed in seeds[-RECENT:]]


class _Performance(Sitting):
    """The learner has asked to make the moves, so none is made for them."""

    _fades = False

    def kinds(self, skill: Skill) -> Sequence[str]:
        return skill.algorithms


class _Placement(Sitting):
    _may_end_early = True

    def summary(self) -> Summary:
        summary = super().summary()._replace(study=self.coach.frontier()[:1])
        if self.coach.progress.replayed.placing:
            note = "Placement credits skills only at its end. Take it again, and it carries on."
            return summary._replace(study=[], note=note)
        return summary


def algorithm(coach: Coach, skill: Skill) -> Sitting:
    """Be the algorithm, three times over."""
    if not skill.algorithms:
        others = ", ".join(one.id for one in coach.skills.values() if one.algorithms)
        raise InputError(
            f"'{skill.id}' has no algorithm to perform. These have: {others or 'none'}."
        )
    title = f"Be the algorithm: {skill.title}"
    return _Performance(coach, title, WorkRules(), [skill] * IN_A_ROW, IN_A_ROW)


def review(coach: Coach) -> Sitting:
    skills = coach.review()
    done = len(coach.progress.replayed.reviewed[coach.progress.today])
    return Sitting(coach, "Review", WorkRules(Context.REVIEW), skills, done + len(skills), done)


def practice(coach: Coach, skill: Skill) -> Sitting:
    """Until the skill is proficient, or three problems if it is already."""

    def until_proficient() -> Iterator[Skill]:
        while not coach.can_do(skill):
            yield skill

    title = f"Practise: {skill.title}"
    if coach.can_do(skill):
        return Sitting(coach, title, WorkRules(), [skill] * SITTING, IN_A_ROW)
    return Sitting(coach, title, WorkRules(), until_proficient(), SITTING)


def today(coach: Coach) -> Sitting | None:
    """Today's review or, with none due, practice at the first skill met and not yet proficient."""
    if coach.review():
        return review(coach)
    return practice(coach, skill) if (skill := coach.to_practise()) else None


def placement(coach: Coach) -> Sitting:
    """One that was left half done carries on. Its end logs what it credits."""
    from tui.learner.placement import MOST_PROBLEMS, credited, next_to_ask  # It needs numpy.

    progress = coach.progress

    def plan() -> Iterator[Skill]:
        while skill := next_to_ask(coach.skills, progress.replayed.placing):
            yield skill
        known = credited(coach.skills, progress.replayed.placing)
        credits = [Entry(Context.PLACEMENT, Move.CREDIT, skill.id) for skill in known]
        progress.log(*credits, Entry(Context.PLACEMENT, Move.PLACED))

    rules, done = replace(_TEST, context=Context.PLACEMENT), len(progress.replayed.placing)
    return _Placement(coach, "Placement", rules, plan(), MOST_PROBLEMS, done)


def checkpoint(coach: Coach, lesson: Lesson) -> Sitting:
    """Each of the lesson's skills: twice over if that fits in a sitting."""
    skills = _shuffled(coach, coach.skills_in(lesson))
    plan = skills * 2 if 2 * len(skills) <= SITTING else skills
    return _test(coach, f"Checkpoint: {lesson.title}", Context.CHECKPOINT, plan)


def exam(coach: Coach, part: int) -> Sitting:
    """Up to twelve skills, spread evenly over the lessons of a part. The first part is 0."""
    title, lessons = coach.course.parts[part]
    lessons = [lesson for lesson in lessons if not lesson.optional] or lessons
    skills = _shuffled(coach, coach.skills_in(*lessons))
    by_lesson = {s.lesson: [each for each in skills if each.lesson == s.lesson] for s in skills}
    in_turn = [skill for skill in chain(*zip_longest(*by_lesson.values())) if skill]
    return _test(coach, f"Mock exam on {title or coach.course.title}", Context.EXAM, in_turn[:EXAM])


def _test(coach: Coach, title: str, context: Context, plan: list[Skill]) -> Sitting:
    if not plan:
        raise InputError(f"{title}. It has no skills, so there is nothing to ask.")
    return Sitting(coach, title, replace(_TEST, context=context), plan, len(plan))


def _shuffled(coach: Coach, skills: list[Skill]) -> list[Skill]:
    seed = coach.progress.own_seed("order", len(coach.progress.replayed.results))
    return random.Random(seed).sample(skills, len(skills))
