"""`class report`."""

import argparse

from engine.errors import InputError
from tui.classroom import sheets
from tui.classroom.report import class_report
from tui.classroom.roster import Roster
from tui.classroom.taught import course_of
from tui.cli.classroom.actions import NOBODY, Declare, note, write_csv
from tui.cli.output import glyphs, say


def declare(action: Declare) -> None:
    flag = action("report", _report, "show each learner's progress, and the common wrong answers")
    for name, row in (("--csv", "learner"), ("--questions-csv", "question")):
        flag(name, nargs="?", const="-", metavar="FILE", help=f"write CSV, with a row a {row}")


def _report(args: argparse.Namespace, roster: Roster) -> None:
    if args.csv and args.csv == args.questions_csv:
        raise InputError("--csv and --questions-csv have different columns. Give each a file.")
    course = course_of(roster, args.course)
    standings, results = class_report(course, roster)
    if args.csv:
        lessons = [lesson.id for lesson in course.lessons]
        write_csv(sheets.learner_rows(standings, lessons), args.csv, args)
    if args.questions_csv:
        write_csv(sheets.question_rows(results), args.questions_csv, args)
    if not args.csv and not args.questions_csv:
        learners = sheets.learners_text(standings, glyphs(args.ascii))
        parts = (course.title, learners, sheets.questions_text(results))
        say("\n\n".join(parts) if standings else NOBODY, args.ascii)
    if others := sorted({name for one in standings for name in one.other_courses}):
        note(
            f"There is also progress in: {', '.join(others)}. "
            "'stattutor --course DIR class report' chooses the course.",
            args,
        )
    for standing in (one for one in standings if one.notice):
        file = roster.progress_file(standing.learner)
        note(f"{standing.learner.name}'s progress may be missing: {file} cannot be read.", args)
