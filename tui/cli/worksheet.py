"""`stattutor worksheet`."""

import argparse
import json
import secrets
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from engine.errors import InputError
from tui.cli.output import glyphs, say
from tui.course.course import load_course
from tui.course.problem import Problem, Step
from tui.course.problems.printing import step_lines
from tui.course.prose import layout
from tui.course.skills import Skill, find_skill
from tui.draw.canvas import Pane
from tui.draw.palette import plain
from tui.draw.text import paragraph, text_of
from tui.figures.core.scene import draw_picture, working_lines

MOST_PROBLEMS = 1000
WIDTH, FIGURE_HEIGHT = 78, 15


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("skills", nargs="+", metavar="SKILL", help="as in 'stattutor skills'")
    add("--count", type=int, default=3, metavar="N", help="problems for each skill (default 3)")
    add("--seed", type=int, metavar="N", help="the same seed gives the same sheet")
    add("--answers", action="store_true", help="add the worked answers at the end")
    add("--no-pictures", action="store_true", help="figures in words, for a screen reader")
    add("--json", action="store_true", help="print JSON, which always has the answers")


def run(args: argparse.Namespace) -> int:
    course = load_course(args.course)
    skills = list(dict.fromkeys(find_skill(course, name) for name in args.skills))
    if not 1 <= args.count * len(skills) <= MOST_PROBLEMS:
        raise InputError(
            f"--count is at least 1, and a sheet has at most {MOST_PROBLEMS:,} problems."
        )
    seed = secrets.randbelow(1_000_000) if args.seed is None else args.seed
    sheet = [(skill, one) for skill in skills for one in _problems(skill, seed, args.count)]
    if args.json:
        print(json.dumps([_as_json(skill, problem) for skill, problem in sheet], indent=2))
        return 0
    pane = Pane(WIDTH, FIGURE_HEIGHT, glyphs(args.ascii))
    lines = [f"{course.title}: worksheet {seed}"]
    for number, (skill, problem) in enumerate(sheet, 1):
        lines += ["", f"{number}. {skill.title}", "", *_asked(problem, pane, not args.no_pictures)]
    if args.answers:
        lines += ["", "", f"Answers to worksheet {seed}"]
        for number, (_, problem) in enumerate(sheet, 1):
            lines += ["", *_answered(number, problem, pane)]
    say("\n".join(lines), args.ascii)
    return 0


def _problems(skill: Skill, seed: int, count: int) -> list[Problem]:
    """Each kind in turn, with no repeats unless the skill has too few problems to avoid them."""
    # Hashed, so that no sheet can be asked for the problem that an assignment's seed gives.
    start = int(Random(f"worksheet {skill.id} {seed}").random() * 2**53)
    found: list[Problem] = []
    seen = set()
    for offset in range(5 * count + 20):
        problem = skill.problem(start + offset)
        key = problem.ask, problem.opening, tuple(step.ask for step in problem.steps)
        spare = 5 * count + 20 - offset > count - len(found)
        if key not in seen or not spare:
            seen.add(key)
            found.append(problem)
        if len(found) == count:
            break
    return found


def _asked(problem: Problem, pane: Pane, pictures: bool) -> Iterator[str]:
    yield from text_of(layout(problem.ask, pane))
    if scene := problem.opening:
        yield ""
        if pictures:
            yield "\n".join(plain(draw_picture(scene, pane))).rstrip()
        words = scene.figure.caption if pictures else scene.figure.describe
        if said := words(scene.view):
            yield from text_of(paragraph(said, pane))
    for number, step in enumerate(problem.steps, 1):
        yield ""
        # The letters that are left would give away the moves before.
        asked = replace(step, options=()) if step.then and step.picks else step
        yield from text_of(step_lines(asked, pane, f"({number}) "))


def _answered(number: int, problem: Problem, pane: Pane) -> Iterator[str]:
    for part, step in enumerate(problem.steps, 1):
        first, *rest = step.worked.split("\n")
        worked = [f"{number} ({part}) {first.strip()}", *rest]
        yield from text_of(working_lines(worked, pane))


def _as_json(skill: Skill, problem: Problem) -> dict[str, object]:
    ask = problem.ask
    if scene := problem.opening:
        ask += f"\n\n{scene.figure.describe(scene.view)}"
    steps = [_step_as_json(step) for step in problem.steps]
    return {"skill": skill.id, "ask": ask, "answer": problem.answer, "steps": steps}


def _step_as_json(step: Step) -> dict[str, object]:
    extras = {"options": step.options, "between": step.between}
    return {"ask": step.ask, "answer": step.answer} | {k: v for k, v in extras.items() if v}
