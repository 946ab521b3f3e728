"""Textual's POSIX driver, made to skip frames on a slow link and to survive bad input."""

import asyncio
import copy
import os
import signal
import time
from contextlib import suppress
from threading import Thread
from typing import Any

from textual import events
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message
from textual.messages import InBandWindowResize

from tui.terminal.paced import PacedApp
from tui.terminal.pacing import Pacer
from tui.terminal.relay import Relay

# Reports of every movement of the mouse would cost bytes for nothing.
_CLICKS_ONLY = "\x1b[?1003l\x1b[?1000h"
_LONGEST_GOODBYE = 1.0


class PacedDriver(LinuxDriver):
    def __init__(self, app: PacedApp, **options: Any) -> None:
        super().__init__(app, **options)
        self.app, self.loop = app, asyncio.get_running_loop()
        self._pacer = Pacer()
        self._is_pacing = False
        self._held: asyncio.TimerHandle | None = None
        self._answer_is_due = False
        self._relay = Relay()

    def start_application_mode(self) -> None:
        if self._is_pacing:  # Textual starts again at each SIGCONT, even if it never stopped.
            return
        super().start_application_mode()  # type: ignore[no-untyped-call]
        self.write(_CLICKS_ONLY)
        self._is_pacing = True
        for stop in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
            self.loop.add_signal_handler(stop, setattr, self._relay, "leaving", True)

    def stop_application_mode(self) -> None:
        self._is_pacing = False
        # An answer that came after we had gone would be left for the shell to read.
        end = time.monotonic() + _LONGEST_GOODBYE
        while self._pacer.expecting and self._answer_is_due and time.monotonic() < end:
            time.sleep(0.005)
        super().stop_application_mode()

    def write(self, data: str) -> None:
        if not self._relay.is_there:  # Textual's writer has died, and its queue would fill.
            return
        super().write(data)
        if self._is_pacing:
            self._pace(self._pacer.sent(len(data.encode(errors="replace")), time.monotonic()))

    def process_message(self, message: Message) -> None:
        if isinstance(message, events.CursorPosition):
            self._answer_is_due = False
            self.loop.call_soon_threadsafe(self._hear_answer)
        # Sizes come only from the kernel, and whether the window has the focus changes nothing.
        elif not isinstance(message, events.Resize | InBandWindowResize | events.AppBlur):
            super().process_message(message)

    def run_input_thread(self) -> None:
        """Textual's own reader, fed through a pipe with only what it can read."""
        reader = copy.copy(self)
        reader.fileno, cleaned = os.pipe()
        reader.process_message = self.process_message  # type: ignore[method-assign]
        ends = self.fileno, cleaned, self.exit_event
        Thread(target=self._relay.run, args=ends, daemon=True).start()
        while not self.exit_event.is_set():
            with suppress(Exception):  # A malformed sequence ends the parser, so start another.
                LinuxDriver.run_input_thread(reader)
        os.close(reader.fileno)

    def _hear_answer(self) -> None:
        if self._is_pacing:
            self._pace(self._pacer.answered(time.monotonic()))

    def _pace(self, probe: str = "") -> None:
        if probe:
            self._answer_is_due = True
            super().write(probe)
        if self._held:
            self._held.cancel()
        delay = self._pacer.delay(time.monotonic())
        self._held = self.loop.call_later(delay, self._pace) if delay else None
        # Not at once, as Textual may be half-way through a frame.
        self.loop.call_soon(self.app.hold_frames, bool(delay))
