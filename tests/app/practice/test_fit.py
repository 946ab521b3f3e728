"""Every problem fits an 80x24 window, however it is worked."""

from functools import partial

import pytest

from tests.driving import make_session
from tui.course.course import load_course
from tui.course.problems.boards.board import PICK
from tui.course.skills import skills_of
from tui.draw.canvas import Pane, Span, width_of
from tui.draw.glyphs import Glyphs
from tui.learner.levels import Fading
from tui.learner.work import Work, WorkRules
from tui.widgets.problem.page import page, read_at_once
from tui.widgets.problem.solving import Solving

KINDS = [(skill, name) for skill in skills_of(load_course()).values() for name in skill.problems]
NEWS = "The longest news that a sitting has takes two rows. " * 3


@pytest.fixture
def progress():
    session = make_session()
    yield session.progress
    session.progress.store.close()


def moments(solving, pane, *, stumbling):
    """Each state on the way through, with the longest reply and every hint if `stumbling`."""
    work = solving.work
    solving.news = [Span(NEWS)]

    def move(make, *arguments):
        solving.move(partial(make, *arguments))
        read_at_once(solving, pane)

    yield
    while not solving.is_done:
        index, step = work.index, solving.step
        if not step:
            solving.read_on()
        elif stumbling and work.can_hint:
            move(work.hint)
        elif stumbling and not work.wrong[index]:
            slips = sorted(step.slips, key=lambda slip: len(slip.reply))
            move(work.answer, str(slips[-1].value) if slips else "98765")
        else:
            move(work.answer, step.shown)
        yield


@pytest.mark.parametrize(("skill", "name"), KINDS, ids=[name for _, name in KINDS])
def test_no_problem_scrolls_and_whatever_can_be_picked_is_in_view(skill, name, progress):
    progress.decimal = "."
    test = WorkRules(hints=False, tries=1, choice_tries=1)
    ways = [(WorkRules(), fading, fading > Fading.LAST_STEP) for fading in Fading]
    for seed, (rules, fading, stumbling) in enumerate([*ways, (test, Fading.ALONE, True)]):
        pane = Pane(78, 22, (Glyphs.UNICODE, Glyphs.ASCII)[seed != 2])
        problem = skill.problem(100 * seed, [name])
        solving = Solving(Work(progress, skill.id, problem, rules, fading))
        for _ in moments(solving, pane, stumbling=stumbling):
            lines = page(solving, pane).lines
            text = "\n".join("".join(span.text for span in line) for line in lines)
            assert len(lines) <= pane.height, text
            assert max(width_of(line, pane) for line in lines) <= pane.width, text
            if step := solving.step:
                actions = {span.action for line in lines for span in line}
                assert {PICK + option for option in step.options} <= actions, text
