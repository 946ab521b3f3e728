"""Widths, colours and code pages, as real terminals have them."""

import io
import sys
import unicodedata

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from rich.cells import cell_len

from tui.classroom.environment import terminal_settings
from tui.cli.main import main
from tui.cli.output import say
from tui.draw.canvas import Canvas, Pane
from tui.draw.glyphs import Glyphs


def terminal_width(text):
    """As wcwidth counts: a character at a time, with a cell for a spacing mark."""
    seen = (c for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in seen)


@given(
    st.text("किताब्தமிழ்বাংলাน้ำ家賃한é\u0301a 👩👍❤🏽🇮🇳\u200d\ufe0f\u20e3", max_size=12),
    st.integers(-2, 9),
)
@example("किराया", 0)
@example("👩🏽\u200d🔬❤\ufe0f", 0)
def test_rich_and_the_terminal_give_a_row_the_same_width(text, x):
    canvas = Canvas(Pane(12, 1))
    end = canvas.write(x, 0, text)
    row = "".join(canvas.chars[0])
    assert cell_len(row) == terminal_width(row) == 12
    assert end - x == canvas.pane.measure(text)


def test_undisputed_text_is_left_alone():
    assert Glyphs.UNICODE.spell(text := "家賃 größe น้ำ 한글 f̂ 👍 цена") == text


def test_printing_keeps_every_script(capsys, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    say("किराया", False)
    assert capsys.readouterr().out == "किराया\n"


@pytest.mark.parametrize("encoding", ["cp1252", "cp437", "cp932"])
def test_output_in_a_code_page_spells_its_symbols(encoding, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(written := io.BytesIO(), encoding))
    assert main(["read", "bias-variance:trade-off"]) == 0
    assert b"bias^2" in written.getvalue() and b"\\u" not in written.getvalue()


@pytest.mark.parametrize(
    "term",
    ["alacritty", "foot", "foot-extra", "wezterm", "xterm-ghostty", "xterm-kitty", "xterm-direct"],
)
def test_a_true_colour_terminal_is_known_by_its_name_alone(term):
    assert terminal_settings(term, {})["COLORTERM"] == "truecolor"


@pytest.mark.parametrize("term", ["xterm", "xterm-256color", "linux", "tmux-256color", "vt100"])
def test_other_terminals_are_not_sent_true_colour(term):
    assert "COLORTERM" not in terminal_settings(term, {})
