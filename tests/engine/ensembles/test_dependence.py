import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.inspection import partial_dependence as peer_dependence

from engine.assessment.fitting import Settings, fit
from engine.ensembles.dependence import grid_of, partial_dependence
from engine.errors import InputError
from tests.engine.making import dataset
from tui.tables.bundled import load


@pytest.mark.parametrize("model", ["tree", "forest", "boost", "knn", "linear"])
@pytest.mark.parametrize("features", [[4], [5], [5, 4]])  # Price, and the label ShelveLoc.
def test_each_point_is_the_mean_estimate_with_every_row_set_to_it(model, features):
    data = load("carseats").rows(slice(80))
    fitted = fit(data, Settings(model, trees=5, splits=3, k=3))
    found = partial_dependence(fitted.estimate, data, features, points=4)
    for place in np.ndindex(found.means.shape[1:]):
        x = data.x.copy()
        x[:, features] = [grid[i] for grid, i in zip(found.grids, place, strict=True)]
        assert found.means[0][place] == pytest.approx(fitted.predict(x).mean())


def test_classes_and_grids_are_scikit_learns():
    data = load("penguins")
    peer = RandomForestClassifier(5, random_state=0).fit(data.x, data.y)
    found = partial_dependence(lambda x: peer.predict_proba(x).T, data, [1, 0], 5, data.n)
    grids = {1: found.grids[0], 0: found.grids[1]}
    expected = peer_dependence(peer, data.x, [1, 0], custom_values=grids, method="brute")
    assert found.means == pytest.approx(expected["average"])
    assert found.grids[0][[0, -1]] == pytest.approx(np.quantile(data.x[:, 1], [0.05, 0.95]))


def test_a_grid_skips_gaps_and_spans_a_column_that_is_nearly_all_zero():
    data = dataset([np.nan, *[0] * 200, 1, 2, 3, 8], np.zeros(205))
    assert grid_of(data, 0, 3).tolist() == [0, 4, 8]
    with pytest.raises(InputError, match="two different"):
        partial_dependence(np.transpose, data, [0, 0])
