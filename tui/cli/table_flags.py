"""The flags that say how to read a table, shared by every command that reads one."""

import argparse
from typing import get_args

from engine.errors import InputError, suggest
from tui.tables.options import DATE_ORDERS, NO_HEADER, SEPARATORS, Kind, ReadOptions

FILE_HELP = "a table, the name of a bundled data set, or - for standard input"
WHERE_HELP = "use only the rows that meet it, such as 'Age >= 18'; repeat for more"
DECIMAL_MARKS = {"point": ".", "comma": ",", ".": ".", ",": ","}


def add_table_flags(parser: argparse.ArgumentParser) -> None:
    does = "drop the rows that lack a predictor, as the book does"
    parser.add_argument("--complete-rows", action="store_true", help=does)
    add_reading_flags(parser)


def add_reading_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("reading the table (each replaces a guess)").add_argument
    add("--encoding", metavar="NAME", help="such as utf-8 or cp1252")
    add("--separator", metavar="MARK", help=f"{', '.join(SEPARATORS)}, or any one character")
    add("--decimal", metavar="MARK", help="point or comma")
    add("--header", metavar="LINE", help="the line that holds the names, or none")
    add("--sheet", metavar="NAME", help="a workbook's sheet, by name or position")
    add("--dates", choices=DATE_ORDERS, help="the order of day, month and year")
    add(
        "--missing",
        metavar="WORD",
        action="append",
        help="a word that means a missing value, in place of the usual ones; repeat for more",
    )
    add("--keep-rows", action="store_true", help="keep rows that look like units, totals or notes")
    add("--keep-case", action="store_true", help="keep apart levels that differ only in case")
    for kind, holds in zip(get_args(Kind), ("numbers", "labels", "dates"), strict=True):
        does = f"read this column as {holds}; repeat for more"
        add(f"--{kind}", metavar="COLUMN", action="append", default=[], help=does)


def read_options(args: argparse.Namespace) -> ReadOptions:
    return ReadOptions(
        encoding=args.encoding,
        separator=_separator(args.separator),
        decimal=_decimal(args.decimal),
        header=_header(args.header),
        sheet=args.sheet,
        dates=args.dates,
        missing=None if args.missing is None else tuple(args.missing),
        keep_rows=args.keep_rows,
        keep_case=args.keep_case,
        kinds=tuple((name, kind) for kind in get_args(Kind) for name in getattr(args, kind)),
    )


def _separator(given: str | None) -> str | None:
    if given is None or len(given) == 1:
        return given
    if mark := (SEPARATORS | {"\\t": "\t", "pipe": "|", "whitespace": " "}).get(given.lower()):
        return mark
    raise InputError(f"--separator takes one character or its name. {suggest(given, SEPARATORS)}")


def _decimal(given: str | None) -> str | None:
    if given is not None and given not in DECIMAL_MARKS:
        raise InputError(f"--decimal takes point or comma, not '{given}'.")
    return None if given is None else DECIMAL_MARKS[given]


def _header(given: str | None) -> int | None:
    if given is None:
        return None
    if given.lower() == "none":
        return NO_HEADER
    if not given.isdecimal() or len(given) > 9:
        raise InputError(f"--header takes a line number or none, not '{given}'.")
    return int(given)
