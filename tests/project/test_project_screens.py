"""The guided project, by its keys."""

from tests.driving import make_session, tutor
from tests.project.doing import write_flats
from tui.screens.project.checklist import ProjectScreen

SMALL = (80, 24)
TAKE = ("enter", "enter")


async def finish(learner):
    """From the look onwards, taking the first option each time."""
    for _ in range(12):
        await learner.press("enter")


async def test_the_lesson_leads_to_a_project_that_ends_in_a_saved_report(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_flats(tmp_path / "flats.csv")
    async with tutor("project:recap", SMALL, at=3) as learner:
        await learner.press("tab", "enter", "enter", "enter")
        assert "Project › flats.csv › Ask" in learner.words
        await learner.press("end", "enter")
        assert "this is regression" in learner.words
        await learner.press("enter", *TAKE, "enter")
        assert "! 'deposit' alone all but gives" in learner.words
        await learner.press("end", "u")
        assert "LEFT OUT" in learner.words
        await finish(learner)
        assert "Predicting rent in flats.csv" in learner.words
        await learner.press("c", *"Size", "enter")
        assert "In my own words Size" in learner.words
        await learner.press("s", "enter")
    saved = (tmp_path / "flats-project.md").read_text()
    assert "## In my own words\n\nSize" in saved
    assert "--drop deposit" in saved

    async with tutor(size=SMALL, opening=ProjectScreen) as learner:
        assert "without deposit" in learner.words
        await learner.press("up", "up", "up", "enter", "right")
        assert "every choice is final" in learner.words


async def test_a_served_learner_reads_the_report_and_can_touch_no_file(tmp_path, monkeypatch):
    (folder := tmp_path / "host").mkdir()
    monkeypatch.chdir(folder)
    session = make_session(served=True, tables=(write_flats(tmp_path / "flats.csv"),))
    async with tutor(size=SMALL, session=session, opening=ProjectScreen) as learner:
        await learner.press("enter")
        assert "Open a file" not in learner.words
        await learner.press("enter", "end", *TAKE, *TAKE)
        await finish(learner)
        await learner.press("s", "enter", *["pagedown"] * 12)
        assert "stattutor fit linear flats.csv" in learner.words
        assert str(tmp_path) not in learner.words
    assert not list(folder.iterdir())


async def test_a_file_can_be_read_another_way_and_a_project_is_replaced_only_on_request(tmp_path):
    flats = write_flats(tmp_path / "flats.csv")
    async with tutor(size=SMALL, opening=ProjectScreen) as learner:
        await learner.press("enter", "enter", "/", *str(flats), "enter", "escape")
        await learner.press("o", "down", "down", "down", "enter", "2", "enter", "escape")
        assert "in 299 rows" in learner.words
        await learner.press("enter", "escape", "home", "enter", "enter")
        assert "Table flats.csv ✓ 1. Ask predict" in learner.words
        await learner.press("home", "enter", "down", "enter", "down", "enter")
        assert "Project › hitters › Ask" in learner.words


async def test_the_advice_on_keys_is_wrapped_beside_a_figure(tmp_path):
    session = make_session(served=True, tables=(write_flats(tmp_path / "flats.csv"),))
    async with tutor(session=session, opening=ProjectScreen) as learner:
        await learner.press("enter", "enter", "end", *TAKE * 4, "enter")
        assert "› Tune" in learner.words and "to go on." in learner.words
