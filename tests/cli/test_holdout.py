"""The test rows influence nothing but their own scores."""

import numpy as np
import pytest

from engine.assessment.fitting import MODELS
from tests.cli.fitting import fit_json, json_of
from tui.analysis.question import Question
from tui.analysis.rows import prepare

NAMES = "x,z,kind,serial,y"
THE_TESTS_OWN = {"test_error", "rmse", "r2", "baseline_error", "notes", "test"}


def honest(n):
    rng = np.random.default_rng(n)
    cells = zip(rng.normal(size=n), rng.normal(size=n), rng.choice(["a", "b", ""], n), strict=True)
    return [
        f"{x:.3f},{f'{z:.3f}' if i % 7 else ''},{kind},{i},{x + (kind == 'a') + rng.normal():.3f}"
        for i, (x, z, kind) in enumerate(cells)
    ]


def wild(i):
    """Read with the rest, it would move a scale, a median, a kind, a spelling and an identifier."""
    return f"{1e4 * i},{f'w{i}' if i % 5 else 999},{'A' if i % 5 else 'new'},1,{-50 * i}"


def apart(found):
    if isinstance(found, list):
        return list(map(apart, found))
    if isinstance(found, dict):
        return {name: apart(value) for name, value in found.items() if name not in THE_TESTS_OWN}
    return found


@pytest.fixture(params=["holdout", "holdout_after", "test"])
def twice(request, table):
    """The file and the options, with the test rows as they are and then changed."""
    rows = honest(90)
    path = table("\n".join([NAMES, *rows]))
    options = {"holdout": {"holdout": 0.5}, "holdout_after": {"holdout_after": 45}}.get(
        request.param
    )
    if options is None:
        tests = {"a.csv": honest(20), "b.csv": list(map(wild, range(20)))}
        return [(path, {"test": table("\n".join([NAMES, *own]), n)}) for n, own in tests.items()]
    aside = prepare(Question(str(path), "y", **options)).set_aside
    changed = [wild(i) if i in aside else row for i, row in enumerate(rows)]
    return [(path, options), (table("\n".join([NAMES, *changed]), "changed.csv"), options)]


@pytest.mark.parametrize("model", MODELS)
def test_changing_the_test_rows_changes_no_fit_and_no_prediction(model, twice, table, tmp_path):
    asked = {"target": "y", "folds": 3, "dependence": "x", "out": tmp_path / "out.csv"}
    asked |= {"trees": 5, "burn_in": 5, "sweeps": 5} if model == "bart" else {}
    asked["predict"] = table("x,z,kind\n1,,A\n,2,new\n0,0,\n", "new.csv")
    asked |= {"poly": {"feature": "x"}, "forest": {"trees": 9, "sweep": "min-leaf=1,5"}}.get(
        model, {}
    )
    (first, predicted), (second, again) = (
        (fit_json(model, file, **asked, **options), asked["out"].read_text("utf-8"))
        for file, options in twice
    )
    assert apart(first) == apart(second)
    assert predicted == again
    assert first["test_error"] != second["test_error"]


def test_changing_the_test_rows_changes_no_comparison(twice):
    asked = {"target": "y", "folds": 3, "model": ["linear", "knn", "tree"]}
    first, second = (json_of("compare", file, **asked, **options) for file, options in twice)
    assert apart(first) == apart(second)
    assert any("3 models have been scored on the same test rows" in n for n in first["notes"])


def test_the_share_is_of_the_rows_with_a_response_and_follows_the_seed():
    asked = {"target": "Salary", "holdout": "25%"}
    first, again, other = (fit_json("linear", "Hitters", seed=s, **asked) for s in (1, 1, 2))
    assert (first["rows_used"], first["test_rows"], first["rows_dropped"]) == (197, 66, 59)
    assert any(note.startswith("Dropped 59 of 322 rows") for note in first["notes"])
    assert first == again
    assert first["test_error"] != other["test_error"]
    assert (first["scored_on"], first["rmse"] ** 2) == ("test", pytest.approx(first["test_error"]))
