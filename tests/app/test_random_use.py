"""Seeded random keys, clicks and resizes, starting from each screen."""

import random
from functools import partial
from pathlib import Path

import pytest

from tests.driving import make_session, tutor
from tests.random_use import SEEDS, SIZES, use_at_random
from tui.course.story import Story
from tui.learner import sitting
from tui.screens.formulas import FormulaScreen
from tui.screens.help import HelpScreen
from tui.screens.home.screen import HomeScreen
from tui.screens.home.skill_map import MapScreen
from tui.screens.lesson import END, LessonScreen
from tui.screens.menus import ChoiceScreen
from tui.screens.page import COVER
from tui.screens.page_lists import BookmarksScreen, PagesScreen
from tui.screens.practice.screen import PracticeScreen
from tui.screens.searching import GlossaryScreen, SearchScreen
from tui.screens.settings import SettingsScreen
from tui.screens.workshop import WorkshopScreen
from tui.workshop.exercises import exercises, write_starters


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


def workshop(session, rng):
    """One file passes, and the next, which it opens at, is wrong or does not run."""
    first, second = exercises()[:2]
    Path(first.file).write_text(first.solution)
    Path(second.file).write_text(second.solution.replace("!=", rng.choice(["==", "=!"])))
    write_starters(Path.cwd())
    return WorkshopScreen(Path.cwd(), ".")


def nothing(*_):
    """What a list does with the choice."""


OPENINGS = {
    "home": lambda *_: HomeScreen(),
    "cover": partial(any_page, at=COVER),
    "page": any_page,
    "ending": partial(any_page, at=END),
    "the end": lambda session, _: LessonScreen([*session.course.places()][-1], END),
    "by hand": by_hand,
    "practice": practice,
    "algorithm": algorithm,
    "placement": lambda session, _: PracticeScreen(sitting.placement(session.coach)),
    "exam": lambda session, _: PracticeScreen(sitting.exam(session.coach, 1)),
    "map": lambda *_: MapScreen(),
    "formulas": lambda *_: FormulaScreen(),
    "bookmarks": bookmarks,
    "settings": lambda *_: SettingsScreen(),
    "pages": lambda session, _: PagesScreen(session.course.start, nothing),
    "search": lambda *_: SearchScreen(nothing),
    "glossary": lambda *_: GlossaryScreen(nothing),
    "help": lambda *_: HelpScreen([]),
    "choice": lambda *_: ChoiceScreen("Choice", "Which?", [("This", None), ("That", nothing)]),
    "workshop": workshop,
}


@pytest.mark.parametrize("name", OPENINGS)
@pytest.mark.parametrize("seed", SEEDS)
async def test_nothing_crashes_or_hangs_it_and_escape_leads_home(
    name, seed, tmp_path, monkeypatch, drawing_ahead
):
    # The workshop writes its files here, whatever folder the keys may spell.
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tui.screens.home.elsewhere.Path", lambda _: tmp_path)
    rng, session = random.Random(f"{name} {seed}"), make_session(saved=False)
    opening = partial(OPENINGS[name], session, rng)
    async with tutor(session=session, size=rng.choice(SIZES[:3]), opening=opening) as learner:
        await use_at_random(learner, rng)
