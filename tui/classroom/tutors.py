"""The server's hold on the template, and on each tutor that it forks."""

import asyncio
import fcntl
import json
import os
import socket
import struct
import subprocess
import sys
import termios
import tty
from collections.abc import Callable
from contextlib import ExitStack, suppress

from tui.classroom import caps
from tui.classroom.environment import FIXED
from tui.classroom.orders import READY, Lecture, Seat

_QUIT = b"\x11\x11"
"""Ctrl+Q, which waits for an answer to be marked. A stray Esc may swallow the first."""

_QUIT_PLAIN = b"\x15" + b"\x04" * 4
"""Rub out any half-typed answer, so that it is not marked. Then end the input, at each prompt."""


class Forker:
    def __init__(self, lecture: Lecture) -> None:
        self.is_warm = False
        self._control, theirs = socket.socketpair()
        with theirs:
            program = [sys.executable, "-P", "-m", "tui.classroom.template"]
            self._process = subprocess.Popen(
                [*program, str(theirs.fileno()), json.dumps(lecture)],
                env=os.environ | FIXED | {"PYTHONPATH": os.pathsep.join(sys.path)},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                start_new_session=True,  # Ctrl+C is for the server, which ends things in order.
            )
        self._control.setblocking(False)

    async def watch(self) -> None:
        """Return when the template becomes warm, or dies."""
        self.is_warm = False
        with suppress(ConnectionError):
            said = await asyncio.get_running_loop().sock_recv(self._control, len(READY))
            self.is_warm = said == READY

    def fork(self, terminal: int, tether: socket.socket) -> None:
        socket.send_fds(self._control, [b"+"], [terminal, tether.fileno()])

    def close(self) -> None:
        self._control.close()
        self._process.kill()
        self._process.wait()


class RemoteTutor:
    """One tutor's process, seen from the far side of its terminal."""

    def __init__(
        self,
        forker: Forker,
        seat: Seat,
        size: tuple[int, int],
        drew: Callable[[bytes], None],
        ended: Callable[[int], None],
    ) -> None:
        self._drew, self._ended = drew, ended
        self._quit = _QUIT_PLAIN if seat.plain else _QUIT
        self._loop = asyncio.get_running_loop()
        with ExitStack() as held:
            self._master, terminal = os.openpty()
            held.callback(os.close, terminal)
            held.callback(os.close, self._master)
            self._tether, theirs = socket.socketpair()
            held.enter_context(self._tether)
            with theirs:
                (_edit_lines if seat.plain else _make_raw)(terminal)
                os.set_blocking(self._master, False)
                self.resize(size)
                self._tether.send(json.dumps(seat).encode())
                forker.fork(terminal, theirs)
            self._held = held.pop_all()
        self._loop.add_reader(self._tether, self._finish)
        self.resume()

    def press(self, keys: bytes) -> None:
        with suppress(OSError):  # Its terminal is full, so it is not listening.
            os.write(self._master, keys)

    def resize(self, size: tuple[int, int]) -> None:
        columns, rows = map(min, size, caps.WINDOW)
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def stop_echoing(self) -> None:
        """For a client that asked for no terminal, and so shows what is typed by itself."""
        modes = termios.tcgetattr(self._master)
        modes[tty.LFLAG] &= ~termios.ECHO
        modes[tty.OFLAG] &= ~termios.OPOST
        termios.tcsetattr(self._master, termios.TCSANOW, modes)

    def pause(self) -> None:
        self._loop.remove_reader(self._master)

    def resume(self) -> None:
        self._loop.add_reader(self._master, self._read)

    def quit(self) -> None:
        """It quits after the keys that it has been sent, or else the template kills it."""
        self.press(self._quit)
        self.resume()
        with suppress(OSError):
            self._tether.shutdown(socket.SHUT_WR)

    def _read(self) -> bool:
        try:
            data = os.read(self._master, 65536)
        except BlockingIOError:
            return False
        except OSError:
            data = b""
        if data:
            self._drew(data)
        else:
            self.pause()
        return bool(data)

    def _finish(self) -> None:
        status = os.EX_SOFTWARE
        with suppress(OSError, ValueError):
            status = int(self._tether.recv(16))
        while self._read():
            pass
        self.pause()
        self._loop.remove_reader(self._tether)
        self._held.close()
        self._ended(status)


def _edit_lines(terminal: int) -> None:
    """A new terminal's own line editing, without the keys that would freeze or kill the tutor."""
    modes = termios.tcgetattr(terminal)
    for key in (termios.VQUIT, termios.VSUSP, termios.VSTOP, termios.VLNEXT):
        modes[tty.CC][key] = b"\0"
    termios.tcsetattr(terminal, termios.TCSANOW, modes)


def _make_raw(terminal: int) -> None:
    """From the first byte, no key is echoed and none sends a signal."""
    tty.setraw(terminal)
    modes = termios.tcgetattr(terminal)
    modes[tty.OFLAG] |= termios.OPOST | termios.ONLCR
    termios.tcsetattr(terminal, termios.TCSANOW, modes)
