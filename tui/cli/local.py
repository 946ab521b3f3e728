"""The session of someone at this machine."""

import argparse
import gc
from collections.abc import Iterator
from contextlib import contextmanager

from tui.course.course import Course, load_course
from tui.learner.progress import Progress, local_file
from tui.learner.session import Session
from tui.learner.store import Store


def local_session(
    args: argparse.Namespace, course: Course | None = None, *, read_only: bool = False
) -> Session:
    course = course or load_course(args.course)
    store = Store(local_file(), read_only=read_only)
    return Session(course, Progress(store, course.id), force_ascii=args.ascii)


@contextmanager
def importing() -> Iterator[None]:
    """Imports make objects that last for good, so the collector need never look at them."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.set_threshold(10_000)  # There are more imports to come, and drawing makes few cycles.
        gc.enable()
