"""Progress through work whose inner loops cannot know what share of it they are."""

from collections.abc import Iterable, Iterator
from itertools import islice

from engine.work import report


def pulse() -> None:
    """Give the watcher a chance to cancel, without moving the share of the present stage."""
    report(0)


def pulsing(words: Iterable[str]) -> Iterator[str]:
    """The words, with a pulse every few thousand."""
    rest = iter(words)
    while some := list(islice(rest, 4096)):
        pulse()
        yield from some
