"""The process that runs a learner's function. It reads a request, and writes what happened.

The limits here keep an honest mistake from taking the machine down. The code is the learner's own.
"""

import builtins
import importlib
import io
import itertools
import json
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout, suppress
from functools import partial
from importlib.machinery import FileFinder, SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import Any

from tui.workshop.watchdog import Watchdog

MOST_VALUES = 20_000
MOST_MEMORY = 1 << 30


class TooMuch(BaseException):
    """Not an Exception, so that a learner's `except Exception` cannot swallow it."""


class FreshSource(SourceFileLoader):
    """A file saved twice in one second would otherwise run from its stale compiled copy.

    Libraries keep theirs, or importing pandas would mean compiling it.
    """

    def get_code(self, fullname: str) -> CodeType:
        return compile(self.get_data(self.path), self.path, "exec", dont_inherit=True)


class Printed(io.TextIOBase):
    """Keeps the start of what one call prints, and where the first print was."""

    def __init__(self, folder: Path, most: float) -> None:
        self._folder, self._most, self._total = folder, most, 0
        self.text, self.where = "", ""

    def write(self, text: str) -> int:
        self._total += len(text)
        if self._total > self._most:
            raise TooMuch(f"It printed over {self._most:,} characters. Is a print in a loop?")
        if not self.text:
            self.where = "".join(learners_lines(traceback.extract_stack(), self._folder)[-1:])
        self.text = (self.text + text)[:400]
        return len(text)


def learners_lines(stack: traceback.StackSummary, folder: Path) -> list[str]:
    """The learner's own lines as file:line, the innermost last."""
    places = ((Path(frame.filename), frame.lineno) for frame in stack)
    return [f"{path.name}:{line}" for path, line in places if path.parent == folder]


def blamed(error: BaseException, folder: Path, file: str) -> tuple[str, str]:
    """The line to look at first, and the line in another file where the error came up, if any."""
    lines = learners_lines(traceback.extract_tb(error.__traceback__), folder)
    if isinstance(error, SyntaxError) and Path(error.filename or "").parent == folder:
        return f"{Path(error.filename or '').name}:{error.lineno}", ""
    if not lines:
        return "", ""
    if isinstance(error, RecursionError):
        return max(lines, key=lines.count), ""
    # An earlier exercise that works may still be given an empty list by this one.
    own = [line for line in lines if line.startswith(f"{file}:")]
    if not own or own[-1] == lines[-1] or isinstance(error, NotImplementedError | TooMuch):
        return lines[-1], ""
    return own[-1], lines[-1]


def plain(value: object, budget: "itertools.count[int]") -> object:
    """`value` as JSON can hold it."""
    if next(budget) > MOST_VALUES:
        raise TooMuch(f"It returned over {MOST_VALUES:,} values.")
    if np := sys.modules.get("numpy"):  # It takes longer to import than most checks take to run.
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


def prepared(value: Any, as_arrays: bool) -> object:
    if isinstance(value, dict) and "min_split" in value:
        from tui.workshop.models import tree_fitter  # Most exercises are spared the engine.

        fit = tree_fitter(value["min_split"])
        fit([[0], [1], [2], [3]], [0, 1, 2, 3])([0])  # It may have to be compiled.
        return fit
    if as_arrays and isinstance(value, list):
        import numpy as np

        return np.array(value)
    return value


def outcome(
    action: Callable[[], object], folder: Path, file: str, most_printed: float
) -> dict[str, object]:
    printed = Printed(folder, most_printed)
    try:
        with redirect_stdout(printed), redirect_stderr(printed):
            result = {"value": plain(action(), itertools.count())}
    except BaseException as error:
        where, inside = blamed(error, folder, file)
        message = error.msg if isinstance(error, SyntaxError) else str(error)
        result = {"error": type(error).__name__, "message": message[:300]}
        result |= {"where": where, "inside": inside}
    return result | {"printed": printed.text, "printed_at": printed.where}


def limit_memory() -> None:
    # Only Linux both says how much is in use and enforces the limit.
    if sys.platform == "linux":
        import resource

        with suppress(OSError, ValueError):
            used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
            resource.setrlimit(resource.RLIMIT_AS, (used + MOST_MEMORY, used + MOST_MEMORY))


def no_input(*_: object) -> str:
    raise TooMuch("It asked for input. Use the function's arguments instead.")


def main(scratch: Path) -> None:
    request = json.loads((scratch / "request").read_text("utf-8"))
    folder, file = Path(request["folder"]), f"{request['module']}.py"
    calls = [[prepared(value, request["arrays"]) for value in call] for call in request["calls"]]
    sys.path.append(str(folder))
    sys.path_importer_cache[str(folder)] = FileFinder(str(folder), (FreshSource, [".py"]))
    builtins.input = no_input

    def call(arguments: list[object]) -> object:
        module = importlib.import_module(request["module"])
        if not callable(function := getattr(module, request["function"], None)):
            raise TooMuch(f"It has no function called {request['function']}.")
        return function(*arguments)

    with (scratch / "stuck").open("w") as stuck, (scratch / "outcomes").open("w") as out:
        Watchdog(folder, stuck, out).start(request["seconds"], request["import_seconds"])
        limit_memory()
        for arguments in calls:
            result = outcome(partial(call, arguments), folder, file, request["most_printed"])
            print(json.dumps(result), file=out, flush=True)
            if "error" in result:
                break


if __name__ == "__main__":
    main(Path(sys.argv[1]))
