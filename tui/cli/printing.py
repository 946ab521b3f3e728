"""The layout and the JSON that the reports of `fit`, `compare` and `summary` share."""

import json
import math
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

from tui.cli.output import glyphs, say
from tui.draw.canvas import Pane
from tui.draw.text import columns, text_of

Json = dict[str, Any]

_WIDTHS = (40, 100)
_HEIGHT = 18


def report_pane(force_ascii: bool) -> Pane:
    width = max(_WIDTHS[0], min(shutil.get_terminal_size().columns - 1, _WIDTHS[1]))
    return Pane(width, _HEIGHT, glyphs(force_ascii))


def table_lines(rows: Sequence[Sequence[str]], force_ascii: bool, align: str = "<") -> list[str]:
    """Columns beyond those in `align` go to the right. No number is ever cut."""
    align += ">" * max(map(len, rows), default=0)
    return text_of(columns(rows, report_pane(force_ascii).sized(width=1000), align))


def print_parts(parts: Iterable[Sequence[str]], force_ascii: bool) -> None:
    """Each part is some lines. Put the answer last, where no run of notes can push it away."""
    say("\n\n".join("\n".join(lines) for lines in parts if lines), force_ascii)


def note_lines(notes: Iterable[str], force_ascii: bool) -> list[str]:
    return folded([f"- {note}" for note in notes], force_ascii, "  ")


def folded(texts: list[str], force_ascii: bool, indent: str = "") -> list[str]:
    """Broken between words for a terminal, and left whole for a program such as grep."""
    if not sys.stdout.isatty():
        return texts
    pane = report_pane(force_ascii)
    wrapper = textwrap.TextWrapper(pane.width, subsequent_indent=indent, break_on_hyphens=False)
    return [line for text in texts for line in wrapper.wrap(pane.glyphs.printed(text))]


def dumped(fields: Json) -> str:
    """Strict JSON in ASCII."""
    return json.dumps(present(fields), indent=2, allow_nan=False)


def present(fields: Json) -> Json:
    """A field that does not apply is absent, and so is one that overflowed."""
    return {
        name: value
        for name, value in fields.items()
        if value is not None and (not isinstance(value, float) or math.isfinite(value))
    }
