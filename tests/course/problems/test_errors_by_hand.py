"""Each answer is worked again from the numbers that the learner is shown."""

import re
from statistics import mean, pvariance

import pytest

from tui.course.problems.catalogue import make_problem


def neighbours_mean(k, at, *cells):
    rows = sorted(zip(cells[:6], cells[6:], strict=True), key=lambda row: abs(row[0] - at))
    assert abs(rows[k - 1][0] - at) < abs(rows[k][0] - at)
    return mean(y for _, y in rows[:k])


BY_HAND = {
    "noise": lambda start, slope, x, y: y - (start + slope * x),
    "reducible": lambda f, guess, noise: (f - guess) ** 2 + noise,
    "neighbours-mean": neighbours_mean,
    "variance": lambda *shown: pvariance(shown[:4]),
    "bias": lambda *shown: (mean(shown[:4]) - shown[4]) ** 2,
}


@pytest.mark.parametrize("name", BY_HAND)
def test_the_answer_follows_from_the_question(name):
    for seed in range(60):
        problem = make_problem(name, seed)
        shown = map(int, re.findall("-?[0-9]+", problem.ask))
        assert problem.answer == pytest.approx(BY_HAND[name](*shown))


@pytest.mark.parametrize("name", ["noise", "reducible", "variance", "bias"])
def test_no_slip_gives_the_right_answer(name):
    for seed in range(60):
        problem = make_problem(name, seed)
        assert problem.answer not in [value for _, value, _ in problem.slips]


def test_no_wrong_method_gives_the_neighbours_mean():
    for seed in range(100):
        problem = make_problem("neighbours-mean", seed)
        assert problem.answer not in [value for _, value, _ in problem.slips]
