"""`stattutor search`."""

import argparse
import shutil
import sys

from tui.cli.output import glyphs, say
from tui.course.course import load_course
from tui.course.search import search_course
from tui.draw.canvas import Pane


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", nargs="+", metavar="WORDS", help="words, or a symbol or its name")


def run(args: argparse.Namespace) -> int:
    course, query = load_course(args.course).whole(), " ".join(args.words)
    if not (hits := search_course(course, query)):
        say(f"No page has '{query}'. Try fewer words, or the start of one.", args.ascii)
        return 1
    pane = Pane(shutil.get_terminal_size().columns, 0, glyphs(args.ascii))
    places = max(len(str(hit.place)) for hit in hits)
    for place, title, line in hits:
        row = pane.glyphs.spell(f"{place!s:<{places}}  {title}: {line}")
        print(pane.shorten(row, pane.width) if sys.stdout.isatty() else row)
    return 0
