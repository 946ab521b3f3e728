"""Finding what a newcomer knows in a dozen problems.

A state is a set of skills that holds all that its members need. Thousands are sampled, each
answer weights them by how likely they make it, and a skill's chance is the weight of the states
that hold it.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from tui.course.skills import Skill
from tui.learner.levels import Outcome, Result

MOST_PROBLEMS = 12
STATES = 8000
SLIP = 0.1
"""The chance of a wrong answer from someone who has the skill."""
FLUKE = 0.02
"""The least chance of a right answer without the skill, and of "I don't know" with it."""
SURE = 0.95


def chances(skills: Mapping[str, Skill], results: Sequence[Result]) -> dict[str, float]:
    """The chance that each skill is known, given these answers."""
    column = {name: j for j, name in enumerate(skills)}
    states = _states(tuple(tuple(column[need] for need in s.needs) for s in skills.values()))
    weights = np.ones(STATES)
    for entry, outcome in results:
        if entry.skill in column:
            luck = max(entry.chance, FLUKE)
            likelihoods = {Outcome.CLEAN: (1 - SLIP, luck), Outcome.MISSED: (SLIP, 1 - luck)}
            if_known, if_not = likelihoods.get(outcome, (FLUKE, 1.0))
            weights *= np.where(states[:, column[entry.skill]], if_known, if_not)
    return dict(zip(skills, (weights @ states / weights.sum()).tolist(), strict=True))


def next_to_ask(skills: Mapping[str, Skill], results: Sequence[Result]) -> Skill | None:
    """The skill nearest 50%, until the problems run out or nothing is in doubt."""
    if len(results) >= MOST_PROBLEMS:
        return None
    chance, asked = chances(skills, results), {result.entry.skill for result in results}
    doubtful = [name for name in skills if name not in asked and 1 - SURE < chance[name] < SURE]
    return skills[min(doubtful, key=lambda name: abs(chance[name] - 0.5))] if doubtful else None


def credited(skills: Mapping[str, Skill], results: Sequence[Result]) -> list[Skill]:
    """Those more likely known than not. Never one that was missed, and none for no right answer."""
    missed = {entry.skill for entry, outcome in results if outcome is not Outcome.CLEAN}
    if len(missed) == len(results):
        return []
    chance = chances(skills, results)
    return [skill for name, skill in skills.items() if chance[name] > 0.5 and name not in missed]


@lru_cache(maxsize=2)
def _states(needs: tuple[tuple[int, ...], ...]) -> NDArray[np.float64]:
    """A (STATES, skills) array of 0 and 1. Each skill needs only earlier ones.

    Each state is a learner stopped part way. Some take the skills in nearly the course's order,
    and others in any order that the graph allows.
    """
    rng, n = np.random.default_rng(0), len(needs)
    orderliness = rng.choice([0.0, 0.0, 3.0, 30.0], size=(STATES, 1))
    learnt_at = rng.exponential(size=(STATES, n))
    not_before = orderliness * np.arange(n) / max(1, n)
    for j, below in enumerate(needs):
        ready = learnt_at[:, below].max(axis=1, initial=0.0)
        learnt_at[:, j] += np.maximum(ready, not_before[:, j])
    rank = learnt_at.argsort(axis=1).argsort(axis=1)
    # Reaching past both ends gives more weight to knowing nothing, and everything.
    known = rng.integers(-(n // 10), n + n // 10, endpoint=True, size=(STATES, 1))
    return (rank < known).astype(np.float64)
