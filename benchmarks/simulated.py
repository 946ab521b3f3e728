"""Simulated learners, who sit the real sittings over the real graph on a clock of their own.

Only the problems are stand-ins: each is a choice of three and a reason from three, the easiest
to guess that still counts as evidence. How these learners learn and forget is assumed, not fitted.
"""

import math
import random
from dataclasses import dataclass
from datetime import datetime

from tui.course.course import load_course
from tui.course.problem import Problem, Step
from tui.course.skills import Skill, skills_of
from tui.learner import sitting
from tui.learner.coach import Coach
from tui.learner.levels import Level
from tui.learner.progress import Progress
from tui.learner.sitting import Sitting
from tui.learner.store import Store

COURSE = load_course()
DAY = 24 * 3600
START = datetime(2020, 1, 6, 18).timestamp()
SLIP = 0.1
PRACTICES_A_DAY = 3

_CHOICE = Step("Which?", "a", "Look.", "Think.", "It is a.", ("a", "b", "c"), essential=True)


@dataclass(frozen=True)
class StandIn(Skill):
    def problem(self, seed: int, among: object = ()) -> Problem:
        return Problem("Choose, and say why.", (_CHOICE, _CHOICE), id="stand-in", seed=seed)


SKILLS = {name: StandIn(**vars(skill)) for name, skill in skills_of(COURSE).items()}


class Learner:
    """Knows it all, and never slips. The others change what they know, or how they answer."""

    def __init__(self, seed: int = 0) -> None:
        self.rng, self.day = random.Random(seed), 0
        progress = Progress(Store(None), COURSE.id, lambda: START + self.day * DAY)
        progress.set("seed", str(seed))
        self.coach = Coach(COURSE, progress)
        self.coach.skills = SKILLS
        self.reviews: dict[int, int] = {}
        """Review problems, by day."""
        self.ever_mastered: set[str] = set()

    def solve(self, work) -> None:
        while work.step:
            work.answer("a")

    def sit(self, run: Sitting) -> int:
        while work := run.next():
            self.solve(work)
            if self.coach.standing(run.skill).level is Level.MASTERED:
                self.ever_mastered.add(work.skill)
        return len(run.works)

    def live(self, days: int) -> "Learner":
        """Each day: the review, then practice at the first few skills not yet proficient."""
        for _ in range(days):
            self.reviews[self.day] = self.sit(sitting.review(self.coach))
            waiting = [skill for skill in SKILLS.values() if not self.coach.can_do(skill)]
            for skill in waiting[:PRACTICES_A_DAY]:
                self.sit(sitting.practice(self.coach, skill))
            self.day += 1
        return self

    def slip_once(self, work) -> None:
        work.answer("b")
        Learner.solve(self, work)


class Guesser(Learner):
    def solve(self, work) -> None:
        while work.step and not work.outcome:
            work.answer(self.rng.choice("abc"))


class HintTaker(Learner):
    def solve(self, work) -> None:
        work.hint()
        super().solve(work)


class Forgetter(Learner):
    """Starts with nothing, and recalls a skill with chance (1 + days / (9 × strength))⁻¹.

    So strength is the days until recall falls to 90%. Each problem or example teaches a skill that
    is not held with chance 1/2. Recall on a later day multiplies strength by up to 3, the more
    the longer the gap, and a lapse halves it. One answer in twenty is a slip.
    """

    slip = 0.05

    def __init__(self, seed: int = 0) -> None:
        super().__init__(seed)
        self.strength: dict[str, float] = {}
        self.last_held: dict[str, int] = {}

    def recall(self, skill: str) -> float:
        if skill not in self.last_held:
            return 0.0
        return 1 / (1 + (self.day - self.last_held[skill]) / (9 * self.strength[skill]))

    def solve(self, work) -> None:
        skill, strength = work.skill, self.strength.get(work.skill, 2.0)
        if recalled := self.rng.random() < self.recall(skill):
            gap = self.day - self.last_held[skill]
            strength *= 1 + 2 * min(1, gap / strength)
        elif self.last_held.pop(skill, None) is not None:
            strength = max(2.0, strength / 2)
        self.strength[skill] = strength
        if recalled or self.rng.random() < 0.5:
            self.last_held[skill] = self.day
        if recalled and self.rng.random() >= self.slip:
            super().solve(work)
        else:
            self.slip_once(work)

    def held(self) -> float:
        return sum(map(self.recall, SKILLS)) / len(SKILLS)


class Newcomer(Learner):
    """Knows some of the skills, slips on one problem in ten, and guesses at the rest."""

    def __init__(self, seed: int, state) -> None:
        super().__init__(seed)
        self.known = state(self.rng)

    def solve(self, work) -> None:
        if work.skill not in self.known:
            Guesser.solve(self, work)
        elif self.rng.random() < SLIP:
            self.slip_once(work)
        else:
            super().solve(work)

    def placed(self) -> tuple[float, int]:
        """The share of skills that placement gets right, and the problems that it takes."""
        problems = self.sit(sitting.placement(self.coach))
        right = [self.coach.can_do(skill) == (name in self.known) for name, skill in SKILLS.items()]
        return sum(right) / len(right), problems


def any_order(rng: random.Random) -> set[str]:
    """Any number of skills, each picked from those whose needs are met."""
    known: set[str] = set()
    for _ in range(rng.randint(0, len(SKILLS))):
        ready = [name for name, s in SKILLS.items() if name not in known and known >= set(s.needs)]
        known.add(rng.choice(ready))
    return known


def course_order(rng: random.Random) -> set[str]:
    """The course up to some point, with one skill in twenty missed, and all that rests on it."""
    return _kept(rng, 0.95, rng.randint(0, len(SKILLS)))


def coin_tosses(rng: random.Random) -> set[str]:
    """Each skill whose needs are met, with a chance that is the learner's own."""
    return _kept(rng, math.sqrt(rng.random()), len(SKILLS))


def _kept(rng: random.Random, chance: float, first: int) -> set[str]:
    known: set[str] = set()
    for skill in list(SKILLS.values())[:first]:
        if known >= set(skill.needs) and rng.random() < chance:
            known.add(skill.id)
    return known
