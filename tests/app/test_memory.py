"""What a long visit leaves behind. A class has a tutor for each learner, so it adds up."""

from tests.driving import tutor
from tui.screens.lesson import LessonScreen


async def test_pages_that_are_looked_up_one_from_another_do_not_pile_up():
    async with tutor("learning") as learner:
        first = learner.screen
        for _ in range(12):
            learner.screen.look_up(first.place)
            await learner.settle()
        stack = learner.app.screen_stack
        assert first in stack and isinstance(stack[-1], LessonScreen)
        assert len(stack) == 8
