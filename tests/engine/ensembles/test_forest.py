import threading
import tracemalloc

import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier

from engine import work
from engine.ensembles.forest import FOREST_RULES, forest_estimates, grow_forest
from engine.errors import InputError
from engine.trees.growth import Rules
from tests.engine.making import rng
from tests.engine.trees.definitions import assert_greedy, assert_same_splits
from tests.engine.trees.examples import TASKS, gappy, mixed, smooth


def verdict(said, classes):
    """`said` has a row for each tree: its prediction, or its class shares."""
    if not len(said):
        return np.nan
    return said.mean(axis=0).round(9).argmax() if classes else said.mean()


@pytest.mark.parametrize(("classes", "criterion"), TASKS)
@pytest.mark.parametrize("min_leaf", [1, 4])
def test_each_tree_is_greedy_on_its_sample_among_the_predictors_drawn(classes, criterion, min_leaf):
    data, rules = gappy(2, classes=classes), Rules(criterion, 2, min_leaf)
    forest = grow_forest(data, rng(), 3, 2, rules, keep_draws=True)
    for b, tree in enumerate(forest.trees):
        rows = np.repeat(np.arange(data.n), forest.samples[b])
        assert len(rows) == data.n
        assert_greedy(tree, data, rules, rows, lambda node, b=b: forest.drawn(b, node))


def test_every_split_gets_a_fresh_and_fair_draw():
    forest = grow_forest(smooth(0, p=5), rng(), 40, 2, keep_draws=True)
    draws = [forest.drawn(b, node) for b, tree in enumerate(forest.trees) for node in tree.splits]
    pairs, counts = np.unique(draws, axis=0, return_counts=True)
    assert (pairs[:, 0] < pairs[:, 1]).all()
    assert counts / len(draws) == pytest.approx([0.1] * 10, abs=0.015)


def test_about_a_third_of_the_rows_are_out_of_each_bag():
    forest = grow_forest(smooth(0), rng(), 100)
    assert (forest.samples == 0).mean() == pytest.approx(np.exp(-1), abs=0.01)


@pytest.mark.parametrize("classes", [0, 3])
def test_predictions_and_errors_are_the_trees_mean_or_mean_shares_at_every_stage(classes):
    data = mixed(0, classes=classes)
    forest = grow_forest(data, rng(), 6)
    each = np.array([tree.estimate(data.x).T for tree in forest.trees])
    staged = forest.staged_predict(data.x)

    for b in range(6):
        together = np.array([verdict(each[: b + 1, i], classes) for i in range(data.n)])
        assert staged[b] == pytest.approx(together)
        left_out = forest.samples[: b + 1] == 0
        oob = np.array([verdict(each[: b + 1][left_out[:, i], i], classes) for i in range(data.n)])
        assert forest.oob_errors[b] == pytest.approx(data.losses(oob)[left_out.any(axis=0)].mean())
    assert forest.predict(data.x) == pytest.approx(together)
    assert np.isnan(oob).any()
    assert forest.oob_predictions == pytest.approx(oob, nan_ok=True)


def test_error_and_importance_are_close_to_scikit_learns():
    data = smooth(0, n=600, classes=3)
    forest = grow_forest(data, rng(), 150)
    peer = RandomForestClassifier(150, oob_score=True, random_state=0).fit(data.x, data.y)
    assert forest.oob_error == pytest.approx(1 - peer.oob_score_, abs=0.03)
    shares = forest.split_importance / forest.split_importance.sum()
    assert shares == pytest.approx(peer.feature_importances_, abs=0.03)


def test_the_number_of_workers_changes_nothing(monkeypatch):
    data, forests = mixed(0, n=300), []
    for workers in "13":
        monkeypatch.setenv("STATTUTOR_WORKERS", workers)
        forests.append(grow_forest(data, rng(), 40, rules=Rules()))
    one, many = forests
    for a, b in zip(one.trees, many.trees, strict=True):
        assert_same_splits(a, b)
    assert one.oob_error == many.oob_error


@pytest.mark.parametrize("workers", [1, 3])
def test_cancelling_stops_the_work_and_leaves_no_thread(workers, monkeypatch):
    monkeypatch.setenv("STATTUTOR_WORKERS", str(workers))
    shares, threads = [], threading.active_count()

    def watcher(share):
        shares.append(share)
        if share > 0.02:
            raise work.Cancelled

    with work.watched(watcher), pytest.raises(work.Cancelled):
        grow_forest(smooth(0, n=5000), rng(), 500)
    assert shares[-1] < 0.5
    assert threading.active_count() == threads


def test_the_environment_can_keep_the_work_on_one_thread(monkeypatch):
    monkeypatch.setenv("STATTUTOR_WORKERS", "1")
    threads, before = set(), threading.active_count()
    with work.watched(lambda _: threads.add(threading.active_count())):
        grow_forest(smooth(0, n=2000), rng(), 80, rules=Rules())
    assert threads == {before}
    monkeypatch.setenv("STATTUTOR_WORKERS", "all")
    with pytest.raises(InputError, match="STATTUTOR_WORKERS"):
        grow_forest(smooth(0), rng(), 2)


@pytest.mark.parametrize("workers", ["1", "3"])
def test_predictions_shared_among_cores_are_the_running_means_of_the_trees(monkeypatch, workers):
    data, shares = smooth(0, n=4000), []
    forest = grow_forest(data, rng(), 40)
    monkeypatch.setenv("STATTUTOR_WORKERS", workers)
    with work.watched(shares.append):
        staged = forest.staged_predict(data.x)
    each, left_out = np.array([tree.predict(data.x) for tree in forest.trees]), forest.samples == 0
    assert staged == pytest.approx(each.cumsum(axis=0) / np.arange(1, 41)[:, None])
    assert forest.oob_predictions == pytest.approx(each.mean(axis=0, where=left_out))
    assert shares == sorted(shares)


@pytest.mark.parametrize(("classes", "m"), [(0, 6), (2, 4)])
def test_m_defaults_to_a_third_or_the_root_of_p(classes, m):
    assert grow_forest(smooth(0, classes=classes, p=19), rng(), 1).features_per_split == m


@pytest.mark.parametrize(
    ("trees", "m", "words"), [(0, 1, "trees"), (5, 0, "1 to 4"), (5, 5, "1 to 4"), (10**5, 1, "GB")]
)
def test_impossible_forests_are_refused(trees, m, words):
    with pytest.raises(InputError, match=words):
        grow_forest(smooth(0, n=5000), rng(), trees, m)


@pytest.mark.parametrize("classes", [0, 3])
def test_estimates_alone_are_the_forests_without_the_memory_for_its_trees(classes, monkeypatch):
    monkeypatch.setenv("STATTUTOR_WORKERS", "2")
    data = gappy(2, n=1000, classes=classes)
    forest = grow_forest(data, rng(), 480)
    tracemalloc.start()
    estimates = forest_estimates(data, data.x[:50], rng(), 480, None, FOREST_RULES)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert estimates == pytest.approx(forest.estimate(data.x[:50]))
    assert peak < sum(tree.nodes.nbytes for tree in forest.trees) / 2
