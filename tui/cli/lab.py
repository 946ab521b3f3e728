"""`stattutor lab`."""

import argparse
from dataclasses import replace
from functools import partial
from pathlib import Path

from engine.assessment.fitting import MODELS
from engine.errors import InputError
from tui.analysis.question import Question
from tui.cli.local import importing, local_session
from tui.cli.question_flags import add_question_flags, read_question
from tui.cli.table_flags import add_table_flags
from tui.tables import bundled
from tui.tables.options import Kind
from tui.terminal.detect import require_terminal

QUICK_BYTES = 2_000_000
"""A file this small is read before the screen opens, so that a mistake ends the command."""
_SET_APART = ("file", "target", "features", "log", "task", "options")
"""The parts of a question that a `Source` or its reading has a place for."""
_KINDS: dict[str, Kind] = {"regression": "quantitative", "classification": "qualitative"}


def configure(parser: argparse.ArgumentParser) -> None:
    add_question_flags(parser, "how many (10)", on_screen=True)
    does = ", ".join(MODELS)
    parser.add_argument("--model", choices=MODELS, default="tree", metavar="MODEL", help=does)
    add_table_flags(parser)


def run(args: argparse.Namespace) -> int:
    question, blank = read_question(args), Question(args.file, "")
    options = question.options
    if args.task and not args.target:
        raise InputError("--task describes the response, so give --target too.")
    if args.task:
        options = options.with_kind(args.target, _KINDS[args.task])
    if "-" in (args.file, args.test):
        raise InputError("The lab reads keys from standard input. Give it a file, or use 'fit'.")
    if args.file is None and question != blank:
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
    source = Source(Path(args.file).name, path, question.target, question.features, question.log)
    if name := bundled.name_of(args.file):
        usual, is_asked = Source.of_bundled(name), args.target or args.feature or args.log
        source = replace(source, name=name, credit=usual.credit) if is_asked else usual
    asks = {name: value for name, value in vars(question).items() if name not in _SET_APART}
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
