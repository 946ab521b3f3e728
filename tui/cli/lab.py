"""`stattutor lab`."""

import argparse
from dataclasses import replace
from functools import partial
from pathlib import Path

from engine.errors import InputError
from tui.cli.local import importing, local_session
from tui.cli.table_flags import add_table_flags, read_options
from tui.tables import bundled
from tui.tables.options import Kind, ReadOptions
from tui.terminal.detect import require_terminal

QUICK_BYTES = 2_000_000
"""A file this small is read before the screen opens, so that a mistake ends the command."""
_KINDS: dict[str, Kind] = {"regression": "quantitative", "classification": "qualitative"}


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "file",
        nargs="?",
        metavar="FILE",
        help="a table or a bundled set; without one, the lab offers a choice",
    )
    add("--target", metavar="COLUMN", default="", help="the response; opens on the tree")
    add("--feature", metavar="COLUMN", action="append", default=[], help="a predictor; repeat it")
    add("--log", metavar="COLUMN", action="append", default=[], help="use this column's logarithm")
    add("--task", choices=_KINDS, help="replaces the guess")
    add_table_flags(parser)


def run(args: argparse.Namespace) -> int:
    options = read_options(args)
    if args.task and not args.target:
        raise InputError("--task describes the response, so give --target too.")
    if args.task:
        options = options.with_kind(args.target, _KINDS[args.task])
    if args.file == "-":
        raise InputError("The lab reads keys from standard input. Give it a file, or use 'fit'.")
    asked = args.target or args.feature or args.log or args.complete_rows
    if args.file is None and (asked or options != ReadOptions()):
        raise InputError("Those flags describe a table, so give its FILE too.")
    if args.file is None:
        require_terminal()
        with importing():
            from tui.app import run_tutor
            from tui.screens.lab.sources import SourceScreen
        return run_tutor(local_session(args), SourceScreen)
    with importing():
        from tui.app import run_tutor
        from tui.lab.sources import Source
        from tui.lab.study import Study
        from tui.screens.lab.columns import ColumnsScreen
        from tui.tables.selecting import select

    path, study = bundled.locate(args.file), None
    source = Source(
        Path(args.file).name,
        path,
        args.target,
        tuple(args.feature),
        tuple(args.log),
        complete_rows=args.complete_rows,
    )
    if name := bundled.name_of(args.file):
        usual = Source.of_bundled(name)
        source = replace(source, credit=usual.credit) if asked else usual
    if not path.is_file() or path.stat().st_size <= QUICK_BYTES:
        study = Study.read(source, options).asked(source)
        if study.target:
            select(
                study.table,
                study.target,
                source.features,
                log=source.log,
                complete_rows=args.complete_rows,
            )
    require_terminal()
    opening = partial(ColumnsScreen, source, options, study, onward=bool(args.target))
    return run_tutor(local_session(args), opening)
