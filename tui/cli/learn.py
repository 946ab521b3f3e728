"""`stattutor` and `stattutor learn`."""

import argparse
from functools import partial

from tui.cli.local import importing, local_session
from tui.course.course import load_course
from tui.terminal.detect import require_terminal


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("place", nargs="?", metavar="LESSON[:PAGE]", help="as in 'stattutor list'")


def run(args: argparse.Namespace) -> int:
    course = load_course(args.course)
    place = args.place and course.find(args.place)  # A wrong name matters more than no terminal.
    require_terminal()
    session, opening = local_session(args, course), None
    with importing():
        from tui.app import run_tutor

        if place:
            from tui.screens.lesson import LessonScreen
            from tui.screens.page import COVER

            opening = partial(LessonScreen, place, 0 if ":" in args.place else COVER)
    return run_tutor(session, opening)
