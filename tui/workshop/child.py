"""The process that runs a learner's function. It reads a request, and writes what happened.

The limits here keep an honest mistake from taking the machine down. The code is the learner's own.
"""

import builtins
import copy
import faulthandler
import importlib
import io
import itertools
import json
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from tui.workshop.models import tree_fitter

MOST_PRINTED = 100_000
MOST_VALUES = 20_000
MOST_MEMORY = 1 << 30


class TooMuch(BaseException):
    """Not an Exception, so that a learner's `except Exception` cannot swallow it."""


class Printed(io.TextIOBase):
    """Keeps the start of what one call prints, and where the first print was."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.total = folder, 0
        self.text, self.where = "", ""

    def write(self, text: str) -> int:
        self.total += len(text)
        if self.total > MOST_PRINTED:
            raise TooMuch(f"it printed over {MOST_PRINTED:,} characters. Is a print in a loop?")
        self.where = self.where or learners_line(traceback.extract_stack(), self.folder)
        self.text = (self.text + text)[:400]
        return len(text)


def learners_line(stack: traceback.StackSummary, folder: Path) -> str:
    """The innermost of the learner's own lines, as file:line."""
    own = [frame for frame in stack if Path(frame.filename).parent == folder]
    return f"{Path(own[-1].filename).name}:{own[-1].lineno}" if own else ""


def plain(value: object, budget: "itertools.count[int]") -> object:
    """`value` as JSON can hold it."""
    if next(budget) > MOST_VALUES:
        raise TooMuch(f"it returned over {MOST_VALUES:,} values.")
    if isinstance(value, np.ndarray) and value.ndim:
        return [plain(item, budget) for item in value]
    if isinstance(value, np.generic | np.ndarray):
        value = value.item()
    if isinstance(value, dict):
        return {str(key): plain(item, budget) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item, budget) for item in value]
    if isinstance(value, str):
        return value[:200]
    if isinstance(value, int) and abs(value) > 1e300:
        return float("inf")
    if value is None or isinstance(value, bool | int | float):
        return value
    return float(value) if hasattr(value, "__float__") else f"<a {type(value).__name__}>"


def argument(value: Any, as_arrays: bool) -> object:
    if isinstance(value, dict) and "min_split" in value:
        return tree_fitter(value["min_split"])
    return np.array(value) if as_arrays and isinstance(value, list) else copy.deepcopy(value)


def outcome(action: Callable[[], object], printed: Printed) -> dict[str, object]:
    printed.text = printed.where = ""
    try:
        result = {"value": plain(action(), itertools.count())}
    except BaseException as error:
        where = learners_line(traceback.extract_tb(error.__traceback__), printed.folder)
        message = str(error)
        if isinstance(error, SyntaxError) and error.filename:
            where, message = f"{Path(error.filename).name}:{error.lineno}", error.msg
        result = {"error": type(error).__name__, "message": message[:300], "where": where}
    return result | {"printed": printed.text, "printed_at": printed.where}


def limit_memory() -> None:
    # Only Linux both says how much is in use and enforces the limit.
    if sys.platform == "linux":
        import resource

        with suppress(OSError, ValueError):
            used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
            resource.setrlimit(resource.RLIMIT_AS, (used + MOST_MEMORY, used + MOST_MEMORY))


def no_input(*_: object) -> str:
    raise TooMuch("it asked for input. Use the function's arguments instead.")


def main(scratch: Path) -> None:
    request = json.loads((scratch / "request").read_text("utf-8"))
    folder = Path(request["folder"])
    sys.path.append(str(folder))
    # A file saved twice in one second would otherwise run from its stale compiled copy.
    sys.pycache_prefix, sys.dont_write_bytecode = str(scratch), True
    printed = Printed(folder)
    sys.stdout = sys.stderr = printed
    builtins.input = no_input
    limit_memory()

    def call(arguments: list[object], as_arrays: bool) -> object:
        module = importlib.import_module(request["module"])
        if not callable(function := getattr(module, request["function"], None)):
            raise TooMuch(f"it has no function called {request['function']}.")
        return function(*(argument(value, as_arrays) for value in arguments))

    with (scratch / "stuck").open("w") as stuck, (scratch / "outcomes").open("w") as out:
        # This watchdog needs no interpreter lock, so it also ends a loop inside a built-in.
        faulthandler.dump_traceback_later(request["seconds"], exit=True, file=stuck)
        for arguments in request["calls"]:
            result = outcome(lambda: call(arguments, request["arrays"]), printed)  # noqa: B023
            print(json.dumps(result), file=out, flush=True)
            if "error" in result:
                break


if __name__ == "__main__":
    main(Path(sys.argv[1]))
