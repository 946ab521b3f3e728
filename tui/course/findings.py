"""What the checks of lessons and of problems share: a list of faults, and a limit on time."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from engine import work
from engine.errors import InputError
from tui.course.blocks import Fault, located

SECONDS = 20


class Findings(list[Fault]):
    """The faults that a check has found so far."""

    @contextmanager
    def noting(self, place: Callable[[str], Fault]) -> Iterator[None]:
        """Note an error, and carry on after the `with`."""
        try:
            with located(place):
                yield
        except Fault as fault:
            self.append(fault)


def time_limit(what: str) -> AbstractContextManager[None]:
    """Refuse a check's work at its first `work.report` after the time is up."""
    end = time.process_time() + SECONDS

    def watch(_: float) -> None:
        if time.process_time() > end:
            raise InputError(f"This {what} needs over {SECONDS} s of work. Ask for less.")

    return work.watched(watch)
