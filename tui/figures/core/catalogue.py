"""Finding a kind of figure by name. Each is imported when it is first shown."""

import importlib
from functools import cache
from pathlib import Path

from engine.errors import InputError, suggest
from tui.figures.core.figure import Figure

_NOT_TOPICS = ("core", "parts")


@cache
def _modules() -> dict[str, str]:
    """Every file in a topic's folder is a kind, named after the file."""
    return {
        file.stem.replace("_", "-"): f"tui.figures.{file.parent.name}.{file.stem}"
        for file in Path(__file__).parents[1].glob("[!_]*/[!_]*.py")
        if file.parent.name not in _NOT_TOPICS
    }


def names() -> tuple[str, ...]:
    return tuple(sorted(_modules()))


def kind(name: str) -> type[Figure]:
    if name not in _modules():
        raise InputError(f"There is no kind of figure '{name}'. {suggest(name, names())}")
    figure: type[Figure] = importlib.import_module(_modules()[name]).FIGURE
    return figure
