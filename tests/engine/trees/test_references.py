"""Results from R's tree, rpart, randomForest and gbm, and from scikit-learn."""

from dataclasses import replace

import numpy as np
import pytest

from engine.assessment.validation import make_folds
from engine.ensembles.boosting import boost
from engine.ensembles.forest import grow_forest
from engine.trees.choosing import choose_alpha
from engine.trees.growth import grow
from engine.trees.pruning import prune
from tests.engine.trees.examples import reference, reference_names, reference_rules


def close(values):
    return pytest.approx(values, rel=1e-7)


def node_at(tree, path):
    node = 0
    for turn in path:
        node = (tree.left if turn == "L" else tree.right)[node]
    return node


def train_and_test(data):
    is_test = np.arange(data.n) % 3 == 0
    return data.rows(~is_test), data.rows(is_test)


@pytest.mark.parametrize("name", reference_names("tree"))
def test_every_node_and_the_pruning_sequence_match(name):
    ref, data = reference(name)
    tree = grow(data, reference_rules(ref))

    assert len(tree.n) == len(ref["nodes"])
    for want in ref["nodes"]:
        node = node_at(tree, want["node"])
        assert (tree.n[node], tree.loss[node]) == close((want["n"], want["loss"]))
        if data.classes:
            assert tree.counts[node].tolist() == want["counts"]
        else:
            assert tree.prediction[node] == close(want["mean"])
        feature = data.features[tree.feature[node]]
        assert (None if tree.is_leaf[node] else feature.name) == want.get("feature")
        if "threshold" in want:
            assert tree.threshold[node] == close(want["threshold"])
        elif "feature" in want:
            sides = [[feature.levels[code] for code in side] for side in tree.levels(node)]
            assert sides == [want["left_levels"], want["right_levels"]]
    pruning = prune(tree)
    for key in ("alpha", "leaves", "loss"):
        assert getattr(pruning, key) == close([entry[key] for entry in ref["pruning"]])


@pytest.mark.parametrize("name", reference_names("bestfirst"))
@pytest.mark.parametrize("max_leaves", [None, 11])
def test_steps_take_the_largest_drop_first(name, max_leaves):
    ref, data = reference(name)
    tree = grow(data, replace(reference_rules(ref), max_leaves=max_leaves))

    for step, want in enumerate(ref["splits"], start=1):
        node = node_at(tree, want["node"])
        assert (tree.step[node], tree.threshold[node]) == (step, want["threshold"])
        so_far = tree.first_splits(step)
        assert so_far.loss[so_far.is_leaf].sum() == close(want["loss"])


@pytest.mark.parametrize("name", reference_names("cv"))
def test_cross_validation_matches_rpart(name):
    ref, data = reference(name)
    choice = choose_alpha(data, reference_rules(ref), make_folds(data.n, 10))

    assert choice.tested == close(ref["alpha_midpoint"])
    assert choice.curve.error == close(ref["cv_mse"]["scaled_midpoint"])
    assert choice.curve.se == close(ref["standard_error"])
    assert choice.pruning.leaves[choice.one_se] == ref["one_se_leaves"]


@pytest.mark.parametrize("name", reference_names("ensembles"))
def test_forest_errors_fall_in_the_range_of_the_peers(name):
    ref, data = reference(name)
    train, test = train_and_test(data)

    for m in {run["m"] for run in ref["over_10_seeds"] if run.get("m")}:
        forest = grow_forest(train, np.random.default_rng(0), 300, m)
        ours = {"test_mse": test.error(forest.predict(test.x)), "oob_mse": forest.oob_error}
        for key, error in ours.items():
            peers = [run[key] for run in ref["over_10_seeds"] if run.get("m") == m]
            assert error > min(peer["mean"] - 5 * peer["sd"] for peer in peers)
            assert error < max(peer["mean"] + 5 * peer["sd"] for peer in peers)


@pytest.mark.parametrize("name", reference_names("ensembles"))
@pytest.mark.parametrize("splits", [1, 4])
def test_boosting_matches_gbm(name, splits):
    ref, data = reference(name)
    train, test = train_and_test(data)
    model = boost(train, np.random.default_rng(0), trees=1000, splits=splits, rate=0.01)
    train_errors, test_errors = model.staged_errors(train), model.staged_errors(test)

    runs = ref["boosting_without_sampling"]
    runs = [run for run in runs if (run["start"], run["splits"]) == ("mean", splits)]
    assert train_errors[[run["trees"] for run in runs]] == close([r["training_mse"] for r in runs])
    for run in runs:
        if run["same_in_3_seeds"]:
            assert test_errors[run["trees"]] == close(run["test_mse"])
