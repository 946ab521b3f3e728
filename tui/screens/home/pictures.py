"""Small pictures for the home screen, in plain Python: its first frame cannot wait for numpy."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress

from tui.course.blocks import Fault
from tui.course.course import Place
from tui.draw.canvas import Box, Canvas, Pane, Span
from tui.draw.glyphs import Glyphs
from tui.draw.roles import CLASSES, MARKS, REGIONS, Role

_GAP = 2
_NOISE = (0.12, -0.2, 0.1, -0.24, 0.2, -0.1, 0.26, -0.1, 0.12)
_ROWS = (
    [(0.08, 0.15), (0.3, 0.3), (0.12, 0.55), (0.55, 0.1), (0.2, 0.9), (0.52, 0.52)],
    [(0.42, 0.85), (0.7, 0.72), (0.92, 0.9), (0.74, 0.3), (0.92, 0.5), (0.9, 0.1)],
)
"""Each class's points, as shares of the picture."""
_BRAILLE = ((0x1, 0x8), (0x2, 0x10), (0x4, 0x20), (0x40, 0x80))


def banner(highlights: Sequence[tuple[Place, str]], pane: Pane) -> Canvas:
    """A picture over each invitation, or else one across the whole pane."""
    canvas = Canvas(pane)
    if not highlights:
        _overfit(canvas)
    labels = [pane.measure(words) + 2 for _, words in highlights]
    spare = (pane.width + _GAP - sum(labels)) // max(1, len(labels)) - _GAP
    x = 0
    for number, (place, words) in enumerate(highlights, 1):
        width = labels[number - 1] + spare
        picture = Canvas(pane.sized(width, pane.height - 1))
        _picture_for(place)(picture)
        canvas.paste(picture, x, 0)
        words = pane.shorten(words, width - 2)
        start = x + (width - pane.measure(words) - 2) // 2
        canvas.write_line(start, pane.height - 1, [Span(f"{number} ", Role.KEY), Span(words)])
        canvas.actions.append((Box(x, 0, width, pane.height), f"key:{number}"))
        x += width + _GAP
    return canvas


def _picture_for(place: Place) -> Callable[[Canvas], None]:
    kind = ""
    with suppress(Fault):
        kind = str(place.page.figure.values.get("kind")) if place.page.figure else ""
    if kind.startswith(("knn", "bayes")):
        return _neighbours
    if kind in ("weakest-link", "tree-cost"):
        return lambda canvas: _tree(canvas, pruned=True)
    return _tree if kind.startswith(("tree", "forest")) else _overfit


def _overfit(canvas: Canvas) -> None:
    """Noisy rows, the curve that they came from, and a fit that goes through every one."""

    def truth(x: float) -> float:
        return 0.5 + 0.24 * math.sin(5.2 * x)

    xs = [(i + 0.5) / len(_NOISE) for i in range(len(_NOISE))]
    ys = [truth(x) + noise for x, noise in zip(xs, _NOISE, strict=True)]

    def fit(x: float) -> float:
        weights = [1 / (abs(x - at) ** 3 + 1e-12) for at in xs]
        return sum(w * y for w, y in zip(weights, ys, strict=True)) / sum(weights)

    if canvas.height > 5:
        _curve(canvas, truth, Role.TRUTH, ".", 2 * canvas.width // 3)
    _curve(canvas, fit, Role.FIT, "*", 16 * canvas.width)
    for x, y in zip(xs, ys, strict=True):
        canvas.put(int(x * canvas.width), int((1 - y) * canvas.height), "●", Role.DATA)


def _curve(canvas: Canvas, f: Callable[[float], float], ink: Role, pen: str, dots: int) -> None:
    cells: dict[tuple[int, int], int] = {}
    for i in range(dots):
        across, down = int(i / dots * 2 * canvas.width), int((1 - f(i / dots)) * 4 * canvas.height)
        cell = across // 2, down // 4
        cells[cell] = cells.get(cell, 0) | _BRAILLE[down % 4][across % 2]
    for (x, y), bits in cells.items():
        canvas.put(x, y, chr(0x2800 + bits) if canvas.pane.glyphs is Glyphs.UNICODE else pen, ink)


def _neighbours(canvas: Canvas) -> None:
    """Two classes, and the regions in which each has the nearest row."""

    def region(x: float, y: float) -> Role:
        at = x / canvas.width, y / canvas.height
        nearest = [min(math.dist(at, row) for row in rows) for rows in _ROWS]
        return REGIONS[nearest[1] < nearest[0]]

    for y in range(canvas.height):
        for x in range(canvas.width):
            upper, lower = region(x + 0.5, y + 0.25), region(x + 0.5, y + 0.75)
            is_split = upper != lower and canvas.pane.glyphs is Glyphs.UNICODE
            canvas.put(x, y, *(("▀", upper) if is_split else (" ", Role.TEXT)), lower)
    for code, rows in enumerate(_ROWS):
        for across, down in rows:
            x, y = int(across * canvas.width), int(down * canvas.height)
            canvas.put(x, y, MARKS[code], CLASSES[code], REGIONS[code])


def _tree(canvas: Canvas, *, pruned: bool = False) -> None:
    """Five leaves, or the three that are left when a branch is cut off."""
    drop = max(1, (canvas.height - 1) // 3)
    top = (canvas.height - 1 - 3 * drop + 1) // 2

    def grow(node: int, x: int, y: int, reach: int) -> None:
        ink = Role.FAINT if pruned and node in (3, 6, 7, 12, 13) else Role.FIT
        if node not in (1, 2, 3, 6):
            side = node % 2
            canvas.put(x, y, MARKS[side], Role.FAINT if ink is Role.FAINT else CLASSES[side])
            return
        bar = ("╌" if ink is Role.FAINT else "─") * (reach - 1)
        canvas.write(x - reach, y, f"┌{bar}┴{bar}┐", ink)
        if pruned and node == 3:
            canvas.put(x, y, "✂", Role.BAD)
        for child, at in ((2 * node, x - reach), (2 * node + 1, x + reach)):
            for down in range(1, drop):
                canvas.put(at, y + down, "┊" if ink is Role.FAINT else "│", ink)
            grow(child, at, y + drop, max(1, (reach + (node == 3)) // 2))

    for y in range(top):
        canvas.put(canvas.width // 2, y, "│", Role.FIT)
    grow(1, canvas.width // 2, top, canvas.width // 4)
