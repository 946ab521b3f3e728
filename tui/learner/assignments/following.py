"""What a quiz accepts at a step, after the learner's own mistakes."""

import math
from collections.abc import Sequence
from dataclasses import replace

from tui.course.problem import Answer, Problem, Step
from tui.learner.rows import Entry, Move

_ALIKE = 0.02


def followed(problem: Problem, index: int, moves: Sequence[Entry]) -> Step:
    """The step with the answer that follows from the learner's own, unless that takes no working.

    Nearly any formula makes 0 of zeros and 1 of ones, any average of a number with itself is that
    number, and 1 − 0.5 is 0.5. So typing the same few numbers throughout would earn marks.
    """
    earlier: list[Answer | None] = [None] * index
    dropped = []  # The numbers that were tried, and then replaced by another try.
    for move in moves:
        if move.move == Move.ANSWER and move.step < index:
            dropped.append(earlier[move.step])
            is_choice = problem.steps[move.step].options
            earlier[move.step] = move.answer if is_choice else float(move.answer)
    true = problem.steps[index]
    step = true.after(earlier)
    if isinstance(answer := step.answer, str):
        return step
    repeats = _alike(earlier, answer)
    is_repeat = sum(repeats) > 1 or all(repeats) or any(_alike(dropped, answer))
    is_free = is_repeat or step.mark("0").right or step.mark("1").right
    if is_free and any(_is_guess(problem.steps[i], earlier[:i], earlier[i]) for i in range(index)):
        return replace(step, answer=true.answer, between=true.between, slips=true.slips)
    return step


def _alike(answers: Sequence[Answer | None], number: float) -> list[bool]:
    """For each of the answers that is a number, whether it is near this one."""
    return [math.isclose(one, number, rel_tol=_ALIKE) for one in answers if isinstance(one, float)]


def _is_guess(step: Step, earlier: Sequence[Answer | None], answer: Answer | None) -> bool:
    """A wrong number that neither follows from earlier ones nor is a known slip."""
    if not isinstance(answer, float):
        return False
    verdicts = (way.mark(repr(answer), ".") for way in (step, step.after(earlier)))
    return not any(verdict.right or verdict.slip for verdict in verdicts)
