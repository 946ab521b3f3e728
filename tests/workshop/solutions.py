"""The exercises' solutions, and ways to try a changed one."""

import itertools
import math
import statistics
from functools import cache

import numpy as np

from tui.workshop.exercises import exercises
from tui.workshop.marking import mark

BY_FUNCTION = {exercise.function: exercise for exercise in exercises()}


def defined(exercise, source, path="<wrong>"):
    """The function, with the solutions of the earlier exercises in place of its imports."""
    names = {"statistics": statistics, "math": math}
    for earlier in itertools.takewhile(lambda one: one != exercise, exercises()):
        exec(_compiled(earlier.solution, earlier.file), names)
    exec(_compiled(source, str(path)), names)
    return names[exercise.function]


@cache
def _compiled(source, path):
    return compile(source.replace("from ex", "# from ex"), path, "exec")


def verdict_of(folder, function, source):
    exercise = BY_FUNCTION[function]
    (folder / exercise.file).write_text(source)
    return mark(folder, exercise, np.random.default_rng(1))
