"""What the server tells the template, as a line of JSON."""

from typing import NamedTuple

READY = b"ready"
LOG_FORMAT = "%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"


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
