"""The lab's figures on awkward tables, and their agreement with one another and with `fit`."""

import gc
import re
import weakref
from dataclasses import replace

import numpy as np
import pytest

from engine.assessment.fitting import MODELS
from engine.errors import InputError
from tests.cli.fitting import SETS, fit_json, run_fit
from tests.lab.tables import CASES, TARGETS, bench_of, lab, page, press, shops, write
from tui.draw.canvas import Pane
from tui.draw.glyphs import Glyphs
from tui.draw.palette import plain
from tui.figures.core.scene import Scene, render
from tui.figures.parts.plane import Plane
from tui.lab import study
from tui.lab.advice import with_keys
from tui.lab.assessing import ModelCard
from tui.lab.bench import Bench, class_key
from tui.lab.models import Models
from tui.lab.profiles import profile
from tui.lab.sources import Source
from tui.tables.options import ReadOptions

SMALL = Pane(78, 15)
REFUSED = {"one_class.csv", "stray_quote.csv"}


def picture(scene, pane=SMALL):
    return "\n".join(plain(render(scene, pane).canvas))


@pytest.mark.parametrize("file", sorted(set(TARGETS) - REFUSED - {"deep_chain.csv"}))
def test_the_quick_pages_draw_on_every_awkward_table(file):
    bench = bench_of(CASES / file, TARGETS[file])
    for each in bench.pages:
        if each.stage == "Look" or each.model in ("tree", "knn", "poly"):
            scene = bench.scene(each)
            for shown in (scene, scene.pressed("end").pressed("x")):
                assert picture(shown, SMALL._replace(glyphs=Glyphs.ASCII)).isascii()
                assert shown.figure.working(shown.view)


@pytest.mark.parametrize(
    ("target", "features"), [("@town", ()), ("opened", ("size [m]",)), ("profit", ("@town",))]
)
def test_every_page_draws_and_leaves_the_labs_keys_free(tmp_path, target, features):
    bench = bench_of(shops(tmp_path, 30), target, features)
    for each in bench.pages:
        scene = bench.scene(each)
        assert scene.figure.working(scene.view)
        own = {*scene.control_labels(), *scene.figure.actions(scene.view)}
        assert not own & set("yoidfh")
        for key in ("home", "end", "x", *(own - {"a"})):
            assert "nan" not in picture(scene.pressed(key))


def test_the_tree_is_the_same_on_every_page_and_in_fit():
    bench = bench_of(SETS / "auto.csv", "mpg", ("horsepower", "weight"))
    expected = fit_json("tree", SETS / "auto.csv", target="mpg", feature=["horsepower", "weight"])
    validation = bench.scene(page("Choose its size"))
    assert validation.fact("cv_error") == pytest.approx(expected["cv_error"])
    assert validation.refitted(marks=False).fact("cv_error") == pytest.approx(expected["cv_error"])
    assert bench.scene(page("Walk the tree")).figure.outline.tree.leaves == expected["leaves"]


def test_a_worlds_pages_share_one_sample():
    bench = Bench(Models.of_world("bends", served=False), None)
    assert np.array_equal(bench.scene(page("Grow a tree")).figure.train.x, bench.models.data.x)


def test_many_classes_are_all_in_the_key_and_name_their_regions(tmp_path):
    x = np.arange(360)
    columns = {"x": x, "z": x * 7 % 11, "y": [f"k{i // 30:02}" for i in x]}
    bench = bench_of(write(tmp_path / "t.csv", columns), "y")
    bench.axes["map"] = ("x",)
    neighbours = page("K-nearest neighbours")
    assert len({span.text[0] for span in class_key(neighbours, bench.models)}) == 12
    drawn = picture(bench.scene(neighbours), Pane(160, 20))
    assert all(any(f"k{i:02}" in row[5:] for row in drawn.split("\n")[1:-4]) for i in range(12))


def test_thinning_is_said_however_full_the_key_is():
    bench = bench_of(SETS / "penguins.csv", "species")
    assert "of 344 shown" in picture(bench.scene(page("K-nearest neighbours")))


def test_levels_that_start_alike_differ_on_an_axis(tmp_path):
    columns = {"shop": [f"Supermarket branch {c}" for c in "ABC" * 9], "y": [1, 5, 9] * 9}
    drawn = picture(bench_of(write(tmp_path / "t.csv", columns), "y").scene(page("Grow a tree")))
    assert "branch A" in drawn.split("\n")[-4]


def test_large_tables_are_sampled_only_to_watch_or_when_served(tmp_path):
    path = write(tmp_path / "t.csv", {"x": range(30_000), "y": np.arange(30_000) % 7})
    local, served = (bench_of(path, "y", served=s).models for s in (False, True))
    assert (local.data.n, local.watched.n) == (30_000, 6_000)
    assert "1,000 rows or fewer" in served.why_not("bart")
    assert (served.data.n, served.watched.n) == (10_000, 1_000)
    assert served.sample_note(sampled=True) == "Fitted to a random 1,000 of the 30,000 rows."


def test_a_served_lab_refuses_a_large_file_and_large_forests(tmp_path, monkeypatch):
    path = shops(tmp_path)
    assert "a" not in bench_of(path, "profit", served=True).scene(page("Forest")).control_labels()
    monkeypatch.setattr(study, "MAX_SERVED_BYTES", 100)
    with pytest.raises(InputError, match="the limit is 100"):
        study.Study.read(Source.of_file(path), ReadOptions(), served=True)


async def test_a_figure_is_let_go_once_another_replaces_it(tmp_path):
    async with lab(shops(tmp_path), "profit") as learner:
        await learner.press("r")
        figure = weakref.ref(learner.screen.figure.frame.scene.figure)
        await press(learner, "r", "r")
        await learner.pilot.pause(0.05)
        gc.collect()
        assert figure() is None


def test_a_histogram_counts_as_numpy_does(tmp_path):
    column = bench_of(shops(tmp_path), "profit").models.study.table.column("profit")
    shape = profile(column)
    assert shape.missing == 1
    assert (
        shape.counts.tolist() == np.histogram(column.values[~np.isnan(column.values)])[0].tolist()
    )


@pytest.mark.parametrize(
    ("note", "shown"),
    [
        ("Read as ascii (--encoding, --separator).", "Read as ascii (o changes this)."),
        ("Use --quantitative to read it.", "Use key k to read it."),
        ("'a--header' has gaps.", "'a--header' has gaps."),
    ],
)
def test_notes_name_keys_in_place_of_flags(note, shown):
    assert with_keys(note) == shown


def test_setting_rows_aside_repeats_no_note_on_how_they_were_read(tmp_path):
    notes = bench_of(shops(tmp_path), "profit", holdout=0.3).models.study.notes
    assert sum("holds dates" in note for note in notes) == 1
    assert any("aside to test on" in note for note in notes)


@pytest.mark.filterwarnings("error")
def test_the_median_of_huge_numbers_is_finite(tmp_path):
    path = write(tmp_path / "huge.csv", {"x": [1e308, 1.5e308] * 4, "y": "aabb" * 2})
    bench = bench_of(path, "y")
    assert Plane(bench.models.data).typical.tolist() == [1.25e308]
    assert "median 1.250e+308" in profile(bench.models.study.table.column("x")).summary
    assert "1.25e+308 for a" in picture(bench.scene(page("Two columns")))


def test_a_predictor_with_no_value_in_training_is_held_at_a_gap(tmp_path):
    columns = {"a": [1, 2, 4, 3], "b": [2, 1, 5, 3], "z": [7, "", "", ""], "y": ["", 1, 2, 4]}
    data = bench_of(write(tmp_path / "gaps.csv", columns), "y").models.data
    assert Plane(data, ("a", "b")).held() == ("The other predictors are held at z = missing.",)


def test_a_rise_in_an_error_rate_is_in_percentage_points(tmp_path):
    scene = bench_of(shops(tmp_path), "profit > 0").scene(page("Importance"))
    rise = 100 * max(scene.figure.rises)
    assert f"adds {rise:.1f} points to the held-out error" in picture(scene)


def test_a_sweep_with_no_errors_has_no_axis_below_zero(tmp_path):
    bench = bench_of(shops(tmp_path), "profit > 0", model="forest")
    bench.models = bench.models.setting("forest", trees=99)
    scene = bench.scene(page("Tune a setting"))
    assert not scene.figure.sweep.error.any()
    assert not re.search(r"-\d+%", picture(scene))


def test_a_models_scores_do_not_wait_for_its_map(tmp_path):
    fit, asked = bench_of(shops(tmp_path), "profit", model="knn").models.fit(), []
    watched = replace(fit, estimate=lambda x: asked.append(x) or fit.estimate(x))
    card = Scene(ModelCard(watched, ()))
    assert "cross-validated" in picture(card)
    assert not asked
    assert "What it predicts" in picture(card.pressed("right"))
    assert len(asked) == 1


def test_two_flags_with_one_key_name_it_once():
    assert with_keys("Check --separator and --header.") == "Check key o."


@pytest.mark.parametrize("model", MODELS)
def test_fit_prints_the_labs_figures(model):
    trees = 5 if "trees" in MODELS[model] else None
    status, out, _ = run_fit(model, SETS / "auto.csv", target="mpg", feature="weight", trees=trees)
    assert status == 0
    assert ("Rules" if model == "tree" else "What it predicts") in out
    assert f"Residuals: {'out-of-bag' if model == 'forest' else 'held-out'} rows" in out


@pytest.mark.parametrize("file", sorted(set(TARGETS) - REFUSED))
def test_fit_prints_a_report_on_every_awkward_table(file):
    for model, options in (("tree", {"min_split": 2, "min_leaf": 1, "folds": 2}), ("knn", {})):
        status, out, err = run_fit(model, CASES / file, target=TARGETS[file], **options)
        assert (status, err) == (0, "")
        assert "Confusion matrix" in out or "Residuals" in out


def test_the_first_row_by_row_has_the_least_response():
    bench = bench_of(SETS / "boston.csv", "medv")
    drawn = " ".join(picture(bench.scene(page("Row by row"))).split())
    assert "Line 400: medv is 5." in drawn
    assert "age 100 92% are lower, 0% higher" in drawn


def test_a_number_with_a_few_values_is_set_against_classes_as_shares_in_order(tmp_path):
    deck = [3] * 20 + [1] * 10 + [2] * 10
    lived = ["no"] * 20 + ["yes"] * 15 + ["no"] * 5
    bench = bench_of(write(tmp_path / "ship.csv", {"deck": deck, "lived": lived}), "lived")
    shares = re.findall(r"(\d+)% of", picture(bench.scene(page("Two columns"))))
    assert shares == ["100", "50", "0"]


def test_a_wide_linear_model_leads_with_its_clearest_terms_and_a_legible_map(tmp_path):
    a, b, noise = np.random.default_rng(0).normal(size=(3, 300))
    town = np.arange(300) % 30
    columns = {"town": [f"t{i}" for i in town], "a": a, "b": b, "y": town + a + 3 * b + noise}
    report = run_fit("linear", write(tmp_path / "t.csv", columns), target="y", folds=0)[1]
    assert "held at town = " in report
    ratios = re.findall(r"^(?:town = \w+|a|b) .* (-?[\d.]+)$", report, re.MULTILINE)
    assert len(ratios) == 31
    assert ratios == sorted(ratios, key=lambda t: -abs(float(t)))


def test_the_histogram_takes_other_numbers_of_bins():
    scene = bench_of(SETS / "college.csv", "Outstate").scene(page("Summary"))
    pictures = {}
    for _ in range(4):
        scene = scene.pressed("j")
        pictures[scene.figure.bins] = picture(scene)
    assert sorted(pictures) == [5, 10, 20, 40]
    assert len(set(pictures.values())) == 4


def test_the_highest_row_is_not_said_to_be_above_every_row():
    scene = bench_of(SETS / "college.csv", "Outstate").scene(page("Row by row"))
    assert ">99% are lower,   0% higher" in picture(scene.pressed("end"))


def test_a_forests_dependence_comes_in_the_order_of_its_importance():
    bench = bench_of(SETS / "carseats.csv", "Sales", model="forest")
    rises = bench.scene(page("Importance")).figure.rises
    order = bench.scene(page("Partial dependence")).figure.order
    assert [rises[j] for j in order] == sorted(rises, reverse=True)
