"""What every screen has: a title row, a body, a footer, and keys that mean the same everywhere."""

from __future__ import annotations

import time
from typing import Protocol, cast

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from tui.draw.canvas import Box, Canvas, Line, Pane, Span, width_of
from tui.draw.glyphs import Glyphs
from tui.draw.palette import Palette
from tui.draw.roles import Role
from tui.draw.text import paragraph, sheet
from tui.learner.session import Session
from tui.widgets.field import Field
from tui.widgets.keys import Key, footer, reachable
from tui.widgets.surface import Surface
from tui.widgets.worker import Worker

SMALLEST = (40, 12)
LARGEST = (300, 100)
"""A larger window has a margin. Nothing would be clearer for filling it."""
_LONGEST_WAIT = 0.03


class Host(Protocol):
    """What screens need of the app."""

    session: Session
    palette: Palette
    glyphs: Glyphs

    def restyle(self) -> None: ...
    def send(self) -> None: ...
    def leave(self) -> None: ...
    def show_help(self) -> None: ...


class TutorScreen(Screen[None]):
    """A screen is ready for keys as soon as it is made, and paints all of itself in one go."""

    def __init__(self) -> None:
        super().__init__()
        self.surface = Surface()
        self.worker = Worker(self.redraw)
        self.field: Field | None = None
        self.message = ""
        """Shown above the footer until the next key."""
        self._waiting_since = 0.0

    @property
    def host(self) -> Host:
        return cast(Host, self.app)

    @property
    def session(self) -> Session:
        return self.host.session

    @property
    def marking(self) -> bool:
        """Whether an answer has been given, and is not yet saved."""
        return False

    def heading(self) -> tuple[str, Line]:
        """The title, and anything for the right of the title row."""
        raise NotImplementedError

    def body(self, pane: Pane) -> Canvas:
        raise NotImplementedError

    def own_keys(self) -> list[Key]:
        return []

    def other_key(self, key: str) -> None:
        """A key that is not in the list."""

    def clicked(self, action: str | None, x: int, y: int) -> None:
        """A click at (x, y) in the body, on a span with this action."""

    def jobs(self) -> list[Worker]:
        return [self.worker]

    def status(self) -> Line:
        """The row above the footer, when there is no message."""
        notice = self.session.progress.store.notice
        return [Span(notice, Role.BAD)] if notice.startswith("Not saving") else []

    def say(self, message: str) -> None:
        self.message = message

    def ask(self, field: Field) -> None:
        """Give the keys to a text field until Enter, Tab or Esc."""
        self.field = field

    def go(self, screen: TutorScreen) -> None:
        self.app.push_screen(screen)

    def back(self) -> None:
        if len(self.app.screen_stack) > 2:  # Textual keeps a screen of its own at the bottom.
            self.stop_work()
            self.app.pop_screen()
            cast(TutorScreen, self.app.screen).resumed()

    def resumed(self) -> None:
        """The screen above this one has closed."""

    def stop_work(self) -> None:
        self.worker.cancel()

    def keys(self) -> list[Key]:
        keys = self.own_keys()
        if any(worker.slow for worker in self.jobs()):
            keys.insert(0, Key("escape", "stop", lambda _: self.stop_work(), "Stop working", 0))
        if len(self.app.screen_stack) > 2:
            keys.append(Key("escape b", "back", lambda _: self.back(), "Back (or b)", 6))
        keys.append(Key("?", "help", lambda _: self.host.show_help(), "This help", 0))
        keys.append(Key("q", "quit", lambda _: self.host.leave(), "Quit", 6))
        return reachable(keys)

    def press(self, key: str) -> None:
        self.message = ""
        if (field := self.field) and key not in ("pageup", "pagedown"):
            if key in ("enter", "tab", "escape"):
                self.field = None
                if key == "enter":
                    field.submit(field.text)
            else:
                field.press(key)
        elif bound := next((each for each in self.keys() if key in each.keys.split()), None):
            bound.action(key)
        else:
            self.other_key(key)

    def compose(self) -> ComposeResult:
        yield self.surface

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def _compositor_refresh(self) -> None:
        # The app sends the surface's rows itself, so Textual's rendering would only be thrown away.
        self._dirty_widgets.clear()
        self._compositor._dirty_regions.clear()
        self.host.send()

    def on_unmount(self) -> None:
        self.stop_work()
        for worker in self.jobs():
            worker.close()

    def point(self, event: events.MouseEvent) -> None:
        x, y = int(event.screen_x), int(event.screen_y)
        if isinstance(event, events.MouseDown) and event.button == 1:
            action = self.surface.canvas.action_at(x, y)
            self.field, self.message = None, ""
            if action and action.startswith("key:"):
                self.press(action.removeprefix("key:"))
            else:
                self.clicked(action, x - 1, y - 1)
        elif isinstance(event, events.MouseScrollDown | events.MouseScrollUp):
            self.wheel(1 if isinstance(event, events.MouseScrollDown) else -1)

    def wheel(self, by: int) -> None:
        self.press("down" if by > 0 else "up")

    def redraw(self) -> None:
        if self.app.screen_stack[-1:] != [self] or self._is_waiting():
            return
        window = Pane(*self.app.size, self.host.glyphs)
        pane = window.sized(min(window.width, LARGEST[0]), min(window.height, LARGEST[1]))
        canvas = Canvas(window)
        if pane.width < SMALLEST[0] or pane.height < SMALLEST[1]:
            words = "This window is too small. The tutor is made for 80x24 or more. q quits."
            canvas.paste(sheet(paragraph(words, pane), pane), 0, 0)
        else:
            self._paint(canvas, pane)
            if self._is_waiting():  # Painting may have started a job.
                return
        self._waiting_since = 0.0
        self.surface.show(canvas, self.host.palette)
        self.host.send()

    def _is_waiting(self) -> bool:
        """A quick job is worth waiting for: the screen then changes once, not twice.

        With a key held down there is always a job, so there is a limit to the waiting.
        """
        if not any(worker.busy and not worker.slow for worker in self.jobs()):
            return False
        self._waiting_since = self._waiting_since or time.monotonic()
        return time.monotonic() - self._waiting_since < _LONGEST_WAIT

    def _paint(self, canvas: Canvas, pane: Pane) -> None:
        inner = pane.sized(pane.width - 2)
        above, below = self._above_footer(inner), self._footer(pane)
        height = pane.height - 1 - len(above) - len(below)
        canvas.paste(self.body(inner.sized(height=height)), 1, 1)
        for y, line in enumerate(above, 1 + height):
            canvas.write_line(1, y, line)
        # Drawing the body may have changed which keys work, as by scrolling to a question.
        below = self._footer(pane)
        canvas.paste(Canvas(pane.sized(height=len(below)), Role.BAR), 0, pane.height - len(below))
        for y, line in enumerate(below, pane.height - len(below)):
            canvas.write_line(0, y, line)
        canvas.fill(Box(0, 0, pane.width, 1), Role.BAR)
        title, right = self.heading()
        start = pane.width - 1 - width_of(right, pane)
        canvas.write(1, 0, pane.shorten(title, start - 3), Role.HEADING)
        canvas.write_line(start, 0, right)

    def _footer(self, pane: Pane) -> list[Line]:
        if self.field:
            hint = [Span("Enter", Role.KEY), Span(" done  "), Span("Esc", Role.KEY), Span(" leave")]
            line = self.field.line(pane.sized(pane.width - 23))
            return [[*line, Span(" " * max(1, pane.width - 22 - width_of(line, pane))), *hint]]
        keys = self.keys()
        if slow := next((worker for worker in self.jobs() if worker.slow), None):
            filled = round(20 * min(1.0, slow.share))
            bar = f"{'█' * filled}{'░' * (20 - filled)} {slow.share:4.0%} "
            label = Span(f" {pane.shorten(slow.label, pane.width - 38)} ")
            # As tall as the keys, or the figure being worked on would change size.
            blank: list[Line] = [[] for _ in footer(keys[1:], pane)[1:]]
            return [*blank, [label, Span(bar, Role.LIVE), *footer(keys[:1], pane)[0]]]
        return footer(keys, pane)

    def _above_footer(self, pane: Pane) -> list[Line]:
        if self.message:
            return paragraph(self.message, pane, Role.KEY)[:4]
        return [status] if (status := self.status()) else []
