"""Plain loops become machine code. This module brings in numba, which is slow to import."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.extending import register_jitable
from platformdirs import user_cache_path

from engine import loading

Function = TypeVar("Function", bound=Callable[..., object])
# Inlining lets numba drop its counting of references, which would cost more than the work.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "forceinline": True}
_CONSTANTS = ("ties.py", "distance.py")
"""Files with no loops of their own, whose numbers are compiled into loops."""
_config: Any = numba.config  # It makes its settings as it loads, out of mypy's sight.


def compiled(function: Function) -> Function:
    """Compile on first use, keep the result on disk, and let other threads run meanwhile."""
    try:
        return cast(Function, numba.njit(function, nogil=True, cache=True, **_OPTIONS))
    except RuntimeError:  # No folder can be written to, so each run compiles afresh.
        return cast(Function, numba.njit(function, nogil=True, **_OPTIONS))


def inlined(function: Function) -> Function:
    """Compile as a part of each compiled loop that calls it. From Python it runs as written."""
    return register_jitable(**_OPTIONS)(function)


def _cache_folder() -> Path:
    """One for each version of the loops, since numba misses a change in a file that they call."""
    digest = hashlib.sha256()
    for file in sorted(Path(__file__).parent.rglob("*.py")):
        if b"engine.compiling" in (source := file.read_bytes()) or file.name in _CONSTANTS:
            digest.update(source)
    return Path(_config.CACHE_DIR or user_cache_path("stattutor"), digest.hexdigest()[:16])


class _Compiling(event.Listener):
    def on_start(self, event: event.Event) -> None:
        loading.being_compiled.append(event.data)
        while loading.on_compiling:
            loading.on_compiling.pop()()

    def on_end(self, event: event.Event) -> None:
        loading.being_compiled.pop()


_config.CACHE_DIR = str(_cache_folder())
event.register("numba:compile", _Compiling())  # type: ignore[no-untyped-call]
