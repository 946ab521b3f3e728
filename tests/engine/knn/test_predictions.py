from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from engine import knn, work
from engine.assessment.fitting import Settings, fit
from engine.assessment.validation import make_folds
from engine.data.dataset import UNSEEN
from engine.errors import InputError
from engine.knn.distance import Metric
from engine.knn.votes import Voters, tied
from tests.engine.knn.tables import exact_squares, exact_votes, seeds, tied_rows
from tests.engine.making import dataset, reference
from tui.tables.bundled import load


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


@given(seeds, st.sampled_from([0, 2, 3, 5]), st.booleans())
def test_tied_rows_share_the_votes_left_and_the_first_label_wins_a_level_vote(
    seed, classes, standardise
):
    rng = np.random.default_rng(seed)
    train, x = tied_rows(rng, 20, classes), tied_rows(rng, 3, classes).x
    every_k = knn.predict_every_k(train, x, 20, standardise)
    for query, said in zip(x, every_k.T, strict=True):
        squares = exact_squares(train, query, standardise)
        for k in range(1, 21):
            votes, voters = exact_votes(squares, k), Voters.of(train, query, k, standardise)
            assert sorted(voters.rows) == list(np.flatnonzero(votes))
            assert voters.votes == pytest.approx(votes[voters.rows].astype(float))
            if classes:
                shares = [Fraction(votes[train.labels == c].sum(), k) for c in range(classes)]
                assert said[k - 1] == np.argmax(shares)
            else:
                assert said[k - 1] == pytest.approx(votes @ train.y / k)
        if classes:
            ours = knn.class_shares(train, query[None], 20, standardise)[0]
            assert ours.tolist() == list(map(float, shares))
    assert knn.predict(train, x, 7, standardise).tolist() == every_k[6].tolist()


@pytest.mark.parametrize("x", [(0.1, 0.2, 0.3), (1e9 + 0.1, 1e9 + 0.2, 1e9 + 0.3)])
def test_gaps_that_differ_only_by_rounding_are_ties(x):
    assert x[2] - x[1] != x[1] - x[0]
    assert knn.predict(dataset(x[::2], [1, 2]), np.array([[x[1]]]), 1).tolist() == [1.5]


def test_a_column_that_varies_only_by_rounding_adds_nothing():
    train = dataset([[0.3, 1], [0.1 + 0.2, 2], [0.3, 4]], [1, 2, 3])
    assert knn.predict(train, np.array([[0.3, 2.1]]), 1).tolist() == [2]


def test_a_label_acts_as_its_0_1_columns_and_an_unseen_level_differs_from_all():
    rng = np.random.default_rng(0)
    x, y = np.column_stack([rng.normal(size=40), rng.integers(4, size=40)]), rng.normal(size=40)
    coded = np.column_stack([x[:, 0], x[:, 1:] == np.arange(4)])
    train = dataset(x, y, levels=[4])
    plain = knn.predict_every_k(dataset(coded, y), coded, 9)
    assert knn.predict_every_k(train, x, 9) == pytest.approx(plain)
    squares = Metric.of(train, True).distances(np.array([0.0, UNSEEN]), x) ** 2
    assert squares == pytest.approx(2 + x[:, 0] ** 2 / x[:, 0].var())


def test_a_gap_takes_the_median_of_each_folds_own_training_rows():
    data = dataset([np.nan, 100, 200, 1, 2, 9], [0, 0, 0, 10, 20, 30])
    assert knn.held_out_every_k(data, np.array([0, 0, 0, 1, 1, 1]), 1)[0, 0] == 20


def test_only_a_shared_lead_is_a_tie():
    assert tied(np.array([[2, 2, 1], [3, 1, 1], [1, 1, 1]]) / 5).tolist() == [True, False, True]


def test_a_constant_response_is_predicted_exactly():
    data = dataset(np.arange(9), np.full(9, 0.1))
    assert (knn.predict_every_k(data, data.x, 9) == 0.1).all()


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
    "wide": lambda rng, n: (rng.normal(size=(n, 41)), ()),
    "wide with ties": lambda rng, n: (rng.integers(3, size=(n, 30)), (3, 3)),
    "wide with repeats": lambda rng, n: (rng.normal(size=(9, 12))[rng.integers(9, size=n)], ()),
    "wide and far": lambda rng, n: (rng.random((n, 30)) + 1e6 * rng.integers(2, size=(n, 1)), ()),
    "only levels": lambda rng, n: (rng.integers(40, size=(n, 1)), (40,)),
}


@pytest.mark.parametrize("kind", AWKWARD)
@pytest.mark.parametrize("standardise", [True, False])
@pytest.mark.parametrize("k", [1, 70, 2000])
def test_the_search_finds_the_voters_that_measuring_every_row_does(kind, standardise, k):
    rng = np.random.default_rng(1)
    x, levels = AWKWARD[kind](rng, 2100)
    train, queries = dataset(x[:2000], rng.normal(size=2000), levels=levels), x[2000:].astype(float)
    queries[0, -1] = UNSEEN if levels else 1e6 if "wide" in kind else 1e60
    voters = [Voters.of(train, query, k, standardise) for query in queries[:10]]
    wanted = [each.votes @ train.y[each.rows] / k for each in voters]
    assert knn.predict(train, queries, k, standardise)[:10] == pytest.approx(wanted)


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


def test_a_long_search_reports_rising_progress(monkeypatch):
    monkeypatch.setenv("STATTUTOR_WORKERS", "1")
    data, shares = load("default"), []
    with work.watched(shares.append):
        knn.predict(data, data.x[:1000], 5)
    assert len(shares) > 5
    assert shares == sorted(shares)


@pytest.mark.parametrize(
    ("model", "notes"), [(Settings("knn", k=1), 1), (Settings("poly", degree=1), 2)]
)
def test_a_fit_predicts_rows_with_a_gap_at_the_median_and_says_so(model, notes):
    result = fit(dataset([1, 2, 9, np.nan], [1, 2, 9, 2]), model, test=dataset([np.nan], [0]))
    assert [result.on_training.predictions[3], *result.on_test.predictions] == pytest.approx([2, 2])
    assert sum("median" in note for note in result.notes) == notes
