"""Numbers shortened by a letter or a word, as in 1.7K, $2.5m and 3 billion."""

import re
from collections.abc import Sequence
from decimal import Decimal

from tui.tables.columns.values import Number, number
from tui.tables.progress import pulsing
from tui.tables.table import Column

_POWERS = {"k": 3, "thousand": 3, "m": 6, "mn": 6, "million": 6, "b": 9, "bn": 9, "billion": 9}
_ENDING = re.compile(rf"(?<=\d)( ?(?ai:{'|'.join(_POWERS)}))( ?[$£¥\u20a0-\u20bf]?\)?)$")
_CODE = re.compile(r"[0-9]+[A-Za-z]")
_DOUBTFUL = frozenset({"m", " m", "b", "B", " b", " B", " K", " M"})
"""Alone, these may be metres, bytes, kelvins or molarity."""


def in_full(words: Sequence[str], cells: int, like: Column | None) -> dict[str, Number]:
    """The shortened numbers among a column's words; none if the letters seem to be something else.

    The words fill that many `cells`. A test file follows `like`, the training file's column.
    """
    found, powers = {}, {}
    for word in pulsing(words):
        if word[-1:].isdigit():  # Spares a column of prices the search.
            continue
        if (match := _ENDING.search(word)) and (short := number(word[: match.start()] + match[2])):
            power = powers[match[1]] = _POWERS[match[1].strip().casefold()]
            found[word] = short._replace(value=float(Decimal(repr(short.value)).scaleb(power)))
    if not found or (like and like.shortened):
        return found
    if like and like.unit.isalpha():
        return {}
    # Seats 12A and 12B, or 3 km beside 800M, show that the letters are not about size.
    rivals = sum(word[:1].isdigit() and word[-1].isalpha() for word in words if word not in found)
    is_money = any(short.unit for short in found.values())
    if len(set(powers.values())) == 1:
        is_sure = is_money or not _DOUBTFUL.issuperset(powers)
    else:
        # Flats 317K and 512B are codes: whole numbers and a letter, which recur or have one width.
        recur = cells >= 2 * len(words) or len(set(map(len, found))) == 1
        is_sure = is_money or not (recur and all(map(_CODE.fullmatch, found)))
    return found if is_sure and 10 * rivals < len(found) else {}
