"""What the log says about each skill. Nothing here is saved: it is replayed from the log.

A go is one problem, from its first move to its last. Its first telling move decides it, so
leaving after a wrong answer or a hint does not undo them.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date
from enum import Enum, IntEnum
from typing import NamedTuple

from tui.course.problem import LUCKIEST
from tui.learner.rows import Context, Entry, Move
from tui.learner.schedule import Memory

IN_A_ROW = 3
REVIEW_DAYS = 2
WEEK = 7

_MIXED = (Context.REVIEW, Context.EXAM)


class Level(IntEnum):
    NEW = 0
    LEARNING = 1
    PROFICIENT = 2
    MASTERED = 3

    def __str__(self) -> str:
        return self.name.lower()


class Fading(IntEnum):
    """How much of a problem is left to the learner."""

    EXAMPLE = 0
    LAST_STEP = 1
    EVERY_STEP = 2
    ALONE = 3


class Outcome(Enum):
    CLEAN = "clean"
    """Right first time, with no hint."""
    MISSED = "missed"
    REVEALED = "revealed"
    PASSED_OVER = "passed over"


_OUTCOMES: dict[str, Outcome] = {
    Move.HINT: Outcome.MISSED,
    Move.STEPS: Outcome.MISSED,
    Move.REVEAL: Outcome.REVEALED,
    Move.SKIP: Outcome.PASSED_OVER,
    Move.EXAMPLE: Outcome.PASSED_OVER,
}


class Result(NamedTuple):
    """A go, and the move that decided it."""

    entry: Entry
    outcome: Outcome


def outcome_of(entry: Entry) -> Outcome | None:
    """What this move makes of a go that is still open."""
    if entry.move != Move.ANSWER:
        return _OUTCOMES.get(entry.move)
    if not entry.correct:
        return Outcome.MISSED
    return Outcome.CLEAN if entry.final else None


@dataclass
class Standing:
    """Where a learner stands in one skill."""

    level: Level = Level.NEW
    fading: Fading = Fading.EXAMPLE
    """The help that the next problem in practice comes with."""
    streak: int = 0
    """Clean problems in a row."""
    misses: int = 0
    """Missed problems in a row."""
    since: date = date.min
    """When the level last became proficient."""
    reviews: set[date] = field(default_factory=set)
    """The days since then with a clean review."""
    memory: Memory = field(default_factory=Memory)

    def count(self, entry: Entry, outcome: Outcome) -> None:
        self._fade(entry, outcome)
        if outcome is Outcome.PASSED_OVER or (
            outcome is Outcome.REVEALED and self.level is Level.NEW
        ):
            return
        day, clean = entry.day, outcome is Outcome.CLEAN
        first_today = self.memory.rate(day, clean)
        if outcome is Outcome.REVEALED:
            return
        self.level = max(self.level, Level.LEARNING)
        self.misses = 0 if clean else self.misses + 1
        if entry.chance > LUCKIEST:
            return
        self.streak = self.streak + 1 if clean else 0
        if self.level is Level.LEARNING:
            if self.streak >= IN_A_ROW:
                self._become(Level.PROFICIENT, day)
        elif entry.context in _MIXED:
            if not clean:
                self._become(Level(self.level - 1), day)
            elif first_today and day > self.since:
                self.reviews.add(day)
                if len(self.reviews) >= REVIEW_DAYS and (day - self.since).days >= WEEK:
                    self.level = Level.MASTERED

    def credit(self, day: date) -> None:
        """Placement only infers a skill, so it does not overrule a miss."""
        if self.level is Level.NEW:
            self.memory.rate(day, True)
        if self.level < Level.PROFICIENT and not self.misses:
            self._become(Level.PROFICIENT, day)
            self.fading = Fading.ALONE

    def _become(self, level: Level, day: date) -> None:
        self.level, self.since, self.reviews = level, day, set()

    def _fade(self, entry: Entry, outcome: Outcome) -> None:
        if outcome is Outcome.CLEAN or entry.move == Move.EXAMPLE:
            self.fading = Fading(min(max(entry.fading + 1, self.fading), Fading.ALONE))
        elif outcome is not Outcome.PASSED_OVER and self.level < Level.PROFICIENT:
            self.fading = min(self.fading, Fading.EVERY_STEP)


class Record:
    """One course's log, replayed. It takes an entry at a time, so marking costs the same however
    long the log is."""

    def __init__(self) -> None:
        self.standings: defaultdict[str, Standing] = defaultdict(Standing)
        self.goes: defaultdict[tuple[str, int], list[Entry]] = defaultdict(list)
        """The moves of each go, by its skill and seed."""
        self.results: dict[tuple[str, int], Result] = {}
        """Every go that is decided, oldest first."""
        self.seeds: defaultdict[str, list[int]] = defaultdict(list)
        """Their seeds, by skill."""
        self.reviewed: defaultdict[date, set[str]] = defaultdict(set)
        """The skills met in each day's sitting."""
        self.placing: list[Result] = []
        """The answers in a placement that has not ended."""
        self.placed = False
        self.answers: defaultdict[str, list[Entry]] = defaultdict(list)
        """The answers to each lesson's own questions."""

    def add(self, entry: Entry) -> None:
        if entry.move == Move.PLACED:
            self.placing, self.placed = [], True
        elif entry.move == Move.CREDIT:
            self.standings[entry.skill].credit(entry.day)
        elif not entry.skill:
            self.answers[entry.lesson].append(entry)
        else:
            go = entry.skill, entry.seed
            self.goes[go].append(entry)
            if go not in self.results and (outcome := outcome_of(entry)):
                self.results[go] = Result(entry, outcome)
                self._count(self.results[go])

    def _count(self, result: Result) -> None:
        entry = result.entry
        self.seeds[entry.skill].append(entry.seed)
        if entry.context == Context.PLACEMENT:
            # A miss here is of something not yet taught, so it must not come back in review.
            self.placing.append(result)
            return
        if entry.context == Context.REVIEW:
            self.reviewed[entry.day].add(entry.skill)
        self.standings[entry.skill].count(*result)
