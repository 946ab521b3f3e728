"""The functions that a problem's formulas may call. Each docstring goes into the reference."""

import math
from collections.abc import Callable, Iterator
from itertools import pairwise
from random import Random
from typing import Any

from engine.errors import InputError
from tui.course.problem import written

LONGEST_LIST = 200
Numbers = tuple[float, ...]
Items = tuple[Any, ...]


class Redraw(Exception):
    """These numbers make a poor problem. The message says why, and `near` says where."""

    def __init__(self, why: str, near: str = "") -> None:
        super().__init__(why)
        self.near = near


def as_text(value: Any) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(as_text, value))
    return value if isinstance(value, str) else written(value)


def as_whole(value: float) -> int:
    if value != int(value):
        raise InputError(f"A whole number is needed here, not {written(value)}.")
    return int(value)


def flat(values: Items) -> Iterator[Any]:
    for value in values:
        yield from flat(value) if isinstance(value, tuple) else [value]


# Draws use only `Random.random`, which alone gives the same numbers in every version of Python.


def whole(rng: Random, low: float, high: float) -> float:
    """A whole number from low to high."""
    if high < low:
        raise Redraw(f"there is no whole number from {written(low)} to {written(high)}")
    return float(as_whole(low) + int(rng.random() * (as_whole(high) - low + 1)))


def wholes(rng: Random, count: float, low: float, high: float) -> Numbers:
    """A list of such numbers."""
    return tuple(whole(rng, low, high) for _ in upto(1, count))


def different(rng: Random, count: float, low: float, high: float) -> Numbers:
    """The same, with no number twice."""
    if count > high - low + 1:
        raise Redraw(f"there are not {written(count)} different numbers to draw")
    return shuffle(rng, upto(low, high))[: as_whole(count)]


def pick(rng: Random, *choices: Any) -> Any:
    """One of these, or one item of a single list."""
    among = choices[0] if len(choices) == 1 else choices
    return among[int(rng.random() * len(among))]


def shuffle(rng: Random, items: Items) -> Items:
    """The list in a random order."""
    return tuple(sorted(items, key=lambda _: rng.random()))


def upto(low: float, high: float) -> Numbers:
    """The whole numbers from low to high."""
    if high - low >= LONGEST_LIST:
        raise InputError(f"A list has at most {LONGEST_LIST} items. Ask for fewer.")
    return tuple(map(float, range(as_whole(low), as_whole(high) + 1)))


def mean(numbers: Numbers) -> float:
    """Their mean."""
    return sum(numbers) / len(numbers) if numbers else math.nan


def rss(numbers: Numbers) -> float:
    """The sum of their squared distances from their mean."""
    centre = mean(numbers)
    return float(sum((number - centre) ** 2 for number in numbers))


def sort(items: Items, keys: Numbers | None = None) -> Items:
    """The items in rising order, or in that of their keys. Keys that tie are drawn again."""
    if keys is None:
        return tuple(sorted(items))
    if any(math.isclose(a, b) for a, b in pairwise(sorted(keys))):
        raise Redraw("there is a tie in sort()")
    return tuple(item for _, item in sorted(zip(keys, items, strict=True)))


def least(items: Items, keys: Numbers) -> Any:
    """The item with the least key. A tie for it is drawn again."""
    lowest = min(keys)
    found = [item for item, key in zip(items, keys, strict=True) if math.isclose(key, lowest)]
    if len(found) != 1:
        raise Redraw("there is a tie in least() or most()")
    return found[0]


def most(items: Items, keys: Numbers) -> Any:
    """The item with the greatest key. A tie for it is drawn again."""
    return least(items, tuple(-key for key in keys))


def join(items: Items, between: str) -> str:
    """The items as text, with this between them."""
    return between.join(map(as_text, items))


def table(*rows: Items) -> str:
    """A table, lined up. Each row is a list, such as `['X', x]`."""
    cells = [[as_text(cell) for cell in flat(row)] for row in rows]
    if len({len(row) for row in cells}) != 1:
        raise InputError("The rows of a table must be equally long.")
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    if sum(widths) > 200:
        raise InputError("This table is far too wide for a screen. Make it smaller.")
    lines = [
        "  ".join([name.ljust(widths[0]), *map(str.rjust, rest, widths[1:])])
        for name, *rest in cells
    ]
    return "\n\n```\n" + "\n".join(lines) + "\n```\n\n"


def where(condition: float, yes: Any, no: Any) -> Any:
    """`yes` where the condition holds, and `no` elsewhere."""
    return yes if condition else no


def text(*parts: Any) -> str:
    """The parts, run together as text."""
    return "".join(map(as_text, parts))


def percent(share: float) -> str:
    """A share written as a percentage."""
    return f"{written(100 * share)}%"


DRAWS: dict[str, Callable[..., Any]] = {
    function.__name__: function for function in (whole, wholes, different, pick, shuffle)
}
OF_LISTS: dict[str, Callable[..., Any]] = {
    **{one.__name__: one for one in (upto, mean, rss, sort, least, most, join, table)},
    "sum": math.fsum,
    "len": len,
    "all": all,
    "any": any,
    "min": min,
    "max": max,
}
OF_EACH: dict[str, Callable[..., Any]] = {
    **{one.__name__: one for one in (where, text, percent)},
    "sqrt": lambda x: math.sqrt(x) if x >= 0 else math.nan,
    "ln": lambda x: math.log(x) if x > 0 else math.nan,
    "exp": math.exp,
    "round": lambda x, places=0: round(x, min(max(as_whole(places), -20), 20)),
}
"""These, like arithmetic and comparisons, work on each item of a list."""
FUNCTIONS = DRAWS | OF_LISTS | OF_EACH
