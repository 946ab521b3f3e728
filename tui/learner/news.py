"""What a sitting tells the learner, in the same words on the screen and line by line."""

from engine.wording import counted
from tui.course.skills import Skill
from tui.draw.canvas import Line, Span
from tui.draw.roles import Role
from tui.learner.levels import IN_A_ROW, Level
from tui.learner.sitting import Sitting, Summary

_CLEAN = "right first time, without help"


def after_a_problem(sitting: Sitting) -> Line:
    """What the problem that is just over has changed. A quiz says nothing."""
    if not sitting.rules.explains:
        return []
    said, was = [], sitting.works[-1].level_before
    standing = sitting.coach.standing(sitting.skill)
    if sitting.is_mixed:
        said += [Span(f"That was “{sitting.skill.title}”. ", Role.DIM)]
    elif standing.level is Level.LEARNING:
        run = f"Clean so far: {standing.streak} of {IN_A_ROW} in a row. Clean means {_CLEAN}. "
        said += [Span(run, Role.LIVE)]
    if standing.level > max(was, Level.LEARNING):
        said += [Span(f"★ Now {standing.level}. ", Role.GOOD)]
    elif standing.level < was:
        said += [Span(f"Back to {standing.level}. ", Role.BAD)]
    if beneath := sitting.offer:
        said += [Span(f"This rests on “{beneath.title}”. ")]
    return said


def score(summary: Summary) -> str:
    said = f"{summary.clean} of {counted(summary.problems, 'problem')} {_CLEAN}."
    return f"{said if summary.problems else 'No problem was tried.'} {summary.note}".strip()


def change(skill: Skill, was: Level, now: Level) -> Line:
    moved = Span(f"Now {now}: ", Role.GOOD) if now > was else Span(f"Back to {now}: ", Role.BAD)
    return [moved, Span(skill.title)]
