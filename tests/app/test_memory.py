"""What a long visit leaves behind. A class has a tutor for each learner, so it adds up."""

import gc

from tests.driving import tutor
from tui.screens.lesson import LessonScreen


def alive(name):
    gc.collect()
    return sum(type(one).__name__ == name for one in gc.get_objects())


async def test_a_footer_that_changes_lets_go_of_its_old_keys():
    async with tutor("learning") as learner:
        for key in "nnnnpppp":
            await learner.press(key)
        before = alive("FooterKey")
        for key in "nnnnpppp" * 2:
            await learner.press(key)
        assert alive("FooterKey") <= before + 20


async def test_pages_that_are_looked_up_one_from_another_do_not_pile_up():
    async with tutor("learning") as learner:
        first = learner.screen
        for _ in range(12):
            learner.screen.look_up(first.place)
            await learner.settle()
        stack = learner.app.screen_stack
        assert first in stack and isinstance(stack[-1], LessonScreen)
        assert len(stack) == 8
