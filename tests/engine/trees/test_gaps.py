"""The three ways for gaps, against their definition and the grower."""

import numpy as np
import pytest

from engine.errors import InputError
from engine.trees.codings import as_labels
from engine.trees.gaps import blanked, ways_for_gaps
from engine.trees.growth import grow
from engine.trees.rules import Rules
from engine.trees.traces import total_loss
from tests.engine.trees.examples import table

STUMP = Rules(min_split=2, min_leaf=2, max_leaves=2)


def with_gaps(seed, among="all"):
    rng = np.random.default_rng(seed)
    return blanked(table(rng.integers(8, size=30), rng.normal(size=30)), 0, 6, among, rng)


@pytest.mark.parametrize("seed", range(12))
def test_each_way_scores_its_two_boxes_and_the_grower_takes_the_best(seed):
    data = with_gaps(seed, ("all", "low", "high")[seed % 3])
    x, ways = data.x[:, 0], ways_for_gaps(data, 0, STUMP)
    for name, way in ways.items():
        right = np.where(np.isnan(x), name != "left", x >= way.s)
        sides = data.y[~right], data.y[right]
        assert way.rss == pytest.approx(sum(y.var() * len(y) for y in sides))
        assert way.means == pytest.approx([y.mean() for y in sides])
    assert min(way.rss for way in ways.values()) == pytest.approx(total_loss(grow(data, STUMP)))


def test_gaps_are_drawn_from_the_third_that_is_asked_for():
    low, high = with_gaps(0, "low"), with_gaps(0, "high")
    assert np.isnan(low.x).sum() == np.isnan(high.x).sum() == 6
    assert low.y[np.isnan(low.x[:, 0])].max() <= np.sort(low.y)[9]
    assert high.y[np.isnan(high.x[:, 0])].min() >= np.sort(high.y)[-10]


def test_a_predictor_with_no_gaps_is_refused():
    with pytest.raises(InputError, match="some rows that have"):
        ways_for_gaps(table([1, 2, 3], [1, 2, 3]), 0, STUMP)


def test_read_as_labels_the_gaps_are_the_last_level():
    data = with_gaps(0)
    labelled = as_labels(data, [data.features[0].name])
    assert labelled.features[0].levels[-1] == "(missing)"
    assert labelled.has_gaps
