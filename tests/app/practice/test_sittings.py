from functools import partial

import pytest

from tests.driving import make_session, tutor
from tui.course.problems.algorithms import ALGORITHMS
from tui.learner import sitting
from tui.learner.levels import Fading, Level, Outcome
from tui.screens.lesson import LessonScreen
from tui.screens.practice.screen import PracticeScreen


def sits(kind, *names):
    session = make_session()
    coach = session.coach
    about = [coach.skills.get(name) or coach.course.lesson(name) for name in names]
    opening = partial(PracticeScreen, kind(coach, *about))
    return tutor(size=(80, 24), session=session, opening=opening)


def work_of(learner):
    return learner.screen.view.solving.work


def keys_for(step):
    """The keys that answer a step rightly."""
    if step.options and not step.picks:
        return ["down"] * (1 + step.options.index(step.answer))
    return list(step.shown.replace(", ", "").lower())


async def solve(learner):
    while step := work_of(learner).step:
        keys = keys_for(step)
        if learner.screen.view.check_action("move", ()):
            keys = ["right" if key == "down" else key for key in keys]
        await learner.press(*keys, "enter")


async def test_help_fades_until_the_skill_is_proficient_and_the_ending_opens_the_next():
    async with sits(sitting.practice, "weighted-gini") as learner:
        assert "A worked example" in learner.words
        assert "right leaf" not in learner.words
        await learner.press("enter", "enter", "enter")
        fadings = []
        for _ in range(3):
            fadings.append(work_of(learner).fading)
            await solve(learner)
            said = learner.words
            await learner.press("enter")
        assert fadings == [Fading.LAST_STEP, Fading.EVERY_STEP, Fading.ALONE]
        assert "Now proficient" in said
        assert "3 of 3 problems right first time" in learner.words
        assert "▲ Now proficient: Weight a split's Gini index" in learner.words
        await learner.press("enter")
        assert isinstance(learner.screen, LessonScreen)


async def test_a_slip_gets_its_reply_and_hints_open_the_steps_which_stay_in_view():
    async with sits(sitting.practice, "weighted-gini") as learner:
        await learner.press("j")
        work = work_of(learner)
        slip = work.step.slips[0]
        await learner.press(*f"{slip.value:.5f}", "enter")
        assert slip.reply in learner.words
        await learner.press("h", "h", "h")
        assert f"Hint 3 of 3: The answer is {work.step.shown}." in learner.words
        await learner.press(*work.step.shown, "enter")
        assert "✓ What is the Gini index of the left leaf?" in learner.words
        assert "Step 2 of 3" in learner.words


async def test_the_decimal_mark_is_asked_once_and_unreadable_text_is_no_attempt():
    async with sits(sitting.practice, "mse") as learner:
        await learner.press("j", *"1..2", "enter")
        work = work_of(learner)
        assert "That is not a number" in learner.words
        await learner.press("escape", *"1,250", "enter")
        assert "Which is your decimal mark?" in learner.words
        assert work.outcome is None
        await learner.press("down", "enter")
        assert "Not 1.25." in learner.words
        await learner.press(*"9,125", "enter")
        assert "Not 9.125." in learner.words


async def test_one_enter_too_many_is_not_an_answer():
    async with sits(sitting.practice, "name-the-task") as learner:
        await learner.press(*["enter"] * 8)
        assert work_of(learner).outcome is None
        assert "Choose an answer first" in learner.words


async def test_two_misses_offer_the_skill_beneath_and_its_page_is_a_key_away():
    async with sits(sitting.practice, "weighted-gini") as learner:
        await learner.press("j", "h", "n", "h", "s")
        offered = learner.screen.sitting.offer
        while offered.title not in learner.words:
            await learner.press("enter")
        await learner.press("r")
        assert str(learner.screen.place) == "impurity:score"
        await learner.press("escape", "u")
        assert learner.screen.sitting.skill == offered


async def test_a_checkpoint_gives_no_help_and_ends_on_what_was_missed():
    async with sits(sitting.checkpoint, "pruning") as learner:
        await learner.press("h", "r", "j")
        missed = learner.screen.sitting.skill
        assert work_of(learner).outcome is None
        assert missed.title not in learner.words
        await learner.press("s", "escape")
        assert f"Study next ▸ Read {missed.title}" in learner.words


async def test_the_list_of_what_was_missed_is_still_there_after_practising_one_of_them():
    async with sits(sitting.checkpoint, "pruning") as learner:
        await learner.press("s", "n", "s", "escape")
        ending = learner.screen
        await learner.press("down", "enter")
        assert isinstance(learner.screen, PracticeScreen)
        await learner.press("escape")
        assert learner.screen is ending


async def test_a_stray_escape_does_not_end_a_mock_exam():
    async with sits(partial(sitting.exam, part=1)) as learner:
        exam = learner.screen
        await learner.press("s", "n", "escape")
        assert "11 problems to go" in learner.words
        await learner.press("s", "n", "escape")
        assert learner.screen is exam and "10 problems to go" in learner.words
        await learner.press("escape")
        assert "Study next" in learner.words


async def test_placement_ends_for_someone_who_knows_nothing():
    async with sits(sitting.placement) as learner:
        assert "I don't know" in learner.words
        while isinstance(learner.screen, PracticeScreen):
            await learner.press("s")
            await learner.press("enter" if learner.screen.view.solving.is_done else "n")
        assert learner.app.session.progress.replayed.placed
        assert "Study next" in learner.words


@pytest.mark.parametrize("name", ALGORITHMS)
async def test_an_algorithm_is_performed_by_letters_and_counts_as_evidence(name):
    (skill,) = (one for one in make_session().coach.skills.values() if name in one.problems)
    async with sits(sitting.algorithm, skill.id) as learner:
        assert work_of(learner).problem.id == name
        await solve(learner)
        standing = learner.app.session.coach.standing(skill)
        assert (standing.level, standing.streak) == (Level.LEARNING, 1)


async def test_the_arrows_reach_every_cut_and_a_wrong_click_is_put_right():
    async with sits(sitting.practice, "greedy-splitting") as learner:
        await learner.press("p")
        work, before = work_of(learner), learner.text
        step = work.step
        for letter in step.options:
            await learner.press("right")
            assert f"[{letter}]" in learner.text
            assert f"if cut at {letter}" in learner.text
        wrong = next(slip for slip in step.slips if slip.value != "G")
        await learner.click(f"{wrong.value} ─")
        assert wrong.reply in learner.words
        assert f" {step.answer} ─" in before
        assert f" {step.answer} ─" not in learner.text
        await learner.press("enter")
        assert (work.index, work.outcome) == (1, Outcome.MISSED)
