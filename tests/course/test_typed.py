import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import InputError
from tui.course.typed import read_number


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
        ("1,250", 1.25, True),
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
    assert read_number(text).equals(answer) == right


@pytest.mark.parametrize("text", ["", "two", "1/0", "nan", "inf", "1e999", "1.2.3"])
def test_what_is_no_number_is_refused(text):
    with pytest.raises(InputError):
        read_number(text)


@given(st.text("0123456789.,/%e-= ²٣", max_size=12))
def test_any_typing_gives_a_number_or_a_message(text):
    try:
        assert read_number(text).readings
    except InputError as error:
        assert "not a number" in str(error)
