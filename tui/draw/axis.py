"""A named axis: where a value falls on it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Tick = tuple[float, str]
GAP = "?"
"""Stands for a missing value, on an axis and in a tree."""


@dataclass(frozen=True)
class Axis:
    """Runs from `low` at the left or bottom to `high`; give them swapped to reverse it.

    A chart shows at least this range. Its own `x` and `y` are the axes as drawn.
    """

    name: str
    low: float
    high: float
    log: bool = False
    percent: bool = False
    whole: bool = False
    """Ticks only on whole numbers."""
    dates: bool = False
    ticks: tuple[Tick, ...] = ()
    """Ticks to use in place of round ones. Where labels collide, the earlier stays."""
    marked: tuple[Tick, ...] = ()
    """Ticks to show as well, such as cuts. They win wherever labels collide."""
    levels: bool = False
    gaps_from: float = math.inf
    """Past this the axis has no scale: it is a band for the rows that lack a value."""

    @classmethod
    def of_levels(cls, name: str, labels: Sequence[str], *, reverse: bool = False) -> "Axis":
        """A band for each label, around 0, 1, 2 and so on."""
        ticks = tuple((float(code), label) for code, label in enumerate(labels))
        low, high = sorted((-0.5, len(ticks) - 0.5), reverse=reverse)
        return cls(name, low, high, ticks=ticks, levels=True)

    @classmethod
    def around(cls, name: str, values: ArrayLike, pad: float = 0.04, **options: Any) -> "Axis":
        """An axis that holds every finite value, with a little room at each end."""
        finite = np.asarray(values, dtype=float)
        finite = finite[np.isfinite(finite)]
        low, high = (float(finite.min()), float(finite.max())) if finite.size else (0.0, 1.0)
        room = (high - low) * pad if high > low else abs(low) * 0.1 or 1.0
        return cls(name, low - room, high + room, **options)

    def with_gap_band(self) -> "Axis":
        """A band of about a seventh of the axis, so that it has a row even on a short plot."""
        start, middle, end = self.at([1.03, 1.12, 1.21]).tolist()
        return replace(self, high=end, gaps_from=start, marked=((middle, GAP),))

    def placed(self, values: NDArray[np.float64]) -> NDArray[np.float64]:
        """The values, with each missing one in the band for gaps, if there is one."""
        if self.gaps_from == math.inf:
            return values
        return np.where(np.isnan(values), self.marked[0][0], values)

    def share(self, values: ArrayLike) -> NDArray[np.float64]:
        """How far along each value lies: 0 at `low` and 1 at `high`."""
        with np.errstate(all="ignore"):
            at = np.asarray(values, dtype=float)
            low, high = np.float64(self.low), np.float64(self.high)
            if self.log:
                at, low, high = np.log(np.maximum(at, 1e-300)), np.log(low), np.log(high)
            return np.asarray((at - low) / (high - low) if high != low else at * 0 + 0.5)

    def at(self, share: ArrayLike) -> NDArray[np.float64]:
        """The inverse of `share`."""
        along = np.asarray(share, dtype=float)
        if self.log:
            return np.asarray(self.low * (self.high / self.low) ** along)
        return np.asarray(self.low + along * (self.high - self.low))
