import random
from contextlib import closing
from functools import partial

import pytest

from tests.app.practice.test_sittings import solve, work_of
from tests.classroom.assignments.classes import DAY, DUE, HOMEWORK, QUIZ, Class, solve_all
from tests.driving import tutor
from tests.random_use import KEYS, SEEDS, use_at_random
from tui.learner.session import Session
from tui.screens.practice.due import DueScreen


@pytest.fixture
def taught(tmp_path):
    with closing(Class(tmp_path)) as one:
        yield one


def connected(taught, *, at_home=False):
    desk = taught.connect()
    session = Session(taught.course, desk.coach.progress, served=True, name="Ada", desk=desk)
    opening = None if at_home else partial(DueScreen, desk)
    return tutor(size=(80, 24), session=session, opening=opening)


async def test_homework_is_listed_in_the_class_s_time_and_ends_on_its_mark(taught):
    taught.assign(HOMEWORK.replace("Europe/London", "Asia/Tokyo") + "clean = 1\n")
    async with connected(taught, at_home=True) as learner:
        await learner.until("Homework and quizzes: 1 to do")
        await learner.press("down", "enter")
        assert "HW1 Sun 1 Feb 2099, 23:59 JST – of 10 open" in learner.words
        await learner.press("enter", "enter")
        for _ in range(2):
            await solve(learner)
            await learner.press("enter")
        assert "10 of 10 ✓ done" in learner.words
    assert taught.mark() == 10


async def test_a_quiz_has_a_clock_and_tries_and_says_only_right_or_wrong(taught):
    taught.assign(QUIZ + "minutes = 20\n")
    async with connected(taught) as learner:
        await learner.press("enter", "enter")
        assert not learner.screen._desk.paper("q1").goes
        await learner.press("enter", "down", "enter")
        assert "20 min left" in learner.words
        assert "3 tries left" in learner.words
        work = work_of(learner)
        slip = work.step.slips[0]
        await learner.press("h", "s", *f"{slip.value:g}", "enter")
        assert "2 tries left" in learner.words
        assert slip.reply not in learner.words
        assert "Hint" not in learner.words
        taught.now += 20 * 60 + 1
        await learner.until("Quiz 1. Mark: 0 of 10. Closed")
        taught.now = DUE + DAY
        await learner.press("enter")
        assert f"wrong. {slip.reply}" in learner.words


async def test_an_answer_after_the_deadline_is_refused_and_says_so(taught):
    taught.assign(HOMEWORK)
    async with connected(taught) as learner:
        await learner.press("enter", "enter")
        taught.now = DUE + 1
        await learner.press(*work_of(learner).step.shown, "enter")
        assert "That does not count. Closed" in learner.words
        await learner.press("enter")
        assert isinstance(learner.screen, DueScreen)
    assert taught.mark() == 0


@pytest.mark.parametrize("stage", ["list", "homework", "quiz", "out of time", "answers"])
@pytest.mark.parametrize("seed", SEEDS)
async def test_random_use_crashes_nothing_and_loses_no_mark(taught, stage, seed):
    rng, text = random.Random(f"{stage} {seed}"), QUIZ + "minutes = 20"
    taught.assign(HOMEWORK + 'lessons = ["first"]' if stage in ("list", "homework") else text)
    desk = taught.connect()
    solve_all(desk.open(desk.papers()[0].assignment.id), 1)
    earned = taught.mark()
    taught.now += 2 * DAY * (stage == "answers")
    async with connected(taught) as learner:
        await learner.press(*["enter"] * (stage != "list"))
        taught.now += 3600 * (stage == "out of time")
        # Esc would soon leave, and the rest would be spent on the home screen.
        await use_at_random(learner, rng, [*"23456" * 2, *(key for key in KEYS if key != "escape")])
    assert taught.mark() >= earned > 0
