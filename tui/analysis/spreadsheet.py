"""Writing CSV in which users' text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

_NUMBER = re.compile(r"[-+]?[0-9.,]*[0-9]([eE][-+]?[0-9]+)?%?")
# A spreadsheet that splits on semicolons starts a new cell after each one.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[-=+@＝＋－＠])")
_ANY_FORMULA = re.compile(r"[=+@＝＋－＠]|-(?![0-9.]*[0-9]\0)|[^\0]-")


def as_text(text: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return text if _NUMBER.fullmatch(text) else _FORMULA.sub(r"\1'", text)


def all_as_text(texts: list[str]) -> list[str]:
    """The same for a column. Most hold nothing like a formula, which one search can tell."""
    return list(map(as_text, texts)) if _ANY_FORMULA.search("\0".join(texts) + "\0") else texts


def unused(name: str, taken: Sequence[str]) -> str:
    while name in taken:
        name += "_"
    return name


def csv_lines(rows: Iterable[Iterable[str]]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return out.getvalue()
