"""Lines that scroll, with a cue when there are more."""

from collections.abc import Sequence

from tui.draw.canvas import Canvas, Line, Pane, Span
from tui.draw.roles import Role
from tui.draw.text import sheet
from tui.widgets.keys import Key


class TextView:
    def __init__(self) -> None:
        self.top = 0
        self._height = 1
        self._length = 0
        self._wanted: tuple[int, int] | None = None

    def shows(self, first: int, last: int) -> bool:
        return self.top <= first and last < self.top + self._height

    def scroll(self, by: int) -> None:
        self.top = max(0, min(self.top + by, self._length - self._height))

    def reveal(self, first: int, last: int) -> None:
        """Bring these lines into view at the next drawing; `first` wins if they do not all fit."""
        self._wanted = first, last

    def keys(self, *, arrows: bool) -> list[Key]:
        if self._length <= self._height:
            return []
        page = max(1, self._height - 1)
        moves = {"pagedown": page, "pageup": -page, "down": 1, "up": -1}

        def scroll(key: str) -> None:
            self.scroll(moves[key])

        keys = [Key("pagedown pageup", "scroll", scroll, "Scroll the text", 8)]
        return [*keys, Key("up down", "scroll", scroll, "Scroll by a line", 9)] if arrows else keys

    def draw(
        self, lines: Sequence[Line], pane: Pane, more: str = "more", margin: int = 0
    ) -> Canvas:
        """The cue takes the last row, unless the lines leave it a `margin` on the right."""
        self._length = len(lines)
        self._height = max(1, pane.height - (not margin and len(lines) > pane.height))
        if self._wanted:
            first, last = self._wanted
            self.top = min(first, max(self.top, last - self._height + 1))
            self._wanted = None
        self.scroll(0)
        canvas = sheet(lines[self.top : self.top + self._height], pane)
        above = [Span("▲ PgUp", Role.DIM, None, "key:pageup")] if self.top else []
        below = []
        if self.top + self._height < len(lines):
            text = "▼ PgDn" if margin else f"▼ PgDn for {more}"
            below = [Span(text, Role.KEY, None, "key:pagedown")]
        if margin:
            canvas.write_line(pane.width - 6, 0, above)
            canvas.write_line(pane.width - 6, pane.height - 1, below)
        else:
            canvas.write_line(0, pane.height - 1, below)
            canvas.write_line(pane.width - 6, pane.height - 1, above)
        return canvas
