"""What each column looks like: a summary in words, and a histogram."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine import work
from engine.arrays import Indices, Vector
from engine.data.dataset import Variable
from engine.data.describing import median
from engine.wording import counted
from tui.draw import numbers
from tui.draw.bars import Bar
from tui.draw.glyphs import Glyphs
from tui.draw.roles import Role
from tui.figures.parts.values import digits_for
from tui.tables.table import Column, Table

BINS = 10
KINDS = {"quantitative": "numbers", "qualitative": "labels", "date": "dates"}
# Never the full height, or one row's bars would run into the next.
_HEIGHTS = {Glyphs.UNICODE: " ▁▂▃▄▅▆", Glyphs.CONSOLE: " ·░▒█", Glyphs.ASCII: " .:=#"}
_LEVELS_SHOWN = 30


@dataclass(frozen=True, eq=False)
class Profile:
    missing: int
    summary: str
    bins: tuple[str, ...]
    """Each bar's name: a range of values or, commonest first, a level."""
    counts: Indices
    logged: bool

    def sparkline(self, glyphs: Glyphs) -> str:
        """The histogram in `BINS` cells. A bar with any rows at all shows."""
        heights, counts = _HEIGHTS[glyphs], self.counts[:BINS]
        scaled = np.ceil(counts * (len(heights) - 1) / counts.max(initial=1)).astype(np.intp)
        return "".join(heights[height] for height in scaled.tolist()).ljust(BINS)

    def bars(self) -> list[Bar]:
        pairs = zip(self.bins, self.counts.tolist(), strict=True)
        return [Bar(name, [(count, Role.DATA)], f"{count:,}") for name, count in pairs]


def profiles(table: Table, log: frozenset[str], known: Sequence[Profile] = ()) -> list[Profile]:
    """Each column's. Of those `known`, one is redone if a logarithm has been taken or dropped."""
    found: list[Profile] = []
    for j, column in enumerate(table.columns):
        work.report(j / len(table.columns))
        logged = column.name in log
        is_known = known and known[j].logged == logged
        found.append(known[j] if is_known else profile(column, logged=logged))
    return found


def profile(column: Column, *, logged: bool = False) -> Profile:
    values = column.values[~np.isnan(column.values)]
    missing = len(column.values) - len(values)
    if logged and not column.variable.levels:
        values = np.log(values[values > 0])
    return Profile(missing, *_histogram(column.variable, values), logged)


def _histogram(variable: Variable, values: Vector) -> tuple[str, tuple[str, ...], Indices]:
    """A profile's summary, bins and counts."""
    if not len(values):
        return "no values", (), np.zeros(0, np.intp)
    if levels := variable.levels:
        counts = np.bincount(values.astype(np.intp), minlength=len(levels))
        commonest = np.argsort(-counts, kind="stable")[:_LEVELS_SHOWN]
        names = tuple(levels[code] for code in commonest.tolist())
        listed = ", ".join(names[:6]) + ", …" * (len(names) > 6)
        summary = f"{counted(len(levels), 'level')}: {listed}"
        return summary, names, counts[commonest]

    low, high = float(values.min()), float(values.max())
    digits = 1 + digits_for(np.array([low, high]))

    def text(value: float) -> str:
        return numbers.date(value) if variable.is_date else numbers.short(value, digits)

    if low == high:
        return f"always {text(low)}", (text(low),), np.array([len(values)])
    middle = "" if variable.is_date else f", median {text(median(values))}"
    summary = f"{text(low)} to {text(high)}{middle}"
    if high - low < BINS and (values % 1 == 0).all():
        counts = np.bincount((values - low).astype(np.intp))
        return summary, tuple(text(low + i) for i in range(len(counts))), counts
    places = np.minimum((values - low) / (high - low) * BINS, BINS - 1).astype(np.intp)
    edges = [text(edge) for edge in np.linspace(low, high, BINS + 1).tolist()]
    ranges = tuple(f"{edges[i]} to {edges[i + 1]}" for i in range(BINS))
    return summary, ranges, np.bincount(places, minlength=BINS)
