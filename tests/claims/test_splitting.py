"""What the lesson on growing a tree says of its figures."""

import numpy as np
import pytest

from tests.claims.stepping import each_step
from tests.driving import scene_of


@pytest.mark.parametrize("resamples", range(4))
def test_a_cuts_rss_is_the_sum_of_its_squared_residuals(resamples):
    scene = scene_of("splitting:rss", resamples)
    x, y = scene.figure.train.x[:, 0], scene.figure.train.y
    sides = [(y[x < s], y[x >= s]) for s in each_step(scene, "cut")]
    assert each_step(scene, "rss") == pytest.approx(
        [sum(s.var() * len(s) for s in two) for two in sides]
    )


@pytest.mark.parametrize("resamples", range(4))
def test_the_best_cut_is_the_first_split_and_is_on_the_other_predictor(resamples):
    search = scene_of("splitting:best-cut", resamples)
    best = search.pressed("v").changed({"step": "best_step"})
    assert best.fact("rss") == search.fact("least")
    assert best.fact("rss") == pytest.approx(
        scene_of("splitting:grow", resamples).at(1).fact("rss")
    )


def test_two_splits_take_hitters_from_207_to_91():
    assert each_step(scene_of("splitting:grow"), "rss")[[0, 2]] == pytest.approx(
        [207.15, 91.33], abs=0.005
    )


@pytest.mark.parametrize("resamples", range(4))
def test_the_rss_never_rises_and_the_drops_soon_become_small(resamples):
    drops = each_step(scene_of("splitting:grow", resamples), "drop")
    assert drops.min() >= 0
    assert drops[6:].max() < drops[1] / 10


def test_the_greedy_rule_finds_the_middle_only_by_luck():
    scenes = [scene_of("splitting:greedy", resamples) for resamples in range(40)]
    solved = [scene.at(3).fact("rss") <= 0.1 * scene.fact("rss") for scene in scenes]
    assert solved == [scene.at(1).fact("rule") in ("X1 < 6.5", "X2 < 2.5") for scene in scenes]
    assert not solved[0]
    assert 0 < np.mean(solved) < 0.3


@pytest.mark.parametrize("resamples", range(6))
def test_cutting_down_the_middle_saves_little_and_then_wins(resamples):
    def after(scene, keys):
        for key in keys.split():
            scene = scene.pressed(key)
        return scene

    first = after(scene_of("splitting:beat", resamples), "right " * 5 + "c")
    done = after(first, "v right c v right c")
    assert first.fact("rss") > 0.95 * first.fact("unsplit")
    assert done.fact("rss") <= min(0.1 * done.fact("unsplit"), done.fact("greedy_rss") + 1e-9)
    assert done.fact("rss") == pytest.approx(done.changed({"solved": True}).fact("rss"))
    assert after(done, "u c").fact("rss") == done.fact("rss")
    assert resamples or "You beat" in done.figure.caption(done.view)


@pytest.mark.parametrize("resamples", range(4))
def test_leaves_of_one_row_leave_no_rss_and_larger_leaves_are_fewer(resamples):
    scene = scene_of("splitting:stopping", resamples)
    assert scene.pressed("end").fact("rss") == pytest.approx(0, abs=1e-9)
    steps = [scene.changed({"min_leaf": size}).figure.steps for size in (1, 7, 20, 40)]
    assert steps == sorted(set(steps), reverse=True)
    assert steps[0] == scene.figure.n


@pytest.mark.parametrize("resamples", range(4))
def test_a_split_saves_each_boxs_rows_times_the_squared_move_of_its_mean(resamples):
    scene = scene_of("splitting:saving", resamples)
    tree, rows = scene.figure.tree, scene.figure.train
    left = rows.x[:, tree.feature[0]] < tree.threshold[0]
    moves = [len(y) * (y.mean() - rows.y.mean()) ** 2 for y in (rows.y[left], rows.y[~left])]
    assert scene.fact("drop") == pytest.approx(sum(moves))


@pytest.mark.parametrize("resamples", range(4))
def test_any_first_cut_of_the_blocks_leaves_each_side_half_high(resamples):
    rows = scene_of("splitting:greedy", resamples).figure.train
    high = rows.y > rows.y.mean()
    assert {high[x < s].mean() for x in rows.x.T for s in np.unique(x)[1:]} == {0.5}
