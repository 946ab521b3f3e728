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
IMPORT_SECONDS = 60.0
_GRACE = 60.0
"""For the child to start, and compile the engine. Only a backstop: it ends itself in time."""


@dataclass(frozen=True)
class Outcome:
    """What one call returned, or how it failed."""

    value: Any = None
    error: str = ""
    message: str = ""
    where: str = ""
    inside: str = ""
    """Where the error came up, if that was in another of the learner's files."""
    printed: str = ""
    printed_at: str = ""


def run_calls(
    folder: Path, exercise: Exercise, calls: list[Any], arrays: bool, most_printed: float
) -> list[Outcome]:
    """An outcome for each call, up to the first that fails. `arrays` turns lists into arrays."""
    folder = folder.resolve()
    request = {
        "folder": str(folder),
        "module": exercise.module,
        "function": exercise.function,
        "calls": calls,
        "arrays": arrays,
        "seconds": SECONDS,
        "import_seconds": IMPORT_SECONDS,
        "most_printed": most_printed,
    }
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        scratch = Path(name)
        (scratch / "request").write_text(json.dumps(request), "utf-8")
        _run_child(scratch)
        outcomes, stuck = [], ""
        with suppress(OSError, ValueError):
            stuck = (scratch / "stuck").read_text("utf-8", errors="replace")
            for line in (scratch / "outcomes").read_text("utf-8").splitlines():
                outcomes.append(Outcome(**json.loads(line)))
    if len(outcomes) < len(calls) and not (outcomes and outcomes[-1].error):
        dumped = folder.name.encode("ascii", "backslashreplace").decode()  # As faulthandler has it.
        places = ((Path(file), n) for file, n in re.findall(r'File "(.+)", line (\d+)', stuck))
        own = (f"{path.name}:{n}" for path, n in places if path.parent.name == dumped)
        outcomes.append(Outcome(error="Timeout" if stuck else "Crash", where=next(own, "")))
    return outcomes[: len(calls)]


def _run_child(scratch: Path) -> None:
    child = subprocess.Popen(
        [sys.executable, "-P", "-m", "tui.workshop.child", str(scratch)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd=scratch,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
    )
    start, most = time.monotonic(), SECONDS + IMPORT_SECONDS + _GRACE
    try:
        while child.poll() is None and (spent := time.monotonic() - start) < most:
            work.report(min(1.0, spent / SECONDS))
            time.sleep(0.005)
    finally:
        child.kill()
        child.wait()
