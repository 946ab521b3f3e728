"""`stattutor compare`: every method that applies, on the same folds."""

import argparse

from engine.assessment.comparison import CANDIDATES, NAMES
from engine.wording import counted, listed
from tui.analysis.comparing import Compared, compare_methods
from tui.analysis.question import ComparePlan
from tui.analysis.rows import prepare
from tui.analysis.settings import whole
from tui.cli.fit_json import about_rows, measures
from tui.cli.fit_progress import progress
from tui.cli.model_flags import read_given
from tui.cli.printing import dumped, folded, note_lines, present, print_parts, table_lines
from tui.cli.question_flags import add_question_flags, read_question
from tui.cli.table_flags import add_table_flags
from tui.lab.score_words import auc_of, choices_text, comparison_cells, verdict, written


def configure(parser: argparse.ArgumentParser) -> None:
    add_question_flags(parser, "how many (10)")
    add = parser.add_argument_group("the methods").add_argument
    does = f"only this one; repeat for more: {', '.join(CANDIDATES)}"
    add("--model", choices=CANDIDATES, metavar="MODEL", action="append", help=does)
    add("--trees", metavar="N", type=whole(1), help="in each forest (500, or fewer if it is slow)")
    does = "fix a setting, as in boost.rate=0.01; repeat for more"
    add("--set", metavar="MODEL.NAME=VALUE", action="append", default=[], help=does)
    add_table_flags(parser)


def run(args: argparse.Namespace) -> int:
    plan = ComparePlan(tuple(args.model or ()), args.trees, read_given(args.set))
    with progress("Reading"):
        rows = prepare(read_question(args))
    with progress("Comparing"):
        compared = compare_methods(rows, plan)
    if args.json:
        print(_json(compared))
    else:
        _print(compared, args.ascii)
    return 0


def _json(compared: Compared) -> str:
    comparison, rows = compared.comparison, compared.rows
    models = [
        {"model": score.method, "cv_error": score.error, "cv_se": score.se}
        | dict(zip(("gap", "gap_se"), comparison.gap(score, comparison.best), strict=True))
        | measures(score.on_folds)
        | {"auc": auc_of(score)}
        | {"test_error": score.on_test.error if score.on_test else None}
        | {"test": measures(score.on_test) if score.on_test else None}
        | {"chosen": score.chosen or None}
        for score in comparison.scores
    ]
    return dumped(
        about_rows(rows, compared.notes)
        | {"folds": int(compared.folds.max()) + 1, "rows_scored": comparison.data.n}
        | {"baseline_error": comparison.best.on_folds.baseline}
        | {"best": comparison.best.method, "models": list(map(present, models))}
        | {"refused": dict(comparison.refused) or None}
    )


def _print(compared: Compared, force_ascii: bool) -> None:
    comparison, rows = compared.comparison, compared.rows
    data, test = rows.data, rows.test_data
    heading = [
        f"Methods for {data.target.name}, from {listed([f.name for f in data.features], most=6)}",
        f"{counted(data.n, 'row')} in {counted(int(compared.folds.max()) + 1, 'fold')}"
        + (f", and {counted(test.n, 'test row')}" if test else "")
        + ". Each method tunes itself inside each fold.",
    ]
    if data.classes == 2:
        decision = rows.decision
        sure = "" if decision.threshold is None else f", from probability {decision.threshold:g}"
        heading.append(f"Looking for {data.target.levels[decision.positive]}{sure}.")
    ranked = comparison.ranked
    cells = [comparison_cells(score, comparison) for score in ranked]
    table = table_lines([list(cells[0]), *(list(row.values()) for row in cells)], force_ascii)
    chosen = [
        f"For {NAMES[s.method]}, the folds chose {choices_text(s)}." for s in ranked if s.chosen
    ]
    named = compared.plan.methods
    # Few tables suit a polynomial, so its absence is no news.
    refused = [f"No {NAMES[m]}: {why}" for m, why in comparison.refused if m != "poly" or named]
    baseline = written(data, comparison.best.on_folds.baseline)
    said = [f"± is one standard error. The baseline is {baseline}. {verdict(comparison)}".strip()]
    above, below = folded(heading, force_ascii), folded(said + chosen, force_ascii)
    notes = note_lines([*refused, *compared.notes], force_ascii)
    print_parts([notes, above, table, below], force_ascii)
