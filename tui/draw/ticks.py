"""The sets of round values that an axis could be labelled with."""

import math
from datetime import date as Date
from typing import NamedTuple

from tui.draw import numbers
from tui.draw.axis import Axis, Tick

# A gap's leading digits, and how awkward they are to read.
_GAPS = {1: 0.0, 2: 0.0, 2.5: 0.08, 3: 0.12, 4: 0.08, 5: 0.0}


class Choice(NamedTuple):
    ticks: list[Tick]
    awkward: float = 0.0
    """The share of the plot that is worth giving up for rounder ticks."""


def choices(axis: Axis, most: int) -> list[Choice]:
    """Even ticks run a little past the ends, where a fitted axis may reach them."""
    low, high = sorted((axis.low, axis.high))
    if axis.ticks:
        given = [tick for tick in axis.ticks if low <= tick[0] <= high]
        return [Choice(given[:n], 1 - n / len(given)) for n in range(len(given), 0, -1)]
    uneven = _calendar(low, high) if axis.dates else _powers(axis, low, high) if axis.log else []
    uneven = [choice for choice in uneven if len(choice.ticks) >= 2]
    if not uneven and not axis.log:
        room = (high - low) / 4
        start = max(low - room, 0) if low >= 0 else low - room
        stop = min(high + room, 1) if axis.percent and high <= 1 else high + room
        return _even(axis, start, stop, (high - low) / most)
    uneven = uneven or _even(axis, low, high, (high - low) / most)
    # Any two ticks can be put on their cells exactly.
    return uneven + [Choice([ticks[0], ticks[-1]], 0.2) for ticks, _ in uneven if len(ticks) > 2]


def round_values(low: float, high: float, most: int) -> list[float]:
    """The most values, up to `most`, that are 1, 2 or 5 times a power of ten apart."""
    even = _even(Axis("", low, high), low, high, (high - low) / most)
    return next([v for v, _ in ticks] for ticks, odd in even if not odd and len(ticks) <= most)


def _even(axis: Axis, low: float, high: float, finest: float) -> list[Choice]:
    power = math.floor(math.log10(max(finest, 1 if axis.whole else 1e-300)))
    found = []
    for size in range(power, power + 3):
        for lead, awkward in _GAPS.items():
            gap, digit = lead * 10.0**size, 10.0 ** (size - (lead == 2.5))
            if gap >= finest / 2 and not (axis.whole and gap % 1):
                counts = range(math.ceil(low / gap - 1e-9), math.floor(high / gap + 1e-9) + 1)
                ticks = [(i * gap, _label(axis, i * gap, gap, digit)) for i in counts]
                found.append(Choice(ticks, awkward))
    return found


def _powers(axis: Axis, low: float, high: float) -> list[Choice]:
    def inside(values: list[float], awkward: float = 0.0) -> Choice:
        least = max(low * (1 - 1e-9), axis.whole)
        kept = (v for v in values if least <= v <= high * (1 + 1e-9))
        return Choice([(v, _label(axis, v, v, v)) for v in kept], awkward)

    tens = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    found = [
        inside([lead * 10.0**power for power in tens[::stride] for lead in leads])
        for leads, stride in (((1, 2, 5), 1), ((1, 3), 1), ((1,), 1), ((1,), 2), ((1,), 5))
    ]
    doubling = inside([2.0**power for power in range(8)], 0.1)
    return [*found, doubling] if low > 0.5 and high < 256 else found


def _calendar(low: float, high: float) -> list[Choice]:
    """Ticks on the first of a month or a year."""
    epoch = Date(1970, 1, 1)
    first, last = (Date.fromisoformat(numbers.date(days)[:10]) for days in (low, high))
    start, end = (12 * day.year + day.month - 1 for day in (first, last))
    found = []
    for gap in (1, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 6000, 24000):
        if (end - start) / gap < 40:
            months = range(start + -start % gap, end + 1, gap)
            days = [Date(month // 12, month % 12 + 1, 1) for month in months]
            ticks = [(float((d - epoch).days), d.isoformat()[: 7 if gap < 12 else 4]) for d in days]
            found.append(Choice([tick for tick in ticks if low <= tick[0] <= high]))
    return found


def _label(axis: Axis, value: float, gap: float, digit: float) -> str:
    """`digit` is the size of the last digit in which neighbouring ticks differ."""
    if axis.dates:
        return numbers.date(value)
    if axis.percent:
        return numbers.short(100 * value) + "%"
    if value == 0:
        return "0"
    if not 1e-4 <= gap < 1e12:
        return f"{value:.12g}"
    for size, letter in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if gap >= size / 2 and max(abs(axis.low), abs(axis.high)) >= max(size, 1e4):
            return numbers.short(value / size, 12) + letter
    return numbers.fixed(value, max(0, -math.floor(math.log10(digit) + 1e-9)))
