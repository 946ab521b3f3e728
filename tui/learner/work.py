"""A learner working through one problem. Every move is logged first, and takes effect second."""

from collections import Counter
from dataclasses import dataclass, replace
from enum import Enum
from math import prod

from tui.course.problem import Answer, Problem, Step, Verdict
from tui.learner.assignments.following import followed
from tui.learner.levels import Fading, Outcome
from tui.learner.progress import Progress
from tui.learner.rows import Context, Entry, Move


@dataclass(frozen=True)
class WorkRules:
    context: str = Context.PRACTICE
    """Logged with every move."""
    hints: bool = True
    """Whether hints, and the steps of an answer asked alone, are to be had."""
    tries: int | None = None
    """At each number; None for any."""
    choice_tries: int | None = None
    explains: bool = True
    """Without it the only feedback is right or wrong: no slip's reply, and no working."""
    follows: bool = False
    """Whether a step is marked by what follows from the learner's own earlier answers."""
    for_marks: bool = False
    """Showing the problem is logged too, and a move that is not saved raises `NotSaved`."""


class Settled(Enum):
    RIGHT = "right"
    WRONG = "wrong"
    """The tries ran out."""
    GIVEN = "given"
    """Worked for the learner."""


class Work:
    """A front end shows `problem`, the steps in `settled`, and then asks `step`."""

    def __init__(
        self,
        progress: Progress,
        skill: str,
        problem: Problem,
        rules: WorkRules,
        fading: Fading = Fading.ALONE,
    ) -> None:
        """If this problem was begun before, it carries on from where it was left."""
        self.skill, self.problem, self.rules, self._progress = skill, problem, rules, progress
        self.level_before = progress.replayed.standings[skill].level
        moves = progress.replayed.goes.get((skill, problem.seed), [])
        moves = [e for e in moves if (e.problem, e.version) == (problem.id, str(problem.version))]
        self.fading = Fading(moves[0].fading) if moves else fading
        every = tuple(range(len(problem.steps)))
        self.asked = every if self.fading is Fading.EVERY_STEP else problem.essential
        """The steps that the learner answers. It grows if the steps open."""
        self.wrong: Counter[int] = Counter()
        """Wrong answers, by step."""
        self._hints: Counter[int] = Counter()
        self._marked: dict[int, Settled] = {}
        self.given: list[Answer | None] = [None] * len(every)
        """The learner's latest answer to each step."""
        self._moves: list[Entry] = []
        self._ended_by: str | None = None
        self._chance = prod(problem.steps[i].guess for i in self.asked)
        for entry in moves:
            self._apply(entry)
        if not moves and self.fading is Fading.EXAMPLE:
            self._make(Move.EXAMPLE, final=True)
        elif not moves and rules.for_marks:
            self._make(Move.SHOWN)

    @property
    def index(self) -> int | None:
        """The step being asked, or None once the problem is over."""
        if self._ended_by:
            return None
        return next((i for i in self.asked if i not in self._marked), None)

    @property
    def step(self) -> Step | None:
        if (index := self.index) is None:
            return None
        if self.rules.follows:
            return followed(self.problem, index, self._moves)
        return self.problem.steps[index]

    @property
    def settled(self) -> dict[int, Settled]:
        """The steps to show as done, in order. Only if the rules explain may their working show."""
        if (index := self.index) is not None:
            given = range(index if self.fading is Fading.LAST_STEP else 0)
        else:
            told = self.rules.explains and self._ended_by != Move.SKIP
            given = range(len(self.problem.steps) if told else 0)
        return dict(sorted((dict.fromkeys(given, Settled.GIVEN) | self._marked).items()))

    @property
    def hints(self) -> tuple[str, ...]:
        """Those seen for this step."""
        return self.step.hints[: self._hints[self.index or 0]] if self.step else ()

    @property
    def can_hint(self) -> bool:
        return bool(self.rules.hints and self.step and len(self.hints) < len(self.step.hints))

    @property
    def can_open(self) -> bool:
        """Whether there are steps before this one that are neither asked nor worked."""
        hidden = set(range(self.index or 0)) - set(self.asked)
        return self.rules.hints and self.fading is Fading.ALONE and bool(hidden)

    @property
    def tries_left(self) -> int | None:
        """At this step; None for any."""
        tries = self._tries(self.step) if self.step else None
        return tries and tries - self.wrong[self.index or 0]

    @property
    def outcome(self) -> Outcome | None:
        """How the problem counts. A miss is known before the problem is over."""
        result = self._progress.replayed.results.get((self.skill, self.problem.seed))
        return result.outcome if result else None

    def answer(self, text: str) -> Verdict:
        """Mark a number, or an option's key. Text that is unreadable or ambiguous is no attempt.

        If it is ambiguous, ask which of `meanings` is meant, set `progress.decimal`, and retry.
        """
        step, index = self.step, self.index
        if step is None or index is None:
            return Verdict("unreadable", reply="This problem is over.")
        verdict = step.mark(text, self._progress.decimal)
        if not verdict.is_attempt:
            return verdict
        true = self.problem.steps[index]
        # Whoever starts afresh after a mistake is right too.
        if true.options == step.options and true.mark(text, self._progress.decimal).right:
            verdict = Verdict("right", verdict.value)
        settles = verdict.right or self.wrong[index] + 1 == self._tries(step)
        final = settles and index == self.asked[-1]
        self._make(Move.ANSWER, final=final, verdict=verdict)
        return verdict if self.rules.explains else replace(verdict, slip="", reply="")

    def hint(self) -> None:
        """The next hint. If the answer was asked alone, the steps open and it is for the first."""
        if self.can_hint:
            self._make(Move.HINT)

    def open_steps(self) -> None:
        """Help, and so a miss, like a hint."""
        if self.can_open:
            self._make(Move.STEPS)

    def reveal(self) -> None:
        """Give up, and see the working."""
        if self.step:
            self._make(Move.REVEAL, final=True)

    def skip(self) -> None:
        if self.step:
            self._make(Move.SKIP, final=True)

    def _tries(self, step: Step) -> int | None:
        if step.then:  # The next move's picture shows this one put right.
            return 1
        return self.rules.choice_tries if step.options else self.rules.tries

    def _make(self, move: Move, *, final: bool = False, verdict: Verdict | None = None) -> None:
        entry = Entry(
            self.rules.context,
            move,
            self.skill,
            problem=self.problem.id,
            version=str(self.problem.version),
            seed=self.problem.seed,
            fading=int(self.fading),
            step=self.index or 0,
            hints=self._hints.total() + (move is Move.HINT),
            chance=self._chance,
            final=final,
        )
        if verdict:
            # What was meant is logged, since what was typed depends on the decimal mark.
            entry = entry._replace(
                answer=str(verdict.value), slip=verdict.slip, correct=verdict.right
            )
        if self.skill:  # A lesson logs its problem as a question.
            self._progress.log(entry, or_fail=self.rules.for_marks)
        self._apply(entry)

    def _apply(self, entry: Entry) -> None:
        if (index := self.index) is None:
            return
        self._moves.append(entry)
        if entry.move == Move.ANSWER:
            step = self.problem.steps[index]
            self.given[index] = entry.answer if step.options else float(entry.answer)
            self.wrong[index] += not entry.correct
            if entry.correct or self.wrong[index] == self._tries(step):
                self._marked[index] = Settled.RIGHT if entry.correct else Settled.WRONG
            elif not entry.slip:
                self._open()
        elif entry.move == Move.HINT:
            self._open()
            self._hints[self.index or 0] += 1
        elif entry.move == Move.STEPS:
            self._open()
        elif entry.move != Move.SHOWN:
            self._ended_by = entry.move

    def _open(self) -> None:
        if self.can_open:
            self.asked = tuple(range(len(self.problem.steps)))
