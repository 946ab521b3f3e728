"""The warm process that every learner's tutor is forked from.

It is a program of its own, with no thread, no network socket and no host key. For each tutor the
server passes it a terminal and a tether: a socket that carries the `Seat` here and the exit status
back. When the server lets go of a tether, or dies, that tutor has a few seconds left to live.
"""

import json
import os
import selectors
import signal
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NoReturn

from platformdirs import user_cache_path

from engine import loading
from tui.classroom import caps
from tui.classroom.environment import FIXED
from tui.classroom.orders import READY, Lecture, Seat

_COMPILING = "Compiling the engine, which can take a minute. Later starts will find it in {}."


@dataclass
class _Child:
    tether: socket.socket
    deadline: float | None = None


class Template:
    def __init__(self, control: socket.socket, become: Callable[[Seat, int], NoReturn]) -> None:
        self._control, self._become = control, become
        self._children: dict[int, _Child] = {}
        self._selector = selectors.PollSelector()  # Unlike epoll, it shares nothing with a fork.
        self._alarm, self._bell = socket.socketpair()

    def run(self) -> None:
        self._bell.setblocking(False)
        signal.set_wakeup_fd(self._bell.fileno())
        signal.signal(signal.SIGCHLD, lambda *_: None)
        self._selector.register(self._control, selectors.EVENT_READ, self._fork)
        self._selector.register(self._alarm, selectors.EVENT_READ, partial(self._alarm.recv, 4096))
        while self._children or self._control in self._selector.get_map():
            leaving = any(child.deadline for child in self._children.values())
            for key, _ in self._selector.select(0.2 if leaving else None):
                key.data()
            self._reap()

    def _fork(self) -> None:
        _, descriptors, _, _ = socket.recv_fds(self._control, 1, 2)
        if not descriptors:
            self._selector.unregister(self._control)
            return
        terminal, tether = descriptors[0], socket.socket(fileno=descriptors[1])
        try:
            seat = Seat(*json.loads(tether.recv(65536)))
            pid = os.fork()
        except OSError as error:
            print(f"A tutor could not be started: {error.strerror}.", file=sys.stderr)
            tether.close()
        else:
            if not pid:
                tether.close()
                self._disown()
                self._become(seat, terminal)
            child = self._children[pid] = _Child(tether)
            self._selector.register(tether, selectors.EVENT_READ, partial(self._let_go, child))
        os.close(terminal)

    def _disown(self) -> None:
        """In a new child: keep no way to reach the server or another learner."""
        signal.set_wakeup_fd(-1)
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        tethers = (child.tether for child in self._children.values())
        for each in (self._control, self._alarm, self._bell, *tethers):
            each.close()

    def _let_go(self, child: _Child) -> None:
        self._selector.unregister(child.tether)
        child.deadline = time.monotonic() + caps.GRACE_SECONDS

    def _reap(self) -> None:
        while self._children and (ended := os.waitpid(-1, os.WNOHANG))[0]:
            child = self._children.pop(ended[0])
            if not child.deadline:
                self._selector.unregister(child.tether)
            with child.tether, suppress(OSError):
                child.tether.send(b"%d" % os.waitstatus_to_exitcode(ended[1]))
        # Only a parent can be sure that an id still belongs to its child.
        for pid, child in self._children.items():
            if child.deadline and time.monotonic() > child.deadline:
                os.kill(pid, signal.SIGKILL)


def main() -> None:
    control, lecture = socket.socket(fileno=int(sys.argv[1])), Lecture(*json.loads(sys.argv[2]))
    # Textual and numpy read the environment as they are imported.
    compiled = os.environ.get("NUMBA_CACHE_DIR") or str(user_cache_path("stattutor"))
    os.environ.clear()
    os.environ.update(FIXED, NUMBA_CACHE_DIR=compiled)
    loading.on_compiling.append(partial(print, _COMPILING.format(compiled), file=sys.stderr))
    from tui.classroom.seat import become_tutor
    from tui.classroom.warming import warmed_course

    course = warmed_course(lecture.course)
    with suppress(ConnectionError):
        control.send(READY)
    Template(control, partial(become_tutor, course, lecture)).run()


if __name__ == "__main__":
    main()
