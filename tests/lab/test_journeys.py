"""The lab as a learner drives it."""

import pytest

from tests.driving import make_session, tutor
from tests.lab.tables import CASES, choose, lab, press, shops, write
from tui.cli.main import main
from tui.screens.lab.figures import LabScreen
from tui.screens.lab.sources import SourceScreen


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (folder := tmp_path / "work").mkdir()
    monkeypatch.chdir(folder)
    return folder


def row_of(learner, words):
    return next(row for row in learner.text.split("\n") if words in row)


async def test_from_the_home_screen_to_a_file_to_a_saved_report(folder):
    shops(folder)
    async with tutor(size=(80, 24)) as learner:
        await choose(learner, "Lab")
        await choose(learner, "Open a file")
        await choose(learner, "shops.csv")
        assert "it is an identifier" in row_of(learner, " id ")
        assert "dates" in row_of(learner, "opened")
        await choose(learner, "profit")
        assert "Predict profit from 3 predictors, on 59 rows" in learner.words
        await press(learner, "n", "2")
        assert "size [m] <" in learner.text
        assert "held at opened = 202" in learner.words
        await learner.press("tab")
        await choose(learner, "Save a report")
        await press(learner, "enter", "enter")
        assert "Saved" in learner.text
    report = (folder / "shops-report.md").read_text(encoding="utf-8")
    for expected in (
        "59 of 60 rows",
        "## Grow a tree",
        "## Summary",
        "the baseline is",
        "stattutor fit tree shops.csv --target profit",
        "optimistic",
    ):
        assert expected in report
    assert sorted(path.name for path in folder.iterdir()) == ["shops-report.md", "shops.csv"]


async def test_saving_asks_before_it_replaces_and_never_replaces_the_table(folder):
    table = shops(folder)
    before, old = table.read_bytes(), folder / "shops-grow-a-tree.txt"
    old.write_text("mine")
    async with lab(table, "profit") as learner:
        await press(learner, "ctrl+s", "down", "enter", "enter")
        assert "already exists" in learner.words
        await learner.press("enter")
        assert old.read_text() == "mine"
        await press(learner, "enter", "enter", "down", "enter")
        assert "size [m] <" in old.read_text(encoding="utf-8")
        await learner.press("enter", "ctrl+u", *"shops.csv", "enter")
        assert "the table that you are studying" in learner.words
        await learner.press("enter", "ctrl+u", *"no/such.txt", "enter")
        assert "There is no folder" in learner.words
    assert table.read_bytes() == before


async def test_the_learner_changes_predictors_kinds_and_logarithms(folder):
    async with lab(shops(folder)) as learner:
        await learner.press("n")
        assert "Choose the column to predict" in learner.words
        await press(learner, "end", "enter", "l")
        assert "needs values above 0" in learner.words
        await press(learner, "home", "u", "down", "l")
        assert "from 4 predictors" in learner.words
        assert "2.303 to" in row_of(learner, "log size [m]")
        await learner.press("k")
        await choose(learner, "Read it as labels")
        assert "labels" in row_of(learner, "size [m]")
        assert "log size" not in learner.text
        await learner.press("a")
        assert "There is no predictor" in learner.words
        await press(learner, "a", "w", "pagedown", "pagedown")
        assert "Dropped 1 of 60 rows" in learner.words


async def test_a_long_list_of_columns_keeps_still_when_one_is_left_out(folder):
    wide = write(folder / "wide.csv", {f"g{j}": [1.5, 2.5, 2.5] for j in range(60)})
    async with lab(wide) as learner:
        await learner.press("end", *["up"] * 6)
        before = learner.text.split("\n")
        await learner.press("u")
        changed = [row for row in learner.text.split("\n")[:17] if row not in before]
        assert [row.split()[:3] for row in changed] == [["▸", "no", "g53"]]


async def test_a_guess_about_the_file_is_shown_and_can_be_replaced():
    async with lab(CASES / "none_is_a_level.csv") as learner:
        assert "'None' is a level (o changes this)" in learner.words
        await learner.press("o")
        await choose(learner, "Missing values")
        await learner.press(*"None", "enter", "escape")
        assert "'None' is a level" not in learner.words
        assert any(column.missing for column in learner.screen.listed.study.table.columns)


async def test_a_file_that_cannot_be_read_says_why_and_can_be_tried_again(folder):
    (path := folder / "ragged.csv").write_text("a,b\n1,2\n3,4\n5,6,7,8\n9,1\n2,2\n")
    async with lab(path) as learner:
        assert "ine 4" in learner.words
        await learner.press("o")
        await choose(learner, "Separator")
        await press(learner, "enter", "escape")
        assert "5 rows, 1 column" in learner.words


async def test_the_axes_are_chosen_and_the_rest_are_said_to_be_held(folder):
    async with lab(shops(folder), "profit") as learner:
        await learner.press("y")
        await choose(learner, "opened")
        await choose(learner, "@town")
        assert "held at size [m] = " in learner.words
        assert "東京" in learner.text


async def test_a_page_is_as_it_was_left_until_it_is_reset(folder):
    async with lab(shops(folder), "profit") as learner:
        assert "Using 59 of 60 rows" in learner.words
        await learner.press("0")
        first = learner.text
        await press(learner, "home", "n", "p")
        assert "No splits yet" in learner.words
        await learner.press("0")
        assert learner.text == first


async def test_a_picked_or_typed_row_shows_its_path_and_prediction(folder):
    async with lab(shops(folder), "profit") as learner:
        await press(learner, "n", "n", "n", "i")
        await learner.press("/", "3", "enter")
        assert "lacks a value" in learner.words
        await learner.press("/", "2", "enter")
        assert "it is missing" in learner.words
        await learner.press("/", "7", "enter")
        assert "Line 7" in learner.text
        await learner.press("enter", *"lots", "enter")
        assert "needs a number" in learner.words
        await learner.press("enter", *"12", "enter")
        assert "A typed row" in learner.text
        assert "(it is 12)" in learner.words
        assert "predicts profit = -" in learner.words
        await learner.press("escape")
        assert "Your row ends here" in learner.words


async def test_up_and_down_move_through_a_page_that_is_a_list(folder):
    async with lab(shops(folder), "profit") as learner:
        await press(learner, "1", "down", "down", "up")
        assert row_of(learner, "▸ ").split()[1] == "size"


async def test_an_error_on_a_page_names_a_key_and_no_flag(folder):
    async with lab(shops(folder), "profit", model="knn", folds=0) as learner:
        await learner.press("n")
        assert "A sweep needs held-out rows" in learner.words
        assert "--" not in learner.words


async def test_a_world_shows_its_truth():
    async with tutor(opening=SourceScreen) as learner:
        await choose(learner, "winding boundary")
        await learner.press("t")
        assert "Bayes" in learner.text


async def test_a_served_lab_has_no_files_no_paths_and_no_saving(folder):
    session = make_session(served=True, tables=(shops(folder), folder / "gone.csv"))
    seen = []
    async with tutor(size=(200, 40), session=session, opening=SourceScreen) as learner:
        seen.append(learner.text)
        await choose(learner, "gone.csv")
        seen.append(learner.text)
        await learner.press("escape")
        await choose(learner, "shops.csv")
        for key in (
            "end",
            "enter",
            "w",
            "escape",
            "o",
            "escape",
            "h",
            "escape",
            "n",
            "ctrl+s",
            "6",
        ):
            await learner.press(key)
            seen.append(learner.text)
        assert isinstance(learner.screen, LabScreen)
        for key in ("?", "escape", "tab", "escape", "h", "escape", "o"):
            await learner.press(key)
            seen.append(learner.text)
    for barred in (str(folder), "open a file", "save", "test file", "rows to watch"):
        assert barred.lower() not in "\n".join(seen).lower()


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["nowhere.csv"], "cannot be read"),
        ([str(CASES / "one_class.csv"), "--target", "outcom"], "Did you mean 'outcome'?"),
        ([str(CASES / "one_class.csv"), "--target", "outcome"], "only one class"),
        (["--target", "y"], "give its FILE"),
        (["-"], "standard input"),
        (["auto", "--target", "mpg", "--threshold", "0.2"], "needs two classes"),
        (["penguins", "--model", "bart"], "two classes"),
        ([str(CASES / "one_class.csv"), "--target", "outcome", "--task", "regression"], "numbers"),
    ],
)
def test_a_mistake_on_the_command_line_gets_one_message(arguments, said, capsys):
    assert main(["lab", *arguments]) == 2
    assert said in capsys.readouterr().err


async def test_the_lab_opens_on_a_condition_and_another_can_be_typed(folder):
    async with lab(shops(folder), "profit > 0") as learner:
        assert "size [m] <" in learner.text
        await press(learner, "escape", "c", "5", "enter")
        assert "Predict profit > 5 from 3 predictors" in learner.words


async def test_a_long_list_of_columns_opens_with_the_response_in_view():
    async with tutor(size=(80, 24), opening=SourceScreen) as learner:
        await choose(learner, "hitters")
        assert "Salary" in row_of(learner, "▸ predict")


async def test_each_page_says_where_it_is_and_how_to_go_back_in_a_small_window():
    async with tutor(size=(80, 24), opening=SourceScreen) as learner:
        await choose(learner, "quadratic")
        for key in ("home", "n", "n", "2", "4", "5"):
            await learner.press(key)
            title, *_, footer = learner.text.split("\n")
            assert title.startswith(" Lab › ") and "…" not in title and "Esc back" in footer
