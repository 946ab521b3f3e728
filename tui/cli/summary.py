"""`stattutor summary`: each column of a table, in a line."""

import argparse

from engine.wording import counted
from tui.analysis.opening import read
from tui.analysis.settings import run_of_rows
from tui.analysis.summary import Group, summarise
from tui.cli.fit_progress import progress
from tui.cli.printing import Json, dumped, folded, note_lines, present, print_parts, table_lines
from tui.cli.table_flags import FILE_HELP, WHERE_HELP, add_reading_flags, read_options
from tui.draw import numbers

_NAMES = ("Mean", "SD", "Least", "Q1", "Median", "Q3", "Most")


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help=FILE_HELP)
    add("--column", metavar="COLUMN", action="append", default=[], help="only this; repeat it")
    add("--where", metavar="CONDITION", action="append", default=[], help=WHERE_HELP)
    does = "leave out these rows, counted from 1, as in 10..85"
    add("--skip", metavar="FIRST..LAST", type=run_of_rows, default=range(0), help=does)
    add("--by", metavar="COLUMN", help="each of its groups in turn; or such as 'Sales > 8'")
    add("--target", metavar="COLUMN", help="add each number's correlation with this")
    add("--json", action="store_true", help="print JSON in place of the report")
    add_reading_flags(parser)


def run(args: argparse.Namespace) -> int:
    with progress("Reading"):
        table = read(args.file, read_options(args))
    groups = summarise(table, args.column, args.where, args.by, args.target, args.skip)
    notes = [*table.notes, *(note for column in table.columns for note in column.notes)]
    rows = sum(group.rows for group in groups)
    if args.json:
        print(dumped({"rows": rows, "notes": notes, "groups": list(map(_json, groups))}))
        return 0
    among = f"{rows:,} of " if rows < table.n else ""
    size = f"{counted(table.n, 'row')}, {counted(len(table.columns), 'column')}"
    parts = [note_lines(notes, args.ascii), [f"{table.name}: {among}{size}"]]
    for group in groups:
        title = [f"{group.name} ({counted(group.rows, 'row')})"] if group.name else []
        parts += [title + _numbers(group, args.ascii), folded(_others(group), args.ascii, "  ")]
    print_parts(parts, args.ascii)
    return 0


def _json(group: Group) -> Json:
    columns = {
        column.variable.name: present(
            {"missing": column.missing, "levels": column.levels or None}
            | (column.spread._asdict() if column.spread else {})
            | {"correlation": column.correlation}
        )
        for column in group.columns
    }
    return present({"group": group.name or None, "rows": group.rows, "columns": columns})


def _numbers(group: Group, force_ascii: bool) -> list[str]:
    rows = [["Column", *_NAMES, "Gaps", "r"]]
    for column in group.columns:
        if cells := column.cells:
            r = "" if column.correlation is None else numbers.fixed(column.correlation, 2)
            rows.append([column.variable.name, *cells, r])
    filled = [down for down in zip(*rows, strict=True) if any(down[1:])]
    return table_lines(list(zip(*filled, strict=True)), force_ascii)


def _others(group: Group) -> list[str]:
    return [f"{c.variable.name}: {c.in_words}" for c in group.columns if not c.cells]
