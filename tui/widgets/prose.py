"""Text from our own renderer, which scrolls, with a cue when there is more."""

from collections.abc import Callable, Sequence

from textual import events
from textual.binding import Binding

from tui.draw.canvas import Line, Pane, Span
from tui.draw.roles import Role
from tui.draw.text import sheet
from tui.widgets.canvas_view import CanvasView
from tui.widgets.host import Changed

Lines = Callable[[Pane], Sequence[Line]]
Rows = tuple[int, int]
"""The first and last of some lines."""
SHORT = 12
"""In a pane no taller than this, every row counts, and the cue goes in a margin."""
_MARGIN = 7


class Prose(CanvasView, can_focus=True):
    BINDINGS = [
        Binding(
            "pagedown", "page(1)", "scroll", key_display="PgDn PgUp", tooltip="Scroll the text"
        ),
        Binding("pageup", "page(-1)"),
        Binding("down", "line(1)", key_display="↑↓", tooltip="Scroll by a line"),
        Binding("up", "line(-1)"),
    ]

    def __init__(self, lines: Lines = lambda _: (), *, id: str | None = None) -> None:
        """`lines` lays the text out for a pane. Call `reflow` when it would give something new."""
        super().__init__(id=id)
        self.lines = lines
        self.top = 0
        self._length = self._room = 0

    def wanted(self, room: int) -> Rows | None:
        """The lines to keep in view. The first wins, if `room` rows are too few for them all."""
        return None

    def scrolled(self) -> None:
        """The reader has moved the text."""

    def shows(self, row: int) -> bool:
        return self.top <= row < self.top + self._room

    def reflow(self) -> None:
        if not all(self.size):
            return
        pane = self.pane
        lines = self.lines(pane)
        overflows, short = len(lines) > pane.height, pane.height <= SHORT
        if overflows and short:
            lines = self.lines(pane.sized(pane.width - _MARGIN))
        self._length, self._room = len(lines), max(1, pane.height - (overflows and not short))
        if wanted := self.wanted(self._room):
            self.top = min(wanted[0], max(self.top, wanted[1] - self._room + 1))
        self.top = max(0, min(self.top, self._length - self._room))

        canvas = sheet(lines[self.top : self.top + self._room], pane)
        right, bottom = pane.width - _MARGIN + 1, pane.height - 1
        if self.top:
            above = Span("▲ PgUp", Role.DIM, None, "key:pageup")
            canvas.write_line(right, 0 if short else bottom, [above])
        if not self.shows(self._length - 1) and overflows:
            words = "▼ PgDn" if short else "▼ PgDn for more"
            below = Span(words, Role.KEY, None, "key:pagedown")
            canvas.write_line(right if short else 0, bottom, [below])
        self.show(canvas)

    def on_resize(self) -> None:
        self.reflow()
        self.post_message(Changed())

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.stop()
        self.action_line(2)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.stop()
        self.action_line(-2)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("page", "line") or self._length > self._room

    def action_page(self, by: int) -> None:
        self.action_line(by * max(1, self._room - 1))

    def action_line(self, by: int) -> None:
        self.top += by
        self.scrolled()
        self.reflow()
        self.post_message(Changed())
