"""The whole course at 80x24, with only Enter and answers."""

import pytest

from tests.driving import make_session, tutor
from tui.course import expressions
from tui.course.attempt import right_option
from tui.course.course import load_course
from tui.screens.page import COVER
from tui.widgets.canvas_view import CanvasView

COURSE = load_course()


@pytest.fixture(autouse=True)
def nothing_unseen_is_drawn(monkeypatch):
    """Everything is drawn and laid out, but painting it would take half of this test's time."""
    monkeypatch.setattr(CanvasView, "show", lambda view, canvas: setattr(view, "canvas", canvas))


def told(learner):
    return " ".join(" ".join(map("".join, learner.screen.reading.canvas.chars)).split())


async def press(learner, *keys):
    await learner.press(*keys)
    assert not learner.screen.reading.check_action("page", (1,)), told(learner)
    assert not learner.screen.figure.error and not learner.screen.message, told(learner)


async def choose(learner, wanted):
    text = learner.screen.text
    while text.asking.choice is None or text.asking.attempt.options[text.asking.choice] != wanted:
        ahead = text.asking.attempt.options.index(wanted) >= (text.asking.choice or 0)
        text.action_choose(1 if ahead else -1)
    await press(learner, "enter")


async def work_by_hand(learner):
    """Open the steps, which take the most room."""
    hand = learner.screen.hand
    await press(learner, "t")
    for _ in hand.solving.work.asked:
        step = hand.step
        if step.options:
            hand.solving.choice = step.options.index(step.answer)
        else:
            hand.field.value = f"{step.answer:.6e}"
        await press(learner, "enter")


async def answer(learner):
    """Rightly in the end, but wrongly first where that has a reply of its own."""
    screen = learner.screen
    telling, frame = screen.telling, screen.figure.frame
    question, scene = telling.asking, telling.story.quoted(telling.at, frame and frame.scene)
    if question.problem:
        await work_by_hand(learner)
    elif question.options:
        right = right_option(question, scene)
        if question.kind == "choice":
            wrong = (option for option in question.options if option != right)
            await choose(learner, max(wrong, key=lambda option: len(option.reply)))
            await press(learner, "enter")
        await choose(learner, right)
    elif question.kind == "find":
        # Some places take a crosshair and many keys to reach, so go there as `s` would.
        screen.figure.change(lambda scene: scene.changed(expressions.changes(question.then)))
        await press(learner, "enter")
    else:
        await press(learner, *f"{expressions.evaluate(question.answer, scene):.6e}", "enter")
    assert not screen.telling.asking, told(learner)


@pytest.mark.parametrize("lesson", COURSE.lessons, ids=lambda lesson: lesson.id)
async def test_enter_and_answers_lead_through_a_lesson_to_the_next_with_no_scrolling(lesson):
    session = make_session(saved=False)
    async with tutor(lesson.id, size=(80, 24), session=session, at=COVER) as learner:
        screen = learner.screen
        assert lesson.question.split()[-1] in told(learner) and lesson.section in told(learner)
        for page in lesson.main_pages:
            await press(learner, "enter")
            for at in range(len(screen.telling.story.stops)):
                if at:
                    await press(learner, "enter")
                assert (screen.place.page.id, screen.at) == (page.id, at)
                if screen.telling.asking:
                    await answer(learner)
        await press(learner, "enter")
        assert f"The end of {lesson.title}" in told(learner)
        assert session.progress.tally(lesson).done
        await learner.press("enter")
        after = COURSE.lessons[COURSE.lessons.index(lesson) + 1 :]
        if after:
            assert after[0].question.split()[-1] in told(learner)
        else:
            assert "Explore" in learner.words
