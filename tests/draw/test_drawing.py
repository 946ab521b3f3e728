import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from tui.draw import curves, numbers
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane, Span
from tui.draw.chart import Chart
from tui.draw.glyphs import SPELLINGS, Glyphs
from tui.draw.palette import Depth, Palette, plain
from tui.draw.roles import REGIONS, Role
from tui.draw.text import columns, wrap
from tui.figures.parts.values import class_look
from tui.tables.limits import MAX_CLASSES

any_float = st.floats() | st.floats(-1, 2) | st.sampled_from([0.0, 1.0, 1e5, -1e300])


@settings(max_examples=200)
@given(
    st.lists(st.tuples(any_float, any_float), max_size=12), st.integers(0, 60), st.integers(0, 20)
)
def test_no_line_can_abort_plotext(points, width, height):
    x, y = np.array(points).reshape(-1, 2).T
    assert curves.trace(x, y, width, height).shape == (height, width)


def test_a_line_lights_the_dots_that_it_passes_through():
    dots = curves.trace([0, 1], [0, 1], 4, 2)
    assert dots.tolist() == curves.pack(np.eye(8, dtype=bool)[::-1]).tolist()


@pytest.mark.parametrize("gap", [np.nan, 1e5, np.inf])
def test_a_line_that_breaks_or_leaves_the_plot_is_not_joined_across_the_gap(gap):
    dots = curves.trace([0, 0.3, 0.5, 0.7, 1], [0.1, 0.1, gap, 0.1, 0.1], 20, 4)
    assert dots[-1, :5].all() and dots[-1, -5:].all()
    assert not dots[:, 8:12].any()


@given(st.floats(-1e15, 1e15), st.floats(1e-12, 1e15), st.integers(30, 120), st.integers(7, 40))
def test_any_axis_can_be_drawn(low, span, width, height):
    axis = Axis("value", low, low + span)
    rows = plain(Chart(Pane(width, height), axis, axis).finish())
    assert rows[0].startswith("value") and "value" in rows[-1]


@given(st.text(), st.sampled_from(list(Glyphs)))
def test_no_control_code_survives_spelling_and_ascii_is_ascii(text, glyphs):
    spelt = glyphs.spell(text)
    assert not any(ord(char) < 32 or 127 <= ord(char) < 160 for char in spelt)
    assert glyphs is not Glyphs.ASCII or spelt.isascii()


def test_formulas_have_proper_ascii_forms():
    assert Glyphs.ASCII.spell("Σ (yᵢ − f̂(x₀))² ≥ α") == "sum (y_i - f_hat(x0))^2 >= alpha"
    assert "?" not in "".join(SPELLINGS.values()) + Glyphs.ASCII.spell("家賃 größe")
    assert Glyphs.ASCII.spell("√(a + b) / √n") == "sqrt(a + b) / sqrt n"


@given(st.lists(st.tuples(st.integers(-3, 12), st.text("a家f̂ ", max_size=6)), max_size=6))
def test_wide_characters_and_accents_never_change_a_rows_width(writes):
    canvas = Canvas(Pane(10, 1))
    for x, text in writes:
        canvas.write(x, 0, text)
        canvas.put(x + 1, 0, "│", Role.AXIS)
    assert cell_len("".join(canvas.chars[0])) == 10


@given(st.text("ab 家=α", max_size=80), st.integers(6, 30), st.sampled_from(list(Glyphs)))
def test_wrapping_keeps_every_letter_and_fits(text, width, glyphs):
    lines = ["".join(s.text for s in line) for line in wrap([Span(text)], Pane(width, 9, glyphs))]
    assert max(map(cell_len, lines)) <= width
    assert "".join(lines).replace(" ", "") == glyphs.spell(text).replace(" ", "")


def test_columns_line_up_with_wide_characters():
    lines = columns([["家賃", "1"], ["rent", "22"]], Pane(20, 2), "<>")
    assert ["".join(span.text for span in line) for line in lines] == ["家賃   1", "rent  22"]


@pytest.mark.parametrize("glyphs", list(Glyphs))
def test_without_colour_regions_differ_by_their_hatching(glyphs):
    canvas = Canvas(Pane(len(REGIONS), 1, glyphs))
    canvas.papers[0] = list(REGIONS)
    assert len(set(plain(canvas)[0])) == len(REGIONS)


@pytest.mark.parametrize("glyphs", list(Glyphs))
def test_classes_differ_by_mark_and_when_marks_run_out_by_ink(glyphs):
    looks = [(glyphs.spell(mark), ink) for mark, ink in map(class_look, range(MAX_CLASSES))]
    assert len({mark for mark, _ in looks[:53]}) == 53
    assert len(set(looks)) == MAX_CLASSES
    assert {cell_len(mark) for mark, _ in looks} == {1}
    canvas = Canvas(Pane(len(REGIONS), 1, glyphs))
    canvas.papers[0] = list(REGIONS)
    assert not {mark for mark, _ in looks} & {*plain(canvas)[0], glyphs.spell("✚")}


def luminance(palette, role):
    colour = palette.style(Role.TEXT, role).bgcolor.get_truecolor().normalized
    linear = [c / 12.92 if c < 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour]
    return np.dot(linear, [0.2126, 0.7152, 0.0722]) + 0.05


@pytest.mark.parametrize("light", [False, True])
@pytest.mark.parametrize("depth", [Depth.TRUE, Depth.BYTE])
def test_every_ink_stands_out_from_the_page(depth, light):
    palette = Palette(depth, light)
    for ink in (role for role in Role if role < Role.PAGE):
        pair = sorted(luminance(palette, role) for role in (ink, Role.PAGE))
        assert pair[1] / pair[0] > (2 if ink in (Role.AXIS, Role.FAINT) else 4.3), ink


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.99996, "1.00"),
        (207.15, "207"),
        (12345.6, "12,346"),
        (-0.0012345, "-0.00123"),
        (2e-9, "2.00e-09"),
    ],
)
def test_numbers_have_three_figures(value, text):
    assert numbers.number(value) == text


def test_a_difference_between_rates_is_in_percentage_points():
    assert numbers.points(0.25 - 0.2) == "5.0 points"
    assert numbers.points(-0.0001, 0.012) == "0.0 ± 1.2 points"
