"""A command in a real pseudo-terminal, with an emulated screen. The benchmarks use it too."""

import fcntl
import os
import re
import select
import struct
import subprocess
import sys
import termios
import time

import pyte

TUTOR = [sys.executable, "-c", "import sys; from tui.cli.main import main; sys.exit(main())"]
KEYS = {
    "right": "\x1b[C",
    "left": "\x1b[D",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "home": "\x1b[H",
    "end": "\x1b[F",
    "enter": "\r",
}
PROBE = b"\x1b[6n"
# Keyboard-protocol switches and mode queries, parts of which pyte would print.
_UNKNOWN = re.compile(rb"\x1b\[(?:[<>][0-9;]*u|\?[0-9;]*\$p)")


class Terminal:
    def __init__(self, command, size=(120, 36), env=None):
        self.received = bytearray()
        self._screen = pyte.Screen(*size)
        self._stream, self._emulated = pyte.ByteStream(self._screen), 0
        self.fd, self.child_fd = os.openpty()
        self._set_size(*size)
        self.modes = termios.tcgetattr(self.child_fd)
        settings = {**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor", **(env or {})}
        self.process = subprocess.Popen(
            command,
            stdin=self.child_fd,
            stdout=self.child_fd,
            stderr=self.child_fd,
            env={name: value for name, value in settings.items() if value is not None},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.child_fd)
        self.hang_up()

    def hang_up(self):
        if self.fd is not None:
            os.close(self.fd)
            self.fd = None

    def write(self, data):
        os.write(self.fd, data)

    def press(self, *keys):
        self.write("".join(KEYS.get(key, key) for key in keys).encode())

    def resize(self, columns, rows):
        self._screen.resize(rows, columns)
        self._set_size(columns, rows)

    def read(self, wait, *, answer=True):
        """Whatever comes within `wait` seconds. Like a real terminal, it answers probes."""
        if not select.select([self.fd], [], [], wait)[0]:
            return b""
        chunk = os.read(self.fd, 1 << 16)
        tail = bytes(self.received[1 - len(PROBE) :])
        self.received += chunk
        if answer:
            self.write(b"\x1b[1;1R" * (tail + chunk).count(PROBE))
        return chunk

    def drain(self, quiet=0.3):
        while self.read(quiet):
            pass

    @property
    def screen(self):
        self._stream.feed(_UNKNOWN.sub(b"", bytes(self.received[self._emulated :])))
        self._emulated = len(self.received)
        return self._screen

    @property
    def text(self):
        rows, columns = self.screen.buffer, range(self._screen.columns)
        return "\n".join(
            "".join(rows[y][x].data for x in columns) for y in range(self._screen.lines)
        )

    def wait_for(self, words, patience=120):
        self.wait_until(lambda: words in self.text, patience, repr(words))

    def wait_until(self, is_true, patience=120, what="It"):
        end = time.monotonic() + patience
        while not is_true():
            assert time.monotonic() < end, f"{what} never came:\n{self.text}"
            self.drain(0.05)

    def wait_for_exit(self, patience=60):
        end = time.monotonic() + patience
        while self.process.poll() is None:
            assert time.monotonic() < end, self.text
            self.read(0.05)
        self.drain(0.05)
        return self.process.returncode

    def _set_size(self, columns, rows):
        fcntl.ioctl(self.fd, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
