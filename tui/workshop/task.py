"""How one exercise is checked: inputs for it, the engine's answer, and the usual slips."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

Rng = np.random.Generator


def same(got: Any, want: Any) -> bool:
    """Equal, allowing for rounding error."""
    if isinstance(want, list | tuple):
        return isinstance(got, list) and len(got) == len(want) and all(map(same, got, want))
    if isinstance(want, dict):
        return isinstance(got, dict) and all(same(got.get(key), want[key]) for key in want)
    if is_number(want):
        return is_number(got) and math.isclose(got, want, rel_tol=1e-7, abs_tol=1e-9)
    return bool(got == want)


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def numbers(rng: Rng, size: int | tuple[int, int], below: int = 10) -> Any:
    """Small whole numbers, which are easy to check by hand and often tie."""
    return rng.integers(below, size=size).tolist()


@dataclass(frozen=True)
class Task:
    inputs: Callable[[Rng, int], list[Any]]
    """Arguments with about so many rows."""
    expected: Callable[..., Any]
    slips: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    """What to say, and what a function with that slip returns."""
    judge: Callable[..., str] | None = None
    """Where several answers are right: given an answer and the arguments, its fault or ""."""
    slip_fits: Callable[[Any, Any], bool] = same
    """Whether an answer is what a slip gives."""

    def fault(self, got: Any, arguments: list[Any]) -> str | None:
        """None for a right answer; otherwise what is wrong with it, which may be left unsaid."""
        if self.judge:
            return self.judge(got, *arguments) or None
        return None if same(got, self.expected(*arguments)) else ""
