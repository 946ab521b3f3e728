"""The Textual app: wiring only."""

import os
import shutil
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from io import TextIOWrapper

from rich.console import Console
from textual import events
from textual.binding import Binding
from textual.filter import LineFilter
from textual.geometry import Size

from engine import loading
from tui.draw.canvas import Pane
from tui.draw.glyphs import Glyphs, glyphs_for
from tui.draw.palette import Depth
from tui.learner.session import Session
from tui.screens.base import OpaqueScreen, Opening, TutorScreen
from tui.terminal.detect import detect_palette
from tui.terminal.ordering import OrderedApp
from tui.terminal.paced import PacedApp
from tui.terminal.theme import WithinTerminal, theme_of
from tui.widgets.jobs import PATIENCE, THREAD_NAME, Jobs, log

LARGEST = Size(300, 100)
"""A larger window has a margin. Nothing would be clearer for filling it."""
_SETTLING = 1.0
"""Seconds that the first screen has to itself."""


class Tutor(OrderedApp, PacedApp, inherit_bindings=False):
    TITLE = "stattutor"
    CSS_PATH = "tutor.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS = [
        Binding("escape", "screen.stop", "stop", tooltip="Stop working"),
        Binding("escape", "screen.back", "back", tooltip="Back (or b)"),
        Binding("b", "screen.back"),
        Binding("question_mark", "screen.help", "help", tooltip="This help"),
        Binding("q", "quit", "quit", tooltip="Quit"),
        Binding("ctrl+c,ctrl+q", "quit", priority=True),
        Binding("ctrl+l", "repaint", priority=True),
    ]

    def __init__(self, session: Session, opening: Opening | None = None) -> None:
        """`opening` makes a screen to show on top of the home screen."""
        super().__init__()
        self.session, self._opening = session, opening
        self.animation_level = "none"
        self.marking = Jobs(self)
        self._detected = detect_palette(self.console.color_system, no_color=self.no_color)
        # Settings may ask for more colours than were detected, so our filter does the limiting.
        self.console = Console(
            file=self.console.file, color_system="truecolor", force_terminal=True, no_color=False
        )
        self._resizes = 0
        self._choose_look()
        # The stylesheet is about to be read, and needs the theme's variables.
        self.set_reactive(Tutor.theme, theme_of(self.palette).name)
        self.stylesheet.set_variables(self.get_css_variables())

    @property
    def window(self) -> Pane:
        return Pane(*self.size, self.glyphs)

    def restyle(self) -> None:
        """Follow a change of the learner's settings."""
        self._choose_look()
        self.theme = theme_of(self.palette).name
        self.action_repaint()

    def _choose_look(self) -> None:
        setting = self.session.progress.setting
        self.palette = self._detected
        with suppress(ValueError):
            self.palette = self.palette._replace(depth=Depth(setting("colours", "auto")))
        if (theme := setting("theme", "auto")) != "auto":
            self.palette = self.palette._replace(light=theme == "light")
        self.glyphs = glyphs_for("auto")
        with suppress(ValueError):
            self.glyphs = Glyphs("ascii" if self.session.force_ascii else setting("glyphs", "auto"))
        self._within = WithinTerminal(self.palette, self.glyphs)
        self.register_theme(theme_of(self.palette))

    def get_default_screen(self) -> OpaqueScreen:
        return OpaqueScreen()

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [self._within] if self._within.enabled else []

    def get_key_display(self, binding: Binding) -> str:
        name = binding.key_display or super().get_key_display(binding).replace("^", "ctrl+")
        name = {"⏎": "enter"}.get(name, name)
        return self.glyphs.spell(name if binding.key_display or len(name) == 1 else name.title())

    def holds_keys(self, *, urgent: bool) -> bool:
        screen = self.screen
        return isinstance(screen, TutorScreen) and screen.holds_keys(urgent=urgent)

    def on_mount(self) -> None:
        if self._opening:
            screen = self._opening()
            screen.message = screen.message or self.session.progress.store.notice
            self.push_screen(screen)
        else:
            self.go_home()

    def on_ready(self) -> None:
        self.mark_leftovers()
        # A class's server has loaded the engine already, and a test would rather not.
        if not self.session.served and not self.is_headless:
            self.set_timer(_SETTLING, self._load_engine)

    def _load_engine(self) -> None:
        """Get the compiled loops ready in the background, once nothing else is being waited for."""
        screen = self.screen
        if isinstance(screen, TutorScreen) and any(jobs.busy for jobs in screen.all_jobs()):
            self.set_timer(_SETTLING, self._load_engine)
        else:
            Jobs(self).when_idle(loading.load, 0)

    def go_home(self) -> None:
        """Home is made when it is first wanted, so that a lesson does not wait for it."""
        from tui.screens.home.screen import HomeScreen

        self.push_screen(HomeScreen())

    def mark_leftovers(self) -> None:
        """Mark, in the background, any answers whose page was left before its figure was ready."""
        progress, course = self.session.progress, self.session.course
        if self.marking.busy or not progress.setting(progress.unmarked, ""):
            return
        from tui.learner import unmarked

        def mark_each() -> None:
            for given in waiting:
                self.call_later(unmarked.record, progress, given, given.marked_afresh(course))

        if waiting := unmarked.waiting(progress):
            self.marking.run(mark_each, lambda _: self.mark_leftovers(), log.warning)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Resize):
            size = Size(*map(min, event.size, LARGEST))
            event = events.Resize(size, size)
            # Even at the same size, the terminal may have lost what it showed. Textual and its
            # driver each send one at the start, which have spoiled nothing.
            self._resizes += 1
            if self._resizes > 2:
                self.action_repaint()
        await super().on_event(event)

    def on_unmount(self) -> None:
        self.marking.cancel()

    def action_repaint(self) -> None:
        self.screen.refresh()


def run_tutor(session: Session, opening: Opening | None = None) -> int:
    """Run the app on this process's terminal, and return an exit status."""
    if isinstance(sys.__stderr__, TextIOWrapper):
        # Textual draws on standard error, and Unicode may be chosen whatever the locale says.
        sys.__stderr__.reconfigure(encoding="utf-8", errors="replace")
    size = None
    if sys.stdout.isatty():
        for name in ("COLUMNS", "LINES"):  # Textual believes these, which do not follow a resize.
            os.environ.pop(name, None)
        size = Size(*shutil.get_terminal_size())
    sys.setswitchinterval(0.001)  # A key crosses several threads, and each waits for a busy job.
    app = Tutor(session, opening)
    try:
        # Textual reports a fault on `sys.stderr`. When served, that is the teacher's log.
        app.run(size=size)
        if session.served:
            _mark_last_answers(session)
    finally:
        session.progress.store.close()
    if status := app.return_code or 0:
        print("The tutor hit a fault of its own. Your progress is safe.", file=sys.__stderr__)
    _abandon_jobs(status)
    return status


def _mark_last_answers(session: Session) -> None:
    """They are saved, but a teacher's report would lack them until the learner came back."""
    from tui.learner import unmarked

    for given in unmarked.waiting(session.progress):
        unmarked.record(session.progress, given, given.marked_afresh(session.course))


def _abandon_jobs(status: int) -> None:
    """Shutting Python down under a thread that is still in compiled code can crash it."""
    end = time.monotonic() + PATIENCE / 2
    for thread in threading.enumerate():
        if thread.name == THREAD_NAME:
            thread.join(max(0.0, end - time.monotonic()))
            if thread.is_alive():
                sys.stdout.flush()
                os._exit(status)
