"""Sharing jobs among the cores. Compiled loops and numpy let other threads run while they work."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from engine import work
from engine.errors import InputError

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")

_WORKER = "core"


def run_all(
    function: Callable[[Job], Outcome], jobs: Sequence[Job], *, small: bool = False
) -> list[Outcome]:
    """`function` of each job, in order. Only the calling thread reports to its watcher.

    `small` jobs are over before threads could start, and so run in this one.
    """
    workers = 1 if small else min(_workers(), len(jobs))
    if workers <= 1:
        outcomes = []
        for index, job in enumerate(jobs):
            with work.part(index, len(jobs)):
                outcomes.append(function(job))
        return outcomes

    done = [0.0] * len(jobs)
    stop = threading.Event()

    def run(index: int) -> Outcome:
        def watcher(share: float) -> None:
            if stop.is_set():
                raise work.Cancelled
            done[index] = share

        with work.watched(watcher):
            outcome = function(jobs[index])
        done[index] = 1.0
        return outcome

    pool = ThreadPoolExecutor(workers, _WORKER)
    try:
        futures = [pool.submit(run, index) for index in range(len(jobs))]
        for future in futures:
            work.report(sum(done) / len(jobs))
            while wait([future], timeout=0.02).not_done:
                work.report(sum(done) / len(jobs))
            future.result()
        return [future.result() for future in futures]
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


def runs(count: int, parts: int = 16) -> list[range]:
    """0 to `count` as at most `parts` even runs, to share out as jobs."""
    parts = min(count, parts)
    return [range(count * i // parts, count * (i + 1) // parts) for i in range(parts)]


def _workers() -> int:
    if threading.current_thread().name.startswith(_WORKER):
        return 1  # The other cores have jobs of their own.
    setting = os.environ.get("STATTUTOR_WORKERS", "").strip()
    if not setting:
        return os.cpu_count() or 1
    if not setting.isdecimal() or int(setting) < 1:
        raise InputError(f"STATTUTOR_WORKERS must be a whole number from 1, not '{setting}'.")
    return int(setting)
