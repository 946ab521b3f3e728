"""Choosing an axis's range and ticks together, so that each tick is in the middle of its cell.

A label can only be written on a whole row or column. So the range gives way: it grows until the
ticks are a whole number of cells apart. `scale` is cells per unit, or per unit of logarithm.
"""

import itertools
import math
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len

from tui.draw.axis import Axis, Tick
from tui.draw.ticks import choices

ASPECT = 2
"""A cell is twice as tall as it is wide."""
SLIP = 1 / 8
"""How many rows an uneven tick (a logarithm's, a month's) may be off: half a braille dot."""


class _Fit(NamedTuple):
    scale: float
    start: float
    """Where the least value asked for falls, in cells from the plot's edge."""
    ticks: list[Tick]


@lru_cache(maxsize=256)
def fitted(axis: Axis, cells: int, upright: bool, scale: float | None = None) -> Axis:
    """An axis that holds `axis`, runs from edge to edge of `cells` cells, and has its ticks.

    With `scale`, only the ticks and the shift are left to choose.
    """
    low, high = sorted((axis.low, axis.high))
    if not 1e-13 * max(abs(low), abs(high), 1e-280) < high - low < 1e300:
        return replace(axis, ticks=axis.ticks or ((low, f"{low:g}"),))
    span = _along(axis, high) - _along(axis, low)
    fit = _levels(axis, cells) if axis.levels else _best(axis, cells, upright, scale)
    if fit is None:
        return axis
    ends = [-fit.start / fit.scale / span, (cells - fit.start) / fit.scale / span]
    least, most = replace(axis, low=low, high=high).at(ends).tolist()
    if axis.low > axis.high:
        least, most = most, least
    ticks = tuple(tick for tick in fit.ticks if tick[0] < axis.gaps_from)
    return replace(axis, low=least, high=most, ticks=ticks)


def _along(axis: Axis, value: float) -> float:
    return math.log(value) if axis.log else value


def _levels(axis: Axis, cells: int) -> _Fit | None:
    """The same number of cells for each level, whose name stands for the whole band."""
    each, spare = divmod(cells, len(axis.ticks))
    shift = 0.5 if spare and each % 2 == 0 else 0
    return _Fit(each, spare // 2 + shift, list(axis.ticks)) if each else None


def _best(axis: Axis, cells: int, upright: bool, scale: float | None) -> _Fit | None:
    """Weigh the share of the plot that is used against how many ticks there are, and how round."""
    most = max(3, min(cells // 2 + 1, 3 + cells // 4) if upright else 2 + cells // 8)
    span = abs(_along(axis, axis.high) - _along(axis, axis.low))
    best, best_score = None, -math.inf
    for ticks, awkward in choices(axis, most):
        fits = _fits(axis, ticks, cells, SLIP if upright else SLIP * ASPECT, scale)
        if (fit := next(fits, None)) is None:
            continue
        count = len(fit.ticks)
        crowded = not axis.ticks and (count > most or _collide(axis, fit, upright))
        used = min(1.0, fit.scale * span / max(1, cells - 1))
        # Whole numbers that are a few cells apart look ragged unless it is always the same few.
        ragged = axis.whole and not axis.log and 1.5 < fit.scale < 5 and round(fit.scale, 6) % 1 > 0
        score = (
            used
            - awkward
            - 0.2 * ragged
            + 0.15 * min(1, count / most)
            - 0.2 * max(0, 3 - count) ** 2
        )
        # One tick gives no scale, which is worse than labels that crowd.
        if (score := score - crowded * count - cells * (count < 2)) > best_score:
            best, best_score = fit, score
    return best


def _fits(
    axis: Axis, ticks: list[Tick], cells: int, slip: float, only: float | None
) -> Iterator[_Fit]:
    """Each way to have these ticks on their cells and the whole range in view, largest first."""
    if not ticks:
        return
    low, high = sorted(_along(axis, end) for end in (axis.low, axis.high))
    first = min(_along(axis, value) for value, _ in ticks)
    offsets = [_along(axis, value) - first for value, _ in ticks]
    reach = max(offsets) or (high - low)
    longest = int(reach * cells / (high - low) + 1e-6)
    for scale in [only] if only else (length / reach for length in range(longest, 0, -1)):
        if any(abs(offset * scale - round(offset * scale)) > slip for offset in offsets):
            continue
        # Counted in cells from the edge of the first tick's own.
        bottom, top = (low - first) * scale + 0.5, (high - first) * scale + 0.5
        edge = math.floor(bottom + 1e-10)
        if (spare := cells - (math.ceil(top - 1e-10) - edge)) < 0:
            continue
        below = spare // 2
        if not axis.log and low >= 0:  # Room below zero would suggest that values can go there.
            below = min(below, max(0, edge + round(first * scale)))
        edge -= below
        seen = [
            t for t, at in zip(ticks, offsets, strict=True) if 0 <= round(at * scale) - edge < cells
        ]
        yield _Fit(scale, bottom - edge, seen)


def _collide(axis: Axis, fit: _Fit, upright: bool) -> bool:
    for (a, one), (b, other) in itertools.pairwise(fit.ticks):
        room = 2 if upright else 2 + (cell_len(one) + cell_len(other) + 1) // 2
        if round((_along(axis, b) - _along(axis, a)) * fit.scale) < room:
            return True
    return False
