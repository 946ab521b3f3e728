"""One SSH session: keys go to a tutor, and its drawing comes back. Nothing else is offered."""

import asyncio
import logging
import os
import signal
import time
from collections.abc import Callable
from contextlib import suppress

import asyncssh

from tui.classroom import caps
from tui.classroom.environment import terminal_settings
from tui.classroom.orders import Seat
from tui.classroom.tutors import Forker, RemoteTutor

log = logging.getLogger(__name__)

PLAIN = "plain"
"""The one word that may follow `ssh HOST`. It is compared, and never run."""
_RESIZE_EVERY = 0.05
_LAST_LOOK = 2.0
_RESTORE = (
    b"\x1b[m\x1b[?2026l\x1b[?2004l\x1b[?1000l\x1b[?1004l\x1b[?1006l"
    b"\x1b[?7h\x1b[<u\x1b[?1049l\x1b[?25h"
)
"""Undoes what the app did to the terminal, for a tutor that died before it could."""


class Refused(Exception):
    """Why a session gets no tutor, in words for the learner."""


class Link(asyncssh.SSHServerSession[bytes]):
    _channel: asyncssh.SSHServerChannel[bytes]

    def __init__(
        self, forker: Forker, admit: Callable[["Link"], Seat], left: Callable[["Link"], None]
    ) -> None:
        self._forker, self._admit, self._left = forker, admit, left
        self._tutor: RemoteTutor | None = None
        self._farewell: str | None = None
        self._connected = False
        self._received = 0
        self._resizing: asyncio.TimerHandle | None = None
        self.last_key = time.monotonic()

    @property
    def leaving(self) -> bool:
        return self._farewell is not None

    @property
    def _is_plain(self) -> bool:
        return self._channel.get_command() == PLAIN

    def dismiss(self, farewell: str = "") -> None:
        if self._tutor and not self.leaving:
            self._farewell = farewell
            self._tutor.quit()

    def new_second(self) -> None:
        self._received = 0
        if self._connected:
            self._channel.resume_reading()

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel, self._connected = chan, True

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True  # Anything but PLAIN is refused later, so that it can be in words.

    def session_started(self) -> None:
        try:
            terminal = self._terminal()
            seat = self._admit(self)._replace(terminal=terminal, plain=self._is_plain)
            self._tutor = RemoteTutor(self._forker, seat, self._size(), self._send, self._ended)
            if self._channel.get_terminal_type() is None:
                self._tutor.stop_echoing()
        except Refused as refusal:
            self._close(1, str(refusal))
        except OSError as error:
            log.warning("A tutor could not be started: %s.", error.strerror)
            self._close(1, "The server is too busy. Try again in a minute.")

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if self._tutor and not self.leaving:
            self.last_key = time.monotonic()
            if (room := caps.TYPED_BYTES - self._received) > 0:
                self._tutor.press(data[:room])
            self._received += len(data)
            if self._received > caps.RECEIVED_BYTES:
                self._channel.pause_reading()

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if not self._resizing:
            self._resizing = asyncio.get_running_loop().call_later(_RESIZE_EVERY, self._resize)

    def pause_writing(self) -> None:
        if self._tutor and not self.leaving:
            self._tutor.pause()

    def resume_writing(self) -> None:
        if self._tutor:
            self._tutor.resume()

    def eof_received(self) -> bool:
        # No key can ever come now. The wait is for the picture that the last one asked for.
        asyncio.get_running_loop().call_later(_LAST_LOOK, self.dismiss)
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self._connected = False
        self.dismiss()

    def _terminal(self) -> dict[str, str]:
        term = self._channel.get_terminal_type()
        if not self._is_plain:
            instead = f"For the tutor line by line, add the word {PLAIN} to your ssh command."
            if self._channel.get_command() is not None:
                raise Refused(f"This server runs the tutor and nothing else. {instead}")
            if term is None:
                raise Refused(f"The tutor needs a terminal. Connect with 'ssh -t'. {instead}")
            if term.lower() in ("", "dumb", "unknown"):
                raise Refused(f"This terminal (TERM={term}) cannot draw a full screen. {instead}")
        sent = self._channel.get_environment_bytes().items()
        return terminal_settings(
            term or "", {k.decode("latin1"): v.decode("latin1") for k, v in sent}
        )

    def _size(self) -> tuple[int, int]:
        return self._channel.get_terminal_size()[:2]

    def _resize(self) -> None:
        self._resizing = None
        if self._tutor:
            self._tutor.resize(self._size())

    def _send(self, data: bytes) -> None:
        with suppress(BrokenPipeError):
            self._channel.write(data)

    def _ended(self, status: int) -> None:
        self._tutor = None
        if status < 0 or status == os.EX_SOFTWARE:
            self._send(b"" if self._is_plain else _RESTORE)
            if not self.leaving:
                how = signal.strsignal(-status) if status < 0 else "an error"
                log.warning("A tutor was ended by: %s.", how)
                self._farewell = "The tutor had to stop. Connect again to carry on."
        self._close(int(bool(status)), self._farewell or "")

    def _close(self, status: int, words: str) -> None:
        if words:
            ending = "\n" if self._channel.get_terminal_type() is None else "\r\n"
            self._send((words + ending).encode())
        self._channel.exit(status)
        self._left(self)
