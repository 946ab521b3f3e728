"""What every benchmark shares: ways to measure time and memory, and the row that it reports."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Result:
    """One row. `ours` and `peer` are in `unit`. A target is for the ratio or, with none, `ours`."""

    name: str
    ours: float
    peer: float | None = None
    ratio: float | None = None
    at_least: float | None = None
    at_most: float | None = None
    unit: str = "s"
    note: str = ""

    @classmethod
    def speedup(cls, name: str, ours: float, peer: float, target: float | None = None) -> "Result":
        """How many times faster we are than the peer; at least `target`."""
        return cls(name, ours, peer, peer / ours, at_least=target)

    @classmethod
    def cost(
        cls, name: str, ours: float, peer: float, target: float | None = None, **words: str
    ) -> "Result":
        """Ours as a multiple of the peer's; at most `target`."""
        return cls(name, ours, peer, ours / peer, at_most=target, **words)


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


def megabytes(pid: int, field: str, file: str = "status") -> float:
    """One of Linux's figures for a process's memory. On another system it is 0."""
    path = Path(f"/proc/{pid}/{file}")
    lines = path.read_text().splitlines() if path.exists() else []
    return sum(int(line.split()[1]) * 1024 / 1e6 for line in lines if line.startswith(f"{field}:"))
