import numpy as np
import pytest

from engine.errors import InputError
from tests.driving import scene_of
from tui.draw.canvas import Pane
from tui.figures.core.scene import render


def finished(resamples, k=3):
    return scene_of("problems:clusters", resamples).changed({"k": k, "step": "last"})


def test_the_response_decides_the_task_whatever_the_predictors():
    numbers, labels = scene_of("problems:supervised"), scene_of("problems:response")
    for scene in (numbers, labels):
        assert [scene.at(step).fact("task") for step in (0, 1)] == ["regression", "classification"]
    assert numbers.at(2).fact("task") == "unsupervised"


def test_codes_miss_a_species_mean_and_dummies_miss_none():
    scene = scene_of("problems:encoding")
    assert scene.at(1).fact("worst") > 400
    assert "Chinstrap" in scene.figure.caption(scene.at(1).view)
    assert scene.at(2).fact("worst") == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize("resamples", range(5))
def test_the_spread_never_rises_and_the_last_step_changes_nothing(resamples):
    last = finished(resamples)
    spreads = [last.at(step).fact("spread") for step in range(last.figure.steps)]
    assert (np.diff(spreads) <= 1e-9).all()
    assert "No row changes" in last.figure.caption(last.view)


def test_three_clusters_usually_match_the_species():
    assert sum(finished(resamples).fact("purity") > 0.9 for resamples in range(10)) >= 8


def test_with_five_clusters_the_start_often_matters():
    assert len({round(finished(resamples, 5).fact("spread")) for resamples in range(8)}) >= 3


@pytest.mark.parametrize("resamples", range(5))
def test_five_clusters_have_a_smaller_spread_than_three(resamples):
    assert finished(resamples, 5).fact("spread") < finished(resamples).fact("spread")


@pytest.mark.parametrize("page", ["supervised", "encoding", "clusters"])
def test_unsuitable_data_is_refused_in_words(page):
    with pytest.raises(InputError, match="This figure needs"):
        render(scene_of(f"problems:{page}").refitted(data="curved"), Pane(78, 15))


def test_the_heavy_birds_gather_among_the_long_and_shallow_bills():
    birds = scene_of("problems:supervised").refitted(target="body_mass_g").figure.original
    heavy = birds.y > np.quantile(birds.y, 2 / 3)
    corner = (birds.x[:, 0] > 43) & (birds.x[:, 1] < 17)
    assert heavy[corner].mean() > 0.7 > 0.2 > heavy[~corner].mean()
