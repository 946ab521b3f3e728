"""A Textual app that sends frames through the wire, at the pace of the link."""

import asyncio
import sys
import time
from collections.abc import Sequence

from rich.console import RenderableType
from textual import events
from textual.app import App
from textual.driver import Driver
from textual.screen import Screen

from tui.draw.palette import Palette, Run
from tui.terminal.pacing import Pacer
from tui.terminal.wire import Wire


class WiredApp(App[None]):
    """Textual repaints a row from its widget's edge, with full codes for every run of colour.

    That is several times what a slow link can afford, so this class takes over the last step.
    """

    palette: Palette

    def __init__(self) -> None:
        super().__init__(ansi_color=True)
        self._wire, self._pacer = Wire(), Pacer()
        self._held: asyncio.TimerHandle | None = None
        self._mounted_at = 0.0

    def rows(self) -> Sequence[Sequence[Run]]:
        """What the terminal should show now."""
        raise NotImplementedError

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            return super().get_driver_class()
        from tui.terminal.posix import SturdyDriver

        return SturdyDriver

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.CursorPosition):
            self._write(self._pacer.answered(time.monotonic()))
            self.send()
            return
        if isinstance(event, events.Mount):
            self._mounted_at = event.time
        # The driver's opening report comes after the first frame, and has spoiled nothing.
        if isinstance(event, events.Resize) and (
            event.time >= self._mounted_at or event.size != self.size
        ):
            self._wire.forget()
        await super().on_event(event)

    def repaint(self) -> None:
        """Send the whole screen again."""
        self._wire.forget()
        self.send()

    def leave(self, patience: int = 50) -> None:
        """Quit, once the terminal has said all that it was asked."""
        if self._pacer.expecting and patience:
            self.set_timer(0.02, lambda: self.leave(patience - 1))
        else:
            self.exit()

    def _display(self, screen: Screen[object], renderable: RenderableType | None) -> None:
        """Textual's own frames are never sent. A screen calls `send` instead."""

    def send(self) -> None:
        """Bring the terminal up to date, now or as soon as the link has room."""
        if self._held:
            self._held.cancel()
        if self.is_headless or not self.is_running or self._exit:
            return
        now = time.monotonic()
        if delay := self._pacer.delay(now):
            self._held = asyncio.get_running_loop().call_later(delay, self.send)
        elif update := self._wire.update(self.rows(), self.palette):
            self._begin_update()
            self._write(update + self._pacer.sent(len(update.encode()), now))
            self._end_update()

    def _write(self, data: str) -> None:
        if data and self._driver:
            self._driver.write(data)
