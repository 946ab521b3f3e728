"""The one adapter to plotext, which turns lines into braille dots.

plotext aborts the process on a NaN and exhausts memory on a far-away value, so it only ever sees
finite points inside the plot. Its figure is global, so calls take turns.
"""

import threading
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

Dots = NDArray[np.uint8]
"""One braille pattern a cell, (height, width), with the top row first."""

BRAILLE = 0x2800
DOT_BITS = np.array([[1, 8], [2, 16], [4, 32], [64, 128]], dtype=np.uint8)
_FAR = 1e9
_turn = threading.Lock()


def trace(x: ArrayLike, y: ArrayLike, width: int, height: int) -> Dots:
    """Dots along the line through (x, y), given as shares of the plot. A NaN breaks the line."""
    points = np.column_stack([np.ravel(x), np.ravel(y)]).astype(np.float64)
    return _trace(points.tobytes(), width, height)


def pack(mask: NDArray[np.bool_]) -> Dots:
    """Dots from a (4 * height, 2 * width) mask."""
    cells = mask.reshape(mask.shape[0] // 4, 4, mask.shape[1] // 2, 2)
    return np.asarray((cells * DOT_BITS[None, :, None, :]).sum(axis=(1, 3)), dtype=np.uint8)


def clip(points: NDArray[np.float64]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The start and end of the part of each segment that lies in the unit square."""
    points = np.clip(points, -_FAR, _FAR)
    start, end = points[:-1], points[1:]
    whole = ~np.isnan(start + end).any(axis=1)
    start, run = start[whole], (end - start)[whole]
    # start + t * run is inside for t between `enter` and `leave`, on both axes at once.
    with np.errstate(all="ignore"):
        to_0, to_1 = -start / run, (1 - start) / run
    never = np.where((start >= 0) & (start <= 1), -np.inf, np.inf)
    enter = np.where(run == 0, never, np.minimum(to_0, to_1)).max(axis=1, initial=0.0)
    leave = np.where(run == 0, -never, np.maximum(to_0, to_1)).min(axis=1, initial=1.0)
    seen = enter <= leave
    start, run = start[seen], run[seen]
    first, last = (np.clip(start + t[seen, None] * run, 0, 1) for t in (enter, leave))
    return first, last


@lru_cache(maxsize=256)
def _trace(raw: bytes, width: int, height: int) -> Dots:
    dots = np.zeros((max(height, 0), max(width, 0)), dtype=np.uint8)
    starts, ends = clip(np.frombuffer(raw).reshape(-1, 2))
    if not len(starts) or not dots.size:
        return dots
    # Snap to the centres of dots, then drop points that go nowhere: plotext pays by the point.
    across = np.array([2 * width, 4 * height])
    path = np.stack([starts, ends], axis=1).reshape(-1, 2)
    path = np.minimum(np.floor(path * across + 1e-9), across - 1) + 0.5
    moved = np.append(True, (path[1:] != path[:-1]).any(axis=1))
    lifts = (np.arange(len(path)) % 2 == 0)[moved]
    rows = _plot(path[moved], np.flatnonzero(lifts), width, height)
    for y, row in enumerate(rows[:height]):
        codes = np.frombuffer(row[:width].encode("utf-32-le"), dtype=np.uint32)
        dots[y, : len(codes)] = np.where(codes >> 8 == BRAILLE >> 8, codes & 0xFF, 0)
    dots.flags.writeable = False
    return dots


def _plot(path: NDArray[np.float64], lifts: NDArray[np.intp], width: int, height: int) -> list[str]:
    with _turn:
        import plotext  # It takes 116 ms, which a picture with no curve need not wait for.

        plotext.terminal.limit(False, False)
        figure = plotext.figure
        figure.clear()
        figure.plot_size(width, height)
        figure.axes(False)
        for name, dots in (("x", 2 * width), ("y", 4 * height)):
            figure.ruler(name).lim(0, dots).frequency(0).alignment(lim="edge")
        signal = figure.signal(path[:, 0].tolist(), path[:, 1].tolist(), marker="braille").lines()
        for index in lifts.tolist():
            signal.line(index, False)
        figure.draw(signal)
        return str(figure.build().string(colorless=True)).splitlines()
