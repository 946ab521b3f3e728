"""Getting the compiled loops ready before anyone waits for them. This module is quick to import."""

import sys
from collections.abc import Callable
from dataclasses import replace

COMPILING = "Compiling a part of the engine, which is kept for next time"
"""Each model's loops are compiled when it is first used, so this may be seen more than once."""
being_compiled: list[object] = []
"""The function that numba is compiling now, after those that call it."""
on_compiling: list[Callable[[], None]] = []
"""Each is called once, when numba first has to compile."""


def is_compiling() -> bool:
    return bool(being_compiled)


def load() -> None:
    """Run every compiled loop once, on a few rows."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(usual / 20)  # numba is mostly Python, and must not hold up the screen.
    try:
        _fit_everything()
    finally:
        sys.setswitchinterval(usual)


def _fit_everything() -> None:
    import numpy as np

    from engine.assessment.fitting import Settings, fit
    from engine.data.dataset import Dataset, Variable
    from engine.trees.growth import grow
    from engine.trees.rules import Rules

    rows = np.arange(8, dtype=np.float64)
    data = Dataset(rows[:, None], rows % 3, (Variable("x"),), Variable("y"))
    folds = np.arange(8) % 2
    for model in ("tree", "knn", "boost"):
        fit(data, Settings(model, trees=1, splits=1), folds)
    grow(data, Rules(min_split=2, min_leaf=1)).gap_goes_right(0)
    fit(data.columns([0] * 20), Settings("knn"), folds)  # Many predictors have their own search.
    classes = replace(data, y=rows % 2, target=Variable("y", ("no", "yes")))
    fit(classes, Settings("bart", trees=1, burn_in=0, sweeps=1))
