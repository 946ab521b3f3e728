"""Driving the tutor, and reading its screen, in tests."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial

from textual import events

from tui.app import Tutor
from tui.course.course import load_course
from tui.course.staging import opening_scene
from tui.draw.palette import plain
from tui.learner.progress import Progress, local_file
from tui.learner.session import Session
from tui.learner.store import Store
from tui.screens.lesson import LessonScreen


def make_session(folder=None, **options):
    course = load_course(folder)
    return Session(course, Progress(Store(local_file()), course.id), **options)


def scene_of(name, resamples=0):
    """The scene that a page of our course opens with, after `r` so many times."""
    scene = opening_scene(load_course().find(name).page.figure)
    return scene.refitted(resamples=resamples).settled()


class Learner:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def screen(self):
        return self.app.screen

    @property
    def text(self):
        return "\n".join(plain(self.screen.surface.canvas))

    @property
    def words(self):
        """The screen's text with its line breaks undone."""
        return " ".join(self.text.split())

    async def settle(self):
        while True:
            await self.pilot.pause(0)
            self.screen.redraw()
            if not any(job.busy for job in self.screen.jobs()):
                return
            await asyncio.sleep(0.002)

    async def press(self, *keys):
        """Press keys in a burst, as a fast typist would, and wait for the result."""
        for key in keys:
            character = key if len(key) == 1 else " " if key == "space" else None
            self.app.post_message(events.Key(key, character))
        await self.settle()

    async def click(self, words):
        y, row = next((y, row) for y, row in enumerate(self.text.split("\n")) if words in row)
        x = row.index(words)
        self.app.post_message(events.MouseDown(None, x, y, 0, 0, 1, False, False, False, x, y))
        await self.settle()


@asynccontextmanager
async def tutor(place=None, size=(120, 36), session=None, opening=None):
    """A running tutor: at home, on a page, or on the screen that `opening` makes."""
    session = session or make_session()
    if place:
        opening = partial(LessonScreen, session.course.find(place))
    try:
        async with Tutor(session, opening).run_test(size=size) as pilot:
            learner = Learner(pilot)
            await learner.settle()
            yield learner
    finally:
        session.progress.store.close()
