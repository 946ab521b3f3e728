"""What a quiz accepts at a step, after the learner's own mistakes."""

import math
from collections.abc import Sequence
from dataclasses import replace

from tui.course.problem import Answer, Problem, Step

_ALIKE = 0.02


def followed(problem: Problem, index: int, given: Sequence[Answer | None]) -> Step:
    """The step with the answer that follows from `given`, unless that takes no working.

    Nearly any formula makes 0 of zeros and 1 of ones, any average of a number with itself is that
    number, and 1 − 0.5 is 0.5. So typing one number throughout would earn marks.
    """
    true, earlier = problem.steps[index], given[:index]
    step = true.after(earlier)
    if isinstance(answer := step.answer, str):
        return step
    numbers = [one for one in earlier if isinstance(one, float)]
    repeats = sum(math.isclose(one, answer, rel_tol=_ALIKE) for one in numbers)
    is_free = repeats > 1 or repeats == len(numbers) or step.mark("0").right or step.mark("1").right
    if is_free and any(_is_guess(problem.steps[i], earlier[:i], earlier[i]) for i in range(index)):
        return replace(step, answer=true.answer, between=true.between, slips=true.slips)
    return step


def _is_guess(step: Step, earlier: Sequence[Answer | None], answer: Answer | None) -> bool:
    """A wrong number that neither follows from earlier ones nor is a known slip."""
    if not isinstance(answer, float):
        return False
    verdicts = (way.mark(repr(answer), ".") for way in (step, step.after(earlier)))
    return not any(verdict.right or verdict.slip for verdict in verdicts)
