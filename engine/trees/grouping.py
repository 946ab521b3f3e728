"""The best way to part a qualitative predictor's levels into two groups, in one node."""

from typing import NamedTuple

import numpy as np

from engine.arrays import Indices, Matrix, Records, Rows, Vector
from engine.compiling import inlined
from engine.trees.cutting import RSS, impurity_after

MAX_GROUPED = 12
"""The most levels in a node for which every grouping can be tried."""

LINE = np.dtype(
    [("code", np.intp), ("n", np.float64), ("mean", np.float64), ("on_left", np.bool_)], align=True
)
"""One level in one node. `on_left` is its side in the best grouping so far."""
_LEFT, _WHOLE = -2, -1


class LevelTable(NamedTuple):
    """Room to work in, with a line for each level that the node has."""

    lines: Records
    sums: Matrix
    """(levels + 2, classes): the rows of each class, or one column for the sum of the residuals.
    The last two lines total the left group and the whole node."""
    order: Indices

    @classmethod
    def empty(cls, levels: int, width: int) -> "LevelTable":
        return cls(np.zeros(levels, LINE), np.zeros((levels + 2, width)), np.arange(levels))


@inlined
def tabulate(x: Vector, rows: Rows, tallies: Records, criterion: int, table: LevelTable) -> int:
    """Total up each level, and count the levels. `rows` are in order of level."""
    lines, sums, _ = table
    _clear(sums[_WHOLE])
    levels = i = 0
    while i < len(rows):
        code, own, n, total = x[rows[i]], sums[levels], 0.0, 0.0
        _clear(own)
        while i < len(rows) and x[rows[np.uintp(i)]] == code:
            tally = tallies[rows[np.uintp(i)]]
            n, i = n + tally.weight, i + 1
            if criterion == RSS:
                total += tally.value  # Adding straight into `own` takes twice as long.
            else:
                own[int(tally.value)] += tally.weight
        own[0] += total
        lines[levels].code, lines[levels].n = code, n
        _add(own, sums[_WHOLE], 1.0)
        levels += 1
    return levels


@inlined
def best_grouping(
    table: LevelTable, levels: int, n: float, min_leaf: int, to_beat: float, margin: float,
    criterion: int,
) -> float:  # fmt: skip
    """The best grouping's drop in impurity, or −1 if none is above `to_beat`.

    With a number or two classes, it is a cut of the levels in order of their mean. With more
    classes, or if `min_leaf` forbids that cut, it may be any grouping. Where there are too many
    to try, the levels are cut in order of each class's share in turn.
    """
    lines, sums, order = table
    left, whole = sums[_LEFT], sums[_WHOLE]
    _clear(left)
    unsplit = impurity_after(left, whole, 0.0, n, criterion)
    drop, forbidden = -1.0, -1.0

    for by in range(len(whole) if len(whole) > 2 and levels > MAX_GROUPED else 1):
        _order_by_mean(table, levels, by, np.sqrt(margin) if criterion == RSS else 1e-5)
        _clear(left)
        n_left, last = 0.0, -1
        for i in range(levels - 1):
            _add(sums[order[i]], left, 1.0)
            n_left += lines[order[i]].n
            saved = max(0.0, unsplit - impurity_after(left, whole, n_left, n, criterion))
            if min(n_left, n - n_left) < min_leaf:
                forbidden = max(forbidden, saved)
            elif saved > to_beat:
                drop, last, to_beat = saved, i, saved + margin
        for i in range(levels if last >= 0 else 0):
            lines[order[i]].on_left = i <= last

    try_all = 2 < levels <= MAX_GROUPED and (len(whole) > 2 or forbidden > to_beat)
    _clear(left)
    n_left, group = 0.0, 0  # A bit for each level on the left.
    for count in range(1, 1 << (levels - 1) if try_all else 1):
        moved = 0  # Counting in Gray code moves one level at a time.
        while not count >> moved & 1:
            moved += 1
        group ^= 1 << moved
        sign = 1.0 if group >> moved & 1 else -1.0
        _add(sums[moved], left, sign)
        n_left += sign * lines[moved].n
        saved = max(0.0, unsplit - impurity_after(left, whole, n_left, n, criterion))
        if saved > to_beat and min(n_left, n - n_left) >= min_leaf:
            drop, to_beat = saved, saved + margin
            for i in range(levels):
                lines[i].on_left = group >> i & 1
    return drop


@inlined
def _order_by_mean(table: LevelTable, levels: int, by: int, unit: float) -> None:
    """A Shell sort. Means are rounded to a tiny `unit`, so that the label decides among equals."""
    lines, sums, order = table
    for i in range(levels):
        lines[i].mean, order[i] = np.rint(sums[i, by] / lines[i].n / unit * 1e4), i
    gap = levels
    while gap > 1:
        gap = gap // 3 + 1
        for i in range(gap, levels):
            j, line = i, order[i]
            key = lines[line].mean, line
            while j >= gap and (lines[order[j - gap]].mean, order[j - gap]) > key:
                order[j] = order[j - gap]
                j -= gap
            order[j] = line


@inlined
def _add(sums: Vector, total: Vector, sign: float) -> None:
    for k in range(len(total)):
        total[k] += sign * sums[k]


@inlined
def _clear(sums: Vector) -> None:
    for k in range(len(sums)):
        sums[k] = 0.0
