"""The memory that a served learner has to themselves, after the whole course and then the lab.

Run as a program, it warms itself as the template does, and tours in a fork with no terminal.
"""

import asyncio
import os
import subprocess
import sys
from collections.abc import Iterator
from functools import partial

from benchmarks.measure import Result, megabytes
from tests.driving import Learner, tutor
from tui.classroom.environment import FIXED
from tui.classroom.warming import warmed_course
from tui.course.course import Course
from tui.course.story import Story
from tui.lab.sources import Source
from tui.learner.progress import Progress
from tui.learner.session import Session
from tui.learner.store import Store
from tui.screens.lab.columns import ColumnsScreen
from tui.screens.lesson import LessonScreen

TABLES = ("hitters", "penguins")


def own_megabytes() -> float:
    """The unique set size: pages that it has written to, and so shares with no other process."""
    return megabytes(os.getpid(), "Private_Dirty", "smaps_rollup")


def report(when: str, size: float | None = None) -> None:
    print(when, size or own_megabytes(), sep="\t", flush=True)


async def through_the_course(learner: Learner) -> None:
    """Every page, with its figure as at its first beat and its last."""
    most = 0.0
    places = list(learner.app.session.course.places())
    learner.screen.go(screen := LessonScreen(places[0]))
    await learner.settle()
    for place in places:
        for stop in (0, len(Story(place.page).stops) - 1):
            screen.turn_to(place, stop)
            await learner.press("right")
            most = max(most, own_megabytes())
        if place.page is places[0].lesson.pages[-1]:
            report("after one lesson")
    await learner.press("escape")
    report("after every page of the course")
    report("at its greatest on the way", most)


async def through_the_lab(learner: Learner) -> None:
    home = learner.screen
    for name in TABLES:
        home.go_slowly(lambda name=name: partial(ColumnsScreen, Source.of_bundled(name)), "")
        await learner.settle()
        await learner.press("n")
        for _ in learner.screen.bench.pages:
            await learner.press("n")
        report(f"then after every page of the lab, on {name}")
        while learner.screen is not home:
            await learner.press("escape")


async def tour(course: Course) -> None:
    session = Session(course, Progress(Store(None), course.id), served=True)
    async with tutor(session=session) as learner:
        report("at home")
        await through_the_course(learner)
        await through_the_lab(learner)


def run() -> Iterator[Result]:
    command = [sys.executable, "-m", "benchmarks.touring"]
    for line in subprocess.check_output(command, env=os.environ | FIXED, text=True).splitlines():
        when, size = line.split("\t")
        name = f"A served learner's own memory, {when}"
        yield Result(name, float(size), at_most=40, unit="MB")


if __name__ == "__main__":
    warm = warmed_course(None)
    if child := os.fork():
        sys.exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
    asyncio.run(tour(warm))
