"""`stattutor list`."""

import argparse
import json

from tui.cli.local import local_session
from tui.cli.output import say, warn
from tui.course.lesson import Lesson
from tui.course.timing import minutes
from tui.learner.progress import Tally


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the lessons and their pages")


def run(args: argparse.Namespace) -> int:
    session = local_session(args, read_only=True)
    course = session.course.whole()
    if args.json:
        print(json.dumps([_described(lesson) for lesson in course.lessons], indent=2))
        warn(session.progress.store.notice, args.ascii)
        return 0
    ids = max(len(lesson.id) for lesson in course.lessons)
    titles = max(len(lesson.title) for lesson in course.lessons)
    lines = [course.title]
    for title, lessons in course.parts:
        lines += ["", title] if title else [""]
        for lesson in lessons:
            state = _state(session.progress.tally(lesson))
            state += ", optional" * lesson.optional
            row = f"  {lesson.id:<{ids}}  {lesson.title:<{titles}}  {minutes(lesson):>2} min"
            lines.append(f"{row}  {state}")
    if notice := session.progress.store.notice:
        lines += ["", notice]
    say("\n".join(lines), args.ascii)
    return 0


def _state(tally: Tally) -> str:
    if tally.done:
        return "done"
    return f"{tally.pages_seen}/{tally.pages} pages, {tally.answered}/{tally.questions} questions"


def _described(lesson: Lesson) -> dict[str, object]:
    pages = [
        {
            "id": page.id,
            "title": page.title,
            "figure": str(page.figure.values.get("kind")) if page.figure else None,
            "questions": len(page.blocks["question"]),
            "beats": page.beats,
            "optional": page.optional,
        }
        for page in lesson.pages
    ]
    return {
        "id": lesson.id,
        "title": lesson.title,
        "question": lesson.question,
        "section": lesson.section,
        "optional": lesson.optional,
        "minutes": minutes(lesson),
        "pages": pages,
    }
