"""From a table to a tuned, tested model, and a report whose commands give the same numbers."""

import csv
import re
import shlex
from dataclasses import fields, replace

import numpy as np
import pytest

from engine.assessment.fitting import MODELS, Settings
from engine.assessment.held_out_importance import importance_by_folds
from engine.errors import InputError
from tests.cli.fitting import json_of
from tests.lab.tables import bench_of, choose, lab, page, press, write
from tui.analysis.settings import SETTINGS
from tui.lab.offered import checked
from tui.lab.ranking import Ranking, compare_one
from tui.lab.report import report


@pytest.fixture
def buyers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rng = np.random.default_rng(0)
    age, noise = rng.integers(18, 80, 120), rng.normal(size=120).round(2)
    buys = np.where(age + 12 * rng.normal(size=120) > 62, "yes", "no")
    columns = {"age": age, "noise": noise, "town": rng.choice(["Ayr", "Bath"], 120), "buys": buys}
    write(tmp_path / "new.csv", {"town": ["Cork", "Ayr"], "noise": [0, ""], "age": [20, 79]})
    return write(tmp_path / "buyers.csv", columns)


def commands_in(text):
    return [shlex.split(line)[1:] for line in re.findall(r"^stattutor .*", text, re.MULTILINE)]


def seen(bench, title):
    scene = bench.scene(page(title))
    bench.left[page(title)] = bench.visit(page(title), scene)
    return scene


async def test_choices_made_on_screen_reach_the_report_its_command_and_the_predictions(buyers):
    async with lab(buyers, "buys") as learner:
        await press(learner, "h", "enter")
        await learner.press(*"25%", "enter")
        assert "90 rows to train on, and 30 to test on" in learner.words
        await press(learner, "escape", "4", "m")
        await choose(learner, "K-nearest")
        await press(learner, "p", "home", "right", "right", "enter")
        assert "Your model: K-nearest neighbours (k 5)" in learner.words
        await press(learner, "4", "4")
        await learner.press(*["left"] * 15, "enter")
        assert "(k 5, threshold 0.2)" in learner.words
        await learner.press("n")
        assert "30 test rows are sealed" in learner.words
        await learner.press("enter")
        shown = re.search(r"On the test rows.*?found\)\.", learner.words)[0]
        await press(learner, "6", "enter", "enter")
        await choose(learner, "Predictions for new rows")
        await learner.press(*"new.csv", "enter")
        await learner.press("ctrl+u", *"new.csv", "enter")
        assert "Use another name" in learner.words
        await choose(learner, "Predictions for new rows")
        await learner.press(*"new.csv", "enter")
        await learner.press("enter")
        await choose(learner, "in Python")
        await learner.press("enter")
    folder = buyers.parent
    text = (folder / "buyers-report.md").read_text(encoding="utf-8")
    assert shown in text
    assert "# Tune a setting" in text
    words = commands_in(text)[0]
    found = json_of(*words, predict="new.csv", out="again.csv")
    assert f"Cross-validated error {found['cv_error']:.1%}" in text
    assert f"Test error {found['test_error']:.1%}" in text
    assert f"recall {found['recall']:.1%}" in shown
    saved = (folder / "new-predictions.csv").read_text()
    assert saved == (folder / "again.csv").read_text()
    assert [row["prediction"] for row in csv.DictReader(saved.splitlines())] == ["no", "yes"]
    assert "n_neighbors=5" in (folder / "buyers-knn.py").read_text(encoding="utf-8")


def test_every_command_in_a_report_gives_its_numbers(buyers):
    bench = bench_of(buyers, "age", model="forest", drop=("noise",), where=("age > 20",), seed=3)
    bench.models = bench.models.setting("forest", trees=9).setting("knn", standardise=False)
    for method in ("linear", "knn", "bagging"):
        compare_one(bench.models, method)
    ranking = seen(bench, "Compare the methods").figure
    sweep = seen(bench, "Tune a setting").figure.sweep
    fitted, compared, swept = (json_of(*w) for w in commands_in("".join(report(bench))))
    assert fitted["oob_error"] == bench.models.fit().oob_error
    assert swept["oob_error"] == sweep.error.min()
    errors = {score.method: score.error for score in ranking.comparison.scores}
    assert {model["model"]: model["cv_error"] for model in compared["models"]} == errors
    assert list(errors) == ["guess", "linear", "knn", "bagging"]


def test_nothing_but_the_test_page_changes_with_the_test_rows(buyers):
    def written():
        bench = bench_of(buyers, "buys", holdout_after=80)
        for title in ("Summary", "Your model", "Tune a setting", "Threshold", "Importance"):
            seen(bench, title)
        return "".join(report(bench)).split("## The model")[1]

    before, lines = written(), buyers.read_text().splitlines()
    buyers.write_text("\n".join(lines[:81] + [f"{i},9,Zug,yes" for i in range(40)]))
    assert written() == before


def test_a_second_model_on_the_same_test_rows_draws_a_caution(buyers):
    bench, test = bench_of(buyers, "buys", holdout=0.3), page("Test rows")
    for model, cautions in (("tree", 0), ("tree", 0), ("linear", 1)):
        bench.models = bench.models.choosing(model)
        test.keep(bench.setup(test), None)
        said = bench.scene(page("Cautions")).figure.said
        assert sum("scored on the same test rows" in text for text in said) == cautions
    assert "## Every look at the test rows" in "".join(report(bench))


def test_a_threshold_refits_nothing_and_a_setting_only_its_own_method(buyers):
    models = bench_of(buyers, "buys").models
    for method in ("linear", "tree"):
        compare_one(models, method)
    tree = models.fit().details
    moved = models.asking(models.study.asking(threshold=0.1))
    assert moved.fit().details is tree
    assert Ranking.of(moved).comparison.scores[1].on_folds.decision.threshold == 0.1
    waiting = Ranking.of(moved.setting("tree", min_leaf=3)).waiting
    assert ("tree" in waiting, "linear" in waiting) == (True, False)


async def test_the_comparison_fills_in_and_enter_adopts_a_method(buyers, monkeypatch):
    monkeypatch.setattr("tui.lab.ranking.CANDIDATES", ("guess", "linear", "tree"))
    async with lab(buyers, "buys") as learner:
        await learner.press("3")
        while "…" in learner.text.split("Your model")[0]:
            await learner.press("home")
        await press(learner, "home", "enter")
        assert "only the baseline" in learner.words
        await press(learner, "right", "enter")
        assert "Your model: Linear model" in learner.words


async def test_settings_and_a_filter_outlive_a_change_of_columns(buyers):
    async with lab(buyers, "buys") as learner:
        await press(learner, "o", "down", "down", "enter")
        await learner.press("x", "enter")
        assert "min leaf needs a whole number" in learner.words
        await press(learner, "enter", "3", "enter", "escape", "1", "f")
        await learner.press(*"town = Ayr", "enter")
        await press(learner, "escape", "home", "down", "u", "n", "4")
        assert "Your model: Tree (min leaf 3)" in learner.words
        assert "rows where town = Ayr" in learner.words
        assert learner.screen.bench.models.rows.question.features == ()
        assert learner.screen.bench.models.data.p == 2


async def test_the_learner_chooses_what_a_sweep_tries(buyers):
    async with lab(buyers, "buys", model="knn") as learner:
        await press(learner, "n", "y", "enter")
        await learner.press("ctrl+u", *"x", "enter")
        assert "k needs a whole number" in learner.words
        await learner.press("enter", "ctrl+u", *"2..4", "enter", "escape")
        assert learner.screen.figure.frame.scene.figure.sweep.values == {"k": [2, 3, 4]}


def test_shuffling_a_lines_predictor_adds_twice_its_variance(buyers):
    data = bench_of(buyers, "age", ("noise", "town")).models.data
    rises = importance_by_folds(replace(data, y=3 * data.x[:, 0]), Settings("linear"))
    assert rises == pytest.approx([2 * 9 * data.x[:, 0].var(), 0], rel=0.1, abs=1e-9)


def test_a_served_learner_cannot_ask_for_unbounded_work(buyers):
    bench = bench_of(buyers, "buys", served=True)
    assert "bart" not in Ranking.of(bench.models).waiting
    with pytest.raises(InputError, match="the limit for trees is 200"):
        checked(bench.models, "trees", 5000)
    bench.models = replace(bench.models, sweeps={"tree": {"min_leaf": range(1, 30)}})
    with pytest.raises(InputError, match="16 fits"):
        bench.scene(page("Tune a setting"))


def test_a_tree_loses_nothing_by_a_predictor_that_it_never_splits_on(buyers):
    data = bench_of(buyers, "buys").models.data
    rises = importance_by_folds(data, Settings("tree", max_leaves=2))
    assert rises[0] > 0.1
    assert not rises[1:].any()
    assert not importance_by_folds(data, Settings("tree", max_leaves=1)).any()


def test_every_setting_of_the_engine_has_its_words_and_a_model_that_uses_it():
    names = {field.name for field in fields(Settings)} - {"model", "seed"}
    assert names == set(SETTINGS) == {name for used in MODELS.values() for name in used}
