"""Lighting up the part of a picture that a beat is about.

A name is looked for among the figure's own parts, then the roles, then the words in the picture.
What it finds gets a backing, which is reverse video without colour, and a pointer. The rest fades.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import accumulate

from tui.draw.canvas import Box, Canvas
from tui.draw.panels import PANELS
from tui.draw.roles import CLASSES, Role

Cells = set[tuple[int, int]]
"""Each is (row, column), so that they sort in reading order."""

_QUANTITIES = ("data", "fit", "truth", "train", "test", "cv", "bias", "variance", "noise", "focus")
ROLES = {name: Role[name.upper()] for name in _QUANTITIES} | {
    f"class-{number}": role for number, role in enumerate(CLASSES, 1)
}
_MARKS = frozenset(ROLES.values())


def names_in(point: str) -> list[str]:
    """Commas part the names, except the comma in a number such as 1,000."""
    return [name.strip() for name in re.split(r",(?!\d{3})", point) if name.strip()]


def on_offer(canvas: Canvas, own: Mapping[str, Role]) -> list[str]:
    """The names that light something in this picture, besides its words."""
    return [name for name in {**own, **canvas.parts, **ROLES} if cells_named(canvas, name, own)]


def cells_named(canvas: Canvas, name: str, own: Mapping[str, Role]) -> Cells:
    if name in canvas.parts:
        return {cell for box in canvas.parts[name] for cell in _within(box, canvas)}
    role = own.get(name, ROLES.get(name))
    if role is not None and (cells := _inked(canvas, {role})):
        return cells
    words = _written(canvas, name)
    # Words in a quantity's own ink are its entry in the key, and stand for all of it.
    inks = {Role(canvas.inks[y][x]) for y, x in words} & (_MARKS - {Role.FOCUS})
    return words | _inked(canvas, inks)


def light(canvas: Canvas, point: str, own: Mapping[str, Role]) -> Canvas:
    """A copy of the picture with the parts that `point` names lit."""
    parts = {name: cells for name in names_in(point) if (cells := cells_named(canvas, name, own))}
    if not parts:
        return canvas
    lit = Canvas(canvas.pane)
    lit.paste(canvas, 0, 0)
    for y, x in _inked(lit, _MARKS).difference(*parts.values()):
        # Faint ink could not be read on a figure's own backing.
        lit.inks[y][x] = Role.TEXT if lit.papers[y][x] == Role.CHOSEN else Role.FAINT
    for name, cells in parts.items():
        if name in PANELS:
            # A panel's edges hold its labels, so only its heading is backed, around the swatches.
            top = min(cells)[0]
            cells = {(y, x) for y, x in cells if y == top}
            backed = {(y, x) for y, x in cells if lit.papers[y][x] == Role.PAGE}
        else:
            # An area gets a frame, so that its own tints still show.
            backed = {cell for cell in cells if not _around(cell) <= cells}
        for y, x in backed:
            if lit.inks[y][x] < Role.PAGE:
                lit.papers[y][x] = Role.CHOSEN
        _add_pointer(lit, cells)
    return lit


def _add_pointer(canvas: Canvas, cells: Cells) -> None:
    """In a free cell, so that nothing is hidden, near the middle of the part's largest piece."""
    if any(canvas.chars[y][x] == "◂" for y, x in cells):  # A picked bar has its own.
        return
    cells = {(y, x) for y, x in cells if y} or cells  # The top row is the key.
    largest = max(_pieces(cells), key=len)
    middle = sorted(largest)[len(largest) // 2]
    free = [
        (2 * abs(y - middle[0]) + abs(x - middle[1]), y, x + side, pointer)
        for y, x in cells
        for side, pointer in ((-1, "▸"), (1, "◂"))
        if (y, x + side) not in cells
        and 0 <= x + side < canvas.width
        and canvas.chars[y][x + side] == " "
        and (y, x + 2 * side) not in cells
    ]
    if free:
        _, y, x, pointer = min(free)
        canvas.put(x, y, pointer, Role.FOCUS)


def _pieces(cells: Cells) -> Iterator[list[tuple[int, int]]]:
    """The groups of cells that touch."""
    left = set(cells)
    while left:
        left.remove(first := min(left))
        piece = [first]
        for cell in piece:
            piece += sorted(touching := _around(cell) & left)
            left -= touching
        yield piece


def _around(cell: tuple[int, int]) -> Cells:
    return {(cell[0] + dy, cell[1] + dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1)}


def _within(box: Box, canvas: Canvas) -> Cells:
    rows = range(max(box.y, 0), min(box.y + box.height, canvas.height))
    columns = range(max(box.x, 0), min(box.x + box.width, canvas.width))
    return {(y, x) for y in rows for x in columns}


def _inked(canvas: Canvas, inks: frozenset[Role] | set[Role]) -> Cells:
    return {
        (y, x)
        for y, row in enumerate(canvas.inks)
        for x, ink in enumerate(row)
        if ink in inks and canvas.chars[y][x] != " "
    }


def _written(canvas: Canvas, words: str) -> Cells:
    spelt = re.escape(canvas.pane.glyphs.spell(words))
    pattern = re.compile(rf"(?<![^\W_]){spelt}(?![^\W_]|\.\d)")
    cells: Cells = set()
    for y, row in enumerate(canvas.chars):
        for found in pattern.finditer("".join(row)):
            ends = enumerate(accumulate(map(len, row)))  # A cell may hold an accent too.
            cells |= {(y, x) for x, end in ends if found.start() < end <= found.end()}
    return cells
