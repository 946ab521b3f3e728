import numpy as np
import pytest

from engine import knn
from engine.data.worlds import CURVES, MIXTURES, TwoNormals
from engine.smoothers import fit_curves
from tests.engine.making import reference


def spline_errors(name):
    """(seeds, df 2 to 25): test MSE over the noise variance."""
    world = CURVES[name]
    samples = [world.sample(50, np.random.default_rng(seed)) for seed in range(40)]
    fits = np.array([fit_curves("spline", data, range(2, 26), world.grid) for data in samples])
    return world.test_mse(fits) / world.noise_variance


@pytest.mark.parametrize(
    ("name", "low", "high"),
    [("straight", 2, 3), ("gentle", 2, 4), ("curved", 5, 8), ("wiggly", 13, 24)],
)
def test_the_best_flexibility_usually_follows_the_truth(name, low, high):
    errors = spline_errors(name)
    best = errors.argmin(axis=1) + 2
    assert np.mean((low <= best) & (best <= high)) >= 0.8
    assert errors.min() > 1


def test_the_curved_world_usually_gives_a_deep_u():
    errors = spline_errors("curved")
    assert np.mean(errors[:, [0, -1]].min(axis=1) > errors.min(axis=1) + 0.2) >= 0.8


@pytest.mark.parametrize("world", CURVES.values(), ids=CURVES)
def test_expected_test_mse_is_what_a_large_test_set_measures(world):
    test = world.sample(200_000, np.random.default_rng(0))
    assert world.test_mse(9 * world.grid) == pytest.approx(test.error(9 * test.x[:, 0]), rel=0.01)


@pytest.mark.parametrize("world", MIXTURES.values(), ids=MIXTURES)
def test_a_mixtures_samples_obey_its_probabilities_and_bayes_error(world):
    data = world.sample(60_000, np.random.default_rng(0))
    chances = world.probabilities(data.x)
    assert data.error(world.bayes(data.x)) == pytest.approx(world.bayes_error, abs=0.005)
    assert 1 - chances.max(axis=1).mean() == pytest.approx(world.bayes_error, abs=0.002)
    for band in range(5):
        rows = (5 * chances[:, 0]).astype(int) == band
        assert np.mean(data.y[rows] == 0) == pytest.approx(chances[rows, 0].mean(), abs=0.03)


@pytest.mark.parametrize("world", MIXTURES.values(), ids=MIXTURES)
def test_a_mixture_fills_its_box_evenly_and_has_probabilities_far_outside(world):
    x = world.sample(20_000, np.random.default_rng(1)).x
    counts = np.histogram2d(*x.T, bins=3, range=[world.limits] * 2)[0]
    assert counts.sum() > 0.99 * len(x)
    assert counts.max() < 1.4 * counts.min()
    assert world.probabilities(np.array([[1e4, -1e4]])).sum() == pytest.approx(1)


def test_the_line_and_xor_worlds_have_exactly_those_boundaries():
    x = 10 * np.random.default_rng(2).random((5000, 2))
    assert (MIXTURES["line"].bayes(x) == (x[:, 1] > x[:, 0])).all()
    assert (MIXTURES["xor"].bayes(x) == ((x[:, 0] > 5) ^ (x[:, 1] > 5))).all()


def test_knn_usually_has_a_u_shaped_test_error_on_the_bends():
    world, rng = MIXTURES["bends"], np.random.default_rng(3)
    test = world.sample(2000, rng)
    said = (knn.predict_every_k(world.sample(100, rng), test.x, 75) for _ in range(40))
    errors = np.array([test.losses(each).mean(axis=1) for each in said])
    assert 0.12 < world.bayes_error < 0.15
    assert np.mean(errors[:, [0, -1]].min(axis=1) > errors.min(axis=1) + 0.02) >= 0.8


@pytest.mark.parametrize("want", reference("closed_forms")["two_gaussians_1d"])
def test_two_normals_match_their_closed_forms(want):
    world = TwoNormals(*(want[key] for key in ("mean0", "mean1", "sd0", "prior1")))
    assert [world.boundary] == pytest.approx(want["boundaries"])
    assert world.bayes_error == pytest.approx(want["bayes_error"], rel=1e-12)
    assert world.probabilities(np.array([world.boundary])) == pytest.approx(0.5)


def test_a_thresholds_error_is_the_area_on_its_wrong_sides():
    world = TwoNormals(0, 2, 1.5, 0.3)
    x = np.arange(-12, 14, 0.001) + 0.0005
    wrong = np.where(x >= 0.5, *world.densities(x).T)
    assert world.error(0.5) == pytest.approx(wrong.sum() * 0.001)
    assert world.error(0.5) > world.bayes_error
