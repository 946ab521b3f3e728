"""The flags that choose rows, columns and scoring, shared by `fit`, `compare` and `lab`."""

import argparse

from tui.analysis.question import Question
from tui.analysis.settings import share, whole
from tui.cli.table_flags import FILE_HELP, WHERE_HELP, read_options


def add_question_flags(
    parser: argparse.ArgumentParser, usual_folds: str, *, on_screen: bool = False
) -> None:
    """`on_screen` is for the lab, which can ask for the file and the response itself."""

    def repeated(flag: str, metavar: str, does: str) -> None:
        parser.add_argument(flag, metavar=metavar, action="append", default=[], help=does)

    add = parser.add_argument
    if on_screen:
        does = "a table or a bundled set; without one, the lab offers a choice"
        add("file", nargs="?", metavar="FILE", help=does)
    else:
        add("file", metavar="FILE", help=FILE_HELP)
        add("--json", action="store_true", help="print JSON in place of the report")
    does = "the response, or such as 'Sales > 8'"
    add("--target", metavar="COLUMN", required=not on_screen, default="", help=does)
    repeated("--feature", "COLUMN", "a predictor; repeat for more")
    repeated("--drop", "COLUMN", "leave a column out; repeat for more")
    repeated("--log", "COLUMN", "use this column's logarithm")
    repeated("--where", "CONDITION", WHERE_HELP)
    add("--task", choices=("regression", "classification"), help="replaces the guess")
    add = parser.add_argument_group("scoring").add_argument
    add("--test", metavar="FILE", help="rows to score on")
    add("--holdout", metavar="SHARE", type=share(), help="test on these rows: 0.25, 25%% or 1/4")
    add("--holdout-after", metavar="N", type=whole(1), help="test on all but the first N rows")
    add("--folds", metavar="K", type=whole(0), help=usual_folds)
    add("--fold-column", metavar="COLUMN", help="a column that names each row's fold")
    add("--seed", metavar="N", type=whole(0), default=0, help="for every random draw (0)")
    add("--positive", metavar="CLASS", help="of two classes, the one to look for (the second)")
    add("--threshold", metavar="P", type=share(0, 1), help="predict it from this probability up")


def read_question(args: argparse.Namespace) -> Question:
    return Question(
        file=args.file,
        target=args.target,
        features=tuple(args.feature),
        drop=tuple(args.drop),
        log=tuple(args.log),
        where=tuple(args.where),
        task=args.task,
        complete_rows=args.complete_rows,
        options=read_options(args),
        test=args.test,
        holdout=args.holdout,
        holdout_after=args.holdout_after,
        folds=args.folds,
        fold_column=args.fold_column,
        seed=args.seed,
        positive=args.positive,
        threshold=args.threshold,
    )
