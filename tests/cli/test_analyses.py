"""Filters, made responses, sweeps, dependence, cautions, `compare` and `summary`."""

import re
import shlex

import numpy as np
import pandas as pd
import pytest

from tests.cli.fitting import SETS, fit_json, json_of, run, run_fit
from tui.analysis.command import command
from tui.cli.main import parse
from tui.cli.model_flags import read_plan
from tui.cli.printing import folded
from tui.cli.question_flags import read_question


def noted(found, words):
    return any(words in note for note in found["notes"])


def test_a_condition_makes_two_classes_and_its_column_is_left_out():
    got = fit_json("tree", "carseats", target="sales>8", drop=["Age", "US"])
    assert (got["target"], got["classes"], got["positive"]) == ("Sales > 8", ["No", "Yes"], "Yes")
    assert got["nodes"][0]["counts"] == [236, 164]
    assert not {"Sales", "Age", "US"} & set(got["features"])


def test_filters_combine_and_a_gap_meets_none(table):
    rows = ["1,a,2024-01-01,1", "2,b,2024-02-01,2", ",a,2024-03-01,3", "4,,2024-04-01,5"]
    path = table("\n".join(["x>0,kind,day,y", *rows]))
    for where, count in (("x>0>=2", 2), ("kind != a", 1), (["day>2024-01-15", "kind=A"], 1)):
        assert json_of("summary", path, where=where)["rows"] == count


def test_a_file_comes_before_a_bundled_set_of_its_name(table, tmp_path, monkeypatch):
    table("x\n1\n2\n", "auto")
    monkeypatch.chdir(tmp_path)
    assert (json_of("summary", "auto")["rows"], json_of("summary", "OJ")["rows"]) == (2, 1070)


def test_a_sweep_of_the_degree_gives_the_books_leave_one_out_errors():
    asked = {"target": "mpg", "feature": "horsepower", "folds": 392, "sweep": "degree=1..3"}
    got = fit_json("poly", "auto", **asked)
    assert [each["cv_error"] for each in got["sweep"]] == pytest.approx(
        [24.23, 19.25, 19.33], abs=0.005
    )
    assert got["degree"] == 2


def test_a_linear_models_dependence_has_its_coefficients():
    got = fit_json("linear", "carseats", target="Sales", dependence=["price", "ShelveLoc"])
    weights = {each["term"]: each["estimate"] for each in got["coefficients"]}
    (prices, shelves), means = (
        got["dependence"]["values"],
        np.array(got["dependence"]["prediction"]),
    )
    assert shelves == ["Bad", "Good", "Medium"]
    assert np.diff(means[:, 0]) / np.diff(prices) == pytest.approx(weights["Price"])
    assert means[:, 1] - means[:, 0] == pytest.approx(weights["ShelveLoc = Good"])


@pytest.mark.parametrize(
    ("model", "file", "options", "words"),
    [
        ("tree", "oj", {"target": "Purchase", "sweep": "criterion=gini,entropy"}, "AUC 0."),
        ("tree", "penguins", {"target": "species", "dependence": "island"}, "Baseline error"),
        ("linear", "penguins", {"target": "species", "dependence": ["year", "sex"]}, "Gentoo: "),
        ("linear", "auto", {"target": "mpg", "drop": "name", "folds": 0}, "training rows: RMSE"),
        ("knn", "auto", {"target": "mpg", "sweep": "k=5", "dependence": "year"}, "Sweeping k"),
        ("forest", "boston", {"target": "medv", "sweep": ["trees=3,99", "min-leaf=9,20"]}, "best"),
    ],
)
def test_a_report_draws_what_was_asked_for_in_ascii_too(model, file, options, words):
    status, report, _ = run("--ascii", "fit", model, file, **options)
    assert (status, report.isascii()) == (0, True)
    assert words in report


def test_the_cautions_are_among_the_notes():
    leaky = fit_json(
        "linear", "carseats", target="Sales>8", feature=["Sales", "Age"], test="carseats"
    )
    assert noted(leaky, "'Sales' alone all but gives")
    assert noted(leaky, "400 of 400 test rows are also training rows")
    asked = {"target": "Urban", "feature": "Age"}
    assert "not clearly better" in run_fit("linear", "carseats", **asked)[1]
    assert noted(json_of("compare", "carseats", model="linear", **asked), "not clearly better")


def test_compare_scores_each_method_that_applies_on_the_folds_that_fit_uses():
    asked = {"target": "species", "feature": ["bill_length_mm", "island"], "folds": 3, "seed": 4}
    got = json_of("compare", "penguins", trees=5, **asked)
    errors = {each["model"]: each["cv_error"] for each in got["models"]}
    assert {"guess", "linear", "knn", "tree", "bagging", "forest", "boost"} <= set(errors)
    assert "poly" in got["refused"]
    assert errors[got["best"]] == min(errors.values())
    alone = fit_json("linear", "penguins", **asked)
    assert (errors["linear"], errors["guess"]) == (alone["cv_error"], alone["baseline_error"])


def test_compare_holds_out_only_enough_folds_of_a_large_table_and_says_so(monkeypatch):
    monkeypatch.setattr("tui.analysis.comparing.ENOUGH_HELD_OUT", 80)
    asked = {"target": "Sales", "model": ["guess", "linear"]}
    assert json_of("compare", "carseats", **asked)["rows_scored"] == 80
    assert json_of("compare", "carseats", folds=10, **asked)["rows_scored"] == 400
    report = run("compare", "carseats", **asked)[1]
    assert "only 2 of the 10 folds" in report
    assert "Clearly the best: linear model." in report


def test_compare_leaves_bart_out_of_a_large_table_and_says_so(monkeypatch):
    monkeypatch.setattr("tui.analysis.comparing.MOST_FOR_BART", 300)
    got = json_of("compare", "auto", target="mpg", feature="year", folds=2, trees=3)
    assert "bart" not in [each["model"] for each in got["models"]]
    assert noted(got, "--model bart")


def test_a_summary_is_pandas_own():
    got = json_of("summary", "hitters", by="Years>5", target="Hits")
    frame = pd.read_csv(SETS / "hitters.csv").query("Years > 5")
    group, theirs = got["groups"][1], frame["Salary"].describe()
    assert (group["group"], group["rows"]) == ("Years > 5: Yes", len(frame))
    expected = [len(frame) - theirs["count"], *theirs.iloc[1:], frame["Salary"].corr(frame["Hits"])]
    assert list(group["columns"]["Salary"].values()) == pytest.approx(expected)
    assert group["columns"]["League"]["levels"] == frame["League"].value_counts().to_dict()
    assert "Adelie (152)" in run("summary", "penguins")[1]


@pytest.mark.parametrize(
    "typed",
    [
        "fit knn - --target 'a b' --no-standardise --sweep k=1..3 --holdout 1/3 --threshold 0",
        "fit boost x.csv --target=-y --drop a --drop \"it's\" --rate .05 --where 'a<-1' --folds 0",
        "fit tree oj --target y --separator tab --header none --missing '' --date d --keep-case",
        "fit forest oj --target y --seed 2 --dependence a --complete-rows --decimal comma",
    ],
)
def test_the_command_that_repeats_an_analysis_asks_the_same(typed):
    def asked(words):
        args = parse(words)
        return read_question(args), read_plan(args)

    first = asked(shlex.split(typed))
    assert asked(shlex.split(command(*first))[1:]) == first


def test_compare_takes_a_models_settings_and_names_a_wrong_one():
    asked = {"target": "mpg", "feature": ["weight", "year"]}
    given = ["knn.k=3", "knn.standardise=no"]
    (knn,) = json_of("compare", "auto", model="knn", set=given, **asked)["models"]
    alone = fit_json("knn", "auto", k=3, no_standardise=True, **asked)
    assert knn["cv_error"] == pytest.approx(alone["cv_error"])
    for text, said in (("k=3", "MODEL.NAME"), ("knn.rate=1", "are k and"), ("knn.k=x", "whole")):
        status, _, err = run("compare", "auto", set=text, **asked)
        assert status == 2
        assert said in err


def test_summary_can_skip_a_run_of_rows(table):
    file = table("x,y\n" + "".join(f"{i},{i % 3}\n" for i in range(1, 11)))
    (group,) = json_of("summary", file, skip="2..9")["groups"]
    assert (group["rows"], group["columns"]["x"]["mean"]) == (2, 5.5)
    for wrong, why in (("1..10", "no rows"), ("5..11", "the last is 10")):
        assert why in run("summary", file, skip=wrong)[2]


def test_a_column_of_names_is_counted_and_not_listed(table):
    file = table("name,y\n" + "".join(f"Person {c},1\n" for c in "ABCDEFGH"))
    assert "name: 8 labels, such as 'Person A'" in run("summary", file)[1]


def test_only_a_file_that_is_not_plain_csv_gets_a_note_on_how_it_was_split(table):
    assert json_of("summary", "auto")["notes"] == []
    assert "semicolons" in json_of("summary", table("x;y\n1;2\n3;4\n"))["notes"][0]


def test_a_polynomials_coefficients_are_numpys():
    x, y = np.loadtxt(SETS / "quadratic.csv", delimiter=",", skiprows=1).T
    estimates, covariance = np.polyfit(x, y, 3, cov=True)
    terms = fit_json("poly", "quadratic", target="y", degree=3)["coefficients"][::-1]
    assert [term["term"] for term in terms] == ["x^3", "x^2", "x", "(intercept)"]
    assert [term["estimate"] for term in terms] == pytest.approx(estimates)
    assert [term["se"] for term in terms] == pytest.approx(covariance.diagonal() ** 0.5)
    assert "coefficients" not in fit_json("poly", "quadratic", target="y", degree=40)


def test_boosting_claims_to_have_chosen_only_what_it_was_not_given():
    options = {"target": "y", "folds": 2}
    assert "chose the number of splits," in run_fit("boost", "quadratic", trees=5, **options)[1]
    report = run_fit("boost", "quadratic", splits=1, **options)[1]
    assert "chose the number of trees," in report
    assert "Choosing the number of trees" in report


def test_a_comparison_of_named_models_still_has_the_baseline():
    every = json_of("compare", "quadratic", target="y", model=["guess", "linear"])
    named = json_of("compare", "quadratic", target="y", model="linear")
    assert named["baseline_error"] == every["models"][0]["cv_error"]


def test_a_holdout_is_counted_among_the_rows_that_have_a_response():
    notes = fit_json("linear", "hitters", target="Salary", holdout_after=200)["notes"]
    assert notes[0] == "Set 63 of the 263 rows that have a response aside to test on."


def test_a_count_is_never_run_into_a_class_that_is_a_number():
    assert "of class 1 called 0" in run_fit("linear", "boston", target="chas")[1]


def test_notes_break_between_words_on_a_terminal(monkeypatch):
    monkeypatch.setenv("COLUMNS", "50")
    text = "- " + "several short words " * 5
    assert folded([text], False) == [text]
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    lines = folded([text], False, "  ")
    assert max(map(len, lines)) < 50
    assert " ".join(lines).split() == text.split()


def test_long_rules_are_cut_short_with_a_count_of_the_rest(table):
    rows = (f"{'long name ' * 40}{i % 12},{i % 12}\n" for i in range(240))
    report = run_fit("tree", table("place,y\n" + "".join(rows)), target="y", folds=0)[1]
    shown = len(re.findall(r"^R\d+: If", report, re.MULTILINE))
    assert 0 < shown < 12
    assert f"And {12 - shown} more rules." in report
