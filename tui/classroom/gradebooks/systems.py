"""What is particular to each system's layout. Headings are compared by `spreadsheet.key`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tui.classroom.identity import CANVAS, EMAIL, NUMBER, USERNAME
from tui.classroom.spreadsheet import key


@dataclass(frozen=True)
class System:
    name: str
    ids: dict[str, str]
    """The kind of id under each heading, the surest first."""
    sent: tuple[str, ...]
    """The identity columns that go back with the marks."""
    column: str
    """A pattern for the heading over an assignment's marks."""
    new_column: str | None
    """The heading that starts a new column, if the system can make a graded one from it."""


CANVAS_BOOK = System(
    "Canvas",
    {"id": CANVAS, "sisuserid": NUMBER, "sisloginid": USERNAME},
    (
        *("student", "lastname", "firstname", "id", "sisuserid", "sisloginid"),
        *("integrationid", "rootaccount", "section"),
    ),
    r"(?P<title>.*?) ?\(\d+\)",
    "{title}",
)
BRIGHTSPACE = System(
    "Brightspace",
    {"orgdefinedid": NUMBER, "username": USERNAME, "email": EMAIL},
    ("orgdefinedid", "username"),
    r"(?P<title>.*) Points Grade(?: ?<(?:.*?MaxPoints: ?(?P<points>[\d.,]+))?.*>)?",
    "{title} Points Grade",
)
BLACKBOARD = System(
    "Blackboard",
    {"username": USERNAME, "studentid": NUMBER},
    ("lastname", "firstname", "username", "studentid"),
    r"(?P<title>.*?)(?: ?\[[^][]*?(?P<points>\d[\d.,]*)?[^][\d]*\])? ?\| ?\d+",
    None,
)
MOODLE = System(
    "Moodle",
    {"idnumber": NUMBER, "emailaddress": EMAIL, "username": USERNAME},
    (
        *("firstname", "lastname", "surname", "idnumber", "username"),
        *("institution", "department", "emailaddress"),
    ),
    r"(?P<title>.*) \((?!Percentage|Letter|Feedback)[^()]+\)",
    "{title}",
)

_MOODLE_ORDER = ("firstname", "lastname", "idnumber", "institution", "department")
_ADDRESS = re.compile(r"\S+@\S+")
_DOWNLOADED = re.compile(r"\d{10}")


def recognise(headings: Sequence[str], below: Sequence[str]) -> tuple[System, list[str]] | None:
    """The system that wrote these headings and the row below, and each heading's English key."""
    keys = [key(heading) for heading in headings]
    has = set(keys).issuperset
    if has({"id"}) and (has({"student", "section"}) or has({"sisloginid"}) or has({"sisuserid"})):
        return CANVAS_BOOK, keys
    if has({"orgdefinedid"}) or has({"username", "endoflineindicator"}):
        return BRIGHTSPACE, keys
    graded = any(re.fullmatch(BLACKBOARD.column, heading) for heading in headings)
    if has({"username"}) and (graded or has({"studentid"}) or has({"lastaccess"})):
        return BLACKBOARD, keys
    stamped = any(key.startswith("lastdownloaded") for key in keys)
    if has({"firstname"}) and (has({"idnumber", "emailaddress"}) or stamped):
        return MOODLE, keys
    return _translated_moodle(headings, below, keys)


def _translated_moodle(
    headings: Sequence[str], below: Sequence[str], keys: list[str]
) -> tuple[System, list[str]] | None:
    """In any language: names, a number and an address, then marks or the time of download."""
    at = next((j for j, cell in enumerate(below) if _ADDRESS.fullmatch(cell)), 0)
    if not 2 <= at < len(headings) - 1 or "@" in headings[at] or not all(headings[: at + 1]):
        return None
    marks = any(re.fullmatch(MOODLE.column, heading) for heading in headings[at + 1 :])
    if not marks or not (at == len(_MOODLE_ORDER) or any(map(_DOWNLOADED.fullmatch, below[at:]))):
        return None
    before = [*_MOODLE_ORDER, *keys[len(_MOODLE_ORDER) :]][:at]
    return MOODLE, [*before, "emailaddress", *keys[at + 1 :]]
