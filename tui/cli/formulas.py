"""`stattutor formulas`."""

import argparse

from tui.cli.output import glyphs, say
from tui.course.course import load_course
from tui.course.formulas import formula_sheet
from tui.draw.canvas import Pane


def configure(parser: argparse.ArgumentParser) -> None:
    """It has no options."""


def run(args: argparse.Namespace) -> int:
    course = load_course(args.course).whole()
    sheet = formula_sheet(course, Pane(80, 0, glyphs(args.ascii)))
    rows = ["".join(span.text for span in line) for line in sheet]
    none = "There are none. A page declares its own in a 'toml formulas' block."
    say("\n".join([f"{course.title}: formulas", "", *(rows or [none])]), args.ascii)
    return 0
