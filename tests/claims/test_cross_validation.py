"""What the cross-validation lesson says of its figures."""

import numpy as np
import pytest

from engine.data.worlds import CURVES
from engine.smoothers import fit_curves
from tests.claims.stepping import each_step, samples
from tests.driving import scene_of


def test_splits_agree_that_a_curve_beats_a_line_and_on_little_else():
    for scene in samples("cross-validation:validation"):
        end = scene.pressed("end")
        assert each_step(scene, "best_degree").min() > 1
        assert end.fact("winners") >= 2
        assert end.fact("highest") > 1.1 * end.fact("lowest")


@pytest.mark.parametrize("fold_count", [3, 5, 10])
def test_each_fold_is_scored_by_a_fit_that_never_saw_it(fold_count):
    for scene in samples("cross-validation:folds", 3, fold_count=fold_count):
        x, y, fold = (
            scene.figure.train.x[:, 0],
            scene.figure.train.y,
            scene.figure.folds(fold_count),
        )
        fits = [np.polyfit(x[fold != i], y[fold != i], 3) for i in range(fold_count)]
        each = [np.mean((np.polyval(f, x) - y)[fold == i] ** 2) for i, f in enumerate(fits)]
        assert each_step(scene, "fold_mse") == pytest.approx(each)
        assert scene.fact("cv_mse") == pytest.approx(np.mean(each))


def test_the_mean_of_the_folds_is_steadier_than_one_fold():
    each = np.array(
        [each_step(scene, "fold_mse") for scene in samples("cross-validation:folds", 30)]
    )
    assert each.mean(axis=1).std() < 0.75 * each.std()


@pytest.mark.parametrize(("degree", "mse"), [(1, 24.23), (2, 19.25), (3, 19.33)])
def test_leave_one_out_on_auto_gives_the_known_figures_in_any_order(degree, mse):
    for scene in samples("cross-validation:leave-one-out", 3, degree=degree):
        assert scene.figure.steps == 392
        assert scene.pressed("end").fact("so_far") == pytest.approx(mse, abs=0.005)


@pytest.mark.parametrize("data", ["gentle", "curved", "wiggly"])
def test_cv_misjudges_the_level_but_usually_picks_a_nearly_best_step(data):
    regrets, gaps = [], []
    for scene in samples("cross-validation:estimate", 12, data=data):
        chosen = scene.at(scene.fact("least_step"))
        regrets.append(chosen.fact("test_mse") / each_step(scene, "test_mse").min() - 1)
        gaps.append(chosen.fact("cv_mse") / chosen.fact("test_mse") - 1)
    assert min(gaps) < 0 < max(gaps)
    assert np.median(regrets) < min(0.1, np.median(np.abs(gaps)))


def test_the_least_cv_degree_for_auto_hops_while_the_one_se_rule_keeps_to_two():
    scenes = samples("cross-validation:one-se", 20)
    assert len({scene.fact("least_step") for scene in scenes}) > 1
    assert {scene.at(scene.fact("one_se_step")).fact("flexibility") for scene in scenes} == {2}
    for scene in scenes:
        line, bend = each_step(scene, "cv_mse")[:2]
        assert bend <= scene.fact("limit") < line


def test_the_standard_error_is_that_of_a_mean_of_squared_misses():
    scene = scene_of("cross-validation:one-se")
    x, y, fold = scene.figure.train.x[:, 0], scene.figure.train.y, scene.figure.folds(10)
    lines = [np.polyfit(x[fold != i], y[fold != i], 1) for i in range(10)]
    misses = np.array([np.polyval(lines[i], at) for i, at in zip(fold, x, strict=True)]) - y
    assert scene.at(0).fact("se") == pytest.approx(np.std(misses**2) / np.sqrt(len(y)))


def test_a_fit_to_half_of_the_rows_tends_to_do_worse_than_a_fit_to_all():
    world, rng, errors = CURVES["curved"], np.random.default_rng(0), []
    for _ in range(60):
        rows = world.sample(60, rng)
        fits = [fit_curves("poly", part, [3], world.grid) for part in (rows.rows(slice(30)), rows)]
        errors.append(world.test_mse(np.vstack(fits)))
    half, whole = np.transpose(errors)
    assert np.mean(half > whole) > 0.6


def test_the_best_of_many_useless_models_shines_only_on_the_rows_that_chose_it():
    for scene in samples("cross-validation:peeking"):
        end = scene.pressed("end")
        assert end.fact("test_error") < 0.35
        assert end.fact("fresh_error") == pytest.approx(0.5, abs=0.05)
        assert (np.diff(each_step(scene, "test_error")) <= 0).all()
        assert end.refitted(n=300).fact("test_error") > end.fact("test_error")
