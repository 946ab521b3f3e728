"""Sharing many trees among the cores. numpy releases the interpreter while it works."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from engine import work
from engine.errors import InputError

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")

BATCH_ROWS = 2**17
"""The most rows that a batch of several trees holds between them, roughly."""
_WORKER = "batch"


def batches(trees: int, rows: int, predictors: int = 1) -> list[range]:
    """Even runs of trees to handle together. They never depend on the number of workers."""
    load = trees * rows * (1 + predictors // 24)  # A wide table's rows count several times.
    # A power of two shares out evenly among the usual numbers of cores.
    count = min(trees, 1 << (load // BATCH_ROWS).bit_length())
    return [range(trees * i // count, trees * (i + 1) // count) for i in range(count)]


def run_all(
    function: Callable[[Job], Outcome], jobs: Sequence[Job], workers: int | None = None
) -> list[Outcome]:
    """`function` of each job, in order. Only the calling thread reports to its watcher."""
    workers = min(_default_workers() if workers is None else workers, len(jobs))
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


def run_each(function: Callable[[Job], Outcome], jobs: Sequence[Job]) -> Iterator[Outcome]:
    """The same outcomes, a few at a time, for when they would not all fit in memory."""
    at_once = 4 * _default_workers()
    for start in range(0, len(jobs), at_once):
        some = jobs[start : start + at_once]
        with work.stage(start / len(jobs), (start + len(some)) / len(jobs)):
            outcomes = run_all(function, some)
        yield from outcomes


def _default_workers() -> int:
    if threading.current_thread().name.startswith(_WORKER):
        return 1  # The other cores have jobs of their own.
    setting = os.environ.get("STATTUTOR_WORKERS", "").strip()
    if not setting:
        return os.cpu_count() or 1
    if not setting.isdecimal() or int(setting) < 1:
        raise InputError(f"STATTUTOR_WORKERS must be a whole number from 1, not '{setting}'.")
    return int(setting)
