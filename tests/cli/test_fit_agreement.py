"""The command, from file to JSON, against values from R and from exact arithmetic."""

import csv
import json
import math
from pathlib import Path

import pytest

from tests.cli.fitting import SETS, fit_json, refusal, run_fit
from tests.engine.making import REFERENCE, reference

CASES = Path(__file__).parents[1] / "cases"


def named(prefix):
    return sorted(path.stem for path in REFERENCE.glob(f"{prefix}_*.json"))


@pytest.fixture
def fit_as(tmp_path):
    """Fit on the rows, response, folds and test split that a reference file describes."""

    def fit(model, ref, **options):
        target, columns = ref["target"], [*ref["features"], ref["target"]]
        with (SETS / ref["data"]).open(newline="", encoding="utf-8") as source:
            rows = [[row[c] for c in columns] for row in csv.DictReader(source)]
        change = {"log": lambda y: math.log(float(y)), ">8": lambda y: float(y) > 8, "none": str}
        rows = [
            [*row[:-1], change[ref["target_transform"]](row[-1]), index % 10]
            for index, row in enumerate(filter(all, rows))
        ]

        def save(name, part):
            with (tmp_path / name).open("w", newline="", encoding="utf-8") as out:
                csv.writer(out).writerows([[*columns, "fold"], *part])
            return tmp_path / name

        if "test_rows" in ref:
            options["test"] = save("test.csv", rows[::3])
            del rows[::3]
        options |= {key: ref[key] for key in ("min_split", "min_leaf", "task") if key in ref}
        options |= {"feature": ref["features"], "qualitative": ref["categorical"]}
        return fit_json(model, save("train.csv", rows), target=target, **options)

    return fit


def column(records, key):
    return [record[key] for record in records]


@pytest.mark.parametrize("name", [n for n in named("tree") if reference(n)["tie_free"]])
def test_trees_and_their_pruning_match(name, fit_as):
    ref = reference(name)
    got = fit_as("tree", ref, folds=0, criterion=ref["criterion"] if ref["classes"] else None)
    for want in ref["nodes"]:
        node = got["nodes"][0]
        for turn in want["node"]:
            node = got["nodes"][node["left" if turn == "L" else "right"]]
        for key in ("n", "loss", "feature", "threshold", "left_levels", "right_levels"):
            assert node.get(key) == pytest.approx(want.get(key))
    assert got["train_error"] == pytest.approx(ref["training_loss"] / ref["rows_used"])
    for key in ("leaves", "alpha", "loss"):
        assert column(got["pruning"], key) == pytest.approx(column(ref["pruning"], key))


@pytest.mark.parametrize("name", named("bestfirst"))
def test_steps_take_the_largest_drop_first(name, fit_as):
    ref = reference(name)
    got = fit_as("tree", ref, folds=0, max_leaves=len(ref["splits"]) + 1)
    splits = sorted((node for node in got["nodes"] if "step" in node), key=lambda n: n["step"])
    for key in ("feature", "threshold"):
        assert column(splits, key) == pytest.approx(column(ref["splits"], key))


@pytest.mark.parametrize("name", named("cv"))
def test_cross_validated_pruning_matches(name, fit_as):
    ref = reference(name)
    got = fit_as("tree", ref, fold_column="fold")
    assert column(got["pruning"], "cv_error") == pytest.approx(ref["cv_mse"]["scaled_midpoint"])
    assert column(got["pruning"], "cv_se") == pytest.approx(ref["standard_error"])
    assert got["leaves"] == ref["one_se_leaves"]


@pytest.mark.parametrize("name", named("knn"))
def test_knn_test_errors_match(name, fit_as):
    ref = reference(name)
    for want in [result for result in ref["results"] if result["tie_free"]][::6]:
        raw = want["scaling"] == "raw" or None
        got = fit_as("knn", ref, k=want["k"], folds=0, no_standardize=raw)
        assert got["test_error"] == pytest.approx(want["error_rate"])


def test_polynomial_errors_match(fit_as):
    ref = reference("poly_auto")
    for want in ref["results"][::3]:
        got = fit_as("poly", ref, degree=want["degree"], folds=1000)
        assert got["train_error"] == pytest.approx(want["training_mse"])
        assert got["cv_error"] == pytest.approx(want["loocv_mse"])


@pytest.mark.parametrize("name", named("ensembles"))
def test_forests_fall_within_the_range_of_their_peers(name, fit_as):
    ref = reference(name)
    got = fit_as("forest", ref, trees=300)
    peers = [run for run in ref["over_10_seeds"] if run.get("m") == got["features_per_split"]]
    for ours, theirs in (("test_error", "test_mse"), ("oob_error", "oob_mse")):
        assert any(abs(got[ours] - run["mean"]) < 5 * run["sd"] for run in column(peers, theirs))


@pytest.mark.parametrize("name", named("ensembles"))
def test_boosting_matches(name, fit_as):
    ref = reference(name)
    runs = [
        r for r in ref["boosting_without_sampling"] if (r["start"], r["trees"]) == ("mean", 100)
    ]
    got = [
        fit_as("boost", ref, trees=100, splits=run["splits"], rate=0.01, folds=0) for run in runs
    ]
    assert runs
    assert column(got, "train_error") == pytest.approx(column(runs, "training_mse"))


@pytest.mark.parametrize(
    "case", json.loads((CASES / "cases.json").read_text("utf-8")), ids=lambda case: case["name"]
)
def test_awkward_tables_get_the_right_answer(case):
    want, file = case["expect"], CASES / case["file"]
    options = {"target": case["target"], "feature": case.get("features"), **case["options"]}
    if want.get("refused"):
        message = refusal(case["model"], file, folds=0, **options).replace(file.name, "")
        assert all(words in message for words in want["message_mentions"])
        return
    if "or_refused" in want and (outcome := run_fit(case["model"], file, folds=0, **options))[0]:
        assert all(words in outcome[2].replace(file.name, "") for words in want["or_refused"])
        return
    got = fit_json(case["model"], file, folds=0, **options)
    root = got.get("nodes", [{}])[0]
    got |= {"alphas": column(got.get("pruning", []), "alpha"), "root_feature": root.get("feature")}
    for key in want.keys() & {"rows_used", "task", "leaves", "root_feature"}:
        assert got[key] == want[key], key
    for key in want.keys() & {"train_error", "alphas"}:
        assert got[key] == pytest.approx(want[key], rel=1e-6, abs=1e-20 * root.get("loss", 0)), key
    assert want.get("feature_kinds", {}).items() <= got["features"].items()
    if between := want.get("root_threshold_between"):
        assert between[0] < root["threshold"] <= between[1]
    if levels := want.get("root_left_levels_or_complement"):
        assert sorted(levels) in (sorted(root["left_levels"]), sorted(root["right_levels"]))
