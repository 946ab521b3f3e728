from collections import Counter
from itertools import product

import numpy as np
import pytest
from scipy import stats

from engine.assessment.scores import decide
from engine.ensembles.bart import sample_bart
from engine.ensembles.bart.chain import Chain
from engine.ensembles.bart.nudging import redraw_scores
from engine.ensembles.forest import grow_forest
from engine.errors import InputError
from tests.engine.making import rng
from tests.engine.trees.examples import gappy, mixed, table


def friedman(n, seed):
    x = rng(seed).random((n, 10))
    f = (
        10 * np.sin(np.pi * x[:, 0] * x[:, 1])
        + 20 * (x[:, 2] - 0.5) ** 2
        + 10 * x[:, 3]
        + 5 * x[:, 4]
    )
    return table(x, f + rng(seed + 1).normal(size=n)), f


def every_tree(rows, cuts, depth=0):
    """Each tree with no empty leaf on the sorted `rows`: its leaves, and its prior chance."""
    splits = 0.95 / (1 + depth) ** 2
    yield (rows,), 1 - splits
    for at in range(1, len(rows)):
        sides = (every_tree(side, cuts, depth + 1) for side in (rows[:at], rows[at:]))
        for (left, a), (right, b) in product(*sides):
            yield left + right, splits / cuts * a * b


@pytest.mark.parametrize("trees", [1, 2])
def test_the_sampler_visits_each_partition_as_often_as_the_exact_posterior_says(trees):
    data = table(range(4), [0.0, 0.2, 1.0, 0.6])
    chain = Chain(data, rng(), trees, min_leaf=1)
    chain.noise, y = 0.04, data.y - data.y.mean()
    exact, mean = Counter(), np.zeros(4)
    for choice in product(list(every_tree((0, 1, 2, 3), 3)), repeat=trees):
        leaves = np.array([np.isin(range(4), leaf) for own, _ in choice for leaf in own], float)
        shared = chain.state.leaf_variance * leaves.T @ leaves
        covariance = shared + chain.noise * np.eye(4)
        weight = stats.multivariate_normal(cov=covariance).pdf(y) * np.prod([p for _, p in choice])
        exact[tuple(leaf[0] for leaf in choice[0][0])] += weight
        mean += weight * shared @ np.linalg.solve(covariance, y)

    seen, fits, sweeps = Counter(), np.zeros(4), 40_000
    for _ in range(sweeps):
        chain.nudge(0, trees)
        a, b, c, d = chain.state.leaf_of[0].tolist()
        seen[(0, *[1] * (a != b), *[2] * (b != c), *[3] * (c != d))] += 1
        fits += chain.fitted
    assert len(exact) == 8
    for starts, weight in exact.items():
        assert seen[starts] / sweeps == pytest.approx(weight / exact.total(), abs=0.025)
    assert fits / sweeps == pytest.approx(data.y.mean() + mean / exact.total(), abs=0.012)


@pytest.mark.parametrize(("fit", "y"), [(0.5, 1), (0.5, 0), (-4.0, 1)])
def test_a_hidden_score_is_normal_about_its_fit_and_on_its_classs_side(fit, y):
    scores, residuals = np.full(4000, fit), np.zeros(4000)
    redraw_scores(scores, residuals, np.full(4000, float(y)), rng())
    side = (-fit, np.inf) if y else (-np.inf, -fit)
    assert stats.kstest(residuals, stats.truncnorm(*side).cdf).pvalue > 0.01
    assert scores - residuals == pytest.approx(fit)


@pytest.mark.parametrize("classes", [0, 2])
def test_the_trees_add_up_to_the_fit_with_labels_and_gaps(classes):
    data = gappy(0, 200, classes)
    chain = Chain(data, rng(), 10)
    for _ in range(50):
        chain.sweep()
    trees = [chain.tree(b) for b in range(10)]
    assert chain.centre + sum(tree.predict(data.x) for tree in trees) == pytest.approx(chain.fitted)
    for tree in trees:
        rows = np.bincount(tree.apply(data.x), minlength=len(tree.n))
        assert rows[tree.is_leaf].tolist() == tree.n[tree.is_leaf].tolist()
        assert tree.n.min() >= 5


def test_on_friedmans_function_it_beats_the_forest_and_its_intervals_cover():
    (train, _), (test, f) = friedman(300, 0), friedman(400, 2)
    model = sample_bart(train, rng())
    forest = grow_forest(train, rng(), 100)
    assert test.error(decide(model.estimate(test.x))) < 0.6 * test.error(forest.predict(test.x))
    for ends, truth in ((model.interval(test.x), f), (model.prediction_interval(test.x), test.y)):
        assert 0.9 < ((ends[0] <= truth) & (truth <= ends[1])).mean() < 0.995
    assert model.split_shares[:5].min() > model.split_shares[5:].mean()


def test_a_prediction_interval_leaves_its_share_of_the_mixture_in_each_tail():
    data = mixed(0)
    model = sample_bart(data, rng(), 10, 20, 20)
    ends, draws = model.prediction_interval(data.x[:3], 0.8), model.draws(data.x[:3])
    below = stats.norm.cdf(ends[:, None], draws, model.noise_sds[:, None]).mean(axis=1)
    assert below == pytest.approx(np.array([[0.1] * 3, [0.9] * 3]), abs=1e-3)


def test_chances_for_two_classes_are_near_the_truth():
    x = rng().uniform(-2, 2, 1500)
    model = sample_bart(
        table(x, rng(1).random(1500) < stats.norm.cdf(x - 0.5), 2), rng(), 50, 100, 200
    )
    grid = np.linspace(-1.8, 1.8, 20)
    assert np.abs(model.mean(grid[:, None]) - stats.norm.cdf(grid - 0.5)).mean() < 0.04


def test_units_change_nothing_but_the_units():
    data = mixed(0)
    scaled = table(data.x[:, :2] * 1e30, data.y * 1e-20)
    one, other = (sample_bart(d, rng(), 5, 5, 5) for d in (data.columns([0, 1]), scaled))
    assert other.estimate(scaled.x) * 1e20 == pytest.approx(one.estimate(data.x[:, :2]))


@pytest.mark.parametrize(
    ("data", "words"), [(mixed(0, classes=3), "two classes"), (table([1, 1], [1, 2]), "predictor")]
)
def test_what_it_cannot_fit_is_refused(data, words):
    with pytest.raises(InputError, match=words):
        sample_bart(data, rng())
