"""`stattutor check`."""

import argparse
import re
from itertools import groupby
from pathlib import Path

from engine.errors import InputError
from engine.wording import counted
from tui.cli.output import say
from tui.course.blocks import Advice, Fault
from tui.course.checking import Drift, check_course, unlisted
from tui.course.course import Course, load_course
from tui.course.lesson import Lesson
from tui.lab.files import save
from tui.tables.formats.encoding import encoding_of


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", metavar="DIR", help="the course; by default, ours")
    parser.add_argument("--fix", action="store_true", help="refresh the live numbers")
    parser.add_argument("--lesson", metavar="ID", help="check only this lesson")


def run(args: argparse.Namespace) -> int:
    try:
        course = load_course(args.folder or args.course)
    except Fault as fault:
        say(f"{fault}\n1 fault.", args.ascii)
        return 1
    lessons = [_listed_lesson(course, args.lesson)] if args.lesson else course.lessons
    faults = check_course(course, lessons)
    if args.fix and (drifts := [fault for fault in faults if isinstance(fault, Drift)]):
        for path, in_file in groupby(drifts, key=lambda drift: drift.path):
            _refresh(path, list(in_file))
        say(f"Refreshed {counted(len(drifts), 'live number')}.", args.ascii)
        faults = [fault for fault in faults if not isinstance(fault, Drift)]
    pages = [page for lesson in lessons for page in lesson.pages]
    totals = (
        counted(len(lessons), "lesson"),
        counted(len(pages), "page"),
        counted(sum(page.beats for page in pages), "beat"),
        counted(sum(bool(page.figure) for page in pages), "figure"),
        counted(sum(len(page.blocks["question"]) for page in pages), "question"),
    )
    pieces = sum(isinstance(fault, Advice) for fault in faults)
    failures = len(faults) - pieces
    verdict = counted(failures, "fault") if failures else "no faults"
    verdict += f", {counted(pieces, 'piece')} of advice" * bool(pieces)
    say("\n".join([*map(str, faults), f"{', '.join(totals)}: {verdict}."]), args.ascii)
    return int(bool(failures))


def _listed_lesson(course: Course, name: str) -> Lesson:
    """If it has a file that the course does not list, say that, not that there is none."""
    for advice in unlisted(course):
        if advice.path.stem.lower() == name.lower():
            raise advice
    return course.lesson(name)


def _refresh(path: Path, drifts: list[Drift]) -> None:
    """Rewrite the numbers, keeping the file's encoding and line ends."""
    path = path.resolve()
    raw = path.read_bytes()
    encoding = "utf-8" if raw.isascii() else encoding_of(raw) or "utf-8"
    try:
        parts = re.split(r"(\r\n|\r|\n)", raw.decode(encoding))  # Lines, and the ends between.
        for drift in drifts:
            at = 2 * (drift.line - 1)
            parts[at] = parts[at].replace(drift.written, drift.fresh)
        "".join(parts).encode(encoding)  # A fresh value may have a sign that the encoding lacks.
    except UnicodeError:
        raise InputError(f"Save {path.name} as UTF-8, then run check --fix again.") from None
    save(path, parts, replace=True, encoding=encoding)
