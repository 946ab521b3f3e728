"""`stattutor class`."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from engine.errors import InputError
from tui.classroom import sheets
from tui.classroom.names import login_of
from tui.classroom.report import class_report
from tui.classroom.roster import Issued, Roster
from tui.classroom.roster_file import read_names
from tui.cli.main import Parser
from tui.cli.output import glyphs, say
from tui.course.course import load_course
from tui.draw.numbers import count

Action = Callable[[argparse.Namespace, Roster], None]
_FILE_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")
_NOBODY = "The roster is empty. Start it with 'stattutor class add NAME'."


class _ActionParser(Parser):
    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        # Left to the parser above, a misspelt flag would not be compared with this action's own.
        parsed, unknown = super().parse_known_args(args, namespace)
        if unknown:
            self.error(f"unrecognized arguments: {' '.join(unknown)}")
        return parsed, unknown


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True, parser_class=_ActionParser)

    def action(name: str, act: Action, does: str) -> Callable[..., object]:
        own = actions.add_parser(name, help=does, description=does.capitalize() + ".")
        own.set_defaults(act=act)
        return own.add_argument

    flag = action("add", _add, "add learners, and print their passphrases")
    flag("names", nargs="*", metavar="NAME", help="a name, or a .csv, .txt or .xlsx file of names")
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
    flag = action("report", _report, "show each learner's progress, and the common wrong answers")
    for name, row in (("--csv", "learner"), ("--questions-csv", "question")):
        flag(name, nargs="?", const="-", metavar="FILE", help=f"write CSV, with a row a {row}")


def run(args: argparse.Namespace) -> int:
    args.act(args, Roster())
    return 0


def _add(args: argparse.Namespace, roster: Roster) -> None:
    files = [name for name in args.names if name.lower().endswith(_FILE_ENDINGS)]
    names = [name for name in args.names if name not in files]
    for file in (*files, *args.file):
        listed = read_names(Path(file), args.column, args.encoding)
        names += listed.names
        for start in listed.left_out:
            _note(f"{Path(file).name}: left out the row that starts '{start}'.", args)
    if not names:
        raise InputError("Give some names, or a file of them: stattutor class add 'Ada Lovelace'")
    keys = _keys(args.key, names) if args.key else []
    if args.csv == "-":
        raise InputError("The passphrases are printed anyway. Give --csv a new file's name.")
    if args.csv and (Path(args.csv).exists() or not os.access(Path(args.csv).parent, os.W_OK)):
        raise InputError(f"'{args.csv}' exists, or cannot be made. Give --csv a new file's name.")
    issued = roster.add(names)
    _hand_out(issued, args)
    if keys:
        roster.set_keys(names[0], keys)
        _note(f"{login_of(names[0])} can log in with {count(len(keys), 'public key')}.", args)
    elif known := len(names) - len(issued):
        advice = "'stattutor class reset NAME' gives a new passphrase."
        _note(f"Already on the roster, and unchanged: {count(known, 'learner')}. {advice}", args)
    if args.csv:
        Path(args.csv).touch(mode=0o600)
        rows = [(learner.name, learner.login, words) for learner, words in issued]
        _write([("name", "login", "passphrase"), *rows], args.csv, args)


def _keys(file: str, names: list[str]) -> list[str]:
    from tui.classroom.keys import read_public_keys

    if len(names) > 1:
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
    table = sheets.aligned([("Name", "Login", "With"), *rows], glyphs(args.ascii))
    say(table if rows else _NOBODY, args.ascii)


def _report(args: argparse.Namespace, roster: Roster) -> None:
    if args.csv and args.csv == args.questions_csv:
        raise InputError("--csv and --questions-csv have different columns. Give each a file.")
    course = load_course(args.course)
    if course.faults:
        raise course.faults[0]
    standings, results = class_report(course, roster)
    if args.csv:
        lessons = [lesson.id for lesson in course.lessons]
        _write(sheets.learner_rows(standings, lessons), args.csv, args)
    if args.questions_csv:
        _write(sheets.question_rows(results), args.questions_csv, args)
    if not args.csv and not args.questions_csv:
        learners = sheets.learners_text(standings, glyphs(args.ascii))
        parts = (course.title, learners, sheets.questions_text(results))
        say("\n\n".join(parts) if standings else _NOBODY, args.ascii)
    if others := sorted({name for one in standings for name in one.other_courses}):
        _note(
            f"There is also progress in: {', '.join(others)}. "
            "'stattutor --course DIR class report' chooses the course.",
            args,
        )
    for standing in (one for one in standings if one.notice):
        file = roster.progress_file(standing.learner)
        _note(f"{standing.learner.name}'s progress may be missing: {file} cannot be read.", args)


def _hand_out(issued: Issued, args: argparse.Namespace) -> None:
    spell = glyphs(args.ascii).printed
    for learner, passphrase in issued:
        print(spell(learner.name), passphrase, sep="\t")
    sys.stdout.flush()
    for learner, _ in issued:
        if learner.login != learner.name.lower():
            _note(f"{learner.name} logs in as {learner.login}", args)


def _note(words: str, args: argparse.Namespace) -> None:
    print(glyphs(args.ascii).printed(words), file=sys.stderr)


def _write(rows: Sequence[sheets.Row], file: str, args: argparse.Namespace) -> None:
    if file != "-":
        # Without the mark at its start, Excel misreads every accent.
        Path(file).write_text(sheets.as_csv(rows), encoding="utf-8-sig", newline="")
        return
    # Spelt before it is guarded, since a symbol's ASCII form may start with = or +.
    spell = glyphs(args.ascii).printed
    spelt = ([cell if isinstance(cell, int) else spell(cell) for cell in row] for row in rows)
    print(sheets.as_csv(spelt).replace("\r\n", "\n"), end="")
