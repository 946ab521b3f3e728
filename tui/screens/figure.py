"""A screen with text beside a live figure. Lessons, the lab and the workshop are all this."""

from collections.abc import Sequence
from typing import cast

from tui.draw.canvas import Box, Canvas, Line, Pane, Span
from tui.draw.roles import Role
from tui.screens.base import TutorScreen
from tui.widgets.figure_view import FigureView
from tui.widgets.keys import Key
from tui.widgets.text_view import TextView
from tui.widgets.worker import Worker

_TEXT_WIDTH = (42, 72)
_CUE_MARGIN = 7


def split(pane: Pane) -> tuple[Box, Box]:
    """Where the text and the figure go.

    In a small window the figure takes the full width, with the text beneath. Squeezed into a
    column there, two charts would have seven rows each, which flattens every curve.
    """
    width, height = pane.width, pane.height
    if width >= 126 or (width >= 104 and height >= 28):
        text = max(_TEXT_WIDTH[0], min(round(width * 0.35), _TEXT_WIDTH[1]))
        return Box(0, 1, text, height - 1), Box(text + 2, 1, width - text - 2, height - 1)
    # 15 rows of figure at 80x24, whether or not there is a message; half of any rows beyond.
    figure = min(15 + max(0, height - 22) // 2, height - 4)
    gap = int(height > 24)
    return Box(0, figure + gap, width, height - figure - gap), Box(0, 0, width, figure)


class FigureScreen(TutorScreen):
    def __init__(self) -> None:
        super().__init__()
        self.figure = FigureView(self.redraw, self.say)
        self.text = TextView()
        self.more = "more"
        """What the scrolling cue says is below."""
        self._working = TextView()
        self._zoomed = False
        self._typed_ahead: list[str] = []
        self._figure_box = Box(0, 0, 0, 0)

    def lines(self, pane: Pane) -> Sequence[Line]:
        """The text. With none, the figure has the whole screen."""
        raise NotImplementedError

    @property
    def text_is_shown(self) -> bool:
        return not self.figure.is_open or not (self._zoomed or self.figure.shows_working)

    @property
    def marking(self) -> bool:
        return self.figure.consulting

    def jobs(self) -> list[Worker]:
        return [self.figure.worker, self.worker]

    def stop_work(self) -> None:
        super().stop_work()
        self.figure.stop()

    def on_screen_suspend(self) -> None:
        self.figure.pause()

    def own_keys(self) -> list[Key]:
        keys = self.figure.keys()
        if self.figure.is_open and not self.figure.held:
            label, rank = ("text", 1) if self._zoomed else ("zoom", 7)
            keys.append(Key("z", label, self._zoom, "Give the figure the whole screen", rank))
        return keys + self._scrolling().keys(arrows=True)

    def press(self, key: str) -> None:
        # An answer is being marked. Were `n` or `q` to act now, that answer would be lost.
        if self.figure.consulting and not self.figure.worker.slow:
            self._typed_ahead.append(key)
        else:
            super().press(key)

    def redraw(self) -> None:
        keys, self._typed_ahead = self._typed_ahead, []
        for key in keys:
            cast(TutorScreen, self.app.screen).press(key)
        if keys and self.app.screen is not self:
            cast(TutorScreen, self.app.screen).redraw()
        if self.figure.held:  # Only the question can release it, so that must be in view.
            self._zoomed = self.figure.shows_working = False
        if self.app.screen_stack[-1:] == [self]:
            self.figure.catch_up()
        super().redraw()

    def back(self) -> None:
        if self.text_is_shown:
            super().back()
        else:
            self._zoomed = self.figure.shows_working = False

    def other_key(self, key: str) -> None:
        # Also the way in for keys that come before the figure has said which ones it has.
        if key == "w" and not self.figure.held:
            self.figure.toggle_working(key)
        elif len(key) == 1 or key in ("left", "right", "home", "end"):
            self.figure.press(key)

    def clicked(self, action: str | None, x: int, y: int) -> None:
        self.figure.point(x - self._figure_box.x, y - self._figure_box.y)

    def wheel(self, by: int) -> None:
        self._scrolling().scroll(2 * by)

    def body(self, pane: Pane) -> Canvas:
        canvas, whole = Canvas(pane), Box(0, 0, pane.width, pane.height)
        if not self.figure.is_open:
            width = min(pane.width, _TEXT_WIDTH[1])
            text, figure = Box((pane.width - width) // 2, 1, width, pane.height - 1), None
        else:
            text, figure = split(pane)
        beneath = figure is not None and figure.x == 0
        margin = _CUE_MARGIN * beneath
        room = pane.sized(text.width - margin, text.height)
        if self.figure.is_open and self.figure.shows_working:
            lines: Sequence[Line] = [
                [Span("The working", Role.HEADING)],
                *self.figure.working(room),
            ]
        else:
            lines = self.lines(room) if self.text_is_shown else []
        if lines:
            drawn = self._scrolling().draw(lines, room.sized(text.width), self.more, margin)
            canvas.paste(drawn, text.x, text.y)
        if figure:
            box = self._figure_box = figure if lines else whole
            canvas.paste(self.figure.draw(pane.sized(box.width, box.height)), box.x, box.y)
        return canvas

    def _scrolling(self) -> TextView:
        return self._working if self.figure.is_open and self.figure.shows_working else self.text

    def _zoom(self, _: str) -> None:
        self._zoomed, self.figure.shows_working = not self._zoomed, False
