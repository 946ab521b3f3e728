"""Simulated learners against the tutor's targets, and what a long log costs."""

import itertools
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import mean, median

from benchmarks import simulated
from benchmarks.measure import Result, seconds, side_by_side
from benchmarks.simulated import COURSE, SKILLS, Forgetter, Guesser, HintTaker, Learner, Newcomer
from benchmarks.terminal import started
from tests.terminal.terminal import TUTOR
from tui.learner.progress import Progress
from tui.learner.rows import Entry
from tui.learner.store import Store
from tui.learner.work import Work, WorkRules

DAYS, LEARNERS, ATTEMPTS = 90, 500, 5000
WITH_TODAY = """
from tui.cli.local import importing, local_session
from tui.cli.main import parse
session = local_session(parse([]))
with importing():
    import tui.app
session.coach.today()
"""


def percent(name: str, share: float, **target: float) -> Result:
    return Result(name, 100 * share, unit="%", **target)


def placement() -> Iterator[Result]:
    most = 0
    for state in (simulated.any_order, simulated.course_order, simulated.coin_tosses):
        right, problems = zip(*(Newcomer(s, state).placed() for s in range(LEARNERS)), strict=True)
        most = max(most, *problems)
        name = f"Skills placed rightly, {state.__name__.replace('_', ' ')}"
        yield percent(name, mean(right), at_least=85)
    yield Result("Longest placement", most, at_most=12, unit="problems")


def undeserving() -> Iterator[Result]:
    # Nothing that a hint taker does is left to chance, so a few stand for all.
    for name, kind, count in (("Guessers", Guesser, LEARNERS), ("Hint takers", HintTaker, 5)):
        share = mean(bool(kind(seed).live(DAYS).ever_mastered) for seed in range(count))
        yield percent(f"{name} who master anything, of {count}", share, at_most=1)


def deserving() -> Iterator[Result]:
    share = len(Learner().live(DAYS).ever_mastered) / len(SKILLS)
    yield percent("Knows it all: skills mastered", share, at_least=100)
    mastered, held, busiest, back = [], [], 0, 0
    for seed in range(LEARNERS // 5):
        learner = Forgetter(seed).live(DAYS)
        mastered.append(len(learner.ever_mastered) / len(SKILLS))
        held.append(learner.held())
        busiest = max(busiest, *learner.reviews.values())
        away = Forgetter(seed).live(30)
        away.day += 30
        back = max(back, away.live(1).reviews[60])
    yield percent("Learns and forgets: skills that reach mastered", mean(mastered), at_least=100)
    share = mean(one == 1 for one in mastered)
    yield percent("Learns and forgets: learners who reach it in all", share)
    yield percent("Learns and forgets: held on day 90, at the least", min(held), at_least=85)
    yield Result("Most review in a day", busiest, at_most=8, unit="problems")
    yield Result("Review after a month away", back, at_most=8, unit="problems")


def long_log() -> Iterator[Result]:
    learner = Forgetter()
    while len(log := learner.coach.progress.store.rows[Entry]) < ATTEMPTS:
        learner.live(1)
    with tempfile.TemporaryDirectory() as full, tempfile.TemporaryDirectory() as empty:
        with closing(Store(Path(full, "progress.sqlite3"))) as store:
            store.put(*log)
        for name, job in (("First frame", _first_frame), ("Start-up with today's work", _today)):
            times = side_by_side(partial(job, full), partial(job, empty), budget=6)
            yield Result.cost(f"{name}, {ATTEMPTS:,} attempts against none", *times, 1.2)
        markers = [_marker(Path(home, "progress.sqlite3")) for home in (full, empty)]
        turns = [[seconds(mark) for mark in markers] for _ in range(100)]
        times = list(map(median, zip(*turns, strict=True)))
        yield Result.cost(f"Marking an answer, {ATTEMPTS:,} attempts against none", *times, 1.2)


def _first_frame(home: str) -> None:
    with started(TUTOR, COURSE.lessons[0].title, {"STATTUTOR_HOME": home}):
        pass


def _today(home: str) -> None:
    env = os.environ | {"STATTUTOR_HOME": home}
    subprocess.run([sys.executable, "-c", WITH_TODAY], env=env, check=True)


def _marker(path: Path):
    progress, skill = Progress(Store(path), COURSE.id), next(iter(SKILLS.values()))
    seeds = itertools.count()

    def mark() -> None:
        work = Work(progress, skill.id, skill.problem(next(seeds)), WorkRules())
        work.answer("b")
        assert work.outcome

    return mark


def run() -> Iterator[Result]:
    for part in (placement, undeserving, deserving, long_log):
        yield from part()
