"""A learner with a clock to turn, and problems whose answers the tests know."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from tui.course.course import load_course
from tui.course.problem import Problem, Slip, Step
from tui.course.skills import Skill
from tui.learner.coach import Coach
from tui.learner.progress import Progress
from tui.learner.store import Store
from tui.learner.work import Work, WorkRules

COURSE = load_course()
START = datetime(2030, 1, 7, 18)
STEPS = (
    Step("The left?", 2.0, "Look left.", "1 + 1", "  left = 2"),
    Step("The right?", 1248.0, "Look right.", "1247 + 1", "  right = 1248"),
    Step(
        "The sum?",
        1250.0,
        "Look at both.",
        "2 + 1248",
        "  sum = 1250",
        slips=(Slip("subtracted", 1246.0, "Add them."),),
        follow=lambda earlier: Step("The sum?", sum(earlier), "", "", "") if all(earlier) else None,
    ),
)
CHOICE = Step("Which way?", "Up", "Look.", "Think.", "It goes up.", ("Up", "Down", "Neither"))


def sums(seed):
    return Problem("Add the two sides.", STEPS, id="sums", seed=seed)


@dataclass(frozen=True)
class Sums(Skill):
    def problem(self, seed, among=()):
        return sums(seed)


class Pupil:
    def __init__(self, path=None):
        self.now = START
        self.progress = Progress(Store(path), COURSE.id, lambda: self.now.timestamp())
        self.coach = Coach(COURSE, self.progress)
        self.coach.skills = {name: Sums(**vars(s)) for name, s in self.coach.skills.items()}
        self.skill = next(iter(self.coach.skills.values()))

    @property
    def level(self):
        return str(self.coach.level(self.skill))

    def on(self, day, hours=0):
        self.now = START + timedelta(days=day, hours=hours)
        return self

    def work(self, context="practice", skill=None, steps=STEPS):
        problem = Problem("", steps, seed=len(self.progress.replayed.goes))
        return Work(self.progress, (skill or self.skill).id, problem, WorkRules(context))

    def does(self, moves, context="practice", skill=None):
        """A problem a letter: clean, missed, hinted, revealed or skipped."""
        for move in moves:
            work = self.work(context, skill)
            {"h": work.hint, "r": work.reveal, "s": work.skip}.get(move, lambda: None)()
            if move == "m":
                work.answer("7")
            solve(work)
        return self


def solve(work):
    while work.step:
        assert work.answer(str(work.step.answer)).right
