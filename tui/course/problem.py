"""A problem made fresh each time, with the engine's answer and working."""

from __future__ import annotations

import importlib
import pkgutil
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from engine.errors import InputError, suggest
from tui.course import problems
from tui.course.typed import Typed


@dataclass(frozen=True)
class Problem:
    ask: str
    """Markdown."""
    answer: float
    hint: str
    working: list[str]
    """A paragraph each. A formula is indented by two spaces."""
    slips: Sequence[tuple[str, float, str]] = ()
    """Common mistakes: a short name for the class report, the value it gives, and a reply."""
    between: tuple[float, float] | None = None
    """Where any value with low < value <= high is right, as with a cut."""

    def accepts(self, typed: Typed) -> bool:
        if self.between:
            return any(self.between[0] < value <= self.between[1] for value in typed.readings)
        return typed.equals(self.answer)


@cache
def names() -> tuple[str, ...]:
    return tuple(found.name.replace("_", "-") for found in pkgutil.iter_modules(problems.__path__))


@cache
def describe(name: str) -> str:
    return str(importlib.import_module(_module(name)).__doc__)


def make_problem(name: str, seed: int) -> Problem:
    import numpy as np

    problem: Problem = importlib.import_module(_module(name)).make(np.random.default_rng(seed))
    return problem


def table(rows: Sequence[Sequence[object]]) -> str:
    """A Markdown block of rows, each with its name first, lined up."""
    widths = [max(len(str(row[j])) for row in rows) for j in range(len(rows[0]))]
    lines = [
        "  ".join([str(name).ljust(widths[0]), *map(str.rjust, map(str, rest), widths[1:])])
        for name, *rest in rows
    ]
    return "\n\n```\n" + "\n".join(lines) + "\n```\n\n"


def _module(name: str) -> str:
    if name not in names():
        raise InputError(f"There is no problem '{name}'. {suggest(name, names())}")
    return f"{problems.__name__}.{name.replace('-', '_')}"
