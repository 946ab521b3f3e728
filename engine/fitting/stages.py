"""Progress through stages of unequal length."""

from contextlib import AbstractContextManager
from contextvars import copy_context

from engine import work


def stage(start: float, stop: float) -> AbstractContextManager[None]:
    """Count the work inside this block as the share of the job from `start` to `stop`."""
    outside = copy_context()
    return work.watched(lambda share: outside.run(work.report, start + share * (stop - start)))
