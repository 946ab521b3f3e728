from dataclasses import replace

import numpy as np
import pytest

from engine.assessment import cautions
from engine.assessment.fitting import Settings, fit, seeded_folds
from engine.assessment.scores import Decision
from tests.engine.making import dataset
from tui.tables.bundled import ALL, SETS, load


def noise(n=200, p=3):
    return np.random.default_rng(0).normal(size=(p, n))


@pytest.mark.parametrize("name", SETS)
def test_no_bundled_predictor_gives_its_response_away(name):
    assert cautions.giveaways(load(name, features=ALL)) == []


def test_a_leak_is_named_whatever_its_shape():
    y, other, _ = noise()
    sick = y > 0.5
    for leak, response, classes in (
        (np.exp(5 * y), y, 0),
        (y, sick, 2),
        (np.where(sick, other, np.nan), sick, 2),  # Only measured in those who were sick.
    ):
        data = dataset(np.column_stack([other, leak]), response, classes)
        (said,) = cautions.giveaways(data)
        assert said.startswith(f"'{data.features[1].name}'")


def test_a_file_sorted_by_its_response_makes_no_predictor_a_leak():
    assert cautions.giveaways(dataset(np.arange(200) % 2, np.arange(200) // 100, 2)) == []


def test_copies_count_only_across_folds():
    *x, y = noise(100)
    twice = dataset(np.transpose(x), y).rows(np.r_[:100, :30])
    together, apart = np.r_[:100, :30] % 5, np.r_[:100, 1:31] % 5
    assert cautions.duplicates(twice, together, None) == []
    assert cautions.duplicates(twice, apart, None)[0].startswith("60 of 130 training rows")
    (said,) = cautions.duplicates(twice.rows(slice(100)), None, twice.rows(slice(100, None)))
    assert said.startswith("30 of 30 test rows")


def test_rows_that_match_because_there_are_few_values_are_not_copies():
    x = np.random.default_rng(0).integers(3, size=(300, 3))
    data = dataset(x, x[:, 0] > 0, 2)
    assert cautions.duplicates(data, np.arange(300) % 10, data.rows(slice(50))) == []


def test_a_model_of_noise_is_no_better_than_guessing_and_a_real_one_is():
    x, other, _ = noise()
    for y, warned in ((other, True), (x + other, False)):
        scores = fit(dataset(x, y), Settings("linear"), seeded_folds(200)).scores
        assert bool(cautions.no_better_than_guessing(scores)) == warned


def test_a_model_that_ranks_a_rare_class_is_sent_to_the_threshold():
    x, other, _ = noise(2000)
    scores = fit(dataset(x, x + 2 * other > 4, 2), Settings("linear"), seeded_folds(2000)).scores
    assert "--threshold" in cautions.no_better_than_guessing(scores)[0]
    assert cautions.no_better_than_guessing(replace(scores, decision=Decision(1, 0.1))) == []
    (said,) = cautions.no_better_than_guessing(replace(scores, decision=Decision(1, 0.99)))
    assert f"highest probability is {scores.estimates[1].max():.2g}. Lower" in said


def test_a_test_set_is_spent_by_a_second_model():
    assert cautions.used_to_choose(1) == []
    assert cautions.used_to_choose(7)[0].startswith("7 models")
