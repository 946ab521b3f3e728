"""What every benchmark shares: a way to time work, and the row that it reports."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Result:
    """One comparison. `ours` and `peer` are in `unit`; None means not measured, or no target."""

    name: str
    ours: float
    peer: float | None = None
    ratio: float | None = None
    target: float | None = None
    at_most: bool = False
    """Whether the target is a ceiling rather than a floor."""
    unit: str = "s"
    note: str = ""

    @classmethod
    def speedup(cls, name: str, ours: float, peer: float, target: float | None = None) -> "Result":
        """How many times faster we are than the peer; at least `target`."""
        return cls(name, ours, peer, peer / ours, target)

    @classmethod
    def cost(cls, name: str, ours: float, peer: float, target: float | None = None) -> "Result":
        """How many times the peer's time we take; at most `target`."""
        return cls(name, ours, peer, ours / peer, target, at_most=True)

    @property
    def met(self) -> bool | None:
        """Whether the ratio (or, with no ratio, our own figure) meets the target, if any."""
        if self.target is None:
            return None
        value = self.ours if self.ratio is None else self.ratio
        return value <= self.target if self.at_most else value >= self.target


def seconds(job: Callable[[], object]) -> float:
    """The wall-clock time of one run."""
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def side_by_side(*jobs: Callable[[], object], budget: float = 2.0) -> list[float]:
    """Each job's best time, taking turns for about `budget` seconds so that they share noise."""
    best = [math.inf] * len(jobs)
    deadline = time.perf_counter() + budget
    while True:
        best = [min(so_far, seconds(job)) for so_far, job in zip(best, jobs, strict=True)]
        if time.perf_counter() >= deadline:
            return best


def best_time(job: Callable[[], object], budget: float = 1.0) -> float:
    """The best time of as many runs as fit in about `budget` seconds; at least one."""
    return side_by_side(job, budget=budget)[0]
