"""What the lesson on BART says about its figures."""

import numpy as np
import pytest
from scipy import stats

from engine.ensembles.bart import TREES
from engine.ensembles.bart.chain import Chain
from tests.claims.stepping import samples
from tests.driving import scene_of


def at(scene, step, **settings):
    return scene.changed({**settings, "step": step})


def mean_of(scenes, fact):
    return np.mean([scene.fact(fact) for scene in scenes])


def test_every_sample_has_each_kind_of_proposal_that_the_page_shows():
    for scene in samples("bart:proposals", 12):
        for name, move, taken, better in [
            ("grow", "grow", 1, True),
            ("change", "change", 1, True),
            ("bad_prune", "prune", 0, False),
            ("mild_prune", "prune", 1, False),
        ]:
            shown = at(scene, f"{name}_step")
            assert (shown.fact("move"), shown.fact("taken")) == (move, taken)
            assert (shown.fact("new_rss") < shown.fact("rss")) == better
        assert 0 < shown.fact("chance") < 1
        assert np.mean([turn.taken for turn in scene.figure.turns]) < 0.5


def test_leaves_get_fresh_heights_near_their_means_but_pulled_towards_zero():
    figure = scene_of("bart:proposals").figure
    pairs = []
    for turn in figure.turns:
        before, after = turn.before.trees[turn.b], turn.after.trees[turn.b]
        assert not {*before.heights} & {*after.heights}
        means = after.of_means(after.cuts, figure.train.x[:, 0], turn.partial).heights
        pairs += zip(means, after.heights, strict=True)
    assert 0.7 < stats.linregress(*np.transpose(pairs)).slope < 1


def test_a_first_cut_s_chance_is_the_fit_factor_times_the_size_factor():
    split = [0.95 / (1 + depth) ** 2 for depth in range(3)]
    assert np.round(split, 2).tolist() == [0.95, 0.24, 0.11]
    size = split[0] * (1 - split[1]) ** 2 / (1 - split[0])
    data, doubtful = scene_of("bart:chance").figure.train, 0
    for seed in range(40):
        chain = Chain(data, np.random.default_rng(seed), 1)
        # With little to find and little noise, even a first cut can have a chance below 1.
        chain.noise /= 50
        chain.state.residuals[:] *= 0.03
        start = chain.state.residuals.copy()
        chain.nudge(0, 1)
        if chance := chain.state.moves[0]["chance"]:
            right = chain.state.cell_of % 2
            tau, noise = chain.state.leaf_variance, chain.noise * np.eye(data.n)
            old, new = (
                stats.multivariate_normal(cov=noise + tau * together).logpdf(start)
                for together in (1, right[:, None] == right)
            )
            assert chance == pytest.approx(min(1, np.exp(new - old) * size))
            doubtful += chance < 1
    assert doubtful


def test_the_chain_falls_from_a_flat_start_then_levels_off_but_never_stops():
    walks = [scene.figure.walk for scene in samples("bart:burn-in")]
    for walk in walks:
        assert np.ptp(walk.fitted[0]) == pytest.approx(0)
        assert walk.errors[10] < 0.8 * walk.errors[0]
        assert 0.3 < np.mean(np.diff(walk.errors[100:]) > 0) < 0.7
        assert walk.settled < 100
    middle, late = (np.mean([w.errors[i : i + 100] for w in walks]) for i in (100, 200))
    assert late == pytest.approx(middle, rel=0.1)
    assert late > scene_of("bart:burn-in").fact("floor")


def test_the_mean_usually_beats_the_last_draw_and_the_one_that_fits_best():
    ends = [at(scene, "last") for scene in samples("bart:average", 20)]
    for rival in ("draw_error", "closest_error"):
        wins = [end.fact("mean_error") < end.fact(rival) for end in ends]
        assert wins[0]
        assert np.mean(wins) >= 0.7
    errors = np.array([end.figure.draws.each_error for end in ends])
    assert errors[:, -50:].mean() == pytest.approx(errors[:, :50].mean(), rel=0.03)
    for end in ends:
        draws = end.figure.draws
        assert end.fact("mean_error") < draws.each_error.mean()
        assert np.abs(np.diff(draws.means[-1])).sum() < np.abs(np.diff(draws.each[-1])).sum()


def test_the_band_for_f_holds_about_80_percent_of_f_and_the_wider_one_90_of_new_rows():
    scenes = samples("bart:interval", 20, show="f")
    assert 0.75 < mean_of(scenes, "holds_f") < 0.85
    draws = [scene.figure.draws for scene in scenes[:10]]
    assert np.mean([own.holds_rows(own.for_rows) for own in draws]) == pytest.approx(0.9, abs=0.04)


def test_more_rows_narrow_the_band_for_f_but_that_for_a_new_row_keeps_the_noise():
    few, many = (samples("bart:interval", 3, show="f", n=n) for n in (50, 800))
    assert mean_of(many, "width") < 0.65 * mean_of(few, "width")
    assert all(scene.fact("holds_rows") < 0.35 for scene in many)
    widths = [scene.figure.draws.width(scene.figure.draws.for_rows) for scene in many]
    assert np.mean(widths) == pytest.approx(2 * stats.norm.ppf(0.95), rel=0.05)


def test_the_command_uses_as_many_trees_as_the_recap_says():
    assert TREES == 200
