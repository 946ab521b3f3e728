"""`stattutor skills`."""

import argparse
import json
from datetime import date

from tui.cli.local import local_session
from tui.cli.output import say, warn
from tui.course.skills import Skill
from tui.learner.coach import Coach


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="add each one's page and needs")


def run(args: argparse.Namespace) -> int:
    session = local_session(args, read_only=True)
    coach = session.coach
    session.course.whole()
    if args.json:
        print(json.dumps([_described(coach, skill) for skill in coach.skills.values()], indent=2))
    elif coach.skills:
        say("\n".join(_table(coach)), args.ascii)
    else:
        say("This course has no skills.", args.ascii)
    warn(session.progress.store.notice, args.ascii)
    return 0


def _table(coach: Coach) -> list[str]:
    lines, ids = [coach.course.title], max(map(len, coach.skills))
    today, sitting = coach.progress.today, coach.review()
    for lesson in coach.course.lessons:
        skills = coach.skills_in(lesson)
        lines += ["", lesson.title] if skills else []
        for skill in skills:
            line = f"  {skill.id:<{ids}}  {coach.level(skill)!s:<10}  {skill.title}"
            # What is overdue and not in today's sitting gets no mark: a backlog puts people off.
            if skill in sitting:
                line += " (review today)"
            elif (due := coach.due(skill) or date.min) > today:
                line += f" (review {due.day} {due:%b})"
            lines.append(line)
    return lines


def _described(coach: Coach, skill: Skill) -> dict[str, object]:
    due = coach.due(skill)
    return {
        "id": skill.id,
        "title": skill.title,
        "page": skill.page,
        "needs": skill.needs,
        "level": str(coach.level(skill)),
        "due": due.isoformat() if due else None,
    }
