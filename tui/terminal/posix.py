"""Textual's POSIX driver, made to survive stray bytes and a hang-up."""

import asyncio
import os
import select
import signal
from codecs import getincrementaldecoder

from textual._xterm_parser import BRACKETED_PASTE_END, BRACKETED_PASTE_START, XTermParser
from textual.drivers.linux_driver import LinuxDriver
from textual.events import Resize
from textual.message import Message
from textual.messages import InBandWindowResize

_TICK = 0.05
_LONGEST_PAUSE_IN_A_PASTE = 20  # Ticks.
HUNG_UP = 129


class SturdyDriver(LinuxDriver):
    def start_application_mode(self) -> None:
        # The first frame may come before the first resize, and would get Rich's guess at a size.
        self._size = self._get_terminal_size()
        super().start_application_mode()  # type: ignore[no-untyped-call]
        for stop in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(stop, self._app.exit)

    def _get_terminal_size(self) -> tuple[int, int]:
        # Textual would believe COLUMNS and LINES, which do not follow a resize.
        try:
            width, height = os.get_terminal_size(self.fileno)
        except OSError:
            width = height = 0
        return min(width, 1000) or 80, min(height, 500) or 24

    def _query_in_band_window_resize(self) -> None:
        """Sizes come only from the kernel. One that came as input would pass by every limit."""

    def process_message(self, message: Message) -> None:
        if not isinstance(message, Resize | InBandWindowResize):
            super().process_message(message)

    def _enable_mouse_support(self) -> None:
        # Clicks and the wheel only: reporting every movement would cost bytes for nothing.
        self.write("\x1b[?1000h\x1b[?1006h")

    def run_input_thread(self) -> None:
        decode = getincrementaldecoder("utf-8")(errors="ignore").decode
        parser, pasting, quiet = XTermParser(), False, 0
        while not self.exit_event.is_set():
            text = decode(self._read())
            quiet = 0 if text else quiet + 1
            if "\x1b[20" in text:
                pasting = text.rfind(BRACKETED_PASTE_START) > text.rfind(BRACKETED_PASTE_END)
            if pasting and quiet > _LONGEST_PAUSE_IN_A_PASTE:
                parser, pasting = XTermParser(), False
            try:
                for message in [*(parser.feed(text) if text else ()), *parser.tick()]:
                    self.process_message(message)
            except Exception:  # A malformed sequence ends the parser's generator.
                parser = XTermParser()
        self._read(wait=0)

    def _read(self, wait: float = _TICK) -> bytes:
        try:
            if not select.select([self.fileno], [], [], wait)[0]:
                return b""
            if data := os.read(self.fileno, 4096):
                return data
        except OSError:
            pass
        # The terminal has gone. Progress is already saved, and there is nothing left to restore.
        os._exit(HUNG_UP)
