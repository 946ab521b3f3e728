"""`class course`, `backup` and `restore`."""

import argparse
from pathlib import Path

from engine.wording import counted
from tui.classroom import taught
from tui.classroom.backup import back_up, restore
from tui.classroom.roster import Roster
from tui.cli.classroom.actions import Declare, note
from tui.cli.output import say


def declare(action: Declare) -> None:
    flag = action("course", _course, "show or change the course that the class is taught")
    flag("folder", nargs="?", metavar="DIR", help="a course of your own")
    flag("--built-in", action="store_true", help="go back to the course that comes with the tutor")
    flag = action("backup", _backup, "save the whole class in one file, even while it is served")
    flag("file", type=Path, metavar="FILE", help="a new zip file")
    flag = action("restore", _restore, "bring a class back from a backup")
    flag("file", type=Path, metavar="FILE")


def _course(args: argparse.Namespace, roster: Roster) -> None:
    chosen = taught.BUILT_IN if args.built_in else args.folder or args.course
    course = taught.course_of(roster, chosen)
    if chosen is not None:
        taught.remember(roster, course)
        note("A server that is running keeps its course until it is restarted.", args)
    say(f"{course.title} ({taught.folder_of(course) or 'built in'})", args.ascii)


def _backup(args: argparse.Namespace, roster: Roster) -> None:
    for name in back_up(roster.folder, args.file):
        note(f"{name} is damaged, and was copied as it is.", args)
    say(f"Saved the class in {args.file}. It holds the host key, so keep it private.", args.ascii)


def _restore(args: argparse.Namespace, roster: Roster) -> None:
    restore(args.file, roster.folder)
    say(f"Restored {counted(len(roster.learners()), 'learner')} to {roster.folder}.", args.ascii)
