import io
import sys

import pytest

from engine import work
from engine.assessment.fitting import MODELS
from tests.cli.fitting import SETS, fit_json, refusal, run_fit
from tui.cli.fit_progress import progress

AUTO = SETS / "auto.csv"
MPG = {"target": "mpg", "feature": "horsepower"}


@pytest.mark.parametrize(
    ("model", "defaults", "absent"),
    [
        ("tree", {"min_split": 20, "min_leaf": 7, "folds": 10}, "oob_error"),
        ("knn", {"standardise": True, "folds": 10}, "nodes"),
        ("poly", {"folds": 10, "seed": 0}, "test_error"),
        ("forest", {"trees": 500, "min_split": 2, "min_leaf": 1}, "cv_error"),
        ("boost", {"rate": 0.1, "min_leaf": 10, "folds": 10}, "oob_error"),
    ],
)
def test_each_model_has_its_defaults_and_only_the_fields_that_apply(model, defaults, absent):
    got = fit_json(model, AUTO, **MPG)
    assert defaults.items() <= got.items()
    assert absent not in got
    assert (got["model"], got["features"]) == (model, {"horsepower": "quantitative"})


@pytest.mark.parametrize("model", MODELS)
def test_the_report_gives_the_same_score_as_the_json(model):
    options = MPG | {"folds": 2, "trees": 5 if "trees" in MODELS[model] else None}
    options |= {"burn_in": 5, "sweeps": 5} if model == "bart" else {}
    status, report, _ = run_fit(model, AUTO, **options)
    assert status == 0
    assert f"{fit_json(model, AUTO, **options)['cv_error']:.2f}" in report


def test_a_classification_tree_predicts_labels():
    got = fit_json("tree", SETS / "penguins.csv", target="species", feature="island")
    assert got["classes"] == ["Adelie", "Chinstrap", "Gentoo"]
    assert (got["nodes"][0]["prediction"], got["nodes"][0]["counts"]) == ("Adelie", [152, 68, 124])


def test_a_logged_response_and_dropped_rows_are_reported():
    options = {"target": "Salary", "log": "Salary", "feature": ["Years", "Hits"]}
    got = fit_json("tree", SETS / "hitters.csv", **options)
    assert (got["target"], got["rows_used"], got["rows_dropped"]) == ("log Salary", 263, 59)
    assert got["nodes"][0]["loss"] == pytest.approx(207.15, abs=0.005)


def test_the_seed_decides_the_folds():
    first, again, other = (fit_json("poly", AUTO, **MPG, seed=s)["cv_error"] for s in (1, 1, 2))
    assert first == again != other


def test_a_dash_reads_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(AUTO.read_bytes())))
    assert fit_json("poly", "-", **MPG) == fit_json("poly", AUTO, **MPG)


def test_the_fold_column_is_no_predictor_and_the_test_file_need_not_have_it(table):
    train = table("x,part,y\n1,a,1\n2,b,2\n3,a,4\n4,b,8\n")
    test = table("y,x\n6,3\n", "test.csv")
    got = fit_json("knn", train, target="y", fold_column="part", k=1, test=test, qualitative="part")
    assert (list(got["features"]), got["folds"]) == (["x"], 2)
    assert (got["cv_error"], got["test_error"]) == ((1 + 0.5**2 + 1 + 16) / 4, 4)


def test_a_polynomial_finds_the_one_column_of_numbers(table):
    got = fit_json("poly", table("x,g,y\n1,a,1\n2,a,2\n3,b,4\n4,b,8\n"), target="y", degree=1)
    assert list(got["features"]) == ["x"]
    assert any("'g' is left out" in note for note in got["notes"])


@pytest.mark.parametrize(
    ("model", "options", "words"),
    [
        ("tre", {}, "Did you mean 'tree'"),
        ("tree", {"target": "mgp"}, "Did you mean 'mpg'"),
        ("tree", {"k": 3}, "--k applies to knn, not to tree"),
        ("boost", {"max_leaves": 3}, "--max-leaves applies to tree and forest"),
        ("poly", {"no_standardize": True}, "--no-standardize applies to knn"),
        ("tree", {"drop": "wieght"}, "Did you mean 'weight'"),
        ("tree", {"drop": "mpg"}, "both --target and --drop"),
        ("tree", {"holdout": 1}, "above 0 and below 1"),
        ("tree", {"holdout": "1/0"}, "above 0 and below 1"),
        ("tree", {"holdout": 0.0001}, "no rows to test on"),
        ("tree", {"holdout": 0.9999}, "no rows to train on"),
        ("tree", {"holdout_after": 392}, "no rows to test on"),
        ("tree", {"holdout": 0.5, "test": "auto"}, "--test or --holdout, not both"),
        ("tree", {"threshold": 0.5}, "'mpg' is a number"),
        ("tree", {"target": "mpg>20", "positive": "yse"}, "Did you mean 'Yes'"),
        ("tree", {"where": "year"}, "not a condition"),
        ("tree", {"where": "yaer>70"}, "Did you mean 'year'"),
        ("tree", {"where": "year>late"}, "with a number"),
        ("tree", {"where": "year>99"}, "No row of auto.csv has year > 99"),
        ("tree", {"where": "name>a"}, "no order"),
        ("tree", {"sweep": "k=1..3"}, "--k applies to knn"),
        ("tree", {"sweep": "minleaf=1"}, "Did you mean 'min-leaf'"),
        ("knn", {"sweep": "k=9..1"}, "k=1..9"),
        ("knn", {"sweep": "k=1..999999999"}, "limit is 400"),
        ("knn", {"sweep": "k=1,2", "k": 3}, "is swept"),
        ("tree", {"dependence": "year"}, "no predictor 'year'"),
        ("tree", {"predict": "auto"}, "go together"),
        ("tree", {"script": "r", "json": True}, "not both"),
        ("tree", {"min_leaf": 0}, "--min-leaf"),
        ("tree", {"seed": -1}, "--seed"),
        ("tree", {"folds": 1}, "--folds 1"),
        ("tree", {"folds": 5, "fold_column": "year"}, "not both"),
        ("tree", {"fold_column": "horsepower"}, "names the folds"),
        ("tree", {"log": "weight"}, "does not use"),
        ("tree", {"test": "hiters"}, "Did you mean 'hitters'"),
        ("tree", {"test": "absent.csv"}, "absent.csv"),
        ("boost", {"rate": "nan"}, "--rate"),
        ("forest", {"features_per_split": 2}, "from 1 to 1"),
        ("knn", {"folds": 0}, "Give --k"),
        ("knn", {"k": 10**15}, "392"),
        ("poly", {"feature": None}, "--feature"),
        ("poly", {"degree": 60}, "from 0 to 50"),
        ("poly", {"target": "origin", "task": "classification"}, "--task regression"),
        ("poly", {"feature": "origin", "qualitative": "origin"}, "holds labels"),
    ],
)
def test_a_mistake_gets_a_message_that_names_it(model, options, words):
    assert words in refusal(model, AUTO, **MPG | options)


@pytest.mark.parametrize(("folds", "words"), [("1,1,1", "one fold"), ("1,,2", "line 3")])
def test_an_unusable_fold_column_is_refused(table, folds, words):
    rows = "".join(f"{i},{fold},{i * i}\n" for i, fold in enumerate(folds.split(",")))
    assert words in refusal("tree", table("x,f,y\n" + rows), target="y", fold_column="f")


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_only_on_a_terminal_and_is_wiped(terminal, monkeypatch, capsys):
    monkeypatch.setattr("tui.cli.fit_progress.PATIENCE", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    with progress("Fitting"):
        work.report(0.5)
    assert capsys.readouterr().err == (f"\rFitting  50%\r{' ' * 12}\r" if terminal else "")


def test_the_report_gives_a_rise_in_an_error_rate_in_percentage_points():
    options = {"target": "Sales > 8", "trees": 10}
    rise = fit_json("forest", "Carseats", **options)["importance"]["Price"]
    assert f" {100 * rise:.1f} points" in run_fit("forest", "Carseats", **options)[1]
