"""What the actions of `stattutor class` share."""

import argparse
import sys
from collections.abc import Callable, Iterable

from tui.classroom.records import disk_trouble
from tui.classroom.roster import Roster
from tui.cli.output import glyphs

Action = Callable[[argparse.Namespace, Roster], None]
Declare = Callable[[str, Action, str], Callable[..., object]]
"""Takes an action's name, function and help, and returns its `add_argument`."""

NOBODY = "The roster is empty. Start it with 'stattutor class add NAME'."


def note(words: str, args: argparse.Namespace) -> None:
    sys.stdout.flush()
    print(glyphs(args.ascii).printed(words), file=sys.stderr)


def note_troubles(troubles: Iterable[str], roster: Roster, args: argparse.Namespace) -> None:
    """Each once, and any with the disk."""
    for words in filter(None, dict.fromkeys([*troubles, disk_trouble(roster)])):
        note(words, args)
