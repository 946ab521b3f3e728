from dataclasses import replace

import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.neighbors import KNeighborsRegressor

from engine.assessment.fitting import Settings, fit
from engine.assessment.sweeps import sweep
from engine.errors import InputError
from tests.engine.making import dataset

X = np.random.default_rng(0).normal(size=(60, 3))
DATA = dataset(X[:, :2], X[:, 0] + X[:, 2])
FOLDS = np.arange(60) % 4


def test_a_sweep_of_k_is_scikit_learns_grid_search():
    ks = [1, 3, 7, 30]
    found = sweep(DATA, Settings("knn", standardise=False), {"k": ks}, FOLDS)
    peer = GridSearchCV(
        KNeighborsRegressor(),
        {"n_neighbors": ks},
        cv=PredefinedSplit(FOLDS),
        scoring="neg_mean_squared_error",
    ).fit(DATA.x, DATA.y)
    assert found.error == pytest.approx(-peer.cv_results_["mean_test_score"])
    assert found.best.settings.k == peer.best_params_["n_neighbors"]


def test_each_pair_of_values_scores_as_its_own_fit_does():
    found = sweep(
        DATA, Settings("forest"), {"features_per_split": [1, 2], "trees": [9, 20, 30]}, None
    )
    assert (found.rows, found.error.shape) == ("out-of-bag", (2, 3))
    for place in np.ndindex(2, 3):
        losses = fit(DATA, Settings("forest", **found.at(place))).out_of_bag.losses
        assert found.error[place] == pytest.approx(losses.mean())
        assert found.se[place] == pytest.approx(losses.std() / len(losses) ** 0.5)
    assert found.best.oob_error == found.error[found.best_place] == found.error.min()


def test_the_test_rows_do_not_choose():
    suits_one = DATA.rows(slice(20))  # k = 1 is perfect on them.
    found, other = (
        sweep(DATA, Settings("knn"), {"k": [1, 7]}, FOLDS, test)
        for test in (suits_one, replace(suits_one, y=-suits_one.y))
    )
    assert found.test_error[0] == 0
    assert found.best.settings.k == other.best.settings.k == 7


@pytest.mark.parametrize(
    ("values", "folds", "message"),
    [
        ({"rate": [0.1]}, FOLDS, "no setting 'rate'"),
        ({"k": [1]}, None, "held-out rows"),
        ({"k": range(1, 500)}, FOLDS, "limit is 400"),
        ({"k": [50]}, FOLDS, "fewer than k = 50"),
        ({}, FOLDS, "one setting or two"),
    ],
)
def test_a_mistake_is_named(values, folds, message):
    with pytest.raises(InputError, match=message):
        sweep(DATA, Settings("knn"), values, folds)
