"""One job at a time, off the screen's loop."""

import asyncio
import contextvars
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TypeVar

from engine import work
from engine.errors import OUT_OF_MEMORY, InputError

T = TypeVar("T")
PATIENCE = 0.1
"""Seconds after which a job shows its progress."""
_SURPRISE = "The tutor could not do that. The fault is ours, and your progress is safe."

log = logging.getLogger("stattutor")
log.addHandler(logging.NullHandler())


class Worker:
    """A new job cancels the one before, whose result is then never delivered."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self.label = ""
        self.share = 0.0
        self.slow = False
        self.changed = changed
        self._wanted: object | None = None
        self._runs = 0
        self._thread = ThreadPoolExecutor(max_workers=1)

    @property
    def busy(self) -> bool:
        return self._wanted is not None

    def run(
        self,
        job: Callable[[], T],
        done: Callable[[T], None],
        failed: Callable[[str], None],
        label: str = "Working",
    ) -> None:
        """Run `job` in a thread. Then `done` or `failed`, and `changed`, run on the loop."""
        loop, context = asyncio.get_running_loop(), contextvars.copy_context()
        ticket = self._wanted = object()
        self.label, self.share = label, 0.0
        self._runs += 1

        def watch(share: float) -> None:
            if self._wanted is not ticket:
                raise work.Cancelled
            self.share = share

        def deliver(outcome: Callable[[], None]) -> None:
            if self._wanted is ticket:
                self.cancel()
                outcome()
                self.changed()

        def tick() -> None:
            if self._wanted is ticket:
                self.slow = True
                self.changed()
                loop.call_later(2 * PATIENCE, tick)

        def attempt() -> None:
            try:
                with work.watched(watch):
                    watch(0)
                    outcome = partial(done, job())
            except work.Cancelled:
                return
            except InputError as error:
                outcome = partial(failed, str(error))
            except OSError as error:
                outcome = partial(failed, f"{error.strerror or error}.")
            except MemoryError:
                outcome = partial(failed, OUT_OF_MEMORY)
            except Exception:
                log.exception("A job failed")
                outcome = partial(failed, _SURPRISE)
            with suppress(RuntimeError):  # The app has quit.
                loop.call_soon_threadsafe(deliver, outcome, context=context)

        loop.call_later(PATIENCE, tick)
        self._thread.submit(attempt)

    def when_idle(self, job: Callable[[], object], after: float) -> None:
        """Unless a real job comes first, do work whose cached result may be wanted next."""
        runs = self._runs

        def watch(_: float) -> None:
            if self._runs != runs:
                raise work.Cancelled

        def attempt() -> None:
            # If it fails, it will fail again when it is wanted, and be reported then.
            with work.watched(watch), suppress(Exception):
                watch(0)
                job()

        def start() -> None:
            if self._runs == runs:
                self._thread.submit(attempt)

        asyncio.get_running_loop().call_later(after, start)

    def cancel(self) -> None:
        self._wanted, self.slow = None, False
        self._runs += 1

    def close(self) -> None:
        self.cancel()
        self._thread.shutdown(wait=False)
