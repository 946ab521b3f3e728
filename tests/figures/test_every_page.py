"""What holds of the figure on every page of the course."""

import random
from contextlib import suppress

import pytest

from engine.errors import InputError
from tests.driving import scene_of
from tests.random_use import SEEDS
from tui.course.course import load_course
from tui.draw.canvas import Pane
from tui.draw.glyphs import Glyphs, unspelt
from tui.draw.palette import plain
from tui.draw.text import paragraph
from tui.figures.core import catalogue
from tui.figures.core.keys import KEYS
from tui.figures.core.scene import render, working_lines
from tui.figures.core.settings import settings_of
from tui.screens.figure import split

PAGES = [str(place) for place in load_course().places() if place.page.figure]
WINDOWS = [(80, 24), (120, 36), (200, 60)]


@pytest.fixture(scope="module", params=PAGES)
def page(request):
    """Its scope puts a page's tests together, so that one process fits its models for them all."""
    return request.param


def figure_pane(window, glyphs=Glyphs.UNICODE):
    _, box = split(Pane(window[0] - 2, window[1] - 2))
    return Pane(box.width, box.height, glyphs)


def three_steps(scene):
    last = scene.figure.steps - 1
    return [scene.at(step) for step in sorted({0, last // 2, last})]


def test_it_draws_at_each_end_and_each_size(page):
    for scene in three_steps(scene_of(page)):
        for window in WINDOWS:
            frame = render(scene, figure_pane(window))
            rows = plain(frame.canvas)
            assert sum(bool(row.strip()) for row in rows) >= 5
            assert frame.caption.split()[-1] in "".join(rows[-4:])
        assert len(paragraph(frame.caption, Pane(78, 2))) <= 2, frame.caption


def test_it_has_documented_facts_a_working_and_a_description(page):
    for scene in three_steps(scene_of(page)):
        figure, view = scene.figure, scene.view
        assert set(figure.facts(view)) == set(figure.FACTS)
        assert len(figure.describe(view)) > 40
        working = figure.working(view)
        assert working_lines(working, Pane(42, 30))
        assert [w for w in working if w.startswith("  ") and Pane(0, 0).measure(w) > 42] == []
        assert unspelt(" ".join([figure.caption(view), figure.describe(view), *working])) == []


def test_poor_terminals_get_only_characters_that_they_have(page):
    for scene in three_steps(scene_of(page)):
        in_ascii = "".join(plain(render(scene, figure_pane((80, 24), Glyphs.ASCII)).canvas))
        assert in_ascii.isascii()
        console = "".join(plain(render(scene, figure_pane((80, 24), Glyphs.CONSOLE)).canvas))
        assert set(console) <= set(bytes(range(32, 256)).decode("cp437") + "←→↑↓")


@pytest.mark.parametrize("seed", SEEDS)
def test_random_keys_and_sizes_never_break_it(page, seed):
    rng, scene = random.Random(f"{page} {seed}"), scene_of(page)
    if "trees" in settings_of(type(scene.figure)):
        scene = scene.refitted(trees=10)  # Most keys refit them all.
    # The learner's own moves build on each other, so they need a longer run.
    for _ in range(20 if scene.figure.actions(scene.view) else 10):
        own = [*scene.control_labels(), *scene.figure.actions(scene.view)]
        usual = "tx" if scene.figure.resamples else "rtx"  # Each new sample refits everything.
        key = rng.choice([*own, *own, "left", "right", "right", "up", "end", "home", *usual])
        pane = Pane(rng.randint(20, 130), rng.randint(5, 40), rng.choice(list(Glyphs)))
        with suppress(InputError):
            frame = render(scene.pressed(key, (6, 4)), pane)
            scene = frame.scene
            assert {len(row) for row in frame.canvas.chars} == {pane.width}
            assert scene.figure.working(scene.view)
        assert set(own) <= set(KEYS)


@pytest.mark.parametrize("name", catalogue.names())
def test_no_setting_allows_unbounded_work(name):
    for setting in settings_of(catalogue.kind(name)).values():
        if type(setting.default) in (int, float):
            assert setting.within or setting.among
