"""A grid of cells, each with a character, an ink and a paper.

Plain lists, because the home screen draws on one before numpy is imported.
"""

from collections.abc import Iterable
from typing import NamedTuple

from rich.cells import cell_len

from tui.draw.glyphs import Glyphs
from tui.draw.roles import Role


class Pane(NamedTuple):
    """Room to draw in, and the characters allowed there."""

    width: int
    height: int
    glyphs: Glyphs = Glyphs.UNICODE

    def sized(self, width: int | None = None, height: int | None = None) -> "Pane":
        return Pane(
            max(0, self.width if width is None else width),
            max(0, self.height if height is None else height),
            self.glyphs,
        )

    def measure(self, text: str) -> int:
        """How many cells `text` takes here."""
        return cell_len(self.glyphs.spell(text))

    def shorten(self, text: str, width: int) -> str:
        """`text`, ending in an ellipsis if it is wider than `width`."""
        if self.measure(text) <= width:
            return text
        room = width - self.measure("…")
        return "".join(cells_of(self.glyphs.spell(text))[: max(0, room) + 1][:-1]) + "…"


class Span(NamedTuple):
    """A run of text. With no paper it keeps what is beneath; a click on it sends `action`."""

    text: str
    ink: Role = Role.TEXT
    paper: Role | None = None
    action: str | None = None


Line = list[Span]


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height

    def moved(self, dx: int, dy: int) -> "Box":
        return Box(self.x + dx, self.y + dy, self.width, self.height)


def cells_of(text: str) -> list[str]:
    """One string a cell. A wide character is followed by an empty cell; accents take none."""
    if text.isascii():
        return list(text)
    cells: list[str] = []
    for char in text:
        if width := cell_len(char):
            cells += [char, ""][:width]
        elif cells:
            cells[-1 if cells[-1] else -2] += char
    return cells


def width_of(line: Iterable[Span], pane: Pane) -> int:
    return sum(pane.measure(span.text) for span in line)


class Canvas:
    def __init__(self, pane: Pane, paper: Role = Role.PAGE) -> None:
        self.pane = pane
        self.width, self.height = pane.width, pane.height
        self.chars = [[" "] * self.width for _ in range(self.height)]
        self.inks: list[list[int]] = [[Role.TEXT] * self.width for _ in range(self.height)]
        self.papers: list[list[int]] = [[paper] * self.width for _ in range(self.height)]
        self.actions: list[tuple[Box, str]] = []
        self.parts: dict[str, list[Box]] = {}
        """Areas that a lesson can point at, by name."""
        self.plot: Box | None = None
        """Where the crosshair moves."""

    def put(self, x: int, y: int, char: str, ink: Role, paper: Role | None = None) -> None:
        """Set one cell to a mark or a piece of a line."""
        if 0 <= x < self.width and 0 <= y < self.height:
            row = self.chars[y]
            if not row[x] or (x + 1 < self.width and not row[x + 1]):
                self._make_room(x, x + 1, y)
            if self.inks[y][x] > Role.PAGE and self.papers[y][x] == Role.PAGE:
                self.papers[y][x] = self.inks[y][x]  # Or a line would cut a hole in a thin band.
            row[x] = self.pane.glyphs.spell(char)
            self.inks[y][x] = ink
            if paper is not None:
                self.papers[y][x] = paper

    def write(
        self, x: int, y: int, text: str, ink: Role = Role.TEXT, paper: Role | None = None
    ) -> int:
        """Write text, clipped at the edges, and return the column after it."""
        cells = cells_of(self.pane.glyphs.spell(text))
        start, end = max(x, 0), min(x + len(cells), self.width)
        if 0 <= y < self.height and start < end:
            shown = cells[start - x : end - x]
            shown[0] = shown[0] or " "
            if end - x < len(cells) and not cells[end - x]:
                shown[-1] = " "
            self._make_room(start, end, y)
            self.chars[y][start:end] = shown
            self.inks[y][start:end] = [ink] * len(shown)
            if paper is not None:
                self.papers[y][start:end] = [paper] * len(shown)
        return x + len(cells)

    def write_line(self, x: int, y: int, line: Iterable[Span]) -> int:
        for span in line:
            start, x = x, self.write(x, y, span.text, span.ink, span.paper)
            if span.action:
                self.actions.append((Box(start, y, x - start, 1), span.action))
        return x

    def fill(self, box: Box, paper: Role) -> None:
        start, end = max(box.x, 0), min(box.x + box.width, self.width)
        for y in range(max(box.y, 0), min(box.y + box.height, self.height)):
            self.papers[y][start:end] = [paper] * max(0, end - start)

    def paste(self, other: "Canvas", x: int, y: int) -> None:
        """Copy `other` in with its corner at (x, y), which is not left of or above this one."""
        width = max(0, min(other.width, self.width - x))
        for row in range(min(other.height, self.height - y)):
            self.chars[y + row][x : x + width] = other.chars[row][:width]
            self.inks[y + row][x : x + width] = other.inks[row][:width]
            self.papers[y + row][x : x + width] = other.papers[row][:width]
        self.actions += [(box.moved(x, y), action) for box, action in other.actions]
        for part, boxes in other.parts.items():
            self.name(part, *(box.moved(x, y) for box in boxes))
        if other.plot and not self.plot:
            self.plot = other.plot.moved(x, y)

    def name(self, part: str, *boxes: Box) -> None:
        """Let a lesson light these cells up with `point`."""
        self.parts.setdefault(part, []).extend(boxes)

    def action_at(self, x: int, y: int) -> str | None:
        return next((action for box, action in self.actions if box.holds(x, y)), None)

    def _make_room(self, start: int, end: int, y: int) -> None:
        """Blank the other half of any wide character that is about to lose one half."""
        row = self.chars[y]
        if not row[start]:
            row[start - 1] = " "
        if end < self.width and not row[end]:
            row[end] = " "
