from dataclasses import replace

import numpy as np
import pytest

from engine.assessment.validation import CvCurve, make_folds
from engine.errors import InputError
from engine.trees.choosing import choose_alpha
from engine.trees.growth import Rules, grow
from engine.trees.pruning import prune
from tests.engine.trees.definitions import assert_same_splits
from tests.engine.trees.examples import FULL, mixed, smooth, table


@pytest.mark.parametrize("classes", [0, 2, 3])
@pytest.mark.parametrize(("k", "max_leaves"), [(7, None), (7, 5), (40, None)])
def test_the_curve_is_that_of_regrowing_and_pruning_in_each_fold(classes, k, max_leaves):
    data, rules = mixed(k, n=40, classes=classes), Rules("entropy", 4, 2, max_leaves)
    folds = make_folds(data.n, k, np.random.default_rng(0))
    choice = choose_alpha(data, rules, folds)

    assert_same_splits(choice.tree, grow(data, rules))
    predictions = np.zeros((len(choice.tested), data.n))
    for fold in range(k):
        held, train = folds == fold, data.rows(folds != fold)
        pruning = prune(grow(train, rules))
        assert_same_splits(choice.fold_prunings[fold].tree, pruning.tree)
        for i, alpha in enumerate(choice.tested * train.n / data.n):
            predictions[i, held] = pruning.subtree(pruning.at(alpha)).predict(data.x[held])
        errors = data.losses(predictions)[:, held].mean(axis=1)
        assert choice.fold_errors[fold] == pytest.approx(errors)
    curve = CvCurve.of(data.losses(predictions))
    assert choice.curve.error == pytest.approx(curve.error)
    assert choice.curve.se == pytest.approx(curve.se)
    assert choice.best == curve.best(simplest_first=False) <= choice.one_se
    assert choice.held_out(choice.best) == pytest.approx(predictions[choice.best])


@pytest.mark.parametrize("scale", [1e-120, 1e120])
def test_the_units_of_y_never_change_the_choice(scale):
    data, folds = smooth(0), make_folds(300, 10)
    plain = choose_alpha(data, Rules(), folds)
    scaled = choose_alpha(replace(data, y=data.y * scale), Rules(), folds)
    assert (scaled.best, scaled.one_se) == (plain.best, plain.one_se)
    assert scaled.curve.se / scale**2 == pytest.approx(plain.curve.se)


def test_folds_may_have_any_numbers():
    data, folds = smooth(0), make_folds(300, 4)
    gapped = choose_alpha(data, Rules(), 10 * folds + 3)
    assert (gapped.curve.error == choose_alpha(data, Rules(), folds).curve.error).all()


def test_a_constant_response_has_one_candidate_with_no_error():
    choice = choose_alpha(table(range(4), [2] * 4), FULL, make_folds(4, 2))
    assert (choice.curve.error.tolist(), choice.one_se) == ([0], 0)


def test_one_fold_is_refused():
    with pytest.raises(InputError, match="two folds"):
        choose_alpha(mixed(0), FULL, np.zeros(60, dtype=int))


def test_too_many_folds_are_refused_with_a_number_that_would_do():
    with pytest.raises(InputError, match="at most 2,500 folds"):
        choose_alpha(smooth(0, n=10_000), Rules(), np.arange(10_000))
