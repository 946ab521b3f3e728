"""Each answer is worked again from the numbers that the learner is shown."""

import re
from statistics import mean, pvariance

import pytest

from tui.course.problems.catalogue import make_problem
from tui.course.typed import read_number


def rss(values):
    return pvariance(values) * len(values)


def box_mean(ask, cut, new, *cells):
    return mean(y for x, y in zip(cells[:7], cells[7:], strict=True) if (x < cut) == (new < cut))


def best_cut(ask, *cells):
    x, y = cells[:5], cells[5:]
    i = min(range(1, 5), key=lambda i: rss(y[:i]) + rss(y[i:]))
    return (x[i - 1] + x[i]) / 2


def gini(ask, a, b, c, d):
    return (2 * a * b / (a + b) + 2 * c * d / (c + d)) / (a + b + c + d)


BY_HAND = {
    "box-mean": box_mean,
    "box-rss": lambda ask, *y: rss(y),
    "best-cut": best_cut,
    "weakest-link": lambda ask, *t: min((t[i] - t[i + 3]) / (t[i + 6] - 1) for i in range(3)),
    "gini": gini,
    "convert-alpha": lambda ask, n, root, alpha: alpha / (n if "scikit" in ask else root),
}


@pytest.mark.parametrize("name", BY_HAND)
def test_the_answer_follows_from_the_question_and_no_slip_is_accepted(name):
    for seed in range(60):
        problem = make_problem(name, seed)
        shown = map(float, re.findall(r"\d+(?:\.\d+)?", problem.ask.replace(",0", "0")))
        assert problem.answer == pytest.approx(BY_HAND[name](problem.ask, *shown))
        assert problem.accepts(read_number(f"{problem.answer:.3g}"))
        assert not any(problem.accepts(read_number(f"{v:.6g}")) for _, v, _ in problem.slips)
        assert all(len(line) <= 42 for line in problem.working if line.startswith("  "))


@pytest.mark.parametrize("name", BY_HAND)
def test_the_numbers_are_fresh_each_time(name):
    assert len({make_problem(name, seed).ask for seed in range(20)}) > 15
