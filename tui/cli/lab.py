"""`stattutor lab`."""

import argparse
from dataclasses import replace
from functools import partial
from pathlib import Path

from engine.assessment.fitting import MODELS
from engine.errors import InputError
from tui.cli.local import importing, local_session
from tui.cli.question_flags import add_scoring_flags
from tui.cli.table_flags import WHERE_HELP, add_table_flags, read_options
from tui.tables import bundled
from tui.tables.options import Kind, ReadOptions
from tui.terminal.detect import require_terminal

QUICK_BYTES = 2_000_000
"""A file this small is read before the screen opens, so that a mistake ends the command."""
_ASKS = (
    "drop", "where", "complete_rows", "test", "holdout", "holdout_after", "folds", "seed",
    "fold_column", "positive", "threshold",
)  # fmt: skip
_KINDS: dict[str, Kind] = {"regression": "quantitative", "classification": "qualitative"}


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "file",
        nargs="?",
        metavar="FILE",
        help="a table or a bundled set; without one, the lab offers a choice",
    )
    add("--target", metavar="COLUMN", default="", help="the response, or such as 'Sales > 8'")
    add("--feature", metavar="COLUMN", action="append", default=[], help="a predictor; repeat it")
    add("--log", metavar="COLUMN", action="append", default=[], help="use this column's logarithm")
    add("--drop", metavar="COLUMN", action="append", default=[], help="leave it out; repeat it")
    add("--where", metavar="CONDITION", action="append", default=[], help=WHERE_HELP)
    add("--model", choices=MODELS, default="tree", metavar="MODEL", help=", ".join(MODELS))
    add("--task", choices=_KINDS, help="replaces the guess")
    add_scoring_flags(parser, "how many (10)")
    parser.set_defaults(seed=None)
    add_table_flags(parser)


def run(args: argparse.Namespace) -> int:
    options = read_options(args)
    if args.task and not args.target:
        raise InputError("--task describes the response, so give --target too.")
    if args.task:
        options = options.with_kind(args.target, _KINDS[args.task])
    if "-" in (args.file, args.test):
        raise InputError("The lab reads keys from standard input. Give it a file, or use 'fit'.")
    asked = args.target or args.feature or args.log
    given = {name: getattr(args, name) for name in _ASKS}
    asks = {
        name: tuple(value) if isinstance(value, list) else value
        for name, value in given.items()
        if value is not None and value is not False and value != []
    }
    if args.file is None and (asked or asks or options != ReadOptions()):
        raise InputError("Those flags describe a table, so give its FILE too.")
    if args.file is None:
        require_terminal()
        with importing():
            from tui.app import run_tutor
            from tui.screens.lab.sources import SourceScreen
        return run_tutor(local_session(args), SourceScreen)
    with importing():
        from tui.analysis.rows import prepare
        from tui.app import run_tutor
        from tui.lab.models import Models
        from tui.lab.sources import Source
        from tui.lab.study import Study
        from tui.screens.lab.columns import ColumnsScreen

    path, study = bundled.locate(args.file), None
    named = tuple(args.feature), tuple(args.log)
    source = Source(Path(args.file).name, path, args.target, *named)
    if name := bundled.name_of(args.file):
        usual = Source.of_bundled(name)
        source = replace(source, name=name, credit=usual.credit) if asked else usual
    source = replace(source, asks=asks, model=args.model)
    if not path.is_file() or path.stat().st_size <= QUICK_BYTES:
        study = Study.read(source, options).asked(source)
        if study.target and not study.features:
            prepare(study.asks, study.table)  # This says why no column is usable.
        if study.target and (reason := Models.of(study, served=False).why_not(args.model)):
            raise InputError(f"--model {args.model} {reason}.")
    require_terminal()
    opening = partial(ColumnsScreen, source, options, study, onward=bool(args.target))
    return run_tutor(local_session(args), opening)
