"""Whether there is a terminal to draw on, and how many colours it has."""

import os
import re
import sys

from engine.errors import InputError
from tui.draw.palette import Depth, Palette

_TRUE_COLOUR = re.compile(
    r"(^|-)(alacritty|contour|foot|ghostty|iterm2|kitty|konsole|mintty|rio|wezterm|direct|truecolor)\b"
)


def has_true_colour(term: str) -> bool:
    """Whether this TERM says so. SSH passes it on, where COLORTERM is usually lost."""
    return bool(_TRUE_COLOUR.search(term.lower()))


def require_terminal() -> None:
    """Call it before the app is made: Rich learns of true colour only from COLORTERM."""
    if has_true_colour(os.environ.get("TERM", "")):
        os.environ["COLORTERM"] = "truecolor"
    if os.environ.get("TEXTUAL_DRIVER"):  # As under `textual serve`, which draws in a browser.
        return
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        cause = "There is no terminal here (over SSH, use 'ssh -t')."
    elif os.environ.get("TERM", "").lower() in ("dumb", "unknown"):
        cause = f"This terminal (TERM={os.environ['TERM']}) cannot draw a full screen."
    else:
        return
    raise InputError(f"{cause} 'stattutor read LESSON' prints a lesson as plain text.")


def detect_palette(color_system: str | None, *, no_color: bool) -> Palette:
    """The palette for Rich's verdict on the terminal, and for the background that it reports."""
    if no_color or color_system is None or os.environ.get("TERM", "").startswith("vt"):
        depth = Depth.NONE
    else:
        depth = {"truecolor": Depth.TRUE, "256": Depth.BYTE}.get(color_system, Depth.ANSI)
    return Palette(depth, light=os.environ.get("COLORFGBG", "").split(";")[-1] in ("7", "15"))
