"""The top row of every screen."""

from tui.draw.canvas import Canvas, Line, width_of
from tui.draw.roles import Role
from tui.draw.text import paragraph, sheet
from tui.widgets.canvas_view import CanvasView

_TOO_SMALL = "This window is too small. The tutor is made for 80x24 or more. q quits."


class TitleBar(CanvasView):
    def __init__(self) -> None:
        super().__init__()
        self._heading: tuple[str, Line] = "", []

    def update(self, title: str, right: Line) -> None:
        self._heading = title, right
        self.on_resize()

    def on_resize(self) -> None:
        pane, (title, right) = self.pane, self._heading
        if self.screen.has_class("-too-small"):  # The stylesheet gives this the whole window.
            self.show(sheet(paragraph(_TOO_SMALL, pane), pane))
            return
        canvas = Canvas(pane, Role.BAR)
        start = pane.width - 1 - width_of(right, pane)
        canvas.write(1, 0, pane.shorten(title, start - 3), Role.HEADING)
        canvas.write_line(start, 0, right)
        self.show(canvas)
