import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from engine import knn, work
from engine.assessment.validation import make_folds
from engine.data.dataset import UNSEEN
from engine.errors import InputError
from engine.knn.shortlist import Shortlist
from engine.knn.tiles import Tiles
from tests.engine.making import dataset, reference
from tui.tables.bundled import load

seeds = st.integers(0, 2**32)


@pytest.mark.parametrize("name", ["knn_penguins", "knn_default"])
@pytest.mark.parametrize("standardise", [True, False])
def test_predictions_match_r_and_scikit_learn_wherever_nothing_ties(name, standardise):
    ref = reference(name)
    data = load(ref["data"].removesuffix(".csv"), ref["target"], tuple(ref["features"]))
    held = np.arange(data.n) % 3 == 0
    ours = knn.predict_every_k(data.rows(~held), data.x[held], 25, standardise)
    wanted = [want for want in ref["results"] if (want["scaling"] != "raw") == standardise]
    assert len(wanted) == 13
    for want in wanted:
        differ = np.flatnonzero(held)[ours[want["k"] - 1] != list(map(int, want["predictions"]))]
        assert set(differ) <= {*want["distance_tie_rows"], *want["vote_tie_rows"]}


@given(seeds, st.sampled_from([0, 2, 3, 5]))
def test_earlier_rows_win_distance_ties_and_the_first_label_wins_votes(seed, classes):
    rng = np.random.default_rng(seed)
    train = dataset(rng.integers(4, size=(20, 2)), rng.integers(classes or 9, size=20), classes)
    x = rng.integers(4, size=(6, 2)).astype(float)
    every_k = knn.predict_every_k(train, x, 20, standardise=False)
    for i, query in enumerate(x):
        order = np.argsort(((train.x - query) ** 2).sum(axis=1), kind="stable")
        for k in range(1, 21):
            near = train.labels[order[:k]]
            want = np.bincount(near).argmax() if classes else near.mean()
            assert every_k[k - 1, i] == pytest.approx(want)
    assert knn.predict(train, x, 7, standardise=False) == pytest.approx(every_k[6])


def test_gaps_that_differ_only_by_rounding_are_ties():
    train = dataset([0.1, 0.3], [1, 2])
    assert 0.3 - 0.2 < 0.2 - 0.1
    assert knn.predict(train, np.array([[0.2]]), 1).tolist() == [1]


@given(seeds, st.booleans())
def test_qualitative_predictors_act_as_one_hot_columns(seed, standardise):
    rng = np.random.default_rng(seed)
    x = np.column_stack([rng.normal(size=40), rng.integers(4, size=40)])
    x[:2, 1], x[-1, 1] = (0, 1), UNSEEN
    coded = np.column_stack([x[:, 0], x[:, 1:] == np.arange(4)])
    y = np.zeros(30)
    ours = knn.neighbours(dataset(x[:30], y, levels=[5]), x[30:], 9, standardise)
    plain = knn.neighbours(dataset(coded[:30], y), coded[30:], 9, standardise)
    assert ours[0].tolist() == plain[0].tolist()
    assert ours[1] == pytest.approx(plain[1])


@pytest.mark.parametrize(("scale", "shift"), [(1e-170, 0), (1e170, 0), (1, 1.75e9)])
def test_units_do_not_change_standardised_neighbours(scale, shift):
    x = np.random.default_rng(0).integers(1000, size=(50, 2)).astype(float)
    moved = x * [scale, 1] + [shift, 0]
    before, after = (knn.neighbours(dataset(v, np.zeros(50)), v, 5)[0] for v in (x, moved))
    assert before.tolist() == after.tolist()


AWKWARD = {
    "smooth": lambda rng, n: (rng.normal(size=(n, 6)), ()),
    "repeats": lambda rng, n: (rng.integers(3, size=(n, 2)), ()),
    "constant": lambda rng, n: (np.ones((n, 2)), ()),
    "far clusters": lambda rng, n: (rng.random((n, 2)) + 1e9 * rng.integers(2, size=(n, 1)), ()),
    "heavy tails": lambda rng, n: (np.exp(25 * rng.normal(size=(n, 2))), ()),
    "huge": lambda rng, n: (1e145 * rng.normal(size=(n, 2)), ()),
    "levels": lambda rng, n: (rng.integers([50, 3, 400], size=(n, 3)), (3, 400)),
    "one predictor": lambda rng, n: (rng.normal(size=(n, 1)).round(3), ()),
    "a grid": lambda rng, n: (rng.integers(90, size=(n, 2)) / 10, ()),
    "sorted": lambda rng, n: (np.sort(rng.normal(size=(n, 3)), axis=0), ()),
    "a map and levels": lambda rng, n: (rng.integers([999, 999, 2, 20], size=(n, 4)), (2, 20)),
    "only levels": lambda rng, n: (rng.integers(40, size=(n, 1)), (40,)),
}


@pytest.mark.parametrize("kind", AWKWARD)
@pytest.mark.parametrize("standardise", [True, False])
@pytest.mark.parametrize(("n", "m", "k"), [(2000, 120, 30), (9001, 1500, 1), (9001, 1500, 70)])
def test_the_shortlist_never_changes_who_the_neighbours_are(kind, standardise, n, m, k):
    x, levels = AWKWARD[kind](np.random.default_rng(1), n + m)
    train, queries = dataset(x[:n], np.zeros(n), levels=levels), x[n:].astype(float)
    queries[0, -1] = UNSEEN if levels else 1e60
    together = knn.neighbours(train, queries, k, standardise)[0]
    # So few queries are measured against every row.
    apart = [knn.neighbours(train, few, k, standardise)[0] for few in np.split(queries, m // 30)]
    assert together.tolist() == np.vstack(apart).tolist()


@given(seeds, st.integers(1, 300), st.integers(1, 3), st.sampled_from([4, 48]))
def test_tiles_hold_each_point_once_and_no_point_is_nearer_than_its_tile(seed, n, p, size):
    rng = np.random.default_rng(seed)
    points, queries = rng.normal(size=(p, n)).round(1), rng.normal(size=(p, 2))
    tiles = Tiles(points, size)
    held = [tiles.points_in(tile) for tile in range(len(tiles))]
    assert sorted(np.concatenate(held)) == list(range(n))
    assert max(map(len, held)) <= size
    squared = ((points[:, :, None] - queries[:, None]) ** 2).sum(axis=0)
    for members, gap in zip(held, tiles.squared_gaps(queries), strict=True):
        assert (squared[members] >= gap - 1e-12).all()


def test_with_two_predictors_a_query_is_measured_against_few_of_the_rows(monkeypatch):
    x, pairs, rough = np.random.default_rng(0).random((20_000, 2)), [], Shortlist._rough

    def counting(self, queries, pool):
        pairs.append(len(queries.x) * len(pool.rows))
        return rough(self, queries, pool)

    monkeypatch.setattr(Shortlist, "_rough", counting)
    nearest = knn.neighbours(dataset(x, np.zeros(len(x))), x, 5)[0]
    assert nearest[:, 0].tolist() == list(range(len(x)))
    assert sum(pairs) < len(x) ** 2 / 10


def test_cross_validation_standardises_within_each_fold():
    rng = np.random.default_rng(2)
    data = dataset(rng.normal(size=(63, 3)) ** 3 * [1, 10, 100], rng.normal(size=63))
    folds = make_folds(63, 5, rng)
    curve = knn.cross_validate(data, folds, knn.largest_k(folds))
    for k in (1, 8, 50):
        peer = make_pipeline(StandardScaler(), KNeighborsRegressor(k))
        losses = data.losses(cross_val_predict(peer, data.x, data.y, cv=PredefinedSplit(folds)))
        assert curve.error[k - 1] == pytest.approx(losses.mean())
        assert curve.se[k - 1] == pytest.approx(losses.std() / np.sqrt(63))


def test_one_neighbour_has_no_training_error_and_all_of_them_give_the_variance():
    data = dataset(np.arange(9), np.arange(9) ** 2)
    errors = data.losses(knn.predict_every_k(data, data.x, 9)).mean(axis=1)
    assert errors[[0, -1]] == pytest.approx([0, data.y.var()])


def test_more_neighbours_than_rows_is_refused_with_the_row_count():
    with pytest.raises(InputError, match="7"):
        knn.predict(dataset(range(7), range(7)), np.zeros((1, 1)), 8)


def test_a_long_search_reports_rising_progress():
    data, shares = load("default"), []
    with work.watched(shares.append):
        knn.predict(data, data.x[:1000], 5)
    assert len(shares) > 5
    assert shares == sorted(shares)
