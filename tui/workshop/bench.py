"""One exercise as it stands in the learner's folder: its verdict and its picture."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from engine.arrays import Matrix
from tui.workshop.comparison import Answers, Comparison
from tui.workshop.demos import demo_of
from tui.workshop.exercises import Exercise, is_untouched
from tui.workshop.marking import TASKS, Verdict, mark
from tui.workshop.running import run_calls


@dataclass(frozen=True)
class Checked:
    verdict: Verdict
    figure: Comparison


def verdict_on(folder: Path, exercise: Exercise) -> Verdict:
    if is_untouched(folder, exercise):
        return Verdict(False, [], ran=False, started=False)
    return mark(folder, exercise, np.random.default_rng())


def examine(folder: Path, exercise: Exercise) -> Checked:
    verdict, demo, yours = verdict_on(folder, exercise), demo_of(exercise.function), None
    engine = _engine_numbers(exercise.function)
    if verdict.ran:
        outcomes = run_calls(folder, exercise, demo.calls, arrays=verdict.arrays)
        if not outcomes[-1].error and any(outcome.value is not None for outcome in outcomes):
            yours = demo.numbers([outcome.value for outcome in outcomes])
    if yours is not None and yours.shape != engine.shape:
        yours = None
    answers = Answers(demo.about, demo.picture, engine, yours, verdict.passed)
    return Checked(verdict, Comparison(answers))


@cache
def _engine_numbers(function: str) -> Matrix:
    demo = demo_of(function)
    return np.array(demo.read([TASKS[function].expected(*call) for call in demo.calls]), np.float64)
