import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.interpolate import CubicSpline, make_smoothing_spline

from engine import knn
from engine.assessment.validation import CvCurve, make_folds
from engine.data.worlds import CURVES
from engine.smoothers import fit_curves, polynomials, smooth
from tests.engine.making import dataset, reference
from tui.tables.bundled import load

seeds = st.integers(0, 2**32)
GRID = np.linspace(0, 1, 41)


def sample(seed, n=50):
    return CURVES["curved"].sample(n, np.random.default_rng(seed))


def test_polynomial_errors_on_auto_match_r():
    auto, wanted = load("auto"), reference("poly_auto")["results"]
    fits = fit_curves("poly", auto, range(1, 11), auto.x[:, 0])
    held_out = polynomials.held_out_every_degree(auto, make_folds(auto.n, auto.n), 10)
    curve = CvCurve.of(auto.losses(held_out[1:]))
    assert auto.losses(fits).mean(axis=1) == pytest.approx([w["training_mse"] for w in wanted])
    assert curve.error == pytest.approx([w["loocv_mse"] for w in wanted])


def exact_fit(x, y, degree):
    """Least squares by Gram-Schmidt in fractions."""
    x, y = (np.array([Fraction(v) for v in values]) for values in (x, y))
    basis = []
    for power in range(degree + 1):
        column = x**power
        basis.append(column - sum((column @ q) / (q @ q) * q for q in basis))
    return sum((y @ q) / (q @ q) * q for q in basis).astype(float)


@pytest.mark.parametrize("x", [np.arange(1990, 2020), [*range(29), 10**11], np.arange(30) ** 5])
def test_polynomials_match_exact_arithmetic_on_awkward_x(x):
    data = dataset(x, np.random.default_rng(0).integers(100, size=30))
    ours = fit_curves("poly", data, [9], data.x[:, 0])[0]
    assert ours == pytest.approx(exact_fit(data.x[:, 0], data.y, 9), rel=1e-6)


@given(seeds)
def test_polynomials_predict_new_points_as_numpy_does(seed):
    data = sample(seed)
    peers = [np.polynomial.Chebyshev.fit(data.x[:, 0], data.y, d)(GRID) for d in (0, 1, 7)]
    assert fit_curves("poly", data, [0, 1, 7], GRID) == pytest.approx(np.array(peers), abs=1e-7)


@given(seeds)
def test_the_leave_one_out_shortcut_equals_refitting_even_at_leverage_one(seed):
    rng = np.random.default_rng(seed)
    data = dataset(rng.integers(6, size=9), rng.normal(size=9))
    refits = [
        polynomials.predict_every_degree(data.rows(np.arange(9) != i), data.x[i], 6)[:, 0]
        for i in range(9)
    ]
    assert polynomials.leave_one_out(data, 6) == pytest.approx(np.array(refits).T, abs=1e-8)


@pytest.mark.parametrize("penalty", [1e-6, 1e-4, 1e-2])
def test_a_spline_equals_scipys_with_the_same_degrees_of_freedom(penalty):
    rng = np.random.default_rng(3)
    x, y = np.sort(rng.random(30)), rng.normal(size=30)
    df = np.trace(make_smoothing_spline(x, np.eye(30), lam=penalty)(x))
    inside = np.linspace(x[0], x[-1], 99)
    peer = make_smoothing_spline(x, y, lam=penalty)(inside)
    assert fit_curves("spline", dataset(x, y), [df], inside)[0] == pytest.approx(peer, abs=1e-6)


@given(seeds, st.sampled_from([0, 1e-15, 1e-9, 1e-5]))
def test_degrees_of_freedom_are_the_trace_even_when_values_nearly_repeat(seed, gap):
    x = np.random.default_rng(seed).random(40)
    x = np.concatenate([x, x[:10] + gap])
    smoothers = smooth("spline", x, np.eye(50), [2, 2.5, 9, 25], x)
    assert np.trace(smoothers, axis1=1, axis2=2) == pytest.approx([2, 2.5, 9, 25])


def test_a_spline_runs_from_the_line_to_the_interpolant():
    x, y = np.linspace(0, 1, 12) ** 1.5, np.random.default_rng(4).normal(size=12)
    line, through, beyond = fit_curves("spline", dataset(x, y), [2, 12, 40], GRID)
    assert line == pytest.approx(np.polyval(np.polyfit(x, y, 1), GRID))
    assert through == pytest.approx(CubicSpline(x, y, bc_type="natural")(GRID), abs=1e-7)
    assert beyond == pytest.approx(through, abs=1e-7)


def test_a_spline_is_straight_beyond_its_ends():
    fits = fit_curves("spline", sample(5), [15], np.array([-3.0, -2, -1, 2, 3, 4]))
    assert np.diff(fits.reshape(2, 3), n=2) == pytest.approx(0, abs=1e-6)


def test_thinning_the_knots_of_a_large_sample_barely_moves_the_spline(monkeypatch):
    thinned = fit_curves("spline", sample(6, 500), [6, 25], GRID)
    monkeypatch.setattr("engine.smoothers.splines.MAX_KNOTS", 500)
    assert thinned == pytest.approx(fit_curves("spline", sample(6, 500), [6, 25], GRID), abs=0.01)


@pytest.mark.parametrize("method", ["spline", "poly"])
def test_too_few_distinct_values_give_the_most_flexible_fit_there_is(method):
    at = np.array([1.0, 2.0])
    assert fit_curves(method, dataset([1], [4]), [5], at)[0] == pytest.approx([4, 4])
    assert fit_curves(method, dataset([0.1] * 3, [1, 2, 6]), [5], at)[0] == pytest.approx([3, 3])
    assert fit_curves(method, dataset([1, 1, 2], [1, 3, 6]), [5], at)[0] == pytest.approx([2, 6])


@pytest.mark.parametrize("method", ["spline", "poly", "knn"])
def test_units_do_not_change_a_curve(method):
    data = sample(7)
    moved = dataset(2000 + 30 * data.x, 1e6 + data.y)
    after = fit_curves(method, moved, [3, 8], 2000 + 30 * GRID) - 1e6
    assert after == pytest.approx(fit_curves(method, data, [3, 8], GRID), abs=1e-6)


@given(seeds)
def test_knn_curves_share_votes_among_ties_as_knn_does(seed):
    rng = np.random.default_rng(seed)
    data, x = dataset(rng.integers(9, size=15) / 10, rng.normal(size=15)), np.arange(-2, 20) / 20
    wanted = knn.predict_every_k(data, x[:, None], 15)
    assert fit_curves("knn", data, range(1, 16), x) == pytest.approx(wanted)


@pytest.mark.parametrize("method", ["spline", "poly", "knn"])
def test_a_curve_leaves_out_rows_with_no_x_and_predicts_them_at_the_median(method):
    data = sample(9)
    gappy = dataset(np.append(data.x, np.nan), np.append(data.y, 1e6))
    wanted = fit_curves(method, data, [3], np.array([0.2, np.median(data.x)]))
    assert fit_curves(method, gappy, [3], np.array([0.2, np.nan])) == pytest.approx(wanted)


def test_knn_curves_need_no_numba():
    code = "import sys, engine.smoothers, engine.knn.votes; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_knn_curves_come_in_the_order_asked_for():
    data = sample(8)
    wanted = [knn.predict(data, GRID[:, None], k) for k in (20, 1, 5)]
    assert fit_curves("knn", data, [20, 1, 5], GRID) == pytest.approx(np.array(wanted))
