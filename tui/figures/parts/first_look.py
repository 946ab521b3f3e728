"""Columns before any model: one alone, two together, and every pair of a few."""

from collections.abc import Sequence

import numpy as np

from engine.arrays import Indices, Vector
from engine.data.dataset import MISSING, Dataset, Variable
from engine.wording import spell
from tui.draw import curves, marks
from tui.draw.axis import Axis
from tui.draw.bars import Bar, bar_chart, swatch
from tui.draw.canvas import Box, Canvas, Pane
from tui.draw.chart import Chart
from tui.draw.glyphs import Glyphs
from tui.draw.roles import CLASSES, Role
from tui.draw.text import paragraph, sheet, told_apart
from tui.figures.parts.plane import Plane
from tui.figures.parts.values import axis_of, jittered
from tui.tables.table import Column

_MOST_SPECKS = 3000
_FILLS = 4
_FEW_VALUES = 6
_PANEL = (14, 3)


def draw_two(pane: Pane, across: Column, up: Column, classes: Column | None = None) -> Canvas:
    """Whichever suits their kinds. Two numbers are marked by `classes`, if there are any."""
    if not (~np.isnan(across.values) & ~np.isnan(up.values)).any():
        return sheet(paragraph(f"No row has both {across.name} and {up.name}.", pane), pane)
    if across.name == up.name:
        return draw_histogram(pane, across)
    match across.variable.qualitative, up.variable.qualitative:
        case True, True:
            return draw_shares(pane, across, up)
        case True, False:
            return draw_boxes(pane, up, across)
        case False, True:
            return draw_boxes(pane, across, up)
    *shown, last = (across, up, classes) if classes else (across, up)
    x, known = np.column_stack([column.values for column in shown]), ~np.isnan(last.values)
    rows = Dataset(x[known], last.values[known], tuple(c.variable for c in shown), last.variable)
    chart = (plane := Plane(rows)).chart(pane)
    plane.scatter(chart, rows)
    return chart.finish()


def as_levels(column: Column) -> Column:
    """A number that keeps repeating a few values, such as a passenger's class, as labels."""
    known = ~np.isnan(column.values)
    values, codes = np.unique(column.values[known], return_inverse=True)
    if column.kind != "quantitative" or not 0 < len(values) <= min(_FEW_VALUES, len(codes) / 5):
        return column
    coded = column.values.copy()
    coded[known] = codes
    return Column(Variable(column.name, tuple(map(spell, values.tolist()))), coded)


def draw_histogram(pane: Pane, column: Column, bins: int = 20) -> Canvas:
    if column.variable.qualitative:
        bars = [
            Bar(name, [(len(r), Role.DATA)], f"{len(r):,}") for name, r in _groups(column).items()
        ]
        return bar_chart(f"Rows by {column.name}", bars, pane)
    values = column.values[~np.isnan(column.values)]
    low, high = float(values.min()), float(values.max())
    if (values % 1 == 0).all() and high - low < 1e9:  # Each bar must span as many whole numbers.
        step = np.ceil((high - low + 1) / bins)
        edges = low - 0.5 + step * np.arange(np.ceil((high - low + 1) / step) + 1)
    else:
        edges = np.linspace(low, high, bins + 1) if low < high else low + np.array([-0.5, 0.5])
    counts = np.histogram(values, edges)[0].astype(np.float64)
    x = Axis.around(column.name, edges, 0, dates=column.variable.is_date)
    chart = Chart(pane, x, Axis("rows", 0, counts.max(), whole=True))
    chart.bars(edges, counts, Role.DATA)
    return chart.finish()


def draw_boxes(pane: Pane, number: Column, by: Column) -> Canvas:
    """A box plot for each of the commonest levels. Whiskers reach 1.5 boxes at most."""
    every = {name: number.values[rows] for name, rows in _groups(by, pane.height - 4).items()}
    every = {name: own[~np.isnan(own)] for name, own in every.items() if not np.isnan(own).all()}
    groups = dict(list(every.items())[: max(1, pane.height - 4)])
    y = Axis.of_levels(by.name, told_apart(list(groups), 14, pane), reverse=True)
    chart = Chart(pane, axis_of(number.variable, number.values), y)
    for place, values in enumerate(groups.values()):
        q1, median, q3 = np.quantile(values, [0.25, 0.5, 0.75]).tolist()
        near = (values >= q1 - 1.5 * (q3 - q1)) & (values <= q3 + 1.5 * (q3 - q1))
        row, reach = chart.row(place), (values[near].min(initial=q1), values[near].max(initial=q3))
        chart.points(values[~near], place, Role.DATA, "○")
        for ends, char in ((reach, "─"), ((q1, q3), "▒")):
            left, right = map(chart.column, ends)
            chart.canvas.write(left, row, char * (right - left + 1), Role.DATA)
        chart.canvas.put(chart.column(median), row, "█", Role.FOCUS)
    chart.key("median", "█", Role.FOCUS)
    chart.key("middle half", "▒", Role.DATA)
    chart.key("far out", "○", Role.DATA)
    if len(groups) < len(every):
        chart.caveat = f"{len(groups)} commonest of {len(every):,}"
    return chart.finish()


def draw_shares(pane: Pane, by: Column, label: Column) -> Canvas:
    """For each level of `by`, how its rows are shared among the levels of `label`."""
    names, places = list(own := _groups(label)), np.zeros(len(label.values), np.intp)
    inks, usual = list(CLASSES), (*label.variable.levels, MISSING)[:_FILLS]
    if set(names) <= set(usual):  # Each class keeps the colour that it has in every other figure.
        names.sort(key=usual.index)
        inks = [CLASSES[usual.index(name)] for name in names]
    for place, name in enumerate(names):
        places[own[name]] = min(place, _FILLS - 1)
    names = names if len(names) <= _FILLS else [*names[: _FILLS - 1], "others"]
    bars = []
    for name, rows in _groups(by, pane.height - 2).items():
        shares = (np.bincount(places[rows], minlength=len(names)) / len(rows)).tolist()
        value = f"{len(rows):,}"
        if len(names) == 2:
            value = f"{shares[-1]:>4.0%} of {value} are {pane.shorten(names[-1], 10)}"
        bars.append(Bar(name, list(zip(shares, inks, strict=False)), value))
    key = [s for i, n in enumerate(names) for s in swatch(i, pane.shorten(n, 12), inks[i], pane)]
    return bar_chart(f"{label.name} by {by.name}", bars, pane, 1, key)


def _groups(column: Column, room: int = 0) -> dict[str, Indices]:
    """The rows of each level that occurs, commonest first. Gaps are a level.

    Levels that are numbers stay in order, if there is `room` for them all.
    """
    names = (*column.variable.levels, MISSING)
    codes = np.where(np.isnan(column.values), len(names) - 1, column.values).astype(np.intp)
    counts = np.bincount(codes)
    rows = np.split(np.argsort(codes, kind="stable"), counts.cumsum())
    commonest = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist()
    in_order = len(commonest) <= room and all(name.lstrip("-")[:1].isdigit() for name in names[:-1])
    order = sorted(commonest) if in_order else commonest
    return {names[code]: rows[code] for code in order}


def draw_pairs(pane: Pane, shown: Sequence[Column]) -> Canvas:
    """Each of the first few columns against each other. Names run down the diagonal."""
    size = max(2, min(pane.width // _PANEL[0], pane.height // _PANEL[1]))
    shown, canvas = shown[:size], Canvas(pane)
    width, height = (pane.width + 1) // len(shown) - 1, max(1, pane.height // len(shown))
    some = np.random.default_rng(0).permutation(len(shown[0].values))[:_MOST_SPECKS]
    shares = [_shares(column, some) for column in shown]
    for i, j in np.ndindex(len(shown), len(shown)):
        box = Box(j * (width + 1), i * height, width, height)
        if i == j:
            name = pane.shorten(shown[i].name, width)
            middle = box.x + (width - pane.measure(name)) // 2
            canvas.write(middle, box.y + height // 2, name, Role.STRONG)
            continue
        canvas.fill(box, Role.BAND if (i + j) % 2 else Role.PAGE)
        both = ~np.isnan(shares[i] + shares[j])
        x, y = shares[j][both] * width, shares[i][both] * height
        dots = marks.braille(marks.SPECK, x, y, width, height)
        for row, column in np.argwhere(dots).tolist():
            char = chr(curves.BRAILLE + int(dots[row, column]))
            char = char if pane.glyphs is Glyphs.UNICODE else "."
            canvas.put(box.x + column, box.y + row, char, Role.DATA)
    return canvas


def _shares(column: Column, rows: Indices) -> Vector:
    levels = as_levels(column)
    is_even = levels is not column and not np.diff([*map(float, levels.variable.levels)], 2).any()
    shown = levels if is_even else column
    values = jittered(shown.values[rows], shown.variable)
    return Axis.around("", values, 0.1).share(values)
