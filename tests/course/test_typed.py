import math
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import InputError
from tui.course.typed import Ambiguous, read_number


@pytest.mark.parametrize(
    "text", [".25", "0,25", "25%", "1/4", " 25 % ", "2.5e-1", "p = 0.250", ",25"]
)
def test_a_quarter_as_people_type_it(text):
    assert read_number(text).equals(0.25)


@pytest.mark.parametrize(
    ("text", "answer", "right"),
    [
        ("0.33", 1 / 3, True),
        ("33%", 1 / 3, True),
        ("0.3", 1 / 3, False),
        ("0.34", 1 / 3, False),
        ("0.330", 1 / 3, False),
        ("4", 4.4, False),
        ("0", 0.004, False),
        ("0", 0, True),
        ("13", 12.6, True),
        ("1,250", 1250, True),
        ("1,249", 1248.8, True),
        ("1,247", 1248.8, False),
        ("1250", 1248.8, True),
        ("1,200", 1248.8, True),
        ("1300", 1248.8, False),
        ("1000", 1248.8, False),
        ("1250.0", 1248.8, False),
        ("10", 12, False),
        ("2 1/2", 2.5, True),
        ("−3", -3, True),
        ("25", 0.25, False),
    ],
)
def test_rounding_to_two_figures_is_allowed_and_no_more(text, answer, right):
    assert read_number(text, ".").equals(answer) == right


@pytest.mark.parametrize(
    "text",
    ["", "two", "1/0", "nan", "inf", "1e999", "1.2.3", "1 2", "1,2,3", "1 250/500", "1.25,5"],
)
def test_what_is_no_number_is_refused(text):
    with pytest.raises(InputError):
        read_number(text)


@pytest.mark.parametrize(
    ("text", "with_point", "with_comma"),
    [
        ("13.500", 13.5, 13500),
        ("1,250", 1250, 1.25),
        ("-1.125", -1.125, -1125),
        ("1/1.000", 1, 1e-3),
    ],
)
def test_what_could_be_two_numbers_goes_by_the_mark_or_is_asked_again(text, with_point, with_comma):
    assert read_number(text, ".").value == with_point
    assert read_number(text, ",").value == with_comma
    with pytest.raises(Ambiguous) as doubt:
        read_number(text)
    offered = {mark: read_number(one).value for mark, one in doubt.value.meanings.items()}
    assert offered == {".": with_point, ",": with_comma}


@pytest.mark.parametrize("decimal", [None, ".", ","])
@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1.250,5", 1250.5),
        ("1,250.5", 1250.5),
        ("1 250,5", 1250.5),
        ("1\N{NARROW NO-BREAK SPACE}250", 1250),
        ("1'250.5", 1250.5),
        ("1.250.000", 1_250_000),
        ("1,25,000", 125_000),
        ("0,250", 0.25),
        ("1250.000", 1250),
        ("13,5", 13.5),
    ],
)
def test_what_can_be_only_one_number_is_that_number_for_everyone(text, value, decimal):
    assert read_number(text, decimal).value == value


@given(st.integers(-(10**9), 10**9), st.integers(0, 4), st.sampled_from([".,", ",.", ", "]))
def test_a_number_is_read_as_written_or_asked_about(digits, places, marks):
    value = digits / 10**places
    text = f"{value:,.{places}f}".translate(str.maketrans(".,", marks))
    assert read_number(text, marks[0]).value == value
    with suppress(Ambiguous):
        assert read_number(text).value == value


@given(st.text("0123456789.,/%e-= ²٣", max_size=12))
def test_any_typing_gives_a_number_or_a_message(text):
    try:
        assert math.isfinite(read_number(text).value)
    except InputError as error:
        assert "number" in str(error)
