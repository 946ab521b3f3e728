"""A plot with axes and a key. Later marks go on top of earlier ones."""

from enum import Enum

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tui.draw import curves
from tui.draw.axis import Axis
from tui.draw.canvas import Box, Canvas, Line, Pane, Span
from tui.draw.frame import cell, draw_axes, draw_names
from tui.draw.glyphs import Glyphs
from tui.draw.roles import Role

_LEFT_DOTS = int(curves.DOT_BITS[:, 0].sum())


class Stroke(Enum):
    """How a line looks without its colour: its swatch in the key, and its ASCII pen."""

    SOLID = ("⠒⠒", "*")
    DOTTED = ("⠂⠂", "+")
    DASHED = ("⠒ ⠒", "~")
    HEAVY = ("⠶⠶", "#")


_STROKES = {
    Role.TRAIN: Stroke.DOTTED,
    Role.TRUTH: Stroke.DASHED,
    Role.NOISE: Stroke.DASHED,
    Role.FAINT: Stroke.DOTTED,
}


class Chart:
    """Draw with the methods below, in the axes' own units, then call `finish`.

    A `label` adds an entry to the key. `gutter` is the least width for the y ticks, which keeps
    the plot still when the ticks change, and lines stacked charts up.
    """

    def __init__(self, pane: Pane, x: Axis, y: Axis, gutter: int = 0) -> None:
        self.x, self.y = x, y
        self.canvas = Canvas(pane)
        self.plot = draw_axes(self.canvas, x, y, gutter)
        self._braille = pane.glyphs is Glyphs.UNICODE
        self._key: list[Line] = []
        self.has_regions = False
        self.caveat = ""
        """Opens the key, so that it is the last thing to be left out."""
        self.aside = ""
        """Closes the key, if there is room."""

    def finish(self) -> Canvas:
        first, last = ([[Span(t, Role.DIM)]] * bool(t) for t in (self.caveat, self.aside))
        draw_names(self.canvas, self.plot, self.x, self.y, [*first, *self._key, *last])
        return self.canvas

    def column(self, x: float) -> int:
        """The canvas column of `x`; one past the plot's edge when it is outside."""
        return self.plot.x + cell(float(self.x.share(x)), self.plot.width)

    def row(self, y: float) -> int:
        return self.plot.y + self.plot.height - 1 - cell(float(self.y.share(y)), self.plot.height)

    def key(self, label: str, swatch: str, ink: Role, paper: Role | None = None) -> None:
        if label:
            # A blank on the paper shows its hatching, where there is no colour.
            blank = Span(" " * (paper is not None and not swatch.isspace()), paper=paper)
            gap = " " if swatch else ""
            self._key.append([Span(swatch, ink, paper), blank, Span(gap + label, ink)])

    def line(
        self, x: ArrayLike, y: ArrayLike, ink: Role, label: str = "", stroke: Stroke | None = None
    ) -> None:
        """A line through the points. NaN breaks it, and any value is safe."""
        dots = curves.trace(self.x.share(x), self.y.share(y), self.plot.width, self.plot.height)
        self.dots(dots, ink, label, stroke)

    def dots(
        self, dots: curves.Dots, ink: Role, label: str = "", stroke: Stroke | None = None
    ) -> None:
        stroke = stroke or _STROKES.get(ink, Stroke.SOLID)
        swatch, pen = stroke.value
        pen = "." if ink is Role.FAINT else pen
        if self._braille:
            dots = _stroked(dots, stroke)
        self.key(label, swatch if self._braille else 2 * pen, ink)
        rows, columns = np.nonzero(dots)
        canvas, left, top = self.canvas, self.plot.x, self.plot.y
        for y, x, bits in zip(rows.tolist(), columns.tolist(), dots[rows, columns].tolist()):  # noqa: B905
            if top + y >= canvas.height or left + x >= canvas.width:
                continue
            if self._braille:
                beneath = ord(canvas.chars[top + y][left + x][:1] or " ") - curves.BRAILLE
                shared = 0 < beneath < 256 and canvas.inks[top + y][left + x] != Role.FAINT
                pen = chr(curves.BRAILLE + (bits | beneath if shared else bits))
            canvas.put(left + x, top + y, pen, ink)

    def points(
        self, x: ArrayLike, y: ArrayLike, ink: Role, mark: str = "●", label: str = ""
    ) -> None:
        self.key(label, mark, ink)
        across, up = np.atleast_1d(self.x.share(x)), np.atleast_1d(self.y.share(y))
        inside = (np.abs(across - 0.5) <= 0.5 + 1e-9) & (np.abs(up - 0.5) <= 0.5 + 1e-9)
        left, top, width, height = self.plot
        columns = np.minimum(across[inside] * width, width - 1).astype(int) + left
        rows = top + height - 1 - np.minimum(up[inside] * height, height - 1).astype(int)
        for column, row in set(zip(columns.tolist(), rows.tolist(), strict=True)):
            self.canvas.put(column, row, mark, ink)

    def hline(self, y: float, ink: Role, label: str = "") -> None:
        """A level, such as the noise floor."""
        self.line([self.x.low, self.x.high], [y, y], ink, label)

    def vline(self, x: float, ink: Role = Role.AXIS, label: str = "") -> None:
        """A marker at `x`. Draw it first, and curves pass over it."""
        self.key(label, "┊", ink)
        if self.plot.holds(column := self.column(x), self.plot.y):
            for row in range(self.plot.y, self.plot.y + self.plot.height):
                self.canvas.put(column, row, "┊", ink)

    def text(self, x: float, y: float, text: str, ink: Role, dx: int = 0, dy: int = 0) -> None:
        """Words that start at a point, moved by whole cells and kept inside the plot."""
        left, top, width, height = self.plot
        text = self.canvas.pane.shorten(text, width)
        column = max(left, min(self.column(x) + dx, left + width - self.canvas.pane.measure(text)))
        self.canvas.write(column, max(top, min(self.row(y) + dy, top + height - 1)), text, ink)

    def box(self, x: tuple[float, float], y: tuple[float, float]) -> Box:
        """The cells of the plot between two values on each axis."""
        left, top, width, height = self.plot
        x0, x1 = sorted(max(left, min(self.column(v), left + width - 1)) for v in x)
        y0, y1 = sorted(max(top, min(self.row(v), top + height - 1)) for v in y)
        return Box(x0, y0, x1 - x0 + 1, y1 - y0 + 1)

    def regions(self, papers: NDArray[np.intp]) -> None:
        """Fill the plot from a (2 * height, width) array of papers, top row first."""
        self.has_regions = bool((papers >= Role.REGION_0).any())
        upper, lower = papers[0::2], papers[1::2]
        halved = (upper != lower) & self._braille
        chars, inks = np.where(halved, "▀", " ").tolist(), np.where(halved, upper, 0).tolist()
        canvas, (left, top, width, height) = self.canvas, self.plot
        if left + width > canvas.width or top + height > canvas.height:
            return
        for y, row in enumerate(lower.tolist()):
            canvas.chars[top + y][left : left + width] = chars[y]
            canvas.inks[top + y][left : left + width] = inks[y]
            canvas.papers[top + y][left : left + width] = row

    def crosshair(self, cursor: tuple[float, float] | None) -> None:
        """Let the crosshair move over this plot, and draw it at `cursor`, in shares of the plot."""
        left, top, width, height = self.canvas.plot = self.plot
        if cursor:
            x, y = left + cell(cursor[0], width), top + height - 1 - cell(cursor[1], height)
            self.canvas.put(left - 1, y, "▸", Role.FOCUS)
            self.canvas.put(x, top + height, "▲", Role.FOCUS)
            self.canvas.put(x, y, "✚", Role.FOCUS, Role.CHOSEN)


def _stroked(dots: curves.Dots, stroke: Stroke) -> curves.Dots:
    if stroke is Stroke.DOTTED:
        # A cell whose dots are all on the right keeps them, or a steep line would vanish.
        return np.where(dots & _LEFT_DOTS, dots & _LEFT_DOTS, dots).astype(np.uint8)
    if stroke is Stroke.DASHED:
        steep = (dots > 0).sum(axis=0) > 1
        return np.where((np.arange(dots.shape[1]) % 3 == 2) & ~steep, 0, dots).astype(np.uint8)
    if stroke is Stroke.HEAVY:
        bits = curves.DOT_BITS[None, :, None, :]
        mask = (dots[:, None, :, None] & bits > 0).reshape(4 * len(dots), -1)
        mask[:-1] |= mask[1:].copy()
        return curves.pack(mask)
    return dots
