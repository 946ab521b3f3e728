"""Plain numbers such as -12.5, 12,5 and 1e-9, read many at once and rounded as `float` rounds.

A number is m × 10^e for whole m and e. Arrays of characters are (width, cells), so that each
step treats one position of every cell. `float` on each cell would take several times as long.
"""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Mask, Matrix, Vector
from tui.tables.formats.cells import Bytes, Cells

POINT, COMMA = 1, 2
"""Flags for the decimal mark that a number shows."""
DOUBTFUL = 4
"""With one of those, a flag that the mark could as well group thousands, as in 1,234."""

_LONGEST = 32
_LARGEST_POWER = 120


def plain_numbers(cells: Cells) -> tuple[Vector, Bytes]:
    """Each cell's value and flags. Any other cell, or a rare number too hard to round, is NaN."""
    first = np.frombuffer(cells.data, np.uint8).take(cells.starts)
    hopeful = (first >= ord("+")) & (first <= ord("9"))
    hopeful &= (cells.lengths > 0) & (cells.lengths <= _LONGEST)
    # A group takes time in proportion to its longest cell, so a few long ones go by themselves.
    long = hopeful & (cells.lengths > 8)
    if 4 * np.count_nonzero(long) > np.count_nonzero(hopeful):
        long[:] = False
    if len(cells) and hopeful.all() and not long.any():
        return _parse(cells)
    values, flags = np.full(len(cells), np.nan), np.zeros(len(cells), np.uint8)
    for group in (hopeful & ~long, long):
        if len(which := np.flatnonzero(group)):
            values[which], flags[which] = _parse(cells[which])
    return values, flags


def _parse(cells: Cells) -> tuple[Vector, Bytes]:
    length = cells.lengths.astype(np.uint8)
    longest = int(length.max())
    width = next(width for width in (2, 4, 8, 16, 24, _LONGEST) if width >= longest)
    place = np.arange(width, dtype=np.uint8)[:, None]
    chars = np.empty((width, len(cells)), np.uint8)
    chars[:longest] = cells.windows(longest).T
    chars *= (place < length).view(np.uint8)

    is_e = (chars | 32) == ord("e")
    is_digit = chars - ord("0") < 10
    is_comma = chars == ord(",")
    is_mark = is_comma | (chars == ord("."))
    es, marks = _count(is_e), _count(is_mark)
    end = length  # Where m's digits end.
    if es.any():
        end = _count(is_e.view(np.uint8) * place) + (es == 0) * length
        is_digit &= place < end
    mark = _count(is_mark.view(np.uint8) * place) + (marks == 0) * end
    signed = _is_sign(chars[0])
    digits = _count(is_digit)
    valid = (digits > 0) & (digits + marks + signed == end) & (mark <= end) & ((marks | es) <= 1)

    decimals = end - mark - marks
    e = -decimals.astype(np.intp)
    if len(scientific := np.flatnonzero(valid & (es == 1))):
        tail, at = chars.take(scientific, axis=1), end[scientific]
        sign = _count(tail * (place == at + 1))
        in_e = (tail - ord("0") < 10) & (place > at)
        count = _count(in_e)
        fills = at + 1 + _is_sign(sign) + count == length[scientific]
        valid[scientific] = fills & (count > 0) & (count < 5)
        e[scientific] += np.where(sign == ord("-"), -1, 1) * _whole(tail, in_e)[0].astype(np.int16)

    m, fits = _whole(chars, is_digit)
    valid &= fits & (np.abs(e) <= _LARGEST_POWER)
    values = _scaled(m * valid, e * valid)
    values *= 1 - 2 * (chars[0] == ord("-")).view(np.int8)
    values[~valid] = np.nan

    leads_with_zero = (chars[0] == ord("0")) | (signed & (chars[1] == ord("0")))
    doubtful = (decimals == 3) & (digits > 3) & (digits < 7) & (es == 0) & ~leads_with_zero
    flags = marks + _count(is_comma) + doubtful * np.uint8(DOUBTFUL)
    return values, flags * valid


def _count(marked: NDArray[Any]) -> Bytes:
    total: Bytes = marked.view(np.uint8).sum(axis=0, dtype=np.uint8)
    return total


def _is_sign(chars: Bytes) -> Mask:
    return np.asarray((chars == ord("-")) | (chars == ord("+")))


def _whole(chars: Bytes, used: Mask) -> tuple[NDArray[np.uint64], Mask]:
    """The whole number that each cell's `used` digits spell, and whether it is below 10^19.

    Neighbouring runs of digits join as left × 10^(digits on the right) + right. Joining in
    pairs keeps most of the work in narrow integers.
    """
    value: NDArray[Any] = (chars - ord("0")) * used.view(np.uint8)
    scale: NDArray[Any] = used.view(np.uint8) * np.uint8(9) + np.uint8(1)
    for wider in (np.uint8, np.uint16, np.uint32):
        if len(value) > 1:
            right = scale[1::2].astype(wider, copy=False)
            value, pairs, scale = value[::2] * right, value, scale[::2] * right
            value += pairs[1::2]
    whole, fits = value[0].astype(np.uint64), np.ones(chars.shape[1], dtype=bool)
    for k in range(1, len(value)):
        if k > 1:  # Two runs have at most 16 digits.
            fits &= whole.astype(float) * scale[k] < 1e19
        whole *= scale[k]
        whole += value[k]
    return whole, fits


@cache
def _powers() -> Matrix:
    """10^e as a float and the remainder that it leaves, (2, e from −_LARGEST_POWER upward)."""
    pairs = []
    for e in range(-_LARGEST_POWER, _LARGEST_POWER + 1):
        top, bottom = 10 ** max(e, 0), 10 ** max(-e, 0)
        a, b = (top / bottom).as_integer_ratio()
        pairs.append((a / b, (top * b - a * bottom) / (bottom * b)))
    return np.array(pairs).T.copy()


def _scaled(m: NDArray[np.uint64], e: NDArray[np.intp]) -> Vector:
    """The float nearest to m × 10^e, or NaN where two are about equally near."""
    high = m.astype(float)
    if m.max() <= 2**53 and e.min() >= -22 and e.max() <= 0:
        return np.asarray(high / _powers()[0].take(_LARGEST_POWER - e))  # Both are exact.
    low = (m - high.astype(np.uint64)).view(np.int64)
    power, remainder = (row.take(_LARGEST_POWER + e) for row in _powers())
    # Dekker's product: with each factor in two halves, the rounding error comes out exactly.
    (a, b), (c, d) = _halves(high), _halves(power)
    product = high * power
    error = a * c - product + a * d + b * c + b * d + (high * remainder + low * power)
    nearest: Vector = product + error
    nearest[nearest + (product - nearest + error) * (1 + 1e-9) != nearest] = np.nan
    return nearest


def _halves(x: Vector) -> tuple[Vector, Vector]:
    spread = x * (2.0**27 + 1)
    upper = spread - (spread - x)
    return upper, x - upper
