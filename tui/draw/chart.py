"""A plot with axes and a key. Later marks go on top of earlier ones."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Indices, Mask, Matrix, Vector
from tui.draw import curves, marks
from tui.draw.axis import Axis
from tui.draw.canvas import Box, Canvas, Line, Pane, Span
from tui.draw.frame import cell, draw_axes, draw_names, lay_out
from tui.draw.glyphs import Glyphs
from tui.draw.roles import Role
from tui.draw.strokes import USUAL, Stroke, stroked

__all__ = ["Chart", "Stroke"]


class Chart:
    """Draw with the methods below, in the axes' own units, then call `finish`.

    A `label` adds an entry to the key. `gutter` is the least width for the y ticks, which keeps
    the plot still when the ticks change, and lines stacked charts up. With `equal`, a unit is
    as long across as it is up, so that a circle is round; the plot may then not fill the pane.

    `x` and `y` are the axes as drawn, from edge to edge of the plot. They are a little wider than
    those asked for, so anything that is placed on the plot must be placed by them.
    """

    def __init__(
        self, pane: Pane, x: Axis, y: Axis, gutter: int = 0, *, equal: bool = False
    ) -> None:
        self._asked = x, y
        self.pane, self.canvas = pane, Canvas(pane)
        self.plot, self.x, self.y = lay_out(pane, x, y, gutter, equal)
        draw_axes(self.canvas, self.plot, self.x, self.y)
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

    @property
    def room(self) -> int:
        """How many marks there is room for. Any more would bury what is beneath them."""
        return max(110, self.plot.width * self.plot.height // 3)

    def column(self, x: float) -> int:
        """The canvas column of `x`; one past the plot's edge when it is outside."""
        return self.plot.x + cell(float(self.x.share(x)), self.plot.width)

    def row(self, y: float) -> int:
        return self.plot.y + self.plot.height - 1 - cell(float(self.y.share(y)), self.plot.height)

    def cells(self, x: ArrayLike, y: ArrayLike) -> Indices:
        """A number for the cell that each point is in; −1 outside the plot."""
        across, up, inside = self._places(x, y)
        _, _, width, height = self.plot
        cells = np.full(len(inside), -1)
        cells[inside] = marks.index(up, height) * width + marks.index(across, width)
        return cells

    def lattice(self, across: int = 1, down: int = 2) -> tuple[Vector, Vector]:
        """The x of each column and the y of each row, top first, with each cell cut this finely."""
        width, height = across * self.plot.width, down * self.plot.height
        x, y = (np.arange(width) + 0.5) / width, (np.arange(height) + 0.5) / height
        return self.x.at(x), self.y.at(1 - y)

    def key(self, label: str, swatch: str, ink: Role, paper: Role | None = None) -> None:
        if label:
            # A blank on the paper shows its hatching, where there is no colour.
            blank = Span(" " * (paper is not None and not swatch.isspace()), paper=paper)
            gap = " " if swatch else ""
            self._key.append([Span(swatch, ink, paper), blank, Span(gap + label, ink)])

    def line_key(self, ink: Role, label: str, stroke: Stroke | None = None) -> None:
        """A line's entry alone, for a line whose place in the key is not its place in the pile."""
        self.dots(np.zeros((1, 1), dtype=np.uint8), ink, label, stroke)

    def line(
        self, x: ArrayLike, y: ArrayLike, ink: Role, label: str = "", stroke: Stroke | None = None
    ) -> None:
        """A line through the points. NaN breaks it, and any value is safe."""
        dots = curves.trace(self.x.share(x), self.y.share(y), self.plot.width, self.plot.height)
        self.dots(dots, ink, label, stroke)

    def dots(
        self, dots: curves.Dots, ink: Role, label: str = "", stroke: Stroke | None = None
    ) -> None:
        stroke = stroke or USUAL.get(ink, Stroke.SOLID)
        swatch, pen = stroke.value
        pen = "." if ink is Role.FAINT else pen
        if self._braille:
            dots = stroked(dots, stroke)
        self.key(label, swatch if self._braille else 2 * pen, ink)
        canvas, left, top = self.canvas, self.plot.x, self.plot.y
        for y, x in np.argwhere(dots).tolist():
            if top + y >= canvas.height or left + x >= canvas.width:
                continue
            if self._braille:
                beneath = ord(canvas.chars[top + y][left + x][:1] or " ") - curves.BRAILLE
                shared = 0 < beneath < 256 and canvas.inks[top + y][left + x] != Role.FAINT
                pen = chr(curves.BRAILLE + (int(dots[y, x]) | (beneath if shared else 0)))
            canvas.put(left + x, top + y, pen, ink)

    def points(
        self, x: ArrayLike, y: ArrayLike, ink: Role, mark: str = marks.BLOCK, label: str = ""
    ) -> None:
        """`BLOCK`, `DOT` and `SPECK` sit at their values. Any other mark takes the nearest cell."""
        if mark == marks.DOT and self._braille and np.size(x) > 2 * self.plot.width:
            mark = marks.SPECK  # So many dots would run together.
        fine = self._braille and mark in marks.SWATCHES
        self.key(label, marks.SWATCHES[mark] if fine else mark, ink)
        across, up, _ = self._places(x, y)
        canvas, (left, top, width, height) = self.canvas, self.plot
        if not fine:
            columns, rows = marks.index(across, width), height - 1 - marks.index(up, height)
            pieces = [(c, r, mark) for c, r in zip(columns.tolist(), rows.tolist(), strict=True)]
        elif mark == marks.BLOCK:
            pieces = marks.blocks(across, up, width, height)
        else:
            dots = marks.braille(mark, across, up, width, height)
            lit = np.argwhere(dots).tolist()
            pieces = [(c, r, chr(curves.BRAILLE + int(dots[r, c]))) for r, c in lit]
        for column, row, char in dict.fromkeys(pieces):
            canvas.put(left + column, top + row, char, ink)

    def classes(
        self, x: Vector, y: Vector, codes: Indices, looks: Sequence[tuple[str, Role]], most: int = 0
    ) -> None:
        """Mark each row with its class's shape and ink, fairly.

        With `most`, they are thinned to that many, as the key says, and each class keeps its share.
        """
        cells = self.cells(x, y)
        seen = np.flatnonzero(cells >= 0)
        cells, codes = cells[seen], codes[seen]
        rows = marks.thinned(cells, codes, most) if most else marks.on_top(cells)
        left, top, width, height = self.plot
        for at, code in zip(cells[rows].tolist(), codes[rows].tolist(), strict=True):
            self.canvas.put(left + at % width, top + height - 1 - at // width, *looks[code])
        if most and len(rows) < len(x):
            self.caveat = f"{len(rows)} of {len(x):,} shown"

    def stems(
        self, x: ArrayLike, start: ArrayLike, end: ArrayLike, ink: Role, label: str = ""
    ) -> None:
        """An upright line at each x, from `start` to `end`: a residual, or an error bar."""
        self.key(label, "│", ink)
        left, top, width, height = self.plot
        shares = self.x.share(np.atleast_1d(x)), self.y.share(start), self.y.share(end)
        for across, *ends in zip(*np.broadcast_arrays(*shares), strict=True):
            if 0 <= (column := cell(across, width)) < width and np.isfinite(ends).all():
                # It runs from half row `low` up to half row `high`.
                low, high = np.rint(2 * height * np.clip(sorted(ends), 0, 1)).astype(int).tolist()
                for row in range(low // 2, (high + 1) // 2 * (high > low)):
                    char = "╵" if 2 * row < low else "╷" if 2 * row + 2 > high else "│"
                    char = char if self._braille else "│"
                    self.canvas.put(left + column, top + height - 1 - row, char, ink)
                    self.canvas.name("sticks", Box(left + column, top + height - 1 - row, 1, 1))

    def hline(self, y: float, ink: Role, label: str = "", stroke: Stroke | None = None) -> None:
        """A level, such as the noise floor."""
        across, up, _ = self._places(self.lattice(2)[0], y)
        self.dots(marks.braille(marks.SPECK, across, up, *self.plot[2:]), ink, label, stroke)

    def band(
        self,
        x: ArrayLike,
        low: ArrayLike,
        high: ArrayLike,
        label: str = "",
        paper: Role = Role.SPREAD,
    ) -> None:
        """Tint what lies between two curves, to half a row. Draw it first."""
        self.key(label, " ", Role.TEXT, paper)
        x, low, high = np.broadcast_arrays(x, low, high)
        order, (across, up) = np.argsort(x), self.lattice()
        low, high = (np.interp(across, x[order], v[order], np.nan, np.nan) for v in (low, high))
        self.tint((low <= up[:, None]) & (up[:, None] <= high), paper)

    def spread(self, x: Vector, fits: Matrix, label: str) -> None:
        """Many curves (fits, x) without fog: a band over the middle 90%."""
        low, high = np.quantile(fits, [0.05, 0.95], axis=0)
        self.band(x, low, high, f"90% of {label}")

    def bars(self, edges: Vector, heights: Vector | Indices, ink: Role) -> None:
        """A histogram: bar i stands on zero, from `edges[i]` to `edges[i + 1]`."""
        across, up = self.lattice()
        tops = np.concatenate([[0], heights, [0]])[np.searchsorted(edges, across)]
        # However short a bar is, it shows.
        least = up[up > 0].min(initial=np.inf)
        filled = (up[:, None] > 0) & (up[:, None] <= np.where(tops > 0, np.maximum(tops, least), 0))
        upper, lower = filled[0::2], filled[1::2]
        for cells, char in ((upper, "▀"), (lower, "▄"), (upper & lower, "█")):
            self.stamp(cells, char, ink)

    def pile(self, x: Vector, ink: Role) -> None:
        """A bar in each column, as high as the number of values that fall in it."""
        width = self.plot.width
        counts = np.bincount(marks.index(self.x.share(x) * width, width), minlength=width)
        self.bars(self.x.at(np.linspace(0, 1, width + 1)), counts, ink)

    def vline(self, x: float, ink: Role = Role.AXIS, label: str = "") -> None:
        """A marker at `x`. Draw it first, and curves pass over it."""
        self.key(label, "┊", ink)
        if self.plot.holds(column := self.column(x), self.plot.y):
            for row in range(self.plot.y, self.plot.y + self.plot.height):
                self.canvas.put(column, row, "┊", ink)

    def text(self, x: float, y: float, text: str, ink: Role, dx: int = 0, dy: int = 0) -> None:
        """Words that start at a point, moved by whole cells and kept inside the plot."""
        left, top, width, height = self.plot
        text = self.pane.shorten(text, width)
        column = max(left, min(self.column(x) + dx, left + width - self.pane.measure(text)))
        self.canvas.write(column, max(top, min(self.row(y) + dy, top + height - 1)), text, ink)

    def box(self, x: tuple[float, float], y: tuple[float, float]) -> Box:
        """The cells of the plot between two values on each axis."""
        left, top, width, height = self.plot
        x0, x1 = sorted(max(left, min(self.column(v), left + width - 1)) for v in x)
        y0, y1 = sorted(max(top, min(self.row(v), top + height - 1)) for v in y)
        return Box(x0, y0, x1 - x0 + 1, y1 - y0 + 1)

    def regions(self, papers: Indices) -> None:
        """Fill the plot with a paper for each half cell of `lattice()`, top row first."""
        papers = papers.reshape(-1, self.plot.width)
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

    def tint(self, inside: Mask, paper: Role) -> None:
        """Give a paper to the half cells of `lattice()` that are `inside`, and leave the rest."""
        canvas, (left, top, _, _) = self.canvas, self.plot
        upper, lower = inside[0::2], inside[1::2]
        for row, column in np.argwhere(upper | lower).tolist():
            x, y = left + column, top + row
            if x >= canvas.width or y >= canvas.height:
                continue
            if (upper[row, column] and lower[row, column]) or not self._braille:
                canvas.put(x, y, " ", Role.TEXT, paper)
            elif upper[row, column]:
                canvas.put(x, y, "▀", paper)
            else:
                canvas.put(x, y, "▀", Role(canvas.papers[y][x]), paper)

    def stamp(self, cells: Mask, mark: str, ink: Role, label: str = "") -> None:
        """Put a mark in some cells of the plot, given top row first."""
        self.key(label, mark, ink)
        for row, column in np.argwhere(cells.reshape(-1, self.plot.width)).tolist():
            self.canvas.put(self.plot.x + column, self.plot.y + row, mark, ink)

    def stand_on_zero(self) -> None:
        """Call last, for areas above zero: a line in zero's row would spread their tint below."""
        y, papers = self.row(0), self.canvas.papers
        for x, paper in enumerate(papers[y] if y < len(papers) else []):
            if paper != Role.PAGE and self._braille:
                self.canvas.put(x, y, "▀", Role(paper), Role.PAGE)
            elif paper != Role.PAGE:
                self.canvas.put(x, y, " ", Role.TEXT)

    def crosshair(self, cursor: tuple[float, float] | None) -> None:
        """Let the crosshair move over this plot, and draw it at `cursor`.

        That is in shares of the axes that were asked for, so it means the same at every size.
        """
        x, y = self._asked
        left, top, width, height = self.plot
        # The cells whose middles are in range, ends included. A click then stays in its cell.
        outwards = np.array([-1e-6, 1e-6])
        x0, x1 = np.rint(self.x.share([x.low, x.high]) * width + outwards).astype(int).tolist()
        y0, y1 = np.rint(self.y.share([y.low, y.high]) * height + outwards).astype(int).tolist()
        self.canvas.plot = Box(left + x0, top + height - y1, max(1, x1 - x0), max(1, y1 - y0))
        if cursor:
            column, row = self.column(float(x.at(cursor[0]))), self.row(float(y.at(cursor[1])))
            self.canvas.put(left - 1, row, "▸", Role.FOCUS)
            self.canvas.put(column, top + height, "▲", Role.FOCUS)
            self.canvas.put(column, row, "✚", Role.FOCUS, Role.CHOSEN)

    def _places(self, x: ArrayLike, y: ArrayLike) -> tuple[Vector, Vector, Mask]:
        """The points in the plot, in cells from its lower left corner, and which those are."""
        across, up = np.broadcast_arrays(np.atleast_1d(self.x.share(x)), self.y.share(y))
        inside = (np.abs(across - 0.5) <= 0.5 + 1e-9) & (np.abs(up - 0.5) <= 0.5 + 1e-9)
        return across[inside] * self.plot.width, up[inside] * self.plot.height, inside
