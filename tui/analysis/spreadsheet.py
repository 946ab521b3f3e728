"""Writing CSV in which users' text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from engine.arrays import Vector
from engine.data.dataset import Variable
from engine.wording import spell
from tui.draw import numbers

_NUMBER = re.compile(r"[-+]?[0-9.,]*[0-9]([eE][-+]?[0-9]+)?%?")
# A spreadsheet that splits on semicolons starts a new cell after each one.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[-=+@＝＋－＠])")


def as_text(text: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return text if _NUMBER.fullmatch(text) else _FORMULA.sub(r"\1'", text)


def all_as_text(texts: list[str]) -> list[str]:
    """The same for a column, whose cells often repeat."""
    safe = {text: as_text(text) for text in set(texts)}
    return [safe[text] for text in texts]


def texts_of(variable: Variable, values: Vector) -> list[str]:
    """Values as cells that give them back exactly. A gap is empty."""

    def label(code: float) -> str:
        return variable.levels[int(code)]

    text = label if variable.qualitative else numbers.date if variable.is_date else spell
    return [text(value) if value == value else "" for value in values.tolist()]


def unused(name: str, taken: Sequence[str]) -> str:
    while name in taken:
        name += "_"
    return name


def csv_lines(rows: Iterable[Iterable[str]]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return out.getvalue()
