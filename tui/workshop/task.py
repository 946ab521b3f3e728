"""How one exercise is checked: inputs for it, the engine's answer, and the usual slips."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

Rng = np.random.Generator

_SIZES = (*(1, 2) * 6, *(3, 4, 5, 6) * 17, *(8, 10, 12) * 12, *(24, 40) * 2)
# Each catches code that leans on what is only usually so.
_SCALES: tuple[Callable[[Any], Any], ...] = (
    lambda digits: digits,
    lambda digits: digits % 2,  # Ties, and RSS of exactly 0.
    lambda digits: digits % 3 * 2 - 1,  # A cut at exactly 0, which Python takes for False.
    lambda digits: digits - 5,
    lambda digits: digits / 8 - 0.5,
    lambda digits: digits * 100_000,  # Beyond a `best` that starts at 9999.
)


def same(got: Any, want: Any) -> bool:
    """Whether `got` is this number, or this list of them, allowing for rounding error."""
    if isinstance(want, list):
        return isinstance(got, list) and len(got) == len(want) and all(map(same, got, want))
    return is_number(got) and math.isclose(got, want, rel_tol=1e-7, abs_tol=1e-9)


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def numbers(rng: Rng, size: int | tuple[int, int], below: int = 10) -> Any:
    """Small whole numbers, which are easy to check by hand and often tie."""
    return rng.integers(below, size=size).tolist()


def values(rng: Rng, size: int | tuple[int, int]) -> Any:
    """Numbers on one of several scales, all exact in binary."""
    scale = _SCALES[rng.integers(len(_SCALES))]
    return scale(rng.integers(10, size=size)).tolist()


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
    awkward: Sequence[list[Any]] = ()
    """Arguments that chance would too seldom bring."""

    def calls(self, rng: Rng) -> list[list[Any]]:
        """Fresh inputs, the quickest to read first."""
        fresh = (self.inputs(rng, size) for size in _SIZES[len(self.awkward) :])
        return sorted([*self.awkward, *fresh], key=lambda call: len(str(call)))

    def fault(self, got: Any, arguments: list[Any]) -> str | None:
        """None for a right answer; otherwise what is wrong with it, which may be left unsaid."""
        if self.judge:
            return self.judge(got, *arguments) or None
        return None if same(got, self.expected(*arguments)) else ""
