"""Printing, in characters that the terminal has."""

import sys
from collections.abc import Sequence
from typing import TextIO

from engine.errors import OUT_OF_MEMORY
from tui.draw.glyphs import Glyphs, glyphs_for


def glyphs(force_ascii: bool) -> Glyphs:
    # Windows writes to a file or a pipe in a code page such as cp1252, which has few symbols.
    narrow = not (sys.stdout.encoding or "utf").lower().startswith("utf")
    return glyphs_for("ascii" if force_ascii or narrow else "auto")


def say(text: str, force_ascii: bool, file: TextIO | None = None) -> None:
    """Print text that may hold users' names and cells, with no control code but line ends."""
    spell = glyphs(force_ascii).printed
    print("\n".join(spell(line) for line in text.split("\n")), file=file)


def warn(notice: str, force_ascii: bool) -> None:
    """Mention something, if there is anything, where it cannot get into JSON."""
    if notice:
        say(f"stattutor: {notice}", force_ascii, sys.stderr)


def complain(error: Exception, argv: Sequence[str] | None) -> None:
    message = OUT_OF_MEMORY if isinstance(error, MemoryError) else str(error)
    if isinstance(error, OSError) and error.strerror:
        message = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    say(f"stattutor: {message}", "--ascii" in (argv or sys.argv), sys.stderr)
