"""The `stattutor` command. Each command's module is imported only when that command runs."""

import argparse
import importlib
import io
import os
import re
import sys
from collections.abc import Sequence
from typing import NoReturn

from engine import loading
from engine.errors import InputError, suggest
from engine.wording import capitalised

# Command: (module in tui.cli, what it does). A module has `configure(parser)` and `run(args)`.
COMMANDS = {
    "learn": ("learn", "open a lesson or a page"),
    "list": ("listing", "list the lessons, with your progress"),
    "read": ("read", "print a lesson as plain text"),
    "figure": ("figure", "save a page's figure as SVG, for slides"),
    "search": ("search", "find pages and terms"),
    "formulas": ("formulas", "print the formula sheet"),
    "practice": ("practice", "do today's review, or practise one skill"),
    "skills": ("skills", "list the skills, with your level in each"),
    "worksheet": ("worksheet", "print fresh problems for paper"),
    "lab": ("lab", "explore a table of your own"),
    "fit": ("fit", "fit a model to a table and print the result"),
    "compare": ("compare", "score every method on a table, on the same folds"),
    "summary": ("summary", "describe each column of a table"),
    "workshop": ("workshop", "write the algorithms yourself, with every save checked"),
    "check": ("check", "check a course for faults"),
    "new": ("new", "start a course of your own"),
    "serve": ("serve", "serve the course to a class over SSH"),
    "class": ("classroom", "manage a class: its roster, assignments and marks"),
}
_WRONG_CHOICE = re.compile(r"argument -*(\S+): invalid choice: (.*) \(choose from (.*)\)")


class Parser(argparse.ArgumentParser):
    """Reports a mistake as one message, like every other mistake."""

    def error(self, message: str) -> NoReturn:
        if wrong := _WRONG_CHOICE.fullmatch(message):
            name, choices = wrong[1].lower(), wrong[3].replace("'", "").split(", ")
            raise InputError(f"There is no {name} {wrong[2]}. {suggest(wrong[2][1:-1], choices)}")
        if message.startswith("unrecognized arguments: --"):
            flag = message.split()[2].partition("=")[0]
            flags = set(re.findall(r"(?<= )--\w[\w-]*", self.format_help()))
            message = f"there is no option {flag}. {suggest(flag, sorted(flags))}"
            if flag in ("--ascii", "--course", "--version"):
                message = f"{flag} goes before the command, straight after 'stattutor'."
        raise InputError(f"{message} (see '{self.prog} --help')")


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    commands = "\n".join(f"  {name:<10}{does}" for name, (_, does) in COMMANDS.items())
    parser = Parser(
        prog="stattutor",
        description="A terminal tutor for statistical learning. With no command, opens the course.",
        epilog=f"commands:\n{commands}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    parser.add_argument("--ascii", action="store_true", help="send only 7-bit characters")
    parser.add_argument("--course", metavar="DIR", help="use the course in this folder")
    parser.add_argument("command", nargs="?", choices=COMMANDS, metavar="COMMAND")
    parser.add_argument("rest", nargs=argparse.REMAINDER, help=argparse.SUPPRESS)
    args = parser.parse_args(argv)
    if args.version:
        args.run = _print_version
        return args
    name, does = COMMANDS[args.command or "learn"]
    module = importlib.import_module(f"tui.cli.{name}")
    own = Parser(prog=f"stattutor {args.command}", description=capitalised(does) + ".")
    module.configure(own)
    own.set_defaults(run=module.run)
    return own.parse_args(args.rest, args)


def _print_version(_: argparse.Namespace) -> int:
    from importlib.metadata import version  # Too slow to import for every command.

    print("stattutor", version("stattutor"))
    return 0


def _explain_wait() -> None:
    print(f"\r{loading.COMPILING}.", file=sys.stderr)


def main(argv: Sequence[str] | None = None) -> int:
    # BLAS's idle threads spin, and would take cores from the screen and from the engine's threads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if sys.stderr.isatty():
        loading.on_compiling.append(_explain_wait)
    try:
        args = parse(argv)
        status: int = args.run(args)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has gone, as with `| head`. Python would complain again when it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (InputError, OSError, MemoryError) as error:
        error.__traceback__ = None  # Its frames may hold the memory that ran out.
        from tui.cli.output import complain

        complain(error, argv)
        return 2
    except KeyboardInterrupt:
        return 130
    return status
