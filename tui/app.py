"""The Textual app: wiring only."""

import sys
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from io import TextIOWrapper

from textual import events

from tui.draw.glyphs import Glyphs, glyphs_for
from tui.draw.palette import Depth, Run
from tui.learner.session import Session
from tui.screens.base import TutorScreen
from tui.screens.home import HomeScreen
from tui.terminal.detect import detect_palette
from tui.terminal.display import WiredApp
from tui.widgets.worker import log

Opening = Callable[[], TutorScreen]


class Tutor(WiredApp):
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, session: Session, opening: Opening | None = None) -> None:
        """`opening` makes a screen to show on top of the home screen."""
        super().__init__()
        self.session, self._opening = session, opening
        self.restyle()

    @property
    def top(self) -> TutorScreen | None:
        stack = self.screen_stack
        return stack[-1] if stack and isinstance(stack[-1], TutorScreen) else None

    def restyle(self) -> None:
        """Take the look from the terminal, then from the learner's settings."""
        setting = self.session.progress.setting
        self.palette = detect_palette(self.console.color_system, no_color=self.no_color)
        with suppress(ValueError):
            self.palette = self.palette._replace(depth=Depth(setting("colours", "auto")))
        if (theme := setting("theme", "auto")) != "auto":
            self.palette = self.palette._replace(light=theme == "light")
        self.glyphs = glyphs_for("auto")
        with suppress(ValueError):
            self.glyphs = Glyphs("ascii" if self.session.force_ascii else setting("glyphs", "auto"))

    def rows(self) -> Sequence[Sequence[Run]]:
        top = self.top
        return top.surface.rows if top and top.surface.canvas.pane[:2] == self.size else ()

    def show_help(self) -> None:
        from tui.screens.help import HelpScreen

        if self.top:
            self.push_screen(HelpScreen(self.top.keys()))

    def on_mount(self) -> None:
        self.push_screen(HomeScreen())
        if self._opening:
            screen = self._opening()
            screen.message = screen.message or self.session.progress.store.notice
            self.push_screen(screen)

    async def on_event(self, event: events.Event) -> None:
        # Input goes straight to the top screen. Through Textual's queues, a key typed just after
        # one that opens a screen would reach the screen that was there before.
        if not (top := self.top) or not isinstance(event, events.InputEvent | events.Paste):
            await super().on_event(event)
            return
        if isinstance(event, events.Key):
            self._press(top, event)
        elif isinstance(event, events.MouseEvent):
            top.point(event)
        elif isinstance(event, events.Paste) and top.field:
            top.field.insert(event.text)
        if self.top:
            self.top.redraw()

    def _press(self, top: TutorScreen, event: events.Key) -> None:
        if event.key == "ctrl+c":
            self.leave()
        elif event.key == "ctrl+q":
            self._leave_once_marked()
        elif event.key == "ctrl+l":
            self.repaint()
        else:
            typed = event.is_printable and event.key != "space"
            top.press(event.character if typed and event.character else event.key)

    def _leave_once_marked(self) -> None:
        # A class's server sends this key when a link drops, perhaps just after an answer.
        if self.top and self.top.marking:
            self.set_timer(0.02, self._leave_once_marked)
        else:
            self.leave()

    def _print_error_renderables(self) -> None:
        # Textual's own report has local variables in it, and a served learner must not see paths.
        if self._exception and not self.is_headless:
            if self.session.served:
                log.error("A tutor failed", exc_info=self._exception)
            else:
                traceback.print_exception(self._exception, file=sys.__stderr__)
            print("The tutor hit a fault of its own. Your progress is safe.", file=sys.__stderr__)


def run_tutor(session: Session, opening: Opening | None = None) -> int:
    """Run the app on this process's terminal, and return an exit status."""
    if isinstance(sys.__stderr__, TextIOWrapper):
        # Textual draws on standard error, and Unicode may be chosen whatever the locale says.
        sys.__stderr__.reconfigure(encoding="utf-8", errors="replace")
    app = Tutor(session, opening)
    try:
        app.run()
    finally:
        session.progress.store.close()
    return app.return_code or 0
