"""Each answer is worked out again from the words that the learner is shown."""

import itertools
import re

import numpy as np
import pytest

from tui.course.problems.catalogue import make_problem
from tui.course.typed import read_number

NAMES = ["order-levels", "left-out", "out-of-bag", "correlated-mean", "boosting-update"]
SEEDS = range(40)


def cells(problem, count):
    """The last `count` cells of each line of the problem's table."""
    return [line.split()[-count:] for line in problem.ask.split("```")[1].strip().splitlines()]


def numbers_in(text):
    return [float(found) for found in re.findall(r"\d+(?:\.\d+)?", text)]


def test_the_leaf_of_levels_comes_from_the_best_of_all_groupings():
    for seed in SEEDS:
        problem = make_problem("order-levels", seed)
        n, means = np.array(cells(problem, 4)[1:], dtype=int)
        town, y = np.repeat(np.arange(4), n), np.repeat(means, n)
        groups = [(0, *rest) for k in range(3) for rest in itertools.combinations((1, 2, 3), k)]
        sides = [(y[np.isin(town, group)], y[~np.isin(town, group)]) for group in groups]
        with_a, _ = min(sides, key=lambda pair: sum(side.var() * side.size for side in pair))
        assert problem.answer == pytest.approx(with_a.mean())


def test_the_chance_of_being_left_out_counts_every_possible_sample():
    for seed in range(12):
        problem = make_problem("left-out", seed)
        n, row = map(int, numbers_in(problem.ask))
        samples = itertools.product(range(1, n + 1), repeat=n)
        assert problem.answer == pytest.approx(np.mean([row not in drawn for drawn in samples]))


def test_the_out_of_bag_prediction_uses_only_trees_that_missed_the_row():
    for seed in SEEDS:
        problem = make_problem("out-of-bag", seed)
        row, (_, samples, said) = problem.ask[-2], cells(problem, 4)
        kept = [int(v) for sample, v in zip(samples, said, strict=True) if row not in sample]
        assert problem.answer == np.mean(kept)


def test_the_variance_of_the_mean_is_the_mean_of_the_covariances():
    for seed in SEEDS:
        problem = make_problem("correlated-mean", seed)
        trees, variance, rho = numbers_in(problem.ask)
        covariances = variance * np.where(np.eye(int(trees)), 1, rho)
        assert problem.answer == pytest.approx(covariances.mean())


def test_a_boosting_update_adds_a_share_of_the_mean_residual():
    for seed in SEEDS:
        problem = make_problem("boosting-update", seed)
        y, fit = np.array(cells(problem, 3)[1:], dtype=float)
        rate = numbers_in(problem.ask)[0]
        assert problem.answer == pytest.approx(fit[0] + rate * (y - fit).mean())


@pytest.mark.parametrize("name", NAMES)
def test_no_slip_is_marked_right(name):
    for seed in range(200):
        problem = make_problem(name, seed)
        assert problem.accepts(read_number(f"{problem.answer:.3f}"))
        for _, value, _ in problem.slips:
            assert not problem.accepts(read_number(f"{value:.3f}"))
