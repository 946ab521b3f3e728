"""Each problem's answer, worked again from the words that the learner sees."""

import re

import numpy as np
import pytest

from tui.course.problems.catalogue import make_problem
from tui.course.typed import read_number


def read(problem):
    """The numbers in the question, and the table's rows without their names."""
    words, table, _ = problem.ask.split("```")
    rows = [re.split(" {2,}", row)[1:] for row in table.strip().splitlines()]
    cells = [[float({"●": 0, "▲": 1}.get(cell, cell)) for cell in row] for row in rows]
    return [float(number) for number in re.findall(r"\d+(?:\.\d+)?", words)], np.array(cells)


def knn_vote(given, x, y):
    k, query = given
    return y[np.argsort(abs(x - query))[: int(k)]].mean()


def one_se(_, degree, error, se):
    return degree[error <= error.min() + se[error.argmin()]][0]


SOLVERS = {
    "mse": lambda _, y, predicted: np.mean((y - predicted) ** 2),
    "error-rate": lambda given, x, y: np.mean((x >= given[0]) != y),
    "bayes-error": lambda _, x, chance: np.minimum(chance, 1 - chance).mean(),
    "knn-vote": knn_vote,
    "cv-estimate": lambda _, *folds: np.mean([fold.mean() for fold in folds]),
    "one-se": one_se,
}


@pytest.mark.parametrize("name", SOLVERS)
def test_the_answer_follows_from_what_is_asked(name):
    problems = [make_problem(name, seed) for seed in range(100)]
    for problem in problems:
        given, rows = read(problem)
        answer = SOLVERS[name](given, *rows)
        assert problem.answer == pytest.approx(answer)
        assert problem.accepts(read_number(f"{answer:.3g}"))
        assert max(map(len, problem.ask.split("```")[1].splitlines())) <= 40
    assert len({problem.ask for problem in problems}) > 20


@pytest.mark.parametrize("name", ["mse", "error-rate", "bayes-error", "one-se"])
def test_no_slip_gives_the_right_answer(name):
    for seed in range(100):
        problem = make_problem(name, seed)
        assert all(value != pytest.approx(problem.answer) for _, value, _ in problem.slips)
