"""A progress line on standard error, for work that keeps a person waiting."""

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

    try:
        with work.watched(show if sys.stderr.isatty() else lambda _: None):
            yield
    finally:
        if shown >= 0:
            print("\r" + " " * (len(doing) + 5), end="\r", file=sys.stderr, flush=True)
