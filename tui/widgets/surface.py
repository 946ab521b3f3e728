"""The widget that holds a screen's canvas.

The app sends its rows to the terminal itself. Textual renders them for screenshots.
"""

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tui.draw.canvas import Canvas, Pane
from tui.draw.palette import Palette, Run


class Surface(Widget):
    DEFAULT_CSS = "Surface { width: 1fr; height: 1fr; }"
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.canvas = Canvas(Pane(0, 0))
        self.rows: list[list[Run]] = []
        self._palette = Palette()

    def show(self, canvas: Canvas, palette: Palette) -> None:
        old, same = self.canvas, self.canvas.pane == canvas.pane and self._palette == palette
        rows = [
            self.rows[y]
            if same
            and canvas.chars[y] == old.chars[y]
            and canvas.inks[y] == old.inks[y]
            and canvas.papers[y] == old.papers[y]
            else palette.runs(canvas, y)
            for y in range(canvas.height)
        ]
        self.canvas, self.rows, self._palette = canvas, rows, palette

    def render_lines(self, crop: Region) -> list[Strip]:
        # There is no border, padding or filter to apply, so Textual's style cache is passed by.
        return [self.render_line(y).crop_extend(crop.x, crop.right, None) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        if y >= len(self.rows):
            return Strip.blank(self.canvas.width)
        style = self._palette.style
        segments = [Segment(text, style(ink, paper)) for text, ink, paper in self.rows[y]]
        return Strip(segments, self.canvas.width)
