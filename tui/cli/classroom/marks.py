"""`class assign`, `withdraw` and `marks`."""

import argparse
import json
import time
from pathlib import Path

from engine.errors import InputError, suggest
from engine.wording import counted, spell
from tui.classroom import pigeonhole, spreadsheet, taught
from tui.classroom.assignment_file import read_assignment
from tui.classroom.gradebooks.filling import fill
from tui.classroom.gradebooks.reading import find_gradebook
from tui.classroom.identity import NUMBER
from tui.classroom.marks import Marked, class_marks
from tui.classroom.roster import Roster
from tui.cli.classroom.actions import NOBODY, Declare, note, note_troubles
from tui.cli.classroom.sheets import Row, write_csv
from tui.cli.output import say
from tui.cli.printing import table_lines
from tui.learner.assignments.terms import Assignment


def declare(action: Declare) -> None:
    flag = action("assign", _assign, "check an assignment and set it, or update it")
    flag("file", type=Path, metavar="FILE", help="a TOML file")
    flag = action("withdraw", _withdraw, "take an assignment away, but keep the work done for it")
    flag("id", metavar="ID")
    flag = action("marks", _marks, "show the marks, or fill in a gradebook export")
    flag("--json", action="store_true", help="print JSON")
    flag("--csv", nargs="?", const="-", metavar="FILE", help="write CSV")
    flag("--into", type=Path, metavar="EXPORT", help="a gradebook export to fill in")
    flag("--out", type=Path, metavar="FILE", help="where to write it, ready to upload")
    flag("--match", metavar="COLUMN", help="match learners on this column of ids alone")
    flag("--encoding", help="the export's encoding, if accents come out wrong")


def _assign(args: argparse.Namespace, roster: Roster) -> None:
    course, now = taught.course_of(roster, args.course), time.time()
    before = {one.id: one for one in pigeonhole.assignments(roster)}
    new = read_assignment(args.file, course, roster.learners(removed_too=True), [*before.values()])
    taught.remember(roster, course)
    pigeonhole.post(roster, new)
    old, opens = before.get(new.id), f"opens {new.when(new.opens)} and " * bool(new.opens)
    items = {"skill": new.skills, "lesson": new.lessons}
    parts = [counted(len(names), noun) for noun, names in items.items() if names]
    say(
        f"{'Updated' if old else 'Set'} {new.title}: a {new.kind} on {' and '.join(parts)}, "
        f"out of {new.points:g}. It {opens}is due {new.when(new.due)}.",
        args.ascii,
    )
    if now > new.closes_for_all:
        note("That time has passed, so nobody can work on it.", args)
    elif old and old.is_quiz and now > old.closes_for_all:
        note("It had closed, so those who took it may have seen its answers.", args)
    if old:
        _warn(list(class_marks(roster, course, [new], now)), roster, args)


def _withdraw(args: argparse.Namespace, roster: Roster) -> None:
    titles = {one.id: one.title for one in pigeonhole.assignments(roster)}
    if args.id not in titles:
        raise InputError(f"There is no assignment '{args.id}'. {suggest(args.id, titles)}")
    pigeonhole.withdraw(roster, args.id)
    say(f"Withdrew {titles[args.id]}. Its marks return if it is set again.", args.ascii)


def _marks(args: argparse.Namespace, roster: Roster) -> None:
    if bool(args.into) != bool(args.out):
        raise InputError("--into EXPORT and --out FILE go together.")
    if args.json and args.csv == "-":
        raise InputError("Only one of --json and --csv can be printed. Give --csv a file.")
    assignments, now = pigeonhole.assignments(roster), time.time()
    marks = list(class_marks(roster, taught.course_of(roster, args.course), assignments, now))
    if args.into:
        _fill(args, [one for one in assignments if one.opens <= now], marks)
    if args.csv:
        rows: list[Row] = [["name", "login", "id", *(one.title for one in assignments)]]
        for learner, points, _ in marks:
            cells = ("" if one is None else one for one in points.values())
            rows.append([learner.name, learner.login, learner.identity.get(NUMBER, ""), *cells])
        write_csv(rows, args.csv, args.ascii)
    if args.json:
        listing = [
            {"login": one.login, "name": one.name, "ids": one.identity, "marks": points}
            for one, points, _ in marks
        ]
        print(json.dumps(listing, indent=2))
    elif not args.into and not args.csv:
        say(_table(assignments, marks, args), args.ascii)
    _warn(marks, roster, args)


def _table(assignments: list[Assignment], marks: list[Marked], args: argparse.Namespace) -> str:
    if not marks:
        return NOBODY
    if not assignments:
        return "Nothing is set yet. 'stattutor class assign FILE' sets homework or a quiz."
    rows = [["Learner", "Login", *(f"{one.title} /{one.points:g}" for one in assignments)]]
    for learner, points, _ in marks:
        cells = ("-" if one is None else spell(one) for one in points.values())
        rows.append([learner.name, learner.login, *cells])
    return "\n".join(table_lines(rows, args.ascii, "<<"))


def _fill(args: argparse.Namespace, assignments: list[Assignment], marks: list[Marked]) -> None:
    if not assignments:
        raise InputError("No assignment has opened yet, so there are no marks.")
    if args.out.exists() and args.out.samefile(args.into):
        raise InputError("That would overwrite the export. Give --out another name.")
    if args.out.suffix.lower() in (".xlsx", ".ods"):
        raise InputError(f"Gradebooks import text. Name the file {args.out.stem}.csv.")
    with spreadsheet.opened(args.into, args.encoding) as readings:
        if not (book := find_gradebook(readings)):
            raise InputError("This is no Canvas, Moodle, Brightspace or Blackboard export.")
        filled = fill(book, assignments, marks, args.match)
    args.out.write_bytes(filled.encoded(as_xls=args.out.suffix.lower() == ".xls"))
    whose = counted(filled.learners, "learner")
    for words in (f"Wrote {args.out} for {book.system.name}, with {whose}.", *filled.notes):
        note(words, args)


def _warn(marks: list[Marked], roster: Roster, args: argparse.Namespace) -> None:
    note_troubles((words for one in marks for words in one.notes), roster, args)
