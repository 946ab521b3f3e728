"""What stands beside a column's numbers: a unit, a currency's symbol, or a statistician's flag."""

import re
from collections import Counter

import numpy as np

from engine.arrays import Vector
from engine.wording import quoted
from tui.tables.columns.entries import Entries
from tui.tables.columns.values import CLOCK, UNITS, Number, number
from tui.tables.formats.cells import Flags
from tui.tables.progress import pulsing

_INFINITIES = {sign + word for sign in ("", "+", "-", "−") for word in ("inf", "infinity", "∞")}
_INFINITE, _NO_NUMBER = Number(np.inf, 0, ""), Number(np.nan, 0, "")
_SYMBOL = re.compile(r"[-(]?([#~@]|[^\0-\x7f\d]) ?-?[0-9]")
_DIGIT = re.compile(r"[0-9]")
_FLAG = re.compile(r"[bcdefnpruz]{1,2}")
"""Official statistics mark a value as provisional, estimated, after a break and so on."""


def read_trimmed(
    entries: Entries, short: dict[str, Number], values: Vector, flags: Flags
) -> tuple[str, list[str]]:
    """Fill in the numbers that have trimmings, and name their unit. Those in another stay NaN."""
    words, codes = entries.words
    bare = int(np.isfinite(values).sum())
    symbol = "" if bare else _shared_symbol(words)
    numbers = [short.get(word) or _read(word, symbol) for word in pulsing(words)]
    singular = {unit: _singular(unit) for unit in {found.unit for found in numbers}}
    units = np.array([singular[found.unit] for found in numbers], dtype=object)
    unit, count = (Counter(filter(None, units[codes])).most_common(1) or [("", 0)])[0]
    marks = [each for each in singular if _FLAG.fullmatch(each) and each not in UNITS]
    is_flagged = np.isin(units, marks if bare or len(marks) > 1 else [])
    # A word after a few of the numbers is a remark, not the column's unit.
    if unit.isalpha() and (count < bare or is_flagged[units == unit].any()):
        unit = ""
    is_kept = (units == "") | (units == unit) | (is_flagged & (not unit.isalpha()))
    values[entries.wordy] = np.where(is_kept, [found.value for found in numbers], np.nan)[codes]
    flags[entries.wordy] = np.array([found.flags for found in numbers])[codes]

    notes = []
    for which, how in (
        ((units == unit) & bool(unit), "as hours" if unit == CLOCK else "without their unit"),
        (is_flagged & is_kept, "without the letters that flag them"),
    ):
        if which.any():
            notes.append(
                f"'{entries.name}' holds numbers such as {quoted(words[which.argmax()])}, which "
                f"are read {how} (--qualitative reads them as labels)."
            )
    return unit, notes


def _shared_symbol(words: list[str]) -> str:
    """The one symbol that every number follows. It need not be known: £ can decode as Ł."""
    numbered = filter(_DIGIT.search, words)
    first = _SYMBOL.match(word := next(numbered, ""))
    return first[1] if first and not number(word) and all(first[1] in w for w in numbered) else ""


def _read(word: str, symbol: str) -> Number:
    if symbol and (found := number(word.replace(symbol, "$", 1))):
        return found._replace(unit=found.unit.replace("$", symbol))
    return number(word) or (_INFINITE if word.lower() in _INFINITIES else _NO_NUMBER)


def _singular(unit: str) -> str:
    return unit.removesuffix("s") if len(unit) > 2 and unit != CLOCK else unit
