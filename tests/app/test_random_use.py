"""Seeded random keys, clicks and resizes. STATTUTOR_FUZZ=20 gives twenty seeds a screen."""

import os
import random
from functools import partial

import pytest

from tests.driving import make_session, tutor
from tui.course.story import Story
from tui.learner import sitting
from tui.screens.finding import BookmarksScreen
from tui.screens.formulas import FormulaScreen
from tui.screens.home.screen import HomeScreen
from tui.screens.home.skill_map import MapScreen
from tui.screens.lesson import COVER, LessonScreen
from tui.screens.practice.screen import PracticeScreen
from tui.screens.settings import SettingsScreen

KEYS = [
    *"rtxwzhs0acdejlmuvMD/?g1.,*fnp", *["enter"] * 9, "space", "tab", "escape", "pagedown",
    "pageup", "left", "right", "right", "up", "down", "down", "home", "end", "backspace", "f5",
]  # fmt: skip
SIZES = [(80, 24), (80, 24), (120, 36), (45, 13), (30, 8), (130, 20)]


def any_page(session, rng, at=None):
    place = rng.choice(list(session.course.places()))
    return LessonScreen(place, rng.randrange(6) if at is None else at, aside=rng.random() < 0.3)


def by_hand(session, rng):
    stops = [
        (place, at)
        for place in session.course.places()
        for at, stop in enumerate(Story(place.page).stops)
        if stop.question and stop.question.problem
    ]
    return LessonScreen(*rng.choice(stops))


def practice(session, rng):
    skill = rng.choice(list(session.coach.skills.values()))
    return PracticeScreen(sitting.practice(session.coach, skill))


def algorithm(session, rng):
    name = rng.choice(["knn-vote", "greedy-splitting", "weakest-link", "out-of-bag"])
    return PracticeScreen(sitting.algorithm(session.coach, session.coach.skills[name]))


def bookmarks(session, rng):
    session.progress.bookmark(rng.choice(list(session.course.places())), True)
    return BookmarksScreen()


OPENINGS = {
    "home": lambda *_: HomeScreen(),
    "cover": partial(any_page, at=COVER),
    "page": any_page,
    "ending": partial(any_page, at=99),
    "by hand": by_hand,
    "practice": practice,
    "algorithm": algorithm,
    "placement": lambda session, _: PracticeScreen(sitting.placement(session.coach)),
    "exam": lambda session, _: PracticeScreen(sitting.exam(session.coach, 1)),
    "map": lambda *_: MapScreen(),
    "formulas": lambda *_: FormulaScreen(),
    "bookmarks": bookmarks,
    "settings": lambda *_: SettingsScreen(),
}


@pytest.mark.parametrize("name", OPENINGS)
@pytest.mark.parametrize("seed", range(int(os.environ.get("STATTUTOR_FUZZ", "1"))))
async def test_nothing_crashes_or_hangs_it_and_escape_leads_home(
    name, seed, tmp_path, monkeypatch, drawing_ahead
):
    monkeypatch.chdir(tmp_path)  # The workshop writes its files here.
    rng, session = random.Random(f"{name} {seed}"), make_session()
    opening = partial(OPENINGS[name], session, rng)
    async with tutor(session=session, size=rng.choice(SIZES[:3]), opening=opening) as learner:
        for _ in range(6):
            size = learner.app.size
            await learner.press(*rng.choices(KEYS, k=4))
            if rng.random() < 0.3:
                await learner.pilot.resize_terminal(*rng.choice(SIZES))
            else:
                await learner.click_at(rng.randrange(size.width), rng.randrange(size.height - 2))
            assert learner.app.is_running
        for _ in range(12):
            if not isinstance(learner.screen, HomeScreen):
                await learner.press("escape")
        assert isinstance(learner.screen, HomeScreen)
