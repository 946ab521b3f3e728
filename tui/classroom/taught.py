"""The course that a class is taught, which it remembers."""

from engine.errors import InputError
from engine.wording import listed
from tui.classroom.pigeonhole import assignments
from tui.classroom.roster import Roster
from tui.course.course import Course, load_course
from tui.course.files import OURS

BUILT_IN = ""
"""How our own course is remembered, since an upgrade may move its folder."""


def course_of(roster: Roster, chosen: str | None = None) -> Course:
    """The course in the folder `chosen`, or else the class's own. It has no faults."""
    remembered = roster.file.setting("course")
    try:
        course = load_course((remembered if chosen is None else chosen) or None)
    except InputError as error:
        if chosen is not None:
            raise
        advice = "If the class's course has moved, run 'stattutor class course DIR'."
        raise InputError(f"{error} {advice}") from None
    if course.faults:
        raise course.faults[0]
    return course


def folder_of(course: Course) -> str:
    return BUILT_IN if course.folder == OURS else str(course.folder)


def remember(roster: Roster, course: Course) -> None:
    if stranded := [one.id for one in assignments(roster) if one.course != course.id]:
        raise InputError(
            f"The class has assignments in another course: {listed(stranded)}. Withdraw them, or "
            "start a second class with another STATTUTOR_HOME."
        )
    if roster.file.setting("course") != folder_of(course):
        roster.file.set("course", folder_of(course))
