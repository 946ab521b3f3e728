"""Finding a problem by name, and making it from a seed."""

import importlib
import pkgutil
from functools import cache
from pathlib import Path

from engine.errors import InputError, suggest
from tui.course.files import OURS
from tui.course.problem import Problem
from tui.course.problems import generators


@cache
def names() -> tuple[str, ...]:
    found = pkgutil.iter_modules(generators.__path__)
    return tuple(module.name.replace("_", "-") for module in found)


@cache
def describe(name: str) -> str:
    return str(importlib.import_module(_module(name)).__doc__)


def make_problem(name: str, seed: int, folder: Path = OURS) -> Problem:
    import numpy as np

    made = importlib.import_module(_module(name)).make(np.random.default_rng(seed))
    problem: Problem = made.stepped()
    return problem.named(name, seed)


def _module(name: str) -> str:
    if name not in names():
        raise InputError(f"There is no problem '{name}'. {suggest(name, names())}")
    return f"{generators.__name__}.{name.replace('-', '_')}"
