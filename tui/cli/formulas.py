"""`stattutor formulas`."""

import argparse

from tui.cli.output import glyphs, say
from tui.course.course import load_course
from tui.course.formulas import formula_sheet
from tui.draw.canvas import Pane
from tui.draw.text import text_of


def configure(parser: argparse.ArgumentParser) -> None:
    """It has no options."""


def run(args: argparse.Namespace) -> int:
    course = load_course(args.course).whole()
    rows = text_of(formula_sheet(course, Pane(80, 0, glyphs(args.ascii))))
    none = "There are none. A page declares its own in a 'toml formulas' block."
    say("\n".join([f"{course.title}: formulas", "", *(rows or [none])]), args.ascii)
    return 0
