from functools import partial

from tests.driving import tutor
from tui.screens.workshop import WorkshopScreen
from tui.workshop.exercises import exercises, write_starters


async def test_a_save_is_checked_and_hints_come_in_stages(tmp_path):
    write_starters(tmp_path)
    first = exercises()[0]

    async def save(source, words):
        (tmp_path / first.file).write_text(source)
        await learner.until(words)
        await learner.settle()

    async with tutor(size=(80, 24), opening=partial(WorkshopScreen, tmp_path, "w")) as learner:
        assert "Open w/ex01_mse.py in your editor" in learner.words
        await save(first.solution.replace("** 2", ""), "not squared")
        assert "differs from the engine's" in learner.words
        await learner.press("h")
        assert "Hint 1" in learner.words and "Hint 2" not in learner.words
        await learner.press("h", "h")
        assert "return sum(squares)" in learner.words
        await learner.press("escape")
        await save(first.solution, "passes")
        await learner.press("n")
        assert "ex02_error_rate.py" in learner.words
        await learner.press("/")
        assert learner.screen.place.lesson.id == "bayes"


async def test_home_opens_the_workshop_in_a_folder_that_it_remembers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my-trees").write_text("not a folder")
    async with tutor(size=(80, 24)) as learner:
        await learner.click("Workshop")
        await learner.press("enter")
        assert "'my-trees' cannot be the folder" in learner.words
        await learner.click("Workshop")
        await learner.press("2", "enter")
        assert "Open my-trees2/ex01_mse.py" in learner.words
    assert (tmp_path / "my-trees2" / "ex01_mse.py").exists()
    async with tutor() as learner:
        await learner.click("Workshop")
        assert learner.screen.prompt.field.value == str(tmp_path.resolve() / "my-trees2")


async def test_saving_another_file_takes_the_last_picture_away(tmp_path):
    write_starters(tmp_path)
    async with tutor(opening=partial(WorkshopScreen, tmp_path, "w")) as learner:
        assert "Training MSE" in learner.words
        (tmp_path / "ex05_rss.py").write_text("def rss(y):\n    while True: pass")
        await learner.until("Checking w/ex05_rss.py")
        assert "Training MSE" not in learner.words
        await learner.press("escape")


async def test_exercises_off_screen_are_checked_even_if_the_first_check_is_cut_short(
    solved, in_process
):
    async with tutor() as learner:
        learner.screen.go(WorkshopScreen(solved, "w"))
        await learner.press("n")
        await learner.until("✓" * len(exercises()))
