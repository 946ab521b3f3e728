"""A progress line on standard error, for work that keeps a person waiting."""

import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from engine import work

PATIENCE = 0.5
"""Seconds before the line appears."""


@contextmanager
def progress(doing: str) -> Iterator[None]:
    """Shown only on a terminal, and wiped when the work ends."""
    start, shown = time.monotonic(), -1

    def show(share: float) -> None:
        nonlocal shown
        if int(100 * share) > shown and time.monotonic() - start >= PATIENCE:
            shown = int(100 * share)
            print(f"\r{doing} {shown:3}%", end="", file=sys.stderr, flush=True)

    # Python would notice Ctrl+C only once the compiler or a compiled loop had returned.
    usual = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        with work.watched(show if sys.stderr.isatty() else lambda _: None):
            yield
    finally:
        signal.signal(signal.SIGINT, usual)
        if shown >= 0:
            print("\r" + " " * (len(doing) + 5), end="\r", file=sys.stderr, flush=True)
