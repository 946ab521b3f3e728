"""`stattutor fit`: fit one model to a table, and print a report, JSON or a script."""

import argparse
from pathlib import Path

from engine.assessment.fitting import MODELS
from engine.errors import InputError
from engine.wording import counted
from tui.analysis.fitting import analyse
from tui.analysis.opening import STANDARD_INPUT
from tui.analysis.predicting import predict_table, read_to_predict
from tui.analysis.rows import prepare
from tui.cli.fit_json import fit_json
from tui.cli.fit_progress import progress
from tui.cli.model_flags import add_model_flags, read_plan
from tui.cli.question_flags import add_question_flags, read_question
from tui.cli.table_flags import add_table_flags
from tui.lab.files import destination, save
from tui.tables import bundled


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", choices=MODELS, metavar="MODEL", help=", ".join(MODELS))
    add_question_flags(parser, "0 for none (10; for a forest, 0)")
    add_model_flags(parser)
    add = parser.add_argument_group("taking it further").add_argument
    add("--predict", metavar="FILE", help="rows to predict, which need no response")
    add("--out", metavar="OUT", help="the CSV file to write them to, with their predictions")
    add("--script", choices=("python", "r"), type=str.lower, help="print one that repeats the fit")
    add_table_flags(parser)


def run(args: argparse.Namespace) -> int:
    plan, out = read_plan(args), _out(args)
    if args.script and args.json:
        raise InputError("Give --script or --json, not both.")
    with progress("Reading"):
        rows = prepare(read_question(args), one_number=args.model == "poly")
        unknown = read_to_predict(args.predict, rows) if out else None
    with progress("Fitting"):
        analysis = analyse(rows, plan)
    notes = analysis.notes
    if out and unknown:
        with progress("Predicting"):
            predicted = predict_table(unknown, rows, analysis.fit)
        save(out, predicted.parts, replace=True)
        notes += (*predicted.notes, f"Wrote {counted(predicted.rows, 'row')} to {args.out}.")
    if args.script:
        from tui.analysis.scripts import script

        print(script(analysis, args.script), end="")
    elif args.json:
        with progress("Scoring"):
            text = fit_json(analysis, notes)
        print(text)
    else:
        from tui.cli.fit_report import print_report

        print_report(analysis, notes, args.ascii)
    return 0


def _out(args: argparse.Namespace) -> Path | None:
    """Where the predictions go. It is never a file that the command reads."""
    if (args.predict is None) != (args.out is None):
        raise InputError("--predict FILE and --out OUT go together: the rows, and where to write.")
    if args.out is None:
        return None
    inputs = [file for file in (args.file, args.test, args.predict) if file is not None]
    if args.predict == STANDARD_INPUT and inputs.count(STANDARD_INPUT) > 1:
        raise InputError("Standard input can hold only one of the tables.")
    if args.out == "-" or Path(args.out).suffix.lower() in (".xlsx", ".xls"):
        raise InputError("--out writes a CSV file. Give it a name such as predictions.csv.")
    sources = (Path("/dev/stdin") if f == STANDARD_INPUT else bundled.locate(f) for f in inputs)
    return destination(Path(args.out), list(sources))
