"""Finding a kind of figure by name. Each is imported when it is first shown."""

import importlib
import inspect
from functools import cache
from pathlib import Path

from engine.errors import InputError, suggest
from tui.figures.core.figure import Figure

_NOT_TOPICS = ("core", "parts")


@cache
def _modules() -> dict[str, str]:
    """Every file in a topic's folder is a kind, named after the file, except a `_shared.py`."""
    return {
        file.stem.replace("_", "-"): f"tui.figures.{file.parent.name}.{file.stem}"
        for file in Path(__file__).parents[1].glob("[!_]*/[!_]*.py")
        if file.parent.name not in _NOT_TOPICS
    }


def names() -> tuple[str, ...]:
    return tuple(sorted(_modules()))


def kind(name: str) -> type[Figure]:
    """The one figure that the file of this name defines."""
    if name not in _modules():
        raise InputError(f"There is no kind of figure '{name}'. {suggest(name, names())}")
    module = importlib.import_module(_modules()[name])
    classes = (one for _, one in inspect.getmembers(module, inspect.isclass))
    [figure] = (c for c in classes if issubclass(c, Figure) and c.__module__ == module.__name__)
    return figure
