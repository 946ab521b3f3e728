"""The real course, by keyboard."""

import threading

import pytest

from engine import work
from tests.driving import make_session, scene_of, tutor
from tui.course import live
from tui.course.course import load_course
from tui.course.prose import tokens
from tui.draw.canvas import Pane
from tui.draw.glyphs import Glyphs
from tui.learner.progress import local_file

COURSE = load_course()
CORE = ["flexibility:curves", "knn:boundary", "splitting:grow", "pruning:weakest-link"]


@pytest.mark.parametrize(("number", "page"), list(enumerate(CORE, 1)))
async def test_home_links_to_a_core_page_which_steps_at_once(number, page):
    async with tutor(size=(80, 24)) as learner:
        await learner.press(str(number), "right")
        assert str(learner.screen.place) == page
        assert learner.screen.figure.frame.scene.view.step == scene_of(page).view.step + 1
        await learner.press("escape")
        assert "Start the course" in learner.words  # A look does not move the learner's place.


@pytest.mark.parametrize("glyphs", [Glyphs.UNICODE, Glyphs.ASCII])
def test_no_formula_is_clipped_or_wrapped(glyphs):
    room = {Glyphs.UNICODE: 42, Glyphs.ASCII: 70}[glyphs]
    formulas = [
        t for place in COURSE.places() for t in tokens(place.page.text) if t.type == "fence"
    ]
    rows = [row for token in formulas for row in live.LIVE.sub(r"\1", token.content).split("\n")]
    assert max(Pane(0, 0, glyphs).measure(row) for row in rows) <= room


async def test_the_formula_sheet_can_be_read_from_its_first_row_to_its_last():
    async with tutor(size=(80, 24)) as learner:
        await learner.press("f", "end")
        assert learner.screen.menu.scroll_y == learner.screen.menu.max_scroll_y > 0
        await learner.press("home")
        assert COURSE.parts[0][0] in learner.words


async def test_the_footer_keeps_its_height_through_a_page():
    async with tutor("bias-variance:trade-off", size=(80, 24)) as learner:
        screen, heights = learner.screen, set()
        while screen.place.page.id == "trade-off" and not screen.is_by_hand:
            heights.add(screen.query_one("KeyBar").size.height)
            await learner.press("s" if screen.telling.asking else "enter")
        assert heights == {2}


async def test_a_resize_redraws_the_figure_for_its_new_room():
    async with tutor("knn:boundary", size=(80, 24)) as learner:
        small = learner.screen.figure.frame.canvas.pane
        await learner.pilot.resize_terminal(200, 60)
        await learner.settle()
        large = learner.screen.figure.frame.canvas.pane
        await learner.press("z")
        assert small.width < large.width < learner.screen.figure.frame.canvas.width == 198


async def test_play_runs_to_the_last_step_and_stops(monkeypatch):
    monkeypatch.setattr("tui.widgets.figure_view._PACE", (0.001, 0.001))
    async with tutor("splitting:grow") as learner:
        await learner.press("space")
        while learner.screen.figure.is_playing:
            await learner.pilot.pause(0.01)
        await learner.settle()
        frame = learner.screen.figure.frame
        assert frame.scene.view.step == frame.steps - 1


async def test_slow_work_shows_progress_and_escape_stops_it():
    stopped = threading.Event()

    def endless(scene):
        try:
            while not stopped.wait(0.005):
                work.report(0.4)
        finally:
            stopped.set()

    async with tutor("splitting:grow") as learner:
        learner.screen.figure.change(endless)
        await learner.until("40%")
        await learner.press("escape")
        assert stopped.wait(30)
        await learner.press("right")
        assert "Split 1" in learner.words


async def test_a_setting_takes_effect_at_once_and_is_kept():
    async with tutor() as learner:
        await learner.click("Settings")
        await learner.press("enter", "enter", "down", "down", "enter", "enter", "enter")
        assert learner.text.isascii()
    async with tutor() as learner:
        assert learner.app.palette.light
        assert learner.text.isascii()


async def test_it_says_when_it_is_not_saving(tmp_path):
    (tmp_path / "home").write_text("A file is in the way.")
    async with tutor("splitting:grow", session=make_session()) as learner:
        assert "Not saving your progress" in learner.words


async def test_escape_comes_back_from_a_term_that_was_looked_up():
    async with tutor("knn:boundary") as learner:
        await learner.press("g", "/", *"stump", "enter")
        assert learner.screen.place.lesson.id == "boosting"
        await learner.press("escape")
        assert str(learner.screen.place) == "knn:boundary"
        await learner.press("escape")
        assert "Continue: K-nearest" in learner.words


async def test_a_damaged_progress_file_is_reported_on_any_first_screen():
    local_file().parent.mkdir(parents=True, exist_ok=True)
    local_file().write_bytes(b"junk" * 100)
    async with tutor("knn") as learner:
        assert "was damaged" in learner.words
