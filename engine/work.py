"""Long work reports how far it has got, and whoever watches may stop it there."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

Watcher = Callable[[float], None]

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


class Cancelled(Exception):
    """Raised by a watcher to stop the work that it watches."""


def report(share: float) -> None:
    """Say that `share` (0 to 1) of the present job is done. May raise `Cancelled`."""
    if watcher := _watcher.get():
        watcher(share)


@contextmanager
def watched(watcher: Watcher) -> Iterator[None]:
    """Send the reports of the work inside this block to `watcher`."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def stage(start: float, stop: float) -> AbstractContextManager[None]:
    """Count the work inside this block as the share from `start` to `stop`, which never falls."""
    outer, furthest = _watcher.get() or (lambda _: None), 0.0

    def forward(share: float) -> None:
        nonlocal furthest
        furthest = max(furthest, share)
        outer(start + furthest * (stop - start))

    return watched(forward)


def part(index: int, count: int) -> AbstractContextManager[None]:
    """Count the work inside this block as the `index`th of `count` equal parts of the job."""
    report(index / count)
    return stage(index / count, (index + 1) / count)
