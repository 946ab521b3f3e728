"""Finding a kind of figure by name. Each is imported when it is first shown."""

import importlib
import pkgutil
from functools import cache

from engine.errors import InputError, suggest
from tui.figures import kinds
from tui.figures.figure import Figure


@cache
def names() -> tuple[str, ...]:
    return tuple(module.name.replace("_", "-") for module in pkgutil.iter_modules(kinds.__path__))


def kind(name: str) -> type[Figure]:
    if name not in names():
        raise InputError(f"There is no kind of figure '{name}'. {suggest(name, names())}")
    module = importlib.import_module(f"{kinds.__name__}.{name.replace('-', '_')}")
    figure: type[Figure] = module.FIGURE
    return figure
