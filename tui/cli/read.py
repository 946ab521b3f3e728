"""`stattutor read`."""

import argparse
import re

from engine.errors import InputError
from tui.cli.output import glyphs, say
from tui.course.course import load_course
from tui.course.printing import print_page
from tui.draw.canvas import Pane


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("place", metavar="LESSON[:PAGE]", help="as in 'stattutor list'")
    add("--size", default="80x24", help="columns and rows for a figure (default 80x24)")
    add("--step", type=int, metavar="N", help="show each figure at this step, counting from 0")
    add("--no-pictures", action="store_true", help="words only, for a screen reader")
    add("--answers", action="store_true", help="add the working and the questions' answers")


def run(args: argparse.Namespace) -> int:
    size = re.fullmatch(r"(\d{1,3})x(\d{1,3})", args.size.lower())
    if not size or not (40 <= int(size[1]) <= 300 and 12 <= int(size[2]) <= 100):
        raise InputError(f"--size is COLUMNSxROWS, from 40x12 to 300x100, not '{args.size}'.")
    if args.step is not None and args.step < 0:
        raise InputError("--step counts from 0.")
    pane = Pane(int(size[1]), int(size[2]), glyphs(args.ascii))
    lesson, page = load_course(args.course).find(args.place)
    if lesson.faults:
        raise lesson.faults[0]
    pages = [page] if ":" in args.place else lesson.pages
    say(f"{lesson.title}\n{'=' * min(pane.width, pane.measure(lesson.title))}", args.ascii)
    for page in pages:
        printed = print_page(
            page, pane, args.step, pictures=not args.no_pictures, answers=args.answers
        )
        print("", *printed, sep="\n")
    return 0
