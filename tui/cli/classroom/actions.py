"""What the actions of `stattutor class` share."""

import argparse
import codecs
import io
import os
import stat
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from tui.classroom import sheets
from tui.classroom.roster import Roster
from tui.cli.output import glyphs

Action = Callable[[argparse.Namespace, Roster], None]
Declare = Callable[[str, Action, str], Callable[..., object]]
"""Takes an action's name, function and help, and returns its `add_argument`."""

NOBODY = "The roster is empty. Start it with 'stattutor class add NAME'."


def note(words: str, args: argparse.Namespace) -> None:
    sys.stdout.flush()
    print(glyphs(args.ascii).printed(words), file=sys.stderr)


def write_csv(rows: Sequence[sheets.Row], file: str, args: argparse.Namespace) -> None:
    """Without the byte-order mark at its start, Excel misreads every accent."""
    if file != "-":
        Path(file).write_text(sheets.as_csv(rows), encoding="utf-8-sig", newline="")
    elif _prints_to_a_file() and not args.ascii:
        # A file, through >. A pipe leads to a program, which would take the mark for text.
        sys.stdout.flush()
        sys.stdout.buffer.write(codecs.BOM_UTF8 + sheets.as_csv(rows).encode())
    else:
        # Spelt before it is guarded, since a symbol's ASCII form may start with = or +.
        spell = glyphs(args.ascii).printed
        spelt = ([spell(cell) if type(cell) is str else cell for cell in row] for row in rows)
        print(sheets.as_csv(spelt).replace("\r\n", "\n"), end="")


def _prints_to_a_file() -> bool:
    try:
        return stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)
    except io.UnsupportedOperation:
        return False
