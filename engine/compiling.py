"""Plain loops become machine code. numba is slow to import, so import this only where it is used.

numba's cache does not notice a change in a function that another file calls. After editing one,
`make` clears the cache; otherwise delete the `.nbi` files in `__pycache__`.
"""

from collections.abc import Callable
from typing import TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., object])


def compiled(function: Function) -> Function:
    """Compile on first use, keep the result on disk, and let other threads run meanwhile."""
    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))
