"""Choosing among a few drawn problems: one beyond guessing, and one that has not just been met."""

import re
from collections.abc import Callable, Iterable, Sequence

from tui.course.problem import LUCKIEST, Problem

DRAWS = 24
RECENT = 4
"""How many of a skill's last problems to avoid repeating."""
_BARE = 30
"""A question of no more characters than this has no scenario in it."""


def freshest(
    drawn: Iterable[Problem],
    recent: Callable[[], list[Problem]] = list,
    at_stake: Sequence[Problem] = (),
) -> Problem:
    """The first that counts as evidence and repeats no recent scenario, or else the nearest.

    Above all, it must not give away a problem that is `at_stake`.
    """
    met: set[str] | None = None
    ranked = []
    for problem in drawn:
        if (asked := _scenarios(problem)) and met is None:
            met = {scenario for one in recent() for scenario in _scenarios(one)}
        tells = any(asked & _scenarios(one) or _gist(one) == _gist(problem) for one in at_stake)
        faults = tells, problem.guess > LUCKIEST, len(asked & (met or set()))
        if not any(faults):
            return problem
        ranked.append((faults, problem))
    return min(ranked, key=lambda pair: pair[0])[1]


def _gist(problem: Problem) -> object:
    return problem.ask, {(step.ask, step.answer) for step in problem.steps}


def _scenarios(problem: Problem) -> set[str]:
    """The questions of a problem that has only choices and no figure, less their numbers."""
    if problem.opening or not all(step.options and not step.picks for step in problem.steps):
        return set()
    return {re.sub(r"[\d,.]+", "", step.ask) for step in problem.steps if len(step.ask) > _BARE}
