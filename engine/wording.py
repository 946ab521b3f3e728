"""Users' text made safe to show, and the phrases that notes share."""

import re
import unicodedata
from collections.abc import Sequence

# Escape sequences, other control codes, lone surrogates, and marks that hide or reorder text.
_UNSAFE = re.compile(
    r"\x1b\[[0-9;?]*[A-Za-z]|[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u061c\u200b\u200e\u200f"
    r"\u202a-\u202e\u2060-\u206f\ud800-\udfff\ufeff]"
)
NEVER_CALCULATED = (
    "The workbook has formulas that were never calculated, which count as missing. "
    "To fill them in, open it in a spreadsheet program and save it."
)


def tidy(text: str) -> str:
    """One line with single spaces, no control codes, and one spelling of each accent."""
    if not text.isprintable():
        text = _UNSAFE.sub("", text)
    return unicodedata.normalize("NFC", " ".join(text.split()))


def spell(number: float) -> str:
    """A number as a label: 3, not 3.0."""
    return repr(float(number) + 0.0).removesuffix(".0")


def quoted(text: str) -> str:
    text = tidy(text[:200])
    return f"'{text}'" if len(text) <= 40 else f"'{text[:37]}...'"


def listed(items: Sequence[str], most: int = 4) -> str:
    """'a, b and c', or the first few and a count of the rest."""
    shown = list(items) if len(items) <= most else [*items[:most], f"{len(items) - most:,} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def counted(count: int, one: str, many: str = "") -> str:
    """A count with its noun, as in "1 leaf" and "3 leaves"."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def capitalised(text: str) -> str:
    """For the start of a sentence. `str.capitalize` would turn KNN into Knn."""
    return text[:1].upper() + text[1:]


def on_lines(lines: Sequence[int]) -> str:
    return f"line{'' if len(lines) == 1 else 's'} {listed([str(line) for line in lines])}"
