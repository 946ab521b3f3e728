"""Calling a learner's function in a process of its own."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engine import work
from tui.workshop.exercises import Exercise

SECONDS = 8.0
_GRACE = 20.0
"""For the child to start. It ends itself when its time is up, so this is only a backstop."""


@dataclass(frozen=True)
class Outcome:
    """What one call returned, or how it failed."""

    value: Any = None
    error: str = ""
    message: str = ""
    where: str = ""
    printed: str = ""
    printed_at: str = ""


def run_calls(folder: Path, exercise: Exercise, calls: list[Any], *, arrays: bool) -> list[Outcome]:
    """An outcome for each call, up to the first that fails. `arrays` turns lists into arrays."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        scratch = Path(name)
        request = {"folder": str(folder), "module": exercise.module, "function": exercise.function}
        settings = {"calls": calls, "arrays": arrays, "seconds": SECONDS}
        (scratch / "request").write_text(json.dumps(request | settings), "utf-8")
        _run_child(scratch)
        outcomes, stuck = [], ""
        with suppress(OSError, ValueError):
            stuck = (scratch / "stuck").read_text("utf-8", errors="replace")
            for line in (scratch / "outcomes").read_text("utf-8").splitlines():
                outcomes.append(Outcome(**json.loads(line)))
    if len(outcomes) < len(calls) and not (outcomes and outcomes[-1].error):
        found = re.search(r'[\\/](ex\d\d_\w+\.py)", line (\d+)', stuck)
        where = f"{found[1]}:{found[2]}" if found else ""
        outcomes.append(Outcome(error="Timeout" if stuck else "Crash", where=where))
    return outcomes


def _run_child(scratch: Path) -> None:
    child = subprocess.Popen(
        [sys.executable, "-P", "-m", "tui.workshop.child", str(scratch)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd=scratch,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
    )
    start = time.monotonic()
    try:
        while child.poll() is None and (spent := time.monotonic() - start) < SECONDS + _GRACE:
            work.report(min(1.0, spent / SECONDS))
            time.sleep(0.005)
    finally:
        child.kill()
        child.wait()
