"""Timing a learner's code from a second thread, which says where time ran out and ends it."""

import faulthandler
import json
import os
import sys
import threading
import time
import traceback
from collections import deque
from pathlib import Path
from types import FrameType
from typing import IO

_TICK = 0.02
_REMEMBERED = 25
"""Looks at the stack. A call that is in them all is the one that is not returning."""


class Watchdog:
    def __init__(self, folder: Path, stuck: IO[str], outcomes: IO[str]) -> None:
        self._folder, self._stuck, self._outcomes = folder, stuck, outcomes
        self._watched = threading.get_ident()
        self._looks: deque[list[FrameType]] = deque(maxlen=_REMEMBERED)

    def start(self, seconds: float, import_seconds: float) -> None:
        """Loading a library is not the learner's doing, so it has an allowance of its own."""
        left = {"Timeout": seconds, "SlowImport": import_seconds}
        self._arm(seconds)
        threading.Thread(target=self._watch, args=[left], daemon=True).start()

    def _watch(self, left: dict[str, float]) -> None:
        last = time.monotonic()
        while True:
            time.sleep(_TICK)
            kind, now = "SlowImport" if self._look() else "Timeout", time.monotonic()
            left[kind] -= now - last
            last = now
            if left[kind] <= 0:
                last_outcome = {"error": kind, "where": self._lasting_line()}
                print(json.dumps(last_outcome), file=self._outcomes, flush=True)
                os._exit(0)
            self._arm(left[kind])

    def _arm(self, seconds: float) -> None:
        # A loop inside a built-in stops this thread too. faulthandler needs no interpreter lock.
        faulthandler.dump_traceback_later(seconds + 1, exit=True, file=self._stuck)

    def _look(self) -> bool:
        """Note the learner's calls, innermost first. Returns whether a library is loading."""
        top = sys._current_frames()[self._watched]  # noqa: SLF001 - Python documents it.
        stack = [frame for frame, _ in traceback.walk_stack(top)]
        own = [frame for frame in stack if Path(frame.f_code.co_filename).parent == self._folder]
        self._looks.append(own)
        inner = stack[: stack.index(own[0])] if own else stack
        return any("importlib._bootstrap" in frame.f_code.co_filename for frame in inner)

    def _lasting_line(self) -> str:
        """Not simply the innermost line, which may be in a helper that an endless loop calls."""
        latest = self._looks[-1]
        lasting = [frame for frame in latest if all(frame in look for look in self._looks)]
        blamed = lasting[:1] or latest[-1:]
        return "".join(f"{Path(one.f_code.co_filename).name}:{one.f_lineno}" for one in blamed)
