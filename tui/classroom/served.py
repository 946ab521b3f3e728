"""A learner's session on the server: their own file, their assignments, and word to the teacher."""

import logging
from pathlib import Path

from tui.classroom.orders import Lecture, Seat
from tui.classroom.pigeonhole import ServedPigeonhole
from tui.classroom.roster import Learner, Roster
from tui.course.course import Course, Place
from tui.course.skills import skills_of
from tui.learner.assignments.desk import Desk
from tui.learner.assignments.finishing import note_if_finished
from tui.learner.progress import Progress
from tui.learner.rows import Entry
from tui.learner.session import Session
from tui.learner.store import Store

log = logging.getLogger(__name__)


class _LoggingStore(Store):
    """Whatever the learner is told about their file, the server's log is told too."""

    def __init__(self, path: Path, login: str) -> None:
        self._login, self._logged = login, ""
        super().__init__(path)

    def reload(self) -> None:
        super().reload()
        if self.notice not in ("", self._logged):
            log.warning("%s was told: %s", self._login, self.notice)
        self._logged = self.notice


class _NotingProgress(Progress):
    """Notes when each lesson is finished, since an assignment may give credit for it."""

    def __init__(self, store: Store, course: Course) -> None:
        super().__init__(store, course.id)
        self._lessons = {lesson.id: lesson for lesson in course.lessons}
        self._note(*{visit.lesson for visit in self.visits()})

    def visit(self, place: Place, beat: int = 0) -> None:
        super().visit(place, beat)
        self._note(place.lesson.id)

    def log(self, *entries: Entry, or_fail: bool = False) -> None:
        super().log(*entries, or_fail=or_fail)
        self._note(*(entry.lesson for entry in entries))

    def _note(self, *names: str) -> None:
        for name in self._lessons.keys() & names:
            note_if_finished(self, self._lessons[name])


def served_session(course: Course, lecture: Lecture, seat: Seat) -> Session:
    if lecture.course:
        skills_of.cache_clear()  # The teacher may have added one since the server started.
    roster = Roster(Path(lecture.class_folder))
    learner = Learner(seat.login, seat.name, seat.id, "", "", {})
    store = _LoggingStore(roster.progress_file(learner), seat.login) if seat.id else Store(None)
    session = Session(
        course,
        _NotingProgress(store, course),
        force_ascii=lecture.force_ascii,
        served=True,
        name=seat.name,
        tables=tuple(map(Path, lecture.tables)),
    )
    if seat.id:
        session.desk = Desk(session.coach, ServedPigeonhole(roster, learner))
    return session
