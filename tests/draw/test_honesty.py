"""A picture, read as a learner would read it, gives back the numbers that were drawn."""

import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tui.draw import curves, marks
from tui.draw.axis import Axis
from tui.draw.canvas import Pane
from tui.draw.chart import Chart
from tui.draw.fitting import fitted
from tui.draw.glyphs import Glyphs
from tui.draw.palette import plain
from tui.draw.roles import Role

UNIT = Axis("x", 0, 1)
LOOKS = [("●", Role.CLASS_0), ("▲", Role.CLASS_1), ("■", Role.CLASS_2)]
# The part of its row that a character covers, from the top.
COVERS = {"▀": (0, 0.5), "▄": (0.5, 1), "■": (0.25, 0.75), "▂": (0.75, 1), "▔": (0, 0.25)}
COVERS |= {"╵": (0, 0.5), "╷": (0.5, 1)}

heights = st.integers(9, 36)
linear = st.builds(lambda a, b: Axis("y", a, a + b), st.floats(-500, 500), st.floats(0.1, 900))
logs = st.builds(lambda a, b: Axis("y", a, a * b, log=True), st.floats(0.1, 9), st.floats(3, 900))


def inked(chart):
    """The top and bottom of each piece of ink in the plot, in rows from the canvas's top."""
    left, top, _, height = chart.plot
    for y in range(top, top + height):
        for char, paper in zip(
            chart.canvas.chars[y][left:], chart.canvas.papers[y][left:], strict=True
        ):
            if 0 < (bits := ord(char) - curves.BRAILLE) < 256:
                for dot in np.flatnonzero((bits & curves.DOT_BITS).any(axis=1)):
                    yield y + dot / 4, y + (dot + 1) / 4
            elif char != " " or paper != Role.PAGE:
                start, end = COVERS.get(char, (0, 1)) if paper == Role.PAGE else (0, 1)
                yield y + start, y + end


def written_ticks(chart):
    """Each label's value, and the middle of its row."""
    rows = enumerate(plain(chart.canvas))
    labels = [(row[: chart.plot.x - 1].strip(), y + 0.5) for y, row in rows]
    return [(float(label), y) for label, y in labels[: 1 + chart.plot.height] if label]


@given(linear | logs, heights, st.floats(0, 1), st.sampled_from([*marks.SWATCHES, "line", "▲"]))
def test_a_mark_read_against_the_written_ticks_gives_its_value(axis, height, share, mark):
    chart, value = Chart(Pane(60, height), UNIT, axis), float(axis.at(share))
    if mark == "line":
        chart.line([0.4, 0.6], [value, value], Role.FIT)
    else:
        chart.points(0.5, value, Role.DATA, mark)
    values, rows = np.array(written_ticks(chart)).T
    along = np.log if axis.log else np.asarray
    slope = (rows[-1] - rows[0]) / (along(values[-1]) - along(values[0]))
    pieces = np.array(list(inked(chart)))

    assert rows[0] + slope * (along(values) - along(values[0])) == pytest.approx(rows, abs=0.13)
    expected = rows[0] + slope * (along(value) - along(values[0]))
    # A whole mark is kept in view, so at the very edge it may be a quarter of a row in.
    at_edge = min(expected - chart.plot.y, chart.plot.y + chart.plot.height - expected) < 0.25
    slip = 0.5 if mark == "▲" else 0.25 if at_edge else 0.125
    assert abs((pieces.min() + pieces.max()) / 2 - expected) <= slip + 1e-6


@given(linear, st.integers(6, 150), st.booleans(), st.booleans())
def test_even_ticks_are_in_the_very_middle_of_their_cells(axis, cells, upright, backwards):
    asked = Axis("", axis.high, axis.low) if backwards else axis
    drawn = fitted(asked, cells, upright)
    assert len(drawn.ticks) >= 2
    assert drawn.share([v for v, _ in drawn.ticks]) * cells % 1 == pytest.approx(0.5)
    assert np.abs(drawn.share([axis.low, axis.high]) - 0.5).max() <= 0.5 + 1e-9


def test_fitting_the_ticks_wastes_little_of_ten_rows():
    rng = np.random.default_rng(0)
    axes = [
        Axis("", a, a + b) for a, b in zip(rng.normal(size=200), 10 ** rng.random(200), strict=True)
    ]
    used = [np.ptp(fitted(axis, 10, True).share([axis.low, axis.high])) for axis in axes]
    assert np.mean(used) > 0.8 and min(used) > 0.6


@pytest.mark.parametrize(
    ("axis", "labels"),
    [
        (Axis("", -0.3, 10.4), "0 2 4 6 8 10"),
        (Axis("", 0, 0.33, percent=True), "0% 10% 20% 30%"),
        (Axis("", 0, 61_000), "0 10k 20k 30k 40k 50k 60k"),
        (Axis("", 120, 0.9, log=True), "1 2 5 10 20 50 100"),
        (Axis("", 18_000, 19_500, dates=True), "2020 2021 2022 2023"),
    ],
)
def test_ticks_are_round(axis, labels):
    assert [label for _, label in fitted(axis, 44, False).ticks] == labels.split()


@given(st.floats(0.1, 900), heights, st.sampled_from(["line", "stems", "band", "bars"]))
def test_nothing_that_stands_on_zero_reaches_below_its_tick(top, height, kind):
    chart, x = Chart(Pane(40, height), UNIT, Axis("y", 0, top)), np.linspace(0, 1, 5)
    y = top * x**4
    {
        "line": lambda: chart.line(x, y, Role.FIT),
        "stems": lambda: chart.stems(x, 0, y, Role.FIT),
        "band": lambda: chart.band(x, 0, y),
        "bars": lambda: chart.bars(x, y[1:], Role.FIT),
    }[kind]()
    assert max(bottom for _, bottom in inked(chart)) == dict(written_ticks(chart))[0]


@given(linear, st.floats(0.5, 2), st.integers(30, 120), heights)
def test_an_equal_scale_makes_a_cell_twice_as_tall_as_it_is_wide(y, shape, width, height):
    x = Axis("x", 0, shape * (y.high - y.low))
    chart = Chart(Pane(width, height), x, y, equal=True)
    column = (chart.x.high - chart.x.low) / chart.plot.width
    assert (chart.y.high - chart.y.low) / chart.plot.height == pytest.approx(2 * column)
    assert (chart.cells([x.low, x.high], [y.low, y.high]) >= 0).all()
    assert len(chart.x.ticks) >= 2


@given(linear, heights, st.floats(0, 1), st.floats(0, 1), st.sampled_from(list(Glyphs)))
def test_the_crosshair_covers_a_mark_at_its_place(axis, height, across, up, glyphs):
    chart = Chart(Pane(50, height, glyphs), axis, axis)
    chart.points(axis.at(across), axis.at(up), Role.DATA, "★")
    assert any(Role.DATA in row for row in chart.canvas.inks)
    chart.crosshair((across, up))
    assert not any(Role.DATA in row for row in chart.canvas.inks)


@given(linear | st.just(Axis("", 0, 10)), st.integers(30, 90), heights, st.integers(0, 999))
def test_a_click_puts_the_crosshair_in_the_cell_that_was_clicked(axis, width, height, at):
    chart = Chart(Pane(width, height), axis, axis)
    chart.crosshair(None)
    box = chart.canvas.plot
    across, down = at % box.width, at % box.height
    chart.crosshair(((across + 0.5) / box.width, 1 - (down + 0.5) / box.height))
    assert chart.canvas.chars[box.y + down][box.x + across] == "✚"


def test_a_band_holds_the_middle_of_many_curves():
    chart = Chart(Pane(40, 14), UNIT, Axis("y", 0, 100))
    chart.spread(np.array([0.0, 1.0]), np.tile(np.arange(101.0), (2, 1)).T, "fits")
    ticks, pieces = dict(written_ticks(chart)), np.array(list(inked(chart)))
    assert ticks[100] <= pieces.min() <= ticks[100] + 1
    assert ticks[0] - 1 <= pieces.max() <= ticks[0]


@given(st.integers(0, 999), st.floats(0.02, 0.5), st.floats(0.12, 0.3))
def test_a_thinned_map_keeps_each_classs_share(seed, rare, huddle):
    rng = np.random.default_rng(seed)
    codes = (rng.random(3000) < rare).astype(np.intp)
    # The common class piles up, while the rare one has cells to itself.
    x, y = np.where(codes, rng.random((2, 3000)), rng.normal(0.5, huddle, (2, 3000)))
    chart = Chart(Pane(44, 13), UNIT, UNIT)
    chart.classes(x, y, codes, LOOKS, chart.room)
    shown = int(chart.caveat.split()[0])
    picture, share = "".join(plain(chart.canvas)), codes[chart.cells(x, y) >= 0].mean()
    assert picture.count("●") + picture.count("▲") == shown > 50
    assert abs(picture.count("▲") - share * shown) <= 1.5


def test_no_class_is_always_on_top():
    cells, codes = np.repeat(np.arange(900), 3), np.tile([0, 0, 1], 900)
    assert codes[marks.on_top(cells)].mean() == pytest.approx(1 / 3, abs=0.05)


def test_a_picture_with_no_curve_does_not_wait_for_plotext():
    code = (
        "import sys; from tui.draw.chart import *; from tui.draw.chart import Axis, Pane, Role;"
        "c = Chart(Pane(40, 13), Axis('', 0, 1), Axis('', 0, 1)); c.hline(0, Role.FIT);"
        "c.points(0, 0, Role.DATA); sys.exit('plotext' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_line_leaves_no_hole_in_a_band_that_is_half_a_row_thick():
    for height in np.linspace(0.3, 0.7, 9):
        chart = Chart(Pane(40, 13), Axis("x", 0, 1), Axis("y", 0, 1))
        chart.band([0, 1], height - 0.035, height + 0.035)
        chart.line([0, 1], [height, height], Role.FIT)
        canvas, column = chart.canvas, chart.column(0.5)
        assert any(
            Role.SPREAD in (p[column], i[column])
            for p, i in zip(canvas.papers, canvas.inks, strict=True)
        )
