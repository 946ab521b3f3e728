import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.cluster import KMeans

from engine.errors import InputError
from engine.kmeans import k_means, nearest_centre, purity


@pytest.mark.parametrize("seed", range(4))
def test_it_ends_where_scikit_learn_does_from_the_same_start(seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(80, 2)) * [1, 1000]
    rounds, unit = k_means(x, 3, rng), x.std(axis=0)

    peer = KMeans(3, init=rounds[0].centres / unit, n_init=1, tol=0).fit(x / unit)

    assert (rounds[-1].clusters == peer.labels_).all()
    assert rounds[-1].spread == pytest.approx(peer.inertia_)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(0, 1000), st.integers(2, 5))
def test_neither_move_raises_the_spread_even_with_ties(seed, k):
    rng = np.random.default_rng(seed)
    rounds = k_means(rng.integers(0, 4, size=(40, 2)).astype(float), k, rng)
    spreads = [spread for one in rounds for spread in (one.spread, one.moved_spread)]
    assert (np.diff(spreads) <= 1e-9).all()
    moved = (np.diff([one.clusters for one in rounds], axis=0) != 0).sum(axis=1).tolist()
    assert [one.changed for one in rounds] == [40, *moved]
    assert moved[-1] == 0


def test_too_few_different_rows_are_refused():
    with pytest.raises(InputError, match="3 different rows"):
        k_means(np.array([[0.0, 1], [0, 1], [2, 1]]), 3, np.random.default_rng(0))


def test_purity_counts_each_clusters_commonest_label():
    assert purity(np.array([0, 0, 0, 1, 1]), np.array([2, 2, 0, 1, 1])) == 4 / 5


def test_each_row_is_in_the_territory_of_its_own_centre():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(60, 2)) * [1, 1000]
    for now in k_means(x, 3, rng):
        assert (nearest_centre(x, now.centres, x[:10]) == now.clusters[:10]).all()
