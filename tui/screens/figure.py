"""A screen with text beside a live figure. Lessons, the lab and the workshop are all this."""

from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding

from tui.draw.canvas import Box, Line, Pane, Span
from tui.draw.roles import Role
from tui.figures.core.scene import working_lines
from tui.screens.base import TutorScreen
from tui.widgets.figure_view import FigureView
from tui.widgets.host import host
from tui.widgets.jobs import Jobs
from tui.widgets.key_bar import Hint
from tui.widgets.prose import SHORT, Prose

_TEXT_WIDTH = (42, 72)
_LAYOUTS = ("-beside", "-above", "-text-only", "-figure-only")
_WORKING = "Show the arithmetic behind the numbers"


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
    BINDINGS = [
        Binding("left", "figure('left')"),
        Binding("right", "figure('right')"),
        Binding("up", "crosshair('up')", priority=True),
        Binding("down", "crosshair('down')", priority=True),
        Binding("x", "crosshair('x')", "crosshair off", tooltip="Turn the crosshair off"),
        Binding("x", "figure('x')", "crosshair", tooltip="Turn the crosshair on"),
        Binding("t", "figure('t')", "truth", tooltip="Show or hide the truth"),
        Binding("space", "pause", "pause", tooltip="Play or pause"),
        Binding("space", "play", "play", tooltip="Play or pause"),
        Binding("home", "figure('home')", key_display="Home End", tooltip="First and last step"),
        Binding("end", "figure('end')"),
        Binding("w", "working(True)", "working", tooltip=_WORKING),
        Binding("w", "working(False)", "hide working", tooltip="Hide the arithmetic"),
        Binding("0", "figure('0')", "reset", tooltip="Put the figure back as it was"),
        Binding("z", "zoom(True)", "zoom", tooltip="Give the figure the whole screen"),
        Binding("z", "zoom(False)", "text", tooltip="Bring the text back"),
        # The text has these too, but not while a field has the focus.
        Binding("pagedown", "page(1)"),
        Binding("pageup", "page(-1)"),
    ]

    def __init__(self, figure: FigureView | None = None, text: Prose | None = None) -> None:
        """With no `text` of its own, a subclass gives `lines`."""
        super().__init__()
        self.figure, self.text = figure or FigureView(), text or Prose(self._spaced_lines)
        self._working = Prose(self._working_lines)
        self._zoomed = False
        self._arranged: object = None

    def lines(self, pane: Pane) -> Sequence[Line]:
        raise NotImplementedError

    @property
    def has_text(self) -> bool:
        """With none, the figure has the whole screen."""
        return True

    @property
    def has_figure(self) -> bool:
        return self.figure.is_open

    @property
    def figure_room(self) -> Pane:
        """What the figure has when it shares the screen with the text."""
        return Pane(*self._split()[1][2:], host(self).glyphs)

    @property
    def reading(self) -> Prose | None:
        """The text that is on screen."""
        if self.figure.is_open and self.figure.with_working:
            return self._working
        return self.text if self.has_text and not (self.figure.is_open and self._zoomed) else None

    def own_keys(self) -> Sequence[Hint] | None:
        figure = self.figure
        return figure.own_keys() if figure.frame or figure.error or not figure.is_open else None

    def all_jobs(self) -> list[Jobs]:
        return [self.figure.jobs, self.jobs]

    def compose_body(self) -> ComposeResult:
        yield self.figure
        yield self.text
        yield self._working

    def update_body(self) -> None:
        if self.figure.held:  # Only the question can release it, so that must be in view.
            self._zoomed = False
        if self.figure.veiled:
            self.figure.with_working = False
        self._lay_out()
        self.figure.update()
        if reading := self.reading:
            reading.reflow()
        if not self.prompt and not (reading and reading.has_focus_within):
            self.set_focus(reading, scroll_visible=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        figure, frame = self.figure, self.figure.frame
        live = self.has_figure and not figure.held
        match action, *parameters:
            case "figure", "x":
                return live and bool(frame and frame.has_crosshair)
            case "figure", "t":
                return live and bool(frame and frame.has_truth)
            case "figure", "0":
                return live and bool(frame)
            case "figure", "home":
                return live and (not frame or frame.steps > 1)
            case "crosshair", _:
                return live and figure.has_cursor
            case ["play"]:
                return live and bool(frame and frame.steps > 1)
            case ["pause"]:
                return figure.is_playing
            case "working", wanted:
                return live and not figure.veiled and wanted != figure.with_working
            case "zoom", wanted:
                return live and wanted != self._zoomed
        return super().check_action(action, parameters)

    def on_key(self, event: events.Key) -> None:  # type: ignore[override]
        # A figure's own keys, and any that come before it has said which ones it has.
        is_free = event.is_printable and event.key not in self.active_bindings
        if self.has_figure and is_free and event.character:
            self.figure.press(event.character)

    def on_screen_suspend(self) -> None:
        self.figure.pause()

    def action_figure(self, key: str) -> None:
        self.figure.press(key)

    action_crosshair = action_figure

    def action_play(self) -> None:
        self.figure.play()

    def action_pause(self) -> None:
        self.figure.pause()

    def action_page(self, by: int) -> None:
        if self.reading:
            self.reading.action_page(by)

    def action_working(self, shown: bool) -> None:
        self.figure.with_working, self._working.top = shown, 0
        self.figure.redraw()
        self.changed()

    def action_zoom(self, zoomed: bool) -> None:
        self._zoomed, self.figure.with_working = zoomed, False
        self.changed()

    def action_stop(self) -> None:
        super().action_stop()
        self.figure.stop()

    def action_back(self) -> None:
        if self.figure.is_open and (self._zoomed or self.figure.with_working):
            self.action_zoom(False)
        else:
            super().action_back()

    def _spaced_lines(self, pane: Pane) -> list[Line]:
        """Under a caption, a spare row sets the text apart, as it does in a lesson."""
        lines = self.lines(pane)
        return [*[Line()] * (len(lines) < pane.height <= SHORT), *lines]

    def _working_lines(self, pane: Pane) -> list[Line]:
        return [[Span("The working", Role.HEADING)], *working_lines(self.figure.working, pane)]

    def _split(self) -> tuple[Box, Box]:
        return split(Pane(self.app.size.width - 2, self.app.size.height - 2))

    def _lay_out(self) -> None:
        window, reading, has_figure = self.app.size, self.reading, self.has_figure
        if self._arranged == (arranged := (window, reading, has_figure)):
            return  # Clearing a size makes Textual lay the screen out, even if it had none.
        self._arranged = arranged
        text, figure = self._split()
        layout = "-beside" if figure.x else "-above"
        layout = "-text-only" if not has_figure else layout if reading else "-figure-only"
        for name in _LAYOUTS:
            self.set_class(name == layout, name)
        self.figure.display = has_figure
        self.figure.styles.height = max(1, figure.height) if layout == "-above" else "1fr"
        for prose in self.query(Prose):
            prose.display = prose is reading
            prose.styles.width = figure.x if layout == "-beside" else None
            gap = text.y - figure.height
            prose.styles.margin = (gap, 0, 0, 0) if layout == "-above" else None
