"""What the server tells the template, as a line of JSON."""

from typing import NamedTuple

READY = b"ready"


class Lecture(NamedTuple):
    """The same for the whole class."""

    course: str | None
    tables: list[str]
    force_ascii: bool


class Seat(NamedTuple):
    """One connection's tutor."""

    name: str
    progress_file: str | None
    terminal: dict[str, str]
