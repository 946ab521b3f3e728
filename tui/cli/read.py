"""`stattutor read`."""

import argparse
import re
from itertools import chain

from engine.errors import InputError
from tui.cli.output import glyphs
from tui.course.course import load_course
from tui.course.printing import Printer
from tui.draw.canvas import Pane


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("place", metavar="LESSON[:PAGE]", help="as in 'stattutor list'")
    add("--size", default="80x24", help="columns and rows for a figure (default 80x24)")
    one = parser.add_mutually_exclusive_group().add_argument
    one("--step", type=int, metavar="N", help="show each figure at this step, counting from 0")
    one("--beat", type=int, metavar="N", help="show one beat of a page, counting from 1")
    add("--no-pictures", action="store_true", help="words only, for a screen reader")
    add("--answers", action="store_true", help="end with the answers and the working")


def pane_of(args: argparse.Namespace) -> Pane:
    size = re.fullmatch(r"(\d{1,3})x(\d{1,3})", args.size.lower())
    if not size or not (40 <= int(size[1]) <= 300 and 12 <= int(size[2]) <= 100):
        raise InputError(f"--size is COLUMNSxROWS, from 40x12 to 300x100, not '{args.size}'.")
    return Pane(int(size[1]), int(size[2]), glyphs(args.ascii))


def run(args: argparse.Namespace) -> int:
    if args.step is not None and args.step < 0:
        raise InputError("--step counts from 0.")
    pane = pane_of(args)
    lesson, page = load_course(args.course).find(args.place)
    if lesson.faults:
        raise lesson.faults[0]
    one_page = ":" in args.place
    pages = [page] if one_page else lesson.pages
    if args.beat is None:
        printer = Printer(pane, args.step, not args.no_pictures)
        paragraphs = chain(
            [printer.heading(lesson.title, "=")],
            () if one_page else printer.opening(lesson),
            printer.pages(pages),
            printer.answers(pages) if args.answers else (),
        )
    elif one_page:
        # The screen keeps a column free on each side.
        printer = Printer(pane.sized(pane.width - 2), pictures=not args.no_pictures)
        paragraphs = chain(printer.beat(page, args.beat))
    else:
        raise InputError(f"--beat needs a page, such as {lesson.id}:{page.id}.")
    print("\n\n".join("\n".join(lines) for lines in paragraphs))
    return 0
