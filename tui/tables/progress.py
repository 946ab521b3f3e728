"""Progress through work whose inner loops cannot know what share of it they are."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import copy_context
from itertools import islice

from engine.work import report, watched


@contextmanager
def steady() -> Iterator[None]:
    """Inside this block, the share that is reported never falls."""
    outside, furthest = copy_context(), 0.0

    def forward(share: float) -> None:
        nonlocal furthest
        furthest = max(furthest, share)
        outside.run(report, furthest)

    with watched(forward):
        yield


def pulse() -> None:
    """Give the watcher a chance to cancel, without moving a `steady` share."""
    report(0)


def pulsing(words: Iterable[str]) -> Iterator[str]:
    """The words, with a pulse every few thousand."""
    rest = iter(words)
    while some := list(islice(rest, 4096)):
        pulse()
        yield from some
