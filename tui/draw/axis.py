"""A named axis: where a value falls on it, and its round ticks."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date as Date
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tui.draw import numbers

Tick = tuple[float, str]


@dataclass(frozen=True)
class Axis:
    """Runs from `low` at the left or bottom to `high`; give them swapped to reverse it."""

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

    @classmethod
    def around(cls, name: str, values: ArrayLike, pad: float = 0.04, **options: Any) -> "Axis":
        """An axis that holds every finite value, with a little room at each end."""
        finite = np.asarray(values, dtype=float)
        finite = finite[np.isfinite(finite)]
        low, high = (float(finite.min()), float(finite.max())) if finite.size else (0.0, 1.0)
        room = (high - low) * pad if high > low else abs(low) * 0.1 or 1.0
        return cls(name, low - room, high + room, **options)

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

    def ticks_for(self, fits: Callable[[list[Tick]], bool], most: int) -> list[Tick]:
        """The finest set of at most `most` round ticks that `fits` accepts."""
        low, high = sorted((self.low, self.high))
        if self.ticks:
            return [tick for tick in self.ticks if low <= tick[0] <= high]
        if not low < high or not math.isfinite(high - low):
            return [(low, numbers.short(low))]
        choices = self._log_ticks(low, high) if self.log else []
        if self.dates:
            choices = _calendar_ticks(low, high)
        if len(choices) == 0 or len(choices[0]) < 2:
            choices = self._even_ticks(low, high, max(2, most))
        usable = [ticks for ticks in choices if len(ticks) >= 2] or choices
        return next((t for t in usable if len(t) <= most and fits(t)), usable[-1])

    def _even_ticks(self, low: float, high: float, most: int) -> list[list[Tick]]:
        power = math.floor(math.log10(max((high - low) / most, 1e-300)))
        gaps = [m * 10.0**power for m in (1, 2, 5, 10, 20, 50, 100)]
        if self.whole:
            gaps = [gap for gap in gaps if gap >= 1] or [1.0]
        choices = []
        for gap in gaps:
            first, last = math.ceil(low / gap - 1e-9), math.floor(high / gap + 1e-9)
            choices.append([(i * gap, self._label(i * gap, gap)) for i in range(first, last + 1)])
        return choices

    def _log_ticks(self, low: float, high: float) -> list[list[Tick]]:
        powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
        choices = []
        for leads, stride in (((1, 2, 3, 5), 1), ((1, 2, 5), 1), ((1, 3), 1), ((1,), 1), ((1,), 2)):
            values = [lead * 10.0**power for power in powers[::stride] for lead in leads]
            inside = [v for v in values if low * (1 - 1e-9) <= v <= high * (1 + 1e-9)]
            choices.append([(v, self._label(v, v)) for v in inside if v >= 1 or not self.whole])
        return choices

    def _label(self, value: float, gap: float) -> str:
        if self.dates:
            return numbers.date(value)
        if self.percent:
            return numbers.short(100 * value) + "%"
        if value == 0:
            return "0"
        if not 1e-4 <= gap < 1e12:
            return f"{value:.12g}"
        for size, letter in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
            if gap >= size / 2 and max(abs(self.low), abs(self.high)) >= max(size, 1e4):
                return numbers.short(value / size, 12) + letter
        return numbers.fixed(value, max(0, -math.floor(math.log10(gap) + 1e-9)))


def _calendar_ticks(low: float, high: float) -> list[list[Tick]]:
    """Ticks on the first of a month or a year, finest first."""
    epoch = Date(1970, 1, 1)
    first, last = (Date.fromisoformat(numbers.date(days)[:10]) for days in (low, high))
    start, end = (12 * day.year + day.month - 1 for day in (first, last))
    choices = []
    for gap in (1, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 6000, 24000):
        if (end - start) / gap < 40:
            months = range(start + -start % gap, end + 1, gap)
            days = [Date(month // 12, month % 12 + 1, 1) for month in months]
            ticks = [(float((d - epoch).days), d.isoformat()[: 7 if gap < 12 else 4]) for d in days]
            choices.append([tick for tick in ticks if low <= tick[0] <= high])
    return choices
