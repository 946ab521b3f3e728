"""`stattutor fit`: fit one model to a table, and print a report or JSON."""

import argparse
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np

from engine import work
from engine.arrays import Indices
from engine.assessment.fitting import DEFAULT_FOLDS, MODELS, Settings, fit, seeded_folds
from engine.errors import InputError
from engine.trees.impurity import IMPURITIES
from engine.wording import listed
from tui.cli.fit_json import fit_json
from tui.cli.fit_progress import progress
from tui.cli.table_flags import add_table_flags, read_options
from tui.tables.limits import MAX_BYTES
from tui.tables.reading import read_table
from tui.tables.selecting import Selection, select
from tui.tables.table import Table

STANDARD_INPUT = "-"


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("model", choices=MODELS, metavar="MODEL", help=", ".join(MODELS))
    add("file", metavar="FILE", help="a table, or - for standard input")
    add("--target", metavar="COLUMN", required=True, help="the response")
    add("--feature", metavar="COLUMN", action="append", help="a predictor; repeat for more")
    add("--log", metavar="COLUMN", action="append", default=[], help="use this column's logarithm")
    add("--task", choices=("regression", "classification"), help="replaces the guess")
    add("--json", action="store_true", help="print JSON in place of the report")

    add = parser.add_argument_group("scoring").add_argument
    add("--test", metavar="FILE", help="rows to score on")
    add("--folds", metavar="K", type=_whole(0), help="0 for none (10; for a forest, 0)")
    add("--fold-column", metavar="COLUMN", help="a column that names each row's fold")
    add("--seed", metavar="N", type=_whole(0), default=0, help="for folds and forests (0)")

    add = parser.add_argument_group("tree, forest and boost").add_argument
    add("--criterion", choices=IMPURITIES, help="how classification trees grow (gini)")
    add(
        "--min-split", metavar="N", type=_whole(1), help="rows that a split needs (tree 20, else 2)"
    )
    add(
        "--min-leaf",
        metavar="N",
        type=_whole(1),
        help="rows in a leaf (tree 7, forest 1, boost 10)",
    )
    add("--max-leaves", metavar="N", type=_whole(1), help="stop a tree at this many leaves")
    add("--trees", metavar="N", type=_whole(1), help="how many (forest 500; boost chooses)")
    add("--features-per-split", metavar="M", type=_whole(1), help="forest (p/3, or sqrt p)")
    add("--splits", metavar="D", type=_whole(1), help="boost: splits in each tree (chosen)")
    add("--rate", metavar="R", type=_rate, help="boost: shrinkage (0.1)")

    add("--burn-in", metavar="N", type=_whole(0), help="bart: sweeps thrown away (250)")
    add("--sweeps", metavar="N", type=_whole(1), help="bart: sweeps after those (500)")

    add = parser.add_argument_group("knn and poly").add_argument
    add("--k", metavar="N", type=_whole(1), help="neighbours (chosen by cross-validation)")
    add(
        "--no-standardize",
        "--no-standardise",
        dest="standardise",
        action="store_false",
        default=None,
        help="knn: leave the predictors in their own units",
    )
    add("--degree", metavar="N", type=_whole(0), help="poly (chosen by cross-validation)")
    add_table_flags(parser)


def run(args: argparse.Namespace) -> int:
    settings = _settings(args)
    _check_scoring(args)
    with progress("Reading"):
        with work.part(0, 2 if args.test else 1):
            table = _read(args.file, args)
            train = _select(table, args)
        test = None
        if args.test is not None:
            with work.part(1, 2):
                test = train.apply(_read(args.test, args, like=table))
    with progress("Fitting"):
        result = fit(train.data, settings, _folds(table, train, args), test.data if test else None)
    result = replace(result, notes=(*train.notes, *(test.notes if test else ()), *result.notes))
    if args.json:
        with progress("Scoring"):
            text = fit_json(result, train.rows_dropped)
        print(text)
    else:
        from tui.cli.fit_report import print_report

        print_report(result, args.ascii)
    return 0


def _whole(least: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and len(text) <= 18 and int(text) >= least):
            raise argparse.ArgumentTypeError(f"needs a whole number from {least}, not '{text}'")
        return int(text)

    return parse


def _rate(text: str) -> float:
    try:
        if 0 < float(text) <= 1:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"needs a number above 0 and at most 1, not '{text}'")


def _settings(args: argparse.Namespace) -> Settings:
    names = dict.fromkeys(name for used in MODELS.values() for name in used)
    given = {name: value for name in names if (value := getattr(args, name)) is not None}
    for name in given:
        if name not in MODELS[args.model]:
            flag = "no-standardize" if name == "standardise" else name.replace("_", "-")
            models = listed([model for model, used in MODELS.items() if name in used])
            raise InputError(f"--{flag} applies to {models}, not to {args.model}.")
    return Settings(args.model, args.seed, **given)


def _check_scoring(args: argparse.Namespace) -> None:
    if args.folds == 1:
        raise InputError("--folds 1 leaves no rows to train on. Use 2 or more, or 0 for none.")
    if args.folds is not None and args.fold_column is not None:
        raise InputError("Give --folds or --fold-column, not both.")
    if args.file == args.test == STANDARD_INPUT:
        raise InputError("Standard input can hold the training rows or the test rows, not both.")


def _read(file: str, args: argparse.Namespace, like: Table | None = None) -> Table:
    options = read_options(args)
    if file != STANDARD_INPUT:
        return read_table(Path(file), options, name=Path(file).name, like=like)
    if sys.stdin is None or sys.stdin.isatty():
        raise InputError("The file - means standard input, but no table is piped in.")
    # One byte past the limit is enough for the reader to refuse.
    content = sys.stdin.buffer.read(MAX_BYTES + 1)
    return read_table(content, options, name="Standard input", like=like)


def _select(table: Table, args: argparse.Namespace) -> Selection:
    exclude = [] if args.fold_column is None else [table.column(args.fold_column).name]
    for name in (args.target, *(args.feature or ())):
        if table.column(name).name in exclude:
            raise InputError(f"'{name}' names the folds, so the model cannot use it too.")
    labels = []
    if args.model == "poly" and not args.feature:
        others = [c for c in table.columns if not c.left_out and c.name not in exclude]
        others = [c for c in others if c is not table.column(args.target)]
        if not all(column.variable.qualitative for column in others):
            labels = [column.name for column in others if column.variable.qualitative]
    chosen = select(
        table,
        args.target,
        args.feature,
        task=args.task,
        log=args.log,
        exclude=exclude + labels,
        complete_rows=args.complete_rows or args.model == "poly",
    )
    if unused := sorted(chosen.logged - set(chosen.sources)):
        raise InputError(f"--log names '{unused[0]}', which this fit does not use.")
    notes = (f"'{name}' is left out: a polynomial cannot use labels." for name in labels)
    # A polynomial drops training rows that lack its predictor, but still predicts such test rows.
    return replace(chosen, notes=(*chosen.notes, *notes), complete_rows=args.complete_rows)


def _folds(table: Table, train: Selection, args: argparse.Namespace) -> Indices | None:
    if args.fold_column is None:
        usual = 0 if args.model == "forest" else DEFAULT_FOLDS
        return seeded_folds(train.data.n, usual if args.folds is None else args.folds, args.seed)
    column = table.column(args.fold_column)
    values = column.values[train.rows]
    if (missing := np.isnan(values)).any():
        place = table.place(train.rows[missing.argmax()])
        raise InputError(f"'{column.name}' gives no fold for {place}.")
    names, folds = np.unique(values, return_inverse=True)
    if len(names) < 2:
        raise InputError(f"'{column.name}' names one fold, and cross-validation needs two or more.")
    return folds
