"""What the server tells the template, as a line of JSON, and the log that they share."""

import logging
from typing import NamedTuple

READY = b"ready"


def start_log() -> None:
    """The server and every tutor write to the one log, which is the server's standard error."""
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    logging.getLogger("tui.classroom").setLevel(logging.INFO)


class Lecture(NamedTuple):
    """The same for the whole class."""

    course: str | None
    tables: list[str]
    force_ascii: bool
    class_folder: str


class Seat(NamedTuple):
    """One connection's tutor."""

    name: str
    login: str
    id: str
    """Empty for a guest."""
    terminal: dict[str, str]
    plain: bool = False
    """Line by line, in place of the full screen."""
