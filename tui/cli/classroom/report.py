"""`class report`."""

import argparse

from engine.errors import InputError
from tui.classroom import sheets
from tui.classroom.records import disk_trouble, records
from tui.classroom.report import class_report
from tui.classroom.roster import Roster
from tui.classroom.skill_report import skill_report
from tui.classroom.taught import course_of
from tui.cli.classroom.actions import NOBODY, Declare, note, write_csv
from tui.cli.output import glyphs, say

_SHEETS = {"--csv": "learner", "--skills-csv": "skill", "--questions-csv": "question"}


def declare(action: Declare) -> None:
    flag = action("report", _report, "show each learner's progress, and what is not understood")
    for name, row in _SHEETS.items():
        flag(name, nargs="?", const="-", metavar="FILE", help=f"write CSV, with a row a {row}")


def _report(args: argparse.Namespace, roster: Roster) -> None:
    files = [file for file in (args.csv, args.skills_csv, args.questions_csv) if file]
    if len(set(files)) < len(files):
        raise InputError(f"{', '.join(_SHEETS)} have different columns. Give each a file.")
    course = course_of(roster, args.course)
    kept = list(records(roster, course))
    (standings, questions), skills = class_report(course, kept), skill_report(course, kept)
    if args.csv:
        lessons = [lesson.id for lesson in course.lessons]
        write_csv(sheets.learner_rows(standings, lessons), args.csv, args)
    if args.skills_csv:
        write_csv(sheets.skill_rows(skills), args.skills_csv, args)
    if args.questions_csv:
        write_csv(sheets.question_rows(questions), args.questions_csv, args)
    if not files:
        learners = sheets.learners_text(standings, glyphs(args.ascii))
        parts = (
            course.title,
            learners,
            sheets.skills_text(skills),
            sheets.questions_text(questions),
        )
        say("\n\n".join(filter(None, parts)) if standings else NOBODY, args.ascii)
    if others := sorted({name for one in standings for name in one.other_courses}):
        advice = "'stattutor class course DIR' chooses the course."
        note(f"There is also progress in: {', '.join(others)}. {advice}", args)
    for trouble in filter(None, [*(one.trouble for one in kept), disk_trouble(roster)]):
        note(trouble, args)
