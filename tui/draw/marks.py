"""Marks that sit at their value to a quarter of a row, and a fair choice among crowded ones.

A letter or a shape can only be in the middle of a cell. The three marks here can move within it.
Places are in cells from the plot's lower left corner.
"""

import numpy as np

from engine.arrays import Indices, Vector
from tui.draw import curves

SPECK = "·"
"""One braille dot, for hundreds of rows."""
DOT = "•"
"""Four braille dots, for a row of data."""
BLOCK = "▪"
"""A solid square, for the few values that matter. It stands out from a curve."""

SWATCHES = {SPECK: "⠂", DOT: "⠶", BLOCK: "■"}
# By the quarter of a row that its middle is at: the pieces, each with how many rows down it goes.
_BLOCKS = ((("▂", 0), ("▔", 1)), (("▄", 0),), (("■", 0),), (("▀", 0),))
_JOINED = {frozenset("▂▄"): "▄", frozenset("▔▀"): "▀"}


def index(places: Vector, count: int) -> Indices:
    """Which of `count` cells holds each place. A border goes to the upper, despite rounding."""
    return np.clip(np.floor(places + 1e-9), 0, count - 1).astype(np.intp)


def braille(mark: str, across: Vector, up: Vector, width: int, height: int) -> curves.Dots:
    lit = np.zeros((4 * height, 2 * width), dtype=np.bool_)
    if mark == SPECK:
        lit[index(4 * up, 4 * height), index(2 * across, 2 * width)] = True
    else:
        # It keeps to one column, since fonts leave a gap between two.
        rows, columns = index(4 * up - 0.5, 4 * height - 1), 2 * index(across, width)
        for dy, dx in np.ndindex(2, 2):
            lit[rows + dy, columns + dx] = True
    return curves.pack(lit[::-1])


def blocks(across: Vector, up: Vector, width: int, height: int) -> list[tuple[int, int, str]]:
    """The column, the row from the top, and the character of each piece."""
    quarters = 1 + index(4 * up - 0.5, 4 * height - 1)
    pieces: dict[tuple[int, int], str] = {}
    for column, quarter in zip(index(across, width).tolist(), quarters.tolist(), strict=True):
        for piece, down in _BLOCKS[quarter % 4]:
            at = column, height - 1 - quarter // 4 + down
            both = {piece, pieces.get(at, piece)}
            pieces[at] = piece if len(both) == 1 else _JOINED.get(frozenset(both), "█")
    return [(*at, piece) for at, piece in pieces.items()]


def on_top(cells: Indices) -> Indices:
    """One row from each cell, by lot, so that no class is always on top."""
    order = _shuffled(len(cells))
    return order[_firsts(cells[order])]


def thinned(cells: Indices, classes: Indices, most: int) -> Indices:
    """At most `most` rows, each in a cell of its own, with each class in its true share.

    A plain sample would not do: a class whose rows pile up loses marks to one that is spread out.
    So classes take turns in proportion to their sizes, until one runs out of free cells. Only if
    that would leave the map nearly bare do the others go on.
    """
    order, sizes = _shuffled(len(cells)), np.bincount(classes)
    order = order[_firsts(cells[order] * len(sizes) + classes[order])]
    waiting = {c: iter(order[classes[order] == c].tolist()) for c in np.flatnonzero(sizes).tolist()}
    # A class's k-th mark is due at (k + ½) / its size, and its first at once, so that it is seen.
    turns = sorted(((k + 0.5) / sizes[c] * (k > 0), c) for c in waiting for k in range(most))
    enough = min(most, len(order)) // 4
    taken: dict[int, int] = {}
    for due, code in turns:
        row = next((row for row in waiting[code] if cells[row] not in taken), None)
        if row is not None:
            taken[int(cells[row])] = row
        if len(taken) == most or (row is None and due and len(taken) >= enough):
            break
    return np.array(list(taken.values()), dtype=np.intp)


def _shuffled(count: int) -> Indices:
    """Adding a row leaves the others in the same order, so that the picture does not flicker."""
    return np.argsort(np.random.default_rng(0).random(count))


def _firsts(values: Indices) -> Indices:
    """Where each value first occurs, in order."""
    return np.sort(np.unique(values, return_index=True)[1])
