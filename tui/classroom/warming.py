"""Work done once in the template, which every learner then shares."""

import asyncio
import ctypes
import gc
import importlib
import pkgutil
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import cast

from textual.pilot import Pilot

from engine import loading
from engine.errors import InputError
from tui.app import Tutor
from tui.course.course import Course, Place, load_course
from tui.lab.sources import Source
from tui.lab.study import Study
from tui.learner.progress import Progress
from tui.learner.session import Session
from tui.learner.store import Store
from tui.screens.lesson import LessonScreen
from tui.tables import bundled
from tui.tables.options import ReadOptions

_LIBRARIES = ("plotext", "anyascii", "numpy.random", "tui.terminal.posix")
_PACKAGES = ("engine", "tui.draw", "tui.figures", "tui.course", "tui.widgets", "tui.screens")


def warmed_course(folder: str | None) -> Course:
    _import_everything()
    loading.load()
    for name in bundled.SETS:
        bundled.load(name)
    # The lab reads a table as it would a user's, which loads the models of text encodings.
    Study.read(Source.of_bundled(next(iter(bundled.SETS))), ReadOptions(), served=True)
    course = load_course(folder)
    likely = [*islice(course.places(), 1), *(course.get(name) for name, _ in course.highlights[:9])]
    places = [place for place in dict.fromkeys(likely) if place]
    tutor = Tutor(Session(course, Progress(Store(None), course.id), served=True))
    asyncio.run(tutor.run_async(headless=True, size=(80, 24), auto_pilot=partial(_tour, places)))
    # A lock that a thread held at the fork would be held for ever.
    for thread in threading.enumerate():
        if thread is not threading.current_thread():
            thread.join()
    gc.collect()
    gc.freeze()  # The collector writes to every object that it visits, and a fork would copy each.
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):  # Only glibc has it, or needs it.
        gc.callbacks.append(partial(_give_back, trim))
    return course


def _give_back(trim: Callable[[int], int], phase: str, collection: dict[str, int]) -> None:
    """Pages that are freed amid the heap, as a forest's are, stay the process's until this."""
    if phase == "stop" and collection["generation"] > 0:
        trim(0)


def _import_everything() -> None:
    for name in _LIBRARIES:
        importlib.import_module(name)
    for name in _PACKAGES:
        for module in pkgutil.walk_packages(importlib.import_module(name).__path__, f"{name}."):
            if "workshop" not in module.name:
                importlib.import_module(module.name)


async def _tour(places: list[Place], pilot: Pilot[object]) -> None:
    """Use the pages as a learner would, which fills whatever caches they have."""
    tutor = cast(Tutor, pilot.app)
    for place in places:
        with suppress(InputError):
            await tutor.push_screen(screen := LessonScreen(place))
            for key in ("home", "right", "end", "left", "0"):
                tutor.simulate_key(key)
                await pilot.pause(0)
                while tutor.has_input_waiting or any(jobs.busy for jobs in screen.all_jobs()):
                    if tutor.return_code:  # It has hit a fault, and will say so as it ends.
                        return
                    await pilot.pause(0.002)
            await tutor.pop_screen()
    tutor.exit()
