"""`stattutor compare`: every method that applies, on the same folds."""

import argparse

from engine.assessment.comparison import METHODS, Comparison, Score
from engine.wording import listed
from tui.analysis.comparing import Compared, compare_methods
from tui.analysis.question import ComparePlan
from tui.analysis.rows import prepare
from tui.cli.fit_json import about_rows, measures
from tui.cli.fit_progress import progress
from tui.cli.printing import dumped, present, print_parts, table_lines
from tui.cli.question_flags import add_question_flags, read_question, whole
from tui.cli.table_flags import add_table_flags
from tui.draw.numbers import count, fixed, number, percent


def configure(parser: argparse.ArgumentParser) -> None:
    add_question_flags(parser, "how many (10)")
    add = parser.add_argument_group("the methods").add_argument
    does = f"only this one; repeat for more: {', '.join(METHODS)}"
    add("--model", choices=METHODS, metavar="MODEL", action="append", help=does)
    add("--trees", metavar="N", type=whole(1), help="in each forest (500, or fewer if it is slow)")
    add_table_flags(parser)


def run(args: argparse.Namespace) -> int:
    with progress("Reading"):
        rows = prepare(read_question(args))
    with progress("Comparing"):
        compared = compare_methods(rows, ComparePlan(tuple(args.model or ()), args.trees))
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
        | {"auc": _auc(score)}
        | {"test_error": score.on_test.error if score.on_test else None}
        | {"test": measures(score.on_test) if score.on_test else None}
        | {"chosen": score.chosen or None}
        for score in comparison.scores
    ]
    return dumped(
        about_rows(rows, compared.notes)
        | {"folds": int(compared.folds.max()) + 1, "rows_scored": comparison.data.n}
        | {"best": comparison.best.method, "models": list(map(present, models))}
        | {"refused": dict(comparison.refused) or None}
    )


def _print(compared: Compared, force_ascii: bool) -> None:
    comparison, rows = compared.comparison, compared.rows
    data, test = rows.data, rows.test_data
    heading = [
        f"Methods for {data.target.name}, from {listed([f.name for f in data.features], most=6)}",
        f"{count(data.n, 'row')} in {count(int(compared.folds.max()) + 1, 'fold')}"
        + (f", and {count(test.n, 'test row')}" if test else "")
        + ". Each method tunes itself inside each fold.",
    ]
    if data.classes == 2:
        decision = rows.decision
        sure = "" if decision.threshold is None else f", from probability {decision.threshold:g}"
        heading.append(f"Looking for {data.target.levels[decision.positive]}{sure}.")
    ranked = sorted(comparison.scores, key=lambda score: score.error)
    cells = [_cells(score, comparison) for score in ranked]
    table = table_lines([list(cells[0]), *(list(row.values()) for row in cells)], force_ascii)
    key = ["± is one standard error."]
    if close := [s.method for s in ranked[1:] if _is_close(s, comparison)]:
        key.append(
            f"{ranked[0].method} has the least error, but {listed(close, 8)} may be as good."
        )
    elif len(ranked) > 1:
        key.append(f"{ranked[0].method} is clearly the best.")
    chosen = [f"{s.method} chose {_choices(s)}." for s in ranked if s.chosen]
    refused = [f"No {method}: {why}" for method, why in comparison.refused]
    parts = [heading, table, [" ".join(key), *chosen]]
    print_parts(parts, [*refused, *compared.notes], force_ascii)


def _auc(score: Score) -> float | None:
    """A guess ranks nothing. Its chances differ only because its folds do."""
    return None if score.method == "guess" else score.on_folds.auc


def _is_close(score: Score, comparison: Comparison) -> bool:
    gap, se = comparison.gap(score, comparison.best)
    return gap <= 2 * se


def _cells(score: Score, comparison: Comparison) -> dict[str, str]:
    held, classes = score.on_folds, comparison.data.classes
    written, name = (percent, "error") if classes else (lambda value: number(value, 4), "MSE")
    cells = {"Method": score.method, f"CV {name}": written(held.error)}
    cells["±"] = percent(held.se) if classes else number(held.se, 2)
    if held.rmse is not None:
        cells["RMSE"] = number(held.rmse, 4)
        cells["R²"] = "" if held.r2 is None else fixed(held.r2, 3)
    if held.counts:
        cells["AUC"] = "" if (auc := _auc(score)) is None else fixed(auc, 3)
        rates = {"Precision": held.counts.precision, "Recall": held.counts.recall}
        cells |= {name: "" if rate is None else percent(rate) for name, rate in rates.items()}
    if score.on_test:
        cells[f"Test {name}"] = written(score.on_test.error)
    return cells


def _choices(score: Score) -> str:
    spans = {name: sorted({min(own), max(own)}) for name, own in score.chosen.items()}
    return listed([f"{name} {' to '.join(map(str, ends))}" for name, ends in spans.items()])
