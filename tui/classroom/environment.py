"""A served tutor's whole environment. The client only chooses among values written here."""

import re
from collections.abc import Mapping

from tui.terminal.detect import has_true_colour

FIXED = {
    "STATTUTOR_WORKERS": "1",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    # glibc would give each thread a heap of its own, none of it shared with the template.
    "MALLOC_ARENA_MAX": "1",
    # An array that is freed goes straight back to the system, and leaves no gap in the heap.
    "MALLOC_MMAP_THRESHOLD_": "65536",
    "NUMPY_MADVISE_HUGEPAGE": "0",
}
_LOCALE = ("LC_ALL", "LC_CTYPE", "LANG")
HINTS = (*_LOCALE, "COLORTERM", "COLORFGBG", "NO_COLOR")
"""All that the server accepts from a client."""


def terminal_settings(term: str, sent: Mapping[str, str]) -> dict[str, str]:
    # Many clients send no locale, and nearly all of those have Unicode.
    locale = next(filter(None, map(sent.get, _LOCALE)), "UTF-8")
    settings = {
        "TERM": term if re.fullmatch(r"[\w.+-]{1,40}", term, re.ASCII) else "xterm",
        "LANG": "C.UTF-8" if re.search("utf-?8", locale, re.IGNORECASE) else "C",
    }
    if sent.get("COLORTERM") in ("truecolor", "24bit") or has_true_colour(term):
        settings["COLORTERM"] = "truecolor"
    if re.fullmatch(r"[0-9]{1,2};(default;)?[0-9]{1,2}", sent.get("COLORFGBG", "")):
        settings["COLORFGBG"] = sent["COLORFGBG"]
    if sent.get("NO_COLOR"):
        settings["NO_COLOR"] = "1"
    return settings
