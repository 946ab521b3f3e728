"""Leaving the template's memory so that its forks share as much of it as they can.

A fork gets its own copy of each page that it writes to, however little it writes.
"""

import ctypes
import gc
import resource
from collections.abc import Callable
from functools import partial

_SIZES = (*(2**power for power in range(14, 8, -1)), *range(479, 0, -16))
"""Of `bytes`: some for the C library's heap, and one in each of Python's own classes of size."""
_FRESH_PAGES = 64
_plugs: list[object] = []


def settle() -> None:
    gc.collect()
    # A fork's new objects would go into the gaps among the old, and each would cost it a page.
    for size in _SIZES:
        _fill_gaps(partial(bytes, size))
    _fill_gaps(partial(complex, 0, 0))  # These two are smaller than any `bytes`.
    _fill_gaps(object)
    gc.freeze()  # The collector writes to every object that it visits.
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):  # Only glibc has it, or needs it.
        gc.callbacks.append(partial(_give_back, trim))


def _give_back(trim: Callable[[int], int], phase: str, collection: dict[str, int]) -> None:
    """Pages that are freed amid the heap, as a forest's are, stay the process's until this."""
    if phase == "stop" and collection["generation"] == 2:
        trim(0)


def _fill_gaps(make: Callable[[], object]) -> None:
    """Keep objects of one size until they start to need fresh pages."""
    enough = _page_faults() + _FRESH_PAGES
    while _page_faults() < enough:
        _plugs.append(tuple(make() for _ in range(100)))


def _page_faults() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_minflt
