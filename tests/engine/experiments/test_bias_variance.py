import numpy as np
import pytest

from engine.data.worlds import CURVES, Curve
from engine.data.worlds.curves import evenly_spaced
from engine.experiments.bias_variance import OverX, simulate
from engine.smoothers import fit_curves
from tests.engine.making import dataset, reference

METHODS = ["spline", "poly", "knn"]
X0S = np.array([0.1, 0.333, 0.8])


def run(method, refits, seed=0):
    rng = np.random.default_rng(seed)
    return simulate(CURVES["curved"], method, [2, 5, 12], 30, refits, X0S, rng)


def test_knn_matches_its_closed_forms():
    ref = reference("closed_forms")["knn_regression"]
    want = {key: np.array([row[key] for row in ref["results"]]) for key in ref["results"][0]}
    world = Curve("sine", lambda x: np.sin(2 * np.pi * x), ref["noise_sd"])
    x0, rng = np.array([ref["x0"]]), np.random.default_rng(0)
    got = simulate(world, "knn", want["k"], 50, 40_000, x0, rng)
    assert got.variance[:, 0] == pytest.approx(want["variance"], rel=0.025)
    assert got.bias_squared[:, 0] == pytest.approx(want["bias_squared"], rel=0.01, abs=3e-4)
    assert (abs(got.test_mse[:, 0] - want["expected_test_mse"]) < 4 * got.test_se[:, 0]).all()


@pytest.mark.parametrize("method", METHODS)
def test_each_refit_is_the_ordinary_fit_to_its_training_set(method):
    got = run(method, 4)
    for refit, y in enumerate(got.y):
        ordinary = fit_curves(method, dataset(got.x, y), [2, 5, 12], X0S)
        assert got.predictions[:, refit] == pytest.approx(ordinary)


@pytest.mark.parametrize("method", METHODS)
def test_the_three_terms_add_up_to_a_test_mse_that_was_found_separately(method):
    got = run(method, 5000)
    assert (abs(got.total - got.test_mse) < 5 * got.test_se).all()
    assert (abs(got.total - got.test_mse) > 1e-9).all()


def test_standard_errors_are_the_spread_of_the_test_mse_over_seeds():
    runs = [run("poly", 200, seed) for seed in range(200)]
    mses = np.array([got.test_mse for got in runs])
    assert np.mean([got.test_se for got in runs], axis=0) == pytest.approx(
        mses.std(axis=0), rel=0.2
    )


def test_averaged_over_x_a_true_line_has_its_closed_forms():
    n, rng = 20, np.random.default_rng(0)
    run = simulate(CURVES["straight"], "poly", [1], n, 4000, evenly_spaced(n), rng)
    terms = OverX.of(run)
    assert run.mean_fit[0] == pytest.approx(run.truth, abs=0.03)
    assert terms.variance == pytest.approx([2 / n], abs=0.01)
    assert terms.train_mse == pytest.approx([1 - 2 / n], abs=0.02)
    assert terms.test_mse == pytest.approx([1 + 2 / n], abs=0.02)
