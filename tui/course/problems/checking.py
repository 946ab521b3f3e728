"""Finding the faults in a course's skills and problems, by making each problem many times."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from statistics import fmean

from engine import work
from engine.errors import InputError
from tui.course.blocks import Block, Fault
from tui.course.course import Course
from tui.course.findings import Findings, time_limit
from tui.course.lesson import Lesson
from tui.course.problem import FIGURE_ROWS, LUCKIEST, Problem
from tui.course.problems.catalogue import FOLDER, problem_file
from tui.course.problems.making import Setbacks, make_from
from tui.course.problems.printing import step_lines
from tui.course.prose import layout
from tui.course.skills import Skill, skills_of
from tui.draw.canvas import Pane
from tui.draw.glyphs import Glyphs, unspelt

SEEDS, MORE_SEEDS = 100, 600
"""The second is for a problem that the first finds over the limit for guessing."""
MOST_REDRAWS = 40
"""On average. At this rate one seed in 10¹⁰ would run out of draws."""
ROWS = 18
"""What an 80x24 window leaves for a problem, its figure and one step."""
_PANE = Pane(76, ROWS, Glyphs.ASCII)


def check_skills(course: Course, lessons: Collection[Lesson]) -> list[Fault]:
    """The faults in the course's own skills for these lessons, and in their problems."""
    faults, folder = Findings(), course.folder
    whole, checked = len(lessons) == len(course.lessons), {lesson.id for lesson in lessons}
    used: set[str] = set()
    with faults.noting(course.manifest.fault):
        for skill in skills_of(course).values():
            if skill.folder == folder and (whole or skill.lesson in checked):
                used.update(skill.problems)
                with faults.noting(skill.fault):
                    _check_skill(course, skill)
    for path in sorted(folder.glob(f"{FOLDER}/*.toml")):
        if whole or path.stem in used:
            with time_limit("problem"), faults.noting(partial(Fault, path, 1)):
                if block := problem_file(path.stem, folder):
                    faults += _faults(block)
    return faults


def _check_skill(course: Course, skill: Skill) -> None:
    if ":" not in skill.page:
        raise InputError('Name the page in full: page = "lesson:page"')
    course.find(skill.page)
    for name in skill.problems:
        problem_file(name, course.folder)


def _faults(block: Block) -> Iterator[Fault]:
    for number, line in enumerate(block.source.split("\n"), 1):
        for symbol in unspelt(line):
            message = f"U+{ord(symbol):04X} has no ASCII spelling. Write it in words."
            yield Fault(block.path, number, message)
    setbacks: Setbacks = Counter()
    problems = _made(block, range(SEEDS), setbacks)
    for (why, near), times in setbacks.most_common():
        if setbacks.total() > MOST_REDRAWS * SEEDS:
            yield block.fault(f"Hardly any draw makes a problem. Most often, {why}.", near)
            return
        if ("the slip" in why or "a tie" in why) and times > 2 * SEEDS:
            yield block.fault(f"In most draws {why}. Change it, or the numbers drawn.", near)
    if (rows := max(map(rows_needed, problems[:10]))) > ROWS:
        yield block.fault(
            f"With a step, this takes {rows} rows, and {ROWS} fit. Shorten it.", "ask"
        )
    if best_guess(problems) > LUCKIEST:
        problems += _made(block, range(SEEDS, MORE_SEEDS), setbacks)
    share = best_guess(problems)
    # Two standard errors' grace, so that a problem of exactly 1 in 9 usually passes.
    if share > LUCKIEST + 2 * math.sqrt(LUCKIEST * (1 - LUCKIEST) / len(problems)):
        advice = "Vary the answer more, or ask a second step with essential = true."
        message = f"One guess passes {share:.0%} of the time, and 1 in 9 is the most. {advice}"
        yield block.fault(message, "ask")


def _made(block: Block, seeds: range, setbacks: Setbacks) -> list[Problem]:
    problems = []
    for seed in seeds:
        work.report(seed / MORE_SEEDS)
        problems.append(make_from(block, seed, setbacks))
    return problems


def best_guess(problems: Sequence[Problem]) -> float:
    """How often someone passes by always giving the commonest answers, or the commonest keys."""
    answers: Counter[tuple[object, ...]] = Counter()
    keys: Counter[tuple[object, ...]] = Counter()
    for problem in problems:
        steps = [problem.steps[i] for i in problem.essential]
        said = [
            s.answer if s.options or not float(s.answer) % 1 else f"{s.answer:.2g}" for s in steps
        ]
        answers[tuple(said)] += 1
        places = (
            s.options.index(a) if a in s.options else a for s, a in zip(steps, said, strict=True)
        )
        keys[tuple(places)] += 1
    commonest = max(*answers.values(), *keys.values()) / len(problems)
    return max(commonest, fmean(problem.guess for problem in problems))


def rows_needed(problem: Problem) -> int:
    steps = max(len(step_lines(step, _PANE)) for step in problem.steps)
    return len(layout(problem.ask, _PANE)) + 1 + steps + FIGURE_ROWS * bool(problem.opening)
