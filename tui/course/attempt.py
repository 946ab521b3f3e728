"""A learner's go at one question: the order of its options, its problem, and the marking."""

from __future__ import annotations

import random
from dataclasses import dataclass, replace
from functools import cached_property

from engine.errors import InputError
from tui.course import live
from tui.course.expressions import evaluate
from tui.course.problem import Problem
from tui.course.problems.catalogue import make_problem
from tui.course.question import Option, Question
from tui.course.typed import read_number
from tui.draw import numbers
from tui.figures.core.scene import Scene


@dataclass(frozen=True)
class Attempt:
    question: Question
    seed: int
    right: bool | None = None
    """The verdict on the last answer."""
    answer: str = ""
    """The last answer, as the class report shows it."""
    reply: str = ""
    settled: bool = False
    """Answered rightly, shown, or, for a prediction, answered at all."""
    ruled_out: frozenset[str] = frozenset()
    correct: str = ""
    """Once settled, the right option's text, or the right number."""

    @cached_property
    def options(self) -> list[Option]:
        return random.Random(self.seed).sample(self.question.options, len(self.question.options))

    @cached_property
    def problem(self) -> Problem | None:
        if not self.question.problem:
            return None
        problem = make_problem(self.question.problem, self.seed, self.question.folder)
        if not problem.is_plain:
            raise InputError(
                "A 'hand' question needs a problem with a number to type, and no figure."
            )
        return problem

    def chose(self, option: Option, scene: Scene | None) -> Attempt:
        right = option is right_option(self.question, scene)
        marked = self._marked(
            right, option.text, "" if right and option.when else option.reply, scene
        )
        marked = replace(marked, ruled_out=self.ruled_out | {option.text})
        # A prediction gets one try: after it, the figure gives the answer away.
        return marked.shown(scene) if self.question.kind == "predict" else marked

    def typed(self, text: str, scene: Scene | None, decimal: str | None = None) -> Attempt:
        """Mark a number. Raises `InputError` if it is none, and `Ambiguous` if it could be two."""
        number = read_number(text, decimal)
        right = number.equals(self._number(scene))
        return self._marked(right, text.strip(), "" if right else self.question.reply, scene)

    def found(self, scene: Scene) -> Attempt:
        right = bool(evaluate(self.question.goal, scene))
        place = f"step {scene.view.step}"
        return self._marked(right, place, "" if right else self.question.reply, scene)

    def shown(self, scene: Scene | None) -> Attempt:
        """Settle the question, and say what was right."""
        correct = ""
        if self.question.options:
            option = right_option(self.question, scene)
            correct = option.text if option else ""
        elif self.problem:
            correct = self.problem.steps[-1].shown
        elif self.question.kind != "find":
            correct = numbers.short(self._number(scene), 4)
        return replace(self, settled=True, correct=correct)

    def _marked(self, right: bool, answer: str, reply: str, scene: Scene | None) -> Attempt:
        marked = replace(self, right=right, answer=answer, reply=live.fill(reply, scene))
        return marked.shown(scene) if right else marked

    def _number(self, scene: Scene | None) -> float:
        value = evaluate(self.question.answer, scene) if scene else ""
        return float("nan") if isinstance(value, str) else value


def right_option(question: Question, scene: Scene | None) -> Option | None:
    """The option marked right, or the first whose condition holds."""
    for option in question.options:
        if option.right or (option.when and scene and evaluate(option.when, scene)):
            return option
    return None
