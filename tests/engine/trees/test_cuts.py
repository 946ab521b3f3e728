import numpy as np
import pytest

from engine.errors import InputError
from engine.trees.cuts import score_cuts
from engine.trees.growth import Rules, grow
from engine.trees.impurity import entropy, error_rate, gini
from tests.engine.trees.definitions import impurity_of
from tests.engine.trees.examples import FULL, TASKS, mixed, table


@pytest.mark.parametrize(("classes", "criterion"), TASKS)
@pytest.mark.parametrize("feature", [0, 1])
def test_each_cut_scores_the_impurity_of_its_two_regions(classes, criterion, feature):
    data, rules = mixed(feature, classes=classes), Rules(criterion, 2, 4)
    if not classes:
        data.y[:] += 1e6  # A large mean exposes cancellation.
    x = data.x[:, feature]
    cuts = score_cuts(data, feature, rules)

    middles = (np.unique(x)[1:] + np.unique(x)[:-1]) / 2
    assert cuts.s == pytest.approx([s for s in middles if 4 <= (x < s).sum() <= data.n - 4])
    regions = [(x < s, x >= s) for s in cuts.s]
    scores = [sum(impurity_of(data, side, criterion) for side in pair) for pair in regions]
    assert cuts.score == pytest.approx(scores)
    assert cuts.s[cuts.best] == grow(data.columns([feature]), rules).threshold[0]


@pytest.mark.parametrize(("classes", "criterion"), TASKS)
def test_pure_regions_score_exactly_nothing(classes, criterion):
    rules = Rules(criterion, 2, 1)
    assert score_cuts(table(range(3), [1, 1, 1], classes), 0, rules).score.tolist() == [0, 0]
    assert score_cuts(table(range(3), [0, 1, 1], classes), 0, rules).score[0] == 0


def test_a_constant_predictor_has_no_cuts():
    assert len(score_cuts(table([1, 1, 1], [1, 2, 3]), 0, FULL).s) == 0


def test_a_qualitative_predictor_is_refused():
    with pytest.raises(InputError, match="x2"):
        score_cuts(mixed(0), 2)


def test_impurities_match_their_closed_forms():
    counts = np.array([[5, 5, 0], [2, 2, 2], [0, 7, 0], [80, 20, 0]])
    assert gini(counts) == pytest.approx([1 / 2, 2 / 3, 0, 0.32])
    assert entropy(counts) == pytest.approx([np.log(2), np.log(3), 0, 0.5004024])
    assert error_rate(counts) == pytest.approx([1 / 2, 2 / 3, 0, 0.2])
