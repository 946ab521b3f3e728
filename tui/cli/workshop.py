"""`stattutor workshop`."""

import argparse
from functools import partial
from pathlib import Path

from engine.errors import InputError
from engine.wording import counted
from tui.cli.local import importing, local_session
from tui.cli.output import say
from tui.terminal.detect import require_terminal
from tui.workshop.exercises import exercises, write_starters


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="where your exercise files are kept")
    parser.add_argument("--check", action="store_true", help="check every file once, and exit")


def run(args: argparse.Namespace) -> int:
    folder = Path(args.folder).resolve()
    if folder.exists() and not folder.is_dir():
        raise InputError(f"'{args.folder}' is a file. Give the workshop a folder.")
    if not args.check:
        try:
            require_terminal()
        except InputError as error:
            raise InputError(f"{error} 'workshop --check' needs no terminal.") from None
    if written := write_starters(folder):
        say(f"Wrote {counted(len(written), 'starter file')} in {folder}.", args.ascii)
    if args.check:
        return _check(folder, args.ascii)
    args.course = None  # The exercises link to our own lessons.
    with importing():
        from tui.app import run_tutor
        from tui.screens.workshop import WorkshopScreen
    return run_tutor(local_session(args), partial(WorkshopScreen, folder, args.folder))


def _check(folder: Path, force_ascii: bool) -> int:
    from tui.workshop.marking import verdict_on

    passed = 0
    for exercise in exercises():
        verdict = verdict_on(folder, exercise)
        passed += verdict.passed
        state = "pass" if verdict.passed else "FAIL" if verdict.started else "to do"
        details = verdict.lines[1:] if verdict.passed else verdict.lines
        say("\n       ".join([f"{state:<7}{exercise.file}", *details]), force_ascii)
    say(f"{passed} of {len(exercises())} exercises pass.", force_ascii)
    return int(passed < len(exercises()))
