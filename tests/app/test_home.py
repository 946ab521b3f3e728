"""Today's work, progress earned, and the map of the skills."""

import re
import time

import pytest

from tests.driving import make_session, tutor
from tui.draw.canvas import Pane
from tui.draw.glyphs import Glyphs
from tui.learner import sitting
from tui.learner.coach import Coach
from tui.learner.progress import Progress
from tui.screens.home.pictures import banner
from tui.screens.home.routes import LEVEL_MARKS, Routes
from tui.screens.project.checklist import ProjectScreen


def learn(session, name, days_ago):
    progress = Progress(session.progress.store, "stattutor", lambda: time.time() - days_ago * 86400)
    coach = Coach(session.course, progress)
    practice = sitting.practice(coach, coach.skills[name])
    while work := practice.next(jump=True):
        while step := work.step:
            work.answer(step.answer if step.options else f"{step.answer:e}")


async def test_a_newcomer_is_offered_placement_but_enter_starts_the_course():
    async with tutor(size=(80, 24)) as learner:
        await learner.click("Placement")
        assert "Problem 1 of at most 12" in learner.words
        await learner.press("escape", "enter")
        assert learner.screen.place == learner.app.session.course.start


async def test_the_arrows_cross_between_the_columns_and_run_on_from_one_into_the_other():
    async with tutor(size=(80, 24)) as learner:
        for keys, chosen in (
            (["right"], "A primer"),
            (["down", "left"], "Start the course"),
            (["right"], "What is learning?"),
            (["up", "up"], "Settings"),
            (["down"], "A primer"),
        ):
            await learner.press(*keys)
            assert learner.words.count("▸") == 1 and f"▸ {chosen}" in learner.words


async def test_settings_is_in_view_however_full_today_is():
    session = make_session(saved=False)
    learn(session, "name-variables", days_ago=7)
    for place in session.course.places():
        session.progress.visit(place)
    session.progress.bookmark(place, True)
    async with tutor(session=session, size=(80, 24)) as learner:
        assert all(
            row in learner.words for row in ("Review", "Checkpoint", "Bookmarks", "Settings")
        )


async def test_pages_turned_and_questions_skipped_earn_nothing():
    session = make_session(saved=False)
    for place in session.course.places():
        session.progress.visit(place)
        for question in place.page.question_ids:
            session.progress.record(place.lesson.id, question, "(skipped)", False)
    async with tutor(session=session) as learner:
        assert re.search(r" 0 of \d+ lessons, 0 of \d+ skills", learner.words)
        assert "·····" in learner.words and not set("■✓%") & set(learner.words)
        assert "Checkpoint: " in learner.words


async def test_someone_back_after_a_month_has_a_review_and_is_one_enter_from_their_place():
    session = make_session()
    learn(session, "mse", days_ago=30)
    session.progress.visit(session.course.find("knn:vote"), 1)
    async with tutor(size=(80, 24), session=session) as learner:
        assert "Review: 1 problem" in learner.words and "Placement" not in learner.words
        assert "K-nearest neighbours ◂" in learner.words and "Pruning a tree" in learner.words
        await learner.press("enter")
        assert (str(learner.screen.place), learner.screen.at) == ("knn:vote", 1)
        await learner.press("escape", "down", "enter")
        assert learner.screen.sitting.title == "Review"


async def test_a_part_ends_by_offering_its_checkpoint_and_mock_exam():
    last = make_session().course.lesson("cross-validation").main_pages[-1]
    async with tutor(f"cross-validation:{last.id}", size=(80, 24), at=99) as learner:
        for key, title in (("c", "Checkpoint: Cross-validation"), ("m", "Mock exam on Part 1")):
            await learner.press(key)
            assert title in learner.words
            await learner.press("escape")


async def test_only_the_end_of_the_course_offers_the_project():
    *_, last = make_session().course.places()
    async with tutor(str(last), size=(80, 24), at=99) as learner:
        assert "o Open the project" in learner.words and "PgDn" not in learner.words
        await learner.press("o")
        assert isinstance(learner.screen, ProjectScreen)
        await learner.press("escape", "l", "home", "enter", "backspace", "backspace", "o")
        assert "The end of" in learner.words and "Open the project" not in learner.words


async def test_the_map_names_a_skills_needs_and_opens_its_page_and_its_practice():
    session = make_session(force_ascii=True)
    learn(session, "name-variables", days_ago=0)
    async with tutor(size=(80, 24), session=session) as learner:
        await learner.click("Map of skills")
        skill = learner.screen.skill
        assert f"Needs: # {session.coach.skills['name-variables'].title}" in learner.words
        assert "(#)" in learner.words and "[o]" in learner.words and learner.text.isascii()
        await learner.press("r")
        assert str(learner.screen.place) == skill.page
        await learner.press("escape", "enter")
        assert learner.screen.sitting.skill == skill
        await learner.press("escape")
        learner.screen.skill = session.coach.skills["knn-vote"]
        await learner.press("p")
        assert "Be KNN" in learner.words
        await learner.press("escape", "l")
        assert learner.screen.sitting.title == "Placement"


def test_every_skill_has_a_spot_of_its_own_to_the_right_of_its_needs_and_can_be_reached():
    coach = make_session().coach
    routes = Routes(coach.course, coach.skills)
    assert len(set(routes.spots.values())) == len(coach.skills)
    for skill in coach.skills.values():
        assert all(routes.spots[need][0] < routes.spots[skill.id][0] for need in skill.needs)
    visited = [next(iter(coach.skills))]
    for _ in coach.skills:
        visited.append(routes.beside(visited[-1], 1, 0))
    assert set(visited) == set(coach.skills)


@pytest.mark.parametrize("glyphs", Glyphs)
def test_levels_differ_by_shape_and_the_picture_keeps_to_its_characters(glyphs):
    assert len({glyphs.spell(mark.text) for mark in LEVEL_MARKS.values()}) == 4
    course = make_session().course
    highlights = [(course.find(name), words) for name, words in course.highlights]
    for shown in (highlights, highlights[:1], []):
        text = "".join(map("".join, banner(shown, Pane(78, 6, glyphs)).chars))
        assert len(text) == 78 * 6 and text == glyphs.spell(text)
        assert all(words in text for _, words in shown)
