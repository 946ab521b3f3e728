"""The class at this moment: who is where, who is stuck, and the commonest slips."""

from collections import Counter
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from tui.classroom.records import LearnerRecord, disk_trouble, found_damaged, record_of
from tui.classroom.roster import Learner, Roster
from tui.classroom.skill_report import slips_in
from tui.course.course import Course
from tui.learner.coach import STUCK
from tui.learner.rows import Entry, Move

LATELY = 15 * 60
"""Seconds. Whoever has done nothing for longer is taken to be away."""
WRONG_RUNNING = 3


class Sighting(NamedTuple):
    learner: Learner
    at: float
    where: str
    stuck: str
    """Why they seem to be, if they do."""
    slips: set[tuple[str, str]]
    """Those made lately, each with its skill."""


class Moment(NamedTuple):
    present: list[Sighting]
    """The stuck first."""
    enrolled: int
    slips: list[tuple[tuple[str, str], int]]
    """A skill and a slip, with how many learners have made it lately. The commonest first."""
    troubles: list[str]


class Watcher:
    """It reads again only the files that have changed."""

    def __init__(self, roster: Roster, course: Course) -> None:
        self._roster, self._course = roster, course
        self._read: dict[str, tuple[object, LearnerRecord]] = {}

    def look(self, now: float) -> Moment:
        damaged = found_damaged(self._roster)
        records = [self._record(one, damaged) for one in self._roster.learners().values()]
        present = [seen for one in records if (seen := self._sighting(one, now - LATELY))]
        slips = Counter(slip for seen in present for slip in sorted(seen.slips))
        troubles = [disk_trouble(self._roster), *(one.trouble for one in records)]
        present.sort(key=lambda seen: not seen.stuck)
        return Moment(present, len(records), slips.most_common(), [*filter(None, troubles)])

    def _record(self, learner: Learner, damaged: dict[str, str]) -> LearnerRecord:
        changed = None
        with suppress(OSError):
            changed = self._roster.progress_file(learner).stat().st_mtime_ns
        state = learner, changed, damaged.get(learner.id)
        before, record = self._read.get(learner.id, (None, None))
        if before != state or not record or record.trouble:
            record = record_of(self._roster, self._course, learner, damaged)
            self._read[learner.id] = state, record
        return record

    def _sighting(self, record: LearnerRecord, since: float) -> Sighting | None:
        progress = record.progress
        if (at := progress.last_active() or 0) < since:
            return None
        lately = [
            e for e in progress.store.rows[Entry] if e.at >= since and e.course == progress.course
        ]
        last, stuck = lately[-1] if lately else None, ""
        if last and last.skill and last.at >= at:
            where = f"{last.context.rpartition(':')[2]}: {last.skill}"
            if (misses := progress.replayed.standings[last.skill].misses) >= STUCK:
                stuck = f"missed {misses} running"
        else:
            where = str(progress.last_place(self._course) or "")
        answers = [entry for entry in reversed(lately) if entry.move == Move.ANSWER]
        if (wrong := len([*takewhile(lambda e: not e.correct, answers)])) >= WRONG_RUNNING:
            stuck = f"{wrong} wrong answers running"
        return Sighting(record.learner, at, where, stuck, set(slips_in(lately)))
