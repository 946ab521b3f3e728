"""One job at a time, off the screen's loop.

Textual's thread workers cannot be abandoned: the program waits for them at exit. These are daemon
threads, so one that is stuck in compiled code holds up neither the next job nor quitting.
"""

import asyncio
import contextvars
import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from textual.dom import DOMNode

from engine import work
from engine.errors import OUT_OF_MEMORY, InputError
from tui.widgets.host import Changed

T = TypeVar("T")
PATIENCE = 0.1
"""Seconds after which a job shows its progress, or a cancelled one is no longer waited for."""
THREAD_NAME = "stattutor-job"
_SURPRISE = "The tutor could not do that. The fault is ours, and your progress is safe."

log = logging.getLogger("stattutor")
log.addHandler(logging.NullHandler())


class Jobs:
    """A new job cancels the one before. The owner posts `Changed` as a job goes on and ends."""

    def __init__(self, owner: DOMNode) -> None:
        self.label = ""
        self.share = 0.0
        self.slow = False
        self.holds_keys = False
        self._owner = owner
        self._wanted: object | None = None
        self._runs = 0
        self._thread: threading.Thread | None = None

    @property
    def busy(self) -> bool:
        return self._wanted is not None

    def run(
        self,
        job: Callable[[], T],
        done: Callable[[T], object],
        failed: Callable[[str], object],
        label: str = "Working",
        *,
        holds_keys: bool = False,
    ) -> None:
        """Run `job` in a thread, and then `done` or `failed` on the loop.

        A job that leads to another screen `holds_keys`, so that they reach that one.
        """
        loop, owner = asyncio.get_running_loop(), self._owner
        ticket = self._wanted = object()
        self.label, self.share, self.holds_keys = label, 0.0, holds_keys
        self._runs += 1

        def watch(share: float) -> None:
            if self._wanted is not ticket:
                raise work.Cancelled
            self.share = share

        def deliver(outcome: Callable[[], object]) -> None:
            if self._wanted is ticket:
                self.cancel()
                outcome()
                owner.post_message(Changed())

        def tick() -> None:
            if self._wanted is ticket and owner.post_message(Changed()):
                self.slow = True
                loop.call_later(2 * PATIENCE, tick)

        def attempt() -> None:
            try:
                with work.watched(watch):
                    watch(0)
                    outcome = partial(done, job())
            except work.Cancelled:
                return
            except Exception as error:
                outcome = partial(failed, _explained(error))
            with suppress(RuntimeError):  # The app has quit.
                owner.call_later(deliver, outcome)

        loop.call_later(PATIENCE, tick)
        self._start(attempt, PATIENCE)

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
                self._start(attempt, None)

        asyncio.get_running_loop().call_later(after, start)

    def cancel(self) -> None:
        self._wanted, self.slow, self.holds_keys = None, False, False
        self._runs += 1

    def _start(self, attempt: Callable[[], None], patience: float | None) -> None:
        """Run `attempt` once the thread before has ended, or has had `patience` seconds to."""
        before = self._thread

        def in_turn() -> None:
            if before:
                before.join(patience)
            attempt()

        run = partial(contextvars.copy_context().run, in_turn)
        self._thread = threading.Thread(target=run, name=THREAD_NAME, daemon=True)
        self._thread.start()


def _explained(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, OSError):
        return f"{error.strerror or error}."
    if isinstance(error, MemoryError):
        return OUT_OF_MEMORY
    log.error("A job failed", exc_info=error)
    return _SURPRISE
