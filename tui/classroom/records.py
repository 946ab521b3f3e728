"""Every learner's progress, read without changing it, and what the teacher should know of it."""

import shutil
import time
from collections.abc import Iterator
from typing import NamedTuple

from tui.classroom.roster import Learner, Roster
from tui.course.course import Course
from tui.learner.progress import Progress
from tui.learner.store import Store

_LITTLE_ROOM = 50_000_000


class LearnerRecord(NamedTuple):
    learner: Learner
    progress: Progress
    trouble: str
    """Why some of their work may be missing."""


def records(roster: Roster, course: Course) -> Iterator[LearnerRecord]:
    damaged = found_damaged(roster)
    return (record_of(roster, course, one, damaged) for one in roster.learners().values())


def record_of(
    roster: Roster, course: Course, learner: Learner, damaged: dict[str, str]
) -> LearnerRecord:
    file = roster.progress_file(learner)
    store, cause = Store(file, read_only=True), ""
    if store.notice:
        cause = f"{file} cannot be read in full."
    elif learner.id in damaged:
        cause = damaged[learner.id]
    trouble = cause and f"{learner.name}'s progress may be missing ({learner.login}): {cause}"
    return LearnerRecord(learner, Progress(store, course.id), trouble)


def found_damaged(roster: Roster) -> dict[str, str]:
    """By learner's id, the latest of their files that a tutor found damaged, in words."""
    found = {}
    for file in sorted((roster.folder / "progress").glob("*.damaged-*")):
        if not file.name.endswith(("-wal", "-shm", "-journal")):
            when = time.strftime("%Y-%m-%d %H:%M", time.localtime(file.stat().st_mtime))
            found[file.name.partition(".")[0]] = (
                f"their file was found damaged on {when}, and only what could be read was kept. "
                f"This is said until you move {file} away."
            )
    return found


def disk_trouble(roster: Roster) -> str:
    if not roster.folder.exists() or (free := shutil.disk_usage(roster.folder).free) > _LITTLE_ROOM:
        return ""
    return (
        f"The disk with {roster.folder} has only {free / 1e6:.0f} MB free. "
        "When it is full, learners' work is not saved and assignments refuse answers."
    )
