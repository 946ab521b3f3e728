"""Driving the tutor, and reading its screen, in tests."""

import asyncio
from contextlib import asynccontextmanager, suppress
from functools import cache, partial

from textual import events
from textual.errors import NoWidget
from textual.strip import Strip

from tui.app import Tutor
from tui.course.course import load_course
from tui.course.staging import opening_scene
from tui.learner.progress import Progress, local_file
from tui.learner.session import Session
from tui.learner.store import Store
from tui.screens.lesson import LessonScreen

# Textual's names for the characters that screens bind.
_NAMES = {"?": "question_mark", "/": "slash", "*": "asterisk"}
_PATIENCE = 200
"""Seconds. The engine may have to be compiled, on a busy machine."""


def make_session(folder=None, saved=True, **options):
    """Each save waits for the disk, which a test that makes hundreds should spare itself."""
    course = load_course(folder)
    return Session(course, Progress(Store(local_file() if saved else None), course.id), **options)


def scene_of(name, resamples=0):
    """The scene that a page of our course opens with, after `r` so many times."""
    return _opening(name).refitted(resamples=resamples).settled() if resamples else _opening(name)


@cache
def _opening(name):
    """Kept, so that the many tests of one page fit its models once."""
    return opening_scene(load_course().find(name).page.figure).settled()


class Learner:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def screen(self):
        return self.app.screen

    @property
    def text(self):
        """What every widget shows, put together from the back to the front."""
        screen, placed = self.screen, []
        for widget in screen.walk_children():
            with suppress(NoWidget):
                placed.append((screen.find_widget(widget), widget))
        rows = [Strip.blank(screen.size.width)] * screen.size.height
        for place, widget in sorted(placed, key=lambda pair: pair[0].order):
            seen = place.visible_region.intersection(screen.size.region)
            strips = widget.render_lines(seen.translate(-place.region.offset)) if seen else []
            for y, strip in enumerate(strips if widget.visible else [], seen.y):
                rows[y] = Strip.join([rows[y].crop(0, seen.x), strip, rows[y].crop(seen.right)])
        return "\n".join(row.text.rstrip() for row in rows)

    @property
    def words(self):
        """The screen's text with its line breaks undone."""
        return " ".join(self.text.split())

    @property
    def is_working(self):
        screen = self.screen
        every = self.app.marking, getattr(screen, "stocktaking", screen.jobs), *screen.all_jobs()
        return self.app.has_input_waiting or any(jobs.busy for jobs in every)

    async def settle(self):
        """Wait until every key has been dealt with, and the screen shows the result."""
        calm = 0
        async with asyncio.timeout(_PATIENCE):
            await asyncio.sleep(0)
            while calm < 3 and self.app.is_running:
                if self.is_working:  # Pausing the pilot costs far more than sleeping.
                    calm = 0
                    await asyncio.sleep(0.003)
                    continue
                await self.pilot.pause(0)
                nodes = self.screen.walk_children(with_self=True) if self.app.is_running else []
                waiting = any(node.message_queue_size for node in nodes)
                calm = 0 if waiting or (nodes and self.is_working) else calm + 1

    async def until(self, words):
        async with asyncio.timeout(_PATIENCE):
            while words not in self.words:
                await self.pilot.pause(0.02)

    def type(self, *keys):
        """Press keys in a burst, as a fast typist would. `Pilot.press` waits after each."""
        for key in keys:
            character = key if len(key) == 1 else " " if key == "space" else None
            self.app.post_message(events.Key(_NAMES.get(key, key), character))

    async def press(self, *keys):
        self.type(*keys)
        await self.settle()

    async def click(self, words):
        y, row = next((y, row) for y, row in enumerate(self.text.split("\n")) if words in row)
        await self.click_at(row.index(words), y)

    async def click_at(self, x, y):
        for kind in (events.MouseDown, events.MouseUp):
            self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))
        await self.settle()


@asynccontextmanager
async def tutor(place=None, size=(120, 36), session=None, opening=None, at=0):
    """A running tutor: at home, on a page, or on the screen that `opening` makes."""
    session = session or make_session()
    if place:
        opening = partial(LessonScreen, session.course.find(place), at)
    try:
        async with Tutor(session, opening).run_test(size=size) as pilot:
            learner = Learner(pilot)
            await learner.settle()
            yield learner
    finally:
        session.progress.store.close()
