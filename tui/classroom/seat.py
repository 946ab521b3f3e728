"""Turning a fresh fork of the template into one learner's tutor."""

import logging
import os
import resource
import sys
from contextlib import closing, suppress
from functools import partial
from typing import NoReturn

from tui.app import run_tutor
from tui.classroom import caps
from tui.classroom.orders import Lecture, Seat, start_log
from tui.classroom.served import served_session
from tui.course.course import Course, Place
from tui.draw.glyphs import glyphs_for
from tui.learner.session import Session
from tui.plain.console import Console
from tui.plain.menu import Menu
from tui.screens.lesson import LessonScreen
from tui.screens.practice.due import reminder

log = logging.getLogger(__name__)

_LIMITS = (
    (resource.RLIMIT_CPU, caps.CPU_SECONDS),
    (resource.RLIMIT_AS, caps.MEMORY_BYTES),
    (resource.RLIMIT_CORE, 0),
)


def become_tutor(course: Course, lecture: Lecture, seat: Seat, terminal: int) -> NoReturn:
    status = os.EX_SOFTWARE
    try:
        _take_terminal(terminal)
        _limit()
        os.environ.update(seat.terminal)
        status = _run(course, lecture, seat)
    except BaseException:
        log.exception("A tutor failed")
    finally:
        os._exit(status)  # Whatever happens, never return into the template's loop.


def _take_terminal(terminal: int) -> None:
    """The learner sees only what the app draws. All else, from Python or C, goes to the log."""
    teacher = os.dup(2)
    os.login_tty(terminal)
    os.dup2(teacher, 2)
    os.close(teacher)
    # This is the stream that Textual draws on.
    sys.__stderr__ = os.fdopen(1, "w", buffering=1, closefd=False)  # type: ignore[misc]
    start_log()


def _limit() -> None:
    os.nice(5)  # The server carries everyone's keys, so it goes first.
    os.umask(0o077)
    for kind, most in _LIMITS:
        with suppress(ValueError, OSError):  # The limit is lower already.
            resource.setrlimit(kind, (most, most))


def _run(course: Course, lecture: Lecture, seat: Seat) -> int:
    session = served_session(course, lecture, seat)
    if seat.plain:
        return _run_plain(session)
    place = session.progress.last_place(course)
    return run_tutor(session, partial(_resumed, session, place) if place else None)


def _resumed(session: Session, place: Place) -> LessonScreen:
    screen = LessonScreen(place, None)
    if session.desk and not session.progress.store.notice:
        screen.message = reminder(session.desk)
    return screen


def _run_plain(session: Session) -> int:
    # Given descriptors 0 and 1 themselves, `input` would send its prompts to the log.
    sys.stdin = os.fdopen(os.dup(0), encoding="utf-8")
    sys.stdout = os.fdopen(os.dup(1), "w", buffering=1, encoding="utf-8", errors="replace")
    console = Console(glyphs_for("ascii" if session.force_ascii else "auto"), pictures=False)
    with closing(session.progress.store), suppress(KeyboardInterrupt):
        Menu(session, console).run()
    return 0
