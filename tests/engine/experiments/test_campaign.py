from dataclasses import replace

import numpy as np
import pytest

from engine.assessment.roc import Counts
from engine.data.dataset import Dataset, Variable
from engine.experiments.campaign import by_lottery, halved, profit, score_held_out


def table(n=400):
    rng = np.random.default_rng(0)
    y = rng.permutation(np.arange(n) < n // 10).astype(float)
    x = np.column_stack([y + rng.normal(size=n), np.arange(n)])
    return Dataset(x, y, (Variable("x"), Variable("row")), Variable("y", ("no", "yes")))


@pytest.mark.parametrize("seed", range(3))
def test_held_out_rows_keep_the_classes_shares_and_have_no_say_in_the_model(seed):
    data = table()
    scores = score_held_out(data, 100, np.random.default_rng(seed))
    assert (scores.data.n, scores.data.y.sum()) == (100, 10)
    spoilt, others = data.x.copy(), scores.data.x[1:, 1].astype(int)
    spoilt[others, 0] *= -1
    again = score_held_out(replace(data, x=spoilt), 100, np.random.default_rng(seed))
    assert again.estimates[1, 0] == scores.estimates[1, 0]


def test_a_lottery_keeps_the_chances_and_halving_keeps_their_order():
    rng = np.random.default_rng(0)
    scores = score_held_out(table(), 100, rng)
    dealt, half = by_lottery(scores, rng), halved(scores)
    assert sorted(dealt.estimates[1]) == sorted(scores.estimates[1])
    assert dealt.auc != scores.auc == half.auc
    assert 2 * half.estimates[1] == pytest.approx(scores.estimates[1])
    for changed in (dealt, half):
        assert changed.estimates.sum(axis=0) == pytest.approx(1)


def test_profit_adds_up_what_each_letter_earns():
    bought, written_to = np.random.default_rng(0).random((2, 50)) < 0.4
    each = np.where(bought, 50, 0) - 5
    assert profit(Counts.of(bought, written_to), 50, 5) == each[written_to].sum()
