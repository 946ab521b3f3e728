"""The exported scripts run, and give our errors."""

import functools
import io
import re
import shutil
import subprocess
import warnings
from contextlib import redirect_stdout

import numpy as np
import pytest

from tests.cli.fitting import fit_json, run_fit

FIELDS = {
    "Training error": "train_error", "Cross-validated error": "cv_error",
    "Out-of-bag error": "oob_error", "Test error": "test_error", "Test AUC": "auc",
}  # fmt: skip
YEARS = {"target": "Salary", "log": "Salary", "feature": ["Years", "Hits"]}
HIGH = {"target": "Sales>8", "where": ["US!=No", "Age<75"], "holdout": 0.3}
BILLS = {"target": "species", "feature": ["bill_length_mm", "body_mass_g", "sex"], "holdout": 0.3}
# The model, the data, the options, the R package, and how closely the errors agree.
CASES = [
    ("linear", "carseats", {"target": "Sales", "holdout": 0.3, "fold_column": "US"}, "", 1e-5),
    ("linear", "carseats", HIGH | {"positive": "No", "threshold": 0.3, "folds": 0}, "", 1e-3),
    ("linear", "penguins", BILLS | {"complete_rows": True, "folds": 0}, "nnet", 0.02),
    ("poly", "auto", {"target": "mpg", "feature": "weight", "fold_column": "origin"}, "", 1e-5),
    ("tree", "hitters", YEARS | {"holdout_after": 200, "fold_column": "League"}, "rpart", 0.02),
    ("tree", "oj", {"target": "Purchase", "holdout": 0.3}, "rpart", 0.05),
    ("knn", "carseats", {"target": "Sales", "k": 4, "holdout": 0.3, "folds": 0}, "", 1e-5),
    ("knn", "penguins", BILLS | {"k": 5, "folds": 0}, "", 0.01),
    ("forest", "hitters", YEARS | {"trees": 60}, "ranger", 0.05),
    (
        "forest",
        "auto",
        {"target": "origin", "task": "classification", "drop": "name", "trees": 60},
        "ranger",
        0.05,
    ),
    (
        "boost",
        "hitters",
        YEARS | {"trees": 30, "splits": 2, "folds": 0, "holdout": 0.3},
        "gbm",
        0.01,
    ),
    ("boost", "carseats", HIGH | {"trees": 30, "splits": 1, "folds": 0}, "gbm", 0.08),
]


@functools.cache
def r_packages():
    if not shutil.which("Rscript"):
        return set()
    listing = ["Rscript", "-e", "cat(.packages(all.available = TRUE))"]
    return {"", *subprocess.run(listing, capture_output=True, text=True, check=True).stdout.split()}


def run(language, script, folder, package=""):
    if language == "python":
        with redirect_stdout(io.StringIO()) as out, warnings.catch_warnings():
            warnings.simplefilter("ignore")
            exec(compile(script.encode(), "script", "exec"), {})
        return out.getvalue()
    if package not in r_packages():
        pytest.skip(f"needs R {package}")
    (folder / "script.R").write_text(script, "utf-8")
    done = subprocess.run(
        ["Rscript", "script.R"], capture_output=True, text=True, cwd=folder, check=False
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def agreement(language, model, file, options, folder, package=""):
    """The script, its scores, and ours."""
    status, script, err = run_fit(model, file, script=language, **options)
    assert (status, err) == (0, "")
    printed = dict(re.findall(r"^(.+): (\S+)$", run(language, script, folder, package), re.M))
    ours = fit_json(model, file, **options)
    names = [name for name, field in FIELDS.items() if field in ours]
    return script, [float(printed[name]) for name in names], [ours[FIELDS[name]] for name in names]


@pytest.mark.parametrize("language", ["python", "r"])
@pytest.mark.parametrize(("model", "file", "options", "package", "margin"), CASES)
def test_a_script_repeats_the_fit(language, model, file, options, package, margin, tmp_path):
    script, theirs, ours = agreement(language, model, file, options, tmp_path, package)
    assert theirs == pytest.approx(ours, rel=1e-5, abs=margin)
    assert "Where the results will differ" in script
    assert "copy of your data" not in script


def test_python_draws_our_own_folds(tmp_path):
    options = {"target": "medv", "seed": 3, "holdout": "1/4"}
    _, theirs, ours = agreement("python", "linear", "boston", options, tmp_path)
    assert theirs == pytest.approx(ours, rel=1e-5)


@pytest.mark.parametrize("language", ["python", "r"])
@pytest.mark.parametrize("separator", [",", ";"])
def test_names_stay_text_and_a_messy_file_is_copied_in(language, separator, tmp_path):
    names = ["y", "a'); stop('x", 'b"); 1/0 #\\', "größe `{q}` 😀", "NA"]
    rng = np.random.default_rng(0)
    for file in ("train.csv", "te'st\n1.csv"):
        rows = [[*rng.normal(size=3).round(3), ["'''", 'é"'][i % 2], i + 0.5] for i in range(20)]
        rows[3][1] = ""
        cells = [['"{}"'.format(str(c).replace('"', '""')) for c in row] for row in [names, *rows]]
        (tmp_path / file).write_text("\n".join(map(separator.join, cells)) + "\n", "utf-8")
    options = {"target": names[2], "log": "NA", "test": tmp_path / file, "folds": 0}
    script, theirs, ours = agreement(language, "linear", tmp_path / "train.csv", options, tmp_path)
    assert theirs == pytest.approx(ours, rel=1e-5)
    assert ("copy of your data" in script) == (separator == ";")
