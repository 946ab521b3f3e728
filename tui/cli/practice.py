"""`stattutor practice`."""

import argparse
from contextlib import closing
from functools import partial

from engine.errors import InputError
from tui.cli.local import importing, local_session
from tui.cli.output import glyphs
from tui.course.files import OURS
from tui.course.skills import find_skill
from tui.learner import sitting
from tui.learner.coach import Coach
from tui.learner.sitting import Sitting
from tui.plain.console import Console
from tui.plain.dialogue import Dialogue
from tui.terminal.detect import require_terminal


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add("skill", nargs="?", metavar="SKILL", help="as in 'stattutor skills' (default: today's)")
    add("--placement", action="store_true", help="find what you know, in at most 12 problems")
    add("--checkpoint", metavar="LESSON", help="test a lesson's skills, with no hints")
    add("--exam", type=int, metavar="PART", help="sit a mock exam on a part, counting from 1")
    add = parser.add_argument
    add("--algorithm", action="store_true", help="perform the skill's algorithm on a picture")
    add("--plain", action="store_true", help="line by line, as when there is no terminal")
    add("--no-pictures", action="store_true", help="line by line, with figures in words only")


def run(args: argparse.Namespace) -> int:
    session = local_session(args)
    with closing(session.progress.store):
        chosen = _choose(session.coach, args)
        if chosen and not (args.plain or args.no_pictures) and _can_draw():
            with importing():
                from tui.app import run_tutor
                from tui.screens.practice.screen import PracticeScreen
            return run_tutor(session, partial(PracticeScreen, chosen))
        folder = session.course.folder
        program = ["stattutor", *["--course", str(folder)] * (folder != OURS)]
        console = Console(glyphs(args.ascii), pictures=not args.no_pictures)
        Dialogue(session, console, program).hold(chosen)
    return 0


def _can_draw() -> bool:
    try:
        require_terminal()
    except InputError:
        return False
    return True


def _choose(coach: Coach, args: argparse.Namespace) -> Sitting | None:
    course = coach.course.whole()
    if not coach.skills:
        raise InputError("This course has no skills to practise. They go in its skills.toml.")
    if args.algorithm:
        if args.skill is None:
            skills = ", ".join(one.id for one in coach.skills.values() if one.algorithms)
            raise InputError(f"--algorithm needs a skill. These have one: {skills or 'none'}.")
        return sitting.algorithm(coach, find_skill(course, args.skill))
    if args.skill is not None:
        return sitting.practice(coach, find_skill(course, args.skill))
    if args.placement:
        return sitting.placement(coach)
    if args.checkpoint is not None:
        return sitting.checkpoint(coach, course.lesson(args.checkpoint))
    if args.exam is None:
        return sitting.today(coach)
    # A part that is all optional, such as the primer, has no number.
    parts = [i for i, (_, each) in enumerate(course.parts) if not all(one.optional for one in each)]
    if not 1 <= args.exam <= len(parts):
        raise InputError(f"There is no part {args.exam}. The last is {len(parts)}.")
    return sitting.exam(coach, parts[args.exam - 1])
