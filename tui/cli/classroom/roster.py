"""`class add`, `reset`, `remove` and `list`."""

import argparse
import os
from pathlib import Path

from engine.errors import InputError
from engine.wording import counted, listed
from tui.classroom import spreadsheet, taught
from tui.classroom.gradebooks.enrolling import enrolment
from tui.classroom.gradebooks.reading import Gradebook, find_gradebook
from tui.classroom.names import login_of
from tui.classroom.roster import Issued, Learner, Roster, by_names
from tui.classroom.roster_file import read_names
from tui.cli.classroom.actions import NOBODY, Declare, note
from tui.cli.classroom.sheets import write_csv
from tui.cli.output import glyphs, say
from tui.cli.printing import table_lines

_FILE_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")


def declare(action: Declare) -> None:
    flag = action("add", _add, "add learners, and print their passphrases")
    flag("names", nargs="*", metavar="NAME", help="a name, a file of names, or a gradebook export")
    flag("--file", action="append", default=[], help="a file of names, whatever it is called")
    flag("--column", action="append", default=[], help="heading or position; repeat to join two")
    flag("--encoding", help="the file's encoding, if accents come out wrong")
    flag("--key", metavar="FILE", help="public keys for one learner, who may be on the roster")
    flag("--csv", metavar="FILE", help="also save names, logins and passphrases in a new file")
    flag = action("reset", _reset, "give learners new passphrases, and forget their keys")
    flag("names", nargs="+", metavar="NAME")
    flag = action("remove", _remove, "take learners off the roster")
    flag("names", nargs="+", metavar="NAME")
    flag("--erase", action="store_true", help="delete their names and progress too")
    action("list", _list, "list the learners and their logins")


def _add(args: argparse.Namespace, roster: Roster) -> None:
    wanted = _wanted(args, roster)
    if not wanted:
        raise InputError("Give some names, or a file of them: stattutor class add 'Ada Lovelace'")
    keys = _keys(args.key, wanted) if args.key else []
    if args.csv == "-":
        raise InputError("The passphrases are printed anyway. Give --csv a new file's name.")
    if args.csv and (Path(args.csv).exists() or not os.access(Path(args.csv).parent, os.W_OK)):
        raise InputError(f"'{args.csv}' exists, or cannot be made. Give --csv a new file's name.")
    if args.course:
        taught.remember(roster, taught.course_of(roster, args.course))
    issued = roster.enrol(wanted)
    _hand_out(issued, args)
    if keys:
        roster.set_keys(login := wanted[0].login, keys)
        note(f"{login} can log in with {counted(len(keys), 'public key')}.", args)
    elif known := len(wanted) - len(issued):
        advice = "'stattutor class reset NAME' gives a new passphrase."
        note(f"Already on the roster, and unchanged: {counted(known, 'learner')}. {advice}", args)
    if args.csv:
        Path(args.csv).touch(mode=0o600)
        rows = [(learner.name, learner.login, words) for learner, words in issued]
        write_csv([("name", "login", "passphrase"), *rows], args.csv, args.ascii)


def _wanted(args: argparse.Namespace, roster: Roster) -> list[Learner]:
    """Everyone named on the command line or in its files, whether on the roster or not."""
    files = [name for name in args.names if name.lower().endswith(_FILE_ENDINGS)]
    names = [name for name in args.names if name not in files]
    known, wanted = roster.learners(removed_too=True), dict[str, Learner]()
    for file in map(Path, (*files, *args.file)):
        with spreadsheet.opened(file, args.encoding) as readings:
            if book := None if args.column else find_gradebook(readings):
                wanted |= {one.login: one for one in _in_gradebook(book, known | wanted, args)}
                left_out = book.left_out
            else:
                found, left_out = read_names(readings, args.column)
                names += found
        for start in left_out:
            note(f"{file.name}: left out the row that starts '{start}'.", args)
    wanted |= {one.login: one for one in by_names(names, known | wanted)}
    return list(wanted.values())


def _in_gradebook(
    book: Gradebook, known: dict[str, Learner], args: argparse.Namespace
) -> list[Learner]:
    if not book.people:
        raise InputError(f"This {book.system.name} export has nobody with an id.")
    learners, linked, absent = enrolment(book, known)
    note(f"A {book.system.name} export, with {counted(len(learners), 'learner')}.", args)
    for one in linked:
        note(f"{one.login}, who had no id, is taken to be the export's {one.name}.", args)
    if absent:
        logins = listed([one.login for one in absent], most=len(absent))
        note(f"On the roster, but not in the export: {logins}. 'class remove' ends a login.", args)
    return learners


def _keys(file: str, learners: list[Learner]) -> list[str]:
    from tui.classroom.keys import read_public_keys

    if len(learners) > 1:
        raise InputError("A key belongs to one learner. Give --key with one name.")
    return read_public_keys(Path(file))


def _reset(args: argparse.Namespace, roster: Roster) -> None:
    _hand_out(roster.reset(args.names), args)


def _remove(args: argparse.Namespace, roster: Roster) -> None:
    fate = "is erased" if args.erase else "is kept, in case they are added again"
    for learner in roster.remove(args.names, erase=args.erase):
        say(f"Removed {learner.name}. Their progress {fate}.", args.ascii)


def _list(args: argparse.Namespace, roster: Roster) -> None:
    rows = [
        (one.name, one.login, "passphrase" + " or key" * bool(one.keys))
        for one in roster.learners().values()
    ]
    table = table_lines([("Name", "Login", "With"), *rows], args.ascii, "<<<")
    say("\n".join(table) if rows else NOBODY, args.ascii)


def _hand_out(issued: Issued, args: argparse.Namespace) -> None:
    """What comes before the tab is always something to log in as."""
    spell = glyphs(args.ascii).printed
    for learner, passphrase in issued:
        named = login_of(learner.name) == learner.login
        print(spell(learner.name) if named else learner.login, passphrase, sep="\t")
    for learner, _ in issued:
        if learner.login != learner.name.lower():
            note(f"{learner.name} logs in as {learner.login}", args)
