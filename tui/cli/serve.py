"""`stattutor serve`."""

import argparse
import asyncio
import ipaddress
import socket
import sys
from functools import partial

from engine.errors import InputError
from engine.wording import counted
from tui.classroom import taught
from tui.classroom.orders import Lecture, start_log
from tui.classroom.roster import Roster
from tui.cli.output import say
from tui.course.course import Course
from tui.tables import bundled
from tui.tables.reading import read_table

_MOST_SEATS = 2000


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--host", default="127.0.0.1", help="the address to listen on (default: this machine only)")
    add("--port", type=int, default=2222, help="default: 2222; 0 takes any free port")
    add("--guests", action="store_true", help="admit names that are not on the roster, unsaved")
    add("--table", action="append", default=[], metavar="FILE", help="offer it in the lab; repeat")
    add("--seats", type=int, default=150, metavar="N", help="most tutors at once (default: 150)")
    add("--idle", type=float, default=60, metavar="MINUTES", help="idle timeout (default: 60)")


def run(args: argparse.Namespace) -> int:
    # Tutors are forked, and on macOS the system's libraries, which numpy uses, do not survive that.
    if sys.platform != "linux":
        raise InputError(
            "'stattutor serve' needs Linux. On Windows, run it in WSL, and on macOS in a virtual "
            "machine. Learners can connect from any system."
        )
    _check(args)
    roster = Roster()
    course = taught.course_of(roster, args.course)
    enrolled = len(roster.learners())
    tables = _tables(args.table)
    lecture = Lecture(taught.folder_of(course) or None, tables, args.ascii, str(roster.folder))
    taught.remember(roster, course)

    from tui.classroom.door import Porter  # These import modules that Windows does not have.
    from tui.classroom.server import serve

    start_log()
    porter, ready = Porter(roster, args.guests), partial(_announce, args, course, enrolled)
    asyncio.run(serve((args.host, args.port), porter, lecture, args.seats, 60 * args.idle, ready))
    return 0


def _check(args: argparse.Namespace) -> None:
    if not args.host.strip():  # It would mean every address, and is probably an unset variable.
        raise InputError("--host is empty. For every address of this machine, give 0.0.0.0.")
    if not 0 <= args.port <= 65535:
        raise InputError("--port must be from 0 to 65535.")
    if not 1 <= args.seats <= _MOST_SEATS:
        raise InputError(f"--seats must be from 1 to {_MOST_SEATS}.")
    if not args.idle > 0:
        raise InputError("--idle must be more than 0 minutes.")


def _tables(names: list[str]) -> list[str]:
    """Read each now, so that the teacher hears of a fault before the class does."""
    paths = dict.fromkeys(bundled.locate(name).absolute() for name in names)
    for path in paths:
        read_table(path)
    return [str(path) for path in paths]


def _announce(
    args: argparse.Namespace, course: Course, enrolled: int, bound: str, port: int, key: str
) -> None:
    address = ipaddress.ip_address(bound)
    host = socket.gethostname() if address.is_unspecified else args.host
    audience = counted(enrolled, "learner") + " and any guests" * args.guests
    lines = [
        f"Serving '{course.title}' to {audience}. Connect with:",
        "",
        f"  ssh -C -p {port} NAME@{host}",
        "",
        "-C compresses the drawing. For a screen reader, add the word plain to the end.",
        f"The host key's fingerprint is {key}",
    ]
    if not enrolled and not args.guests:
        lines.append("Nobody can log in yet. 'stattutor class add NAME' works while this runs.")
    if address.is_loopback:
        lines.append("Only this machine can connect. --host 0.0.0.0 opens it to the network.")
    say("\n".join([*lines, "Ctrl+C stops the server."]), args.ascii)
    sys.stdout.flush()
