"""The top row of every screen."""

from tui.draw.canvas import Canvas, Line, Pane, width_of
from tui.draw.roles import Role
from tui.draw.text import paragraph, sheet
from tui.widgets.canvas_view import CanvasView

_TOO_SMALL = "This window is too small. The tutor is made for 80x24 or more. q quits."


class TitleBar(CanvasView):
    def update(self, title: str, right: Line, window: Pane) -> None:
        if self.screen.has_class("-too-small"):  # The stylesheet gives this the whole window.
            self.show(sheet(paragraph(_TOO_SMALL, window), window))
            return
        canvas = Canvas(window.sized(height=1), Role.BAR)
        start = window.width - 1 - width_of(right, window)
        canvas.write(1, 0, window.shorten(title, start - 3), Role.HEADING)
        canvas.write_line(start, 0, right)
        self.show(canvas)
