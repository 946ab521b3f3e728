"""`class report`, as text and as CSV."""

import argparse
import time
from collections import Counter
from collections.abc import Sequence

from engine.errors import InputError
from engine.wording import counted
from tui.classroom.records import records
from tui.classroom.report import Overview, Results, as_words, class_report
from tui.classroom.roster import Roster
from tui.classroom.skill_report import SkillResults, skill_report
from tui.classroom.taught import course_of
from tui.cli.classroom.actions import NOBODY, Declare, note, note_troubles
from tui.cli.classroom.sheets import Row, write_csv
from tui.cli.output import say
from tui.cli.printing import table_lines

_SHEETS = {"--csv": "learner", "--skills-csv": "skill", "--questions-csv": "question"}
_SHOWN = 3
"""Slips for each skill, and wrong answers for each question."""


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
    (overviews, questions), skills = class_report(course, kept), skill_report(course, kept)
    if args.csv:
        lessons = [lesson.id for lesson in course.lessons]
        write_csv(_learner_rows(overviews, lessons), args.csv, args.ascii)
    if args.skills_csv:
        write_csv(_skill_rows(skills), args.skills_csv, args.ascii)
    if args.questions_csv:
        write_csv(_question_rows(questions), args.questions_csv, args.ascii)
    if not files:
        learners = _learners_text(overviews, args.ascii)
        parts = course.title, learners, _skills_text(skills), _questions_text(questions)
        say("\n\n".join(filter(None, parts)) if overviews else NOBODY, args.ascii)
    if others := sorted({name for one in kept for name in one.progress.other_courses()}):
        advice = "'stattutor class course DIR' chooses the course."
        note(f"There is also progress in: {', '.join(others)}. {advice}", args)
    note_troubles((one.trouble for one in kept), roster, args)


def _learners_text(overviews: Sequence[Overview], force_ascii: bool) -> str:
    rows = [["Learner", "Lessons", "Pages", "Right", "First try", "Last active", "At"]]
    named = Counter(one.learner.name for one in overviews)
    for one in overviews:
        total = one.total
        counts = (
            f"{one.lessons_done}/{len(one.lessons)}",
            f"{total.pages_seen}/{total.pages}",
            f"{total.answered}/{total.questions}",
            str(one.first_time),
        )
        name = one.learner.name + f" ({one.learner.login})" * (named[one.learner.name] > 1)
        place = f"{one.place or ''}{' (file damaged)' * one.damaged}".strip()
        rows.append([name, *counts, _when(one) or ("unknown" if one.damaged else "never"), place])
    return "\n".join(table_lines(rows, force_ascii, "<>>>><<"))


def _skills_text(results: Sequence[SkillResults]) -> str:
    paragraphs = ["Skills, the least understood first"] * bool(results)
    for one in results:
        lines = [
            f"{one.skill.id}: {one.skill.title} ({one.skill.page})",
            f"  {len(one.shares)} tried, {one.clean:.0%} clean, {one.proficient} proficient",
        ]
        for slip, learners in _commonest(one.slips)[:_SHOWN]:
            lines.append(f"  Slip, from {counted(learners, 'learner')}: {slip}")
            if reply := as_words(one.reply_to(slip)):
                lines.append(f"    {reply}")
        paragraphs.append("\n".join(lines))
    return "\n\n".join(paragraphs)


def _questions_text(results: Sequence[Results]) -> str:
    paragraphs = []
    for one in (one for one in results if one.tried):
        lines = [
            f"{one.place}, {one.question.id}: {one.ask}",
            f"  {one.tried} tried, {one.first_time} right first time, {one.in_the_end} in the end"
            + f", {one.skipped} skipped" * bool(one.skipped),
        ]
        for answer, learners in _commonest(one.wrong)[:_SHOWN]:
            lines.append(f"  Wrong, from {counted(learners, 'learner')}: {answer}")
        paragraphs.append("\n".join(lines))
    return "\n\n".join(paragraphs) or "Nobody has answered a question in a lesson yet."


def _learner_rows(overviews: Sequence[Overview], lessons: Sequence[str]) -> list[Row]:
    counts = ("lessons_done", "pages_seen", "pages", "right", "questions", "right_first_time")
    by_lesson = (f"{lesson} {what}" for lesson in lessons for what in ("pages", "right"))
    rows: list[Row] = [["name", "login", *counts, "last_active", "page", *by_lesson]]
    for one in overviews:
        who, where = (one.learner.name, one.learner.login), (_when(one), str(one.place or ""))
        each = (n for tally in one.lessons.values() for n in (tally.pages_seen, tally.answered))
        rows.append([*who, one.lessons_done, *one.total, one.first_time, *where, *each])
    return rows


def _question_rows(results: Sequence[Results]) -> list[Row]:
    counted = ("tried", "right_first_time", "right_in_the_end", "skipped")
    rows: list[Row] = [["page", "question", "ask", *counted, "commonest_wrong", "chosen_by"]]
    for one in results:
        most = max(one.wrong.values(), default=0)
        tied = " | ".join(answer for answer, learners in _commonest(one.wrong) if learners == most)
        counts = (one.tried, one.first_time, one.in_the_end, one.skipped)
        rows.append([str(one.place), one.question.id, one.ask, *counts, tied, most])
    return rows


def _skill_rows(results: Sequence[SkillResults]) -> list[Row]:
    rows: list[Row] = [["skill", "title", "page", "tried", "clean", "proficient", "slips"]]
    for one in results:
        slips = " | ".join(f"{slip} ({learners})" for slip, learners in _commonest(one.slips))
        counts = (len(one.shares), round(one.clean, 3), one.proficient)
        rows.append([one.skill.id, one.skill.title, one.skill.page, *counts, slips])
    return rows


def _commonest(counts: Counter[str]) -> list[tuple[str, int]]:
    """Ties go by the alphabet."""
    return sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))


def _when(overview: Overview) -> str:
    at = overview.last_active
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(at)) if at else ""
