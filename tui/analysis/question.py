"""Everything that a person may ask for, as plain values. Names in them may be mistaken."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from engine.assessment.fitting import Settings
from tui.tables.options import ReadOptions


@dataclass(frozen=True)
class Question:
    """Which rows and columns to learn from, and which to be judged on."""

    file: str
    """A path, the name of a bundled data set, or - for standard input."""
    target: str
    """A column, or a condition such as 'Sales > 8'."""
    features: tuple[str, ...] = ()
    """Empty for every usable column."""
    drop: tuple[str, ...] = ()
    log: tuple[str, ...] = ()
    where: tuple[str, ...] = ()
    task: str | None = None
    complete_rows: bool = False
    options: ReadOptions = field(default_factory=ReadOptions)
    test: str | None = None
    holdout: float | None = None
    """The share of the rows to test on."""
    holdout_after: int | None = None
    """Train on this many rows from the top, and test on the rest."""
    folds: int | None = None
    fold_column: str | None = None
    seed: int = 0
    positive: str | None = None
    threshold: float | None = None


@dataclass(frozen=True)
class FitPlan:
    settings: Settings
    """Its seed gives way to the question's."""
    sweep: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    """The values to try for one setting or two. The best are used."""
    dependence: tuple[str, ...] = ()
    """One predictor or two, for partial dependence."""


@dataclass(frozen=True)
class ComparePlan:
    methods: tuple[str, ...] = ()
    """Empty for all of them."""
    trees: int | None = None
    """In bagging and the forest. By default, fewer on a larger table."""
    given: tuple[Settings, ...] = ()
    """What the methods are not to choose for themselves. Bagging takes the forest's."""
