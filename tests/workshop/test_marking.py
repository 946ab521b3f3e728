"""What is said about answers."""

import pytest

from tests.workshop.solutions import BY_FUNCTION, verdict_of
from tui.workshop.marking import TASKS

# Each is the solution with one thing changed, and words from the reply that it should get.
# ruff: noqa: E501
SLIPS = [
    ("mse", "(a - b) ** 2", "a - b", "not squared"),
    ("mse", "(a - b) ** 2", "abs(a - b)", "absolute"),
    ("mse", " / len(y)", "", "Divide"),
    ("mse", "sum(squares) / len(y)", "(sum(squares) / len(y)) ** 0.5", "square root"),
    ("error_rate", "!=", "==", "share that is right"),
    ("error_rate", " / len(labels)", "", "a count"),
    ("knn_vote", "key=distance", "key=distance, reverse=True", "farthest"),
    ("knn_vote", "[:k]", "[:1]", "Only the nearest"),
    ("knn_vote", "math.dist(points[i], query)", "sum(points[i]) - sum(query)", "not squared"),
    ("bias_variance", "(mean - truth) ** 2", "mean - truth", "not squared"),
    ("bias_variance", "(p - mean)", "(p - truth)", "from the truth"),
    ("bias_variance", "sum(gaps) / n", "sum(gaps) / (n - 1)", "not n − 1"),
    ("rss", "(v - mean) ** 2", "v - mean", "add up to zero"),
    ("rss", "(v - mean) ** 2", "abs(v - mean)", "their sizes"),
    ("rss", "for v in y)", "for v in y) / len(y)", "their sum"),
    ("best_cut", "(a + b) / 2 for a, b in gaps]\n", "a for a, b in gaps]\n    x = [a - 0.5 for a in x]\n", "<="),
    ("best_cut", "rss(left) + rss(right)", "rss(left) / len(left) + rss(right) / len(right)", "mean squares"),
    ("grow", "len(y) < min_split", "len(y) <= min_split", "not when rows <= min_split"),
    ("grow", "range(len(X[0]))", "range(1)", "At "),
    ("predict", '] < tree["cut"]', '] <= tree["cut"]', "<= for <"),
    ("gini", "p * (1 - p)", "p * p", "purity"),
    ("entropy", "-sum", "sum", "minus sign"),
    ("entropy", "math.log(", "math.log2(", "bits"),
    ("split_gini", "total / (len(left) + len(right))", "(gini(left) + gini(right)) / 2", "not weighted"),
    ("split_gini", "total / (len(left) + len(right))", "gini(left) + gini(right)", "added but not weighted"),
    ("link_strength", "(len(below) - 1)", "len(below)", "minus 1"),
    ("link_strength", " / (len(below) - 1)", "", "whole saving"),
    ("link_strength", "= leaves(node)", '= [node["left"], node["right"]]', "two children"),
    ("pruning_sequence", "[(0, len(splits(tree)) + 1)]", "[]", "Start with the whole tree"),
    ("cross_validate", " if folds[i] != fold", "", "training MSE"),
    ("cross_validate", "** 2", "** 2 * len(y) / list(folds).count(fold) / len(set(folds))", "sizes differ"),
    ("bag", "for rows in samples", "for rows in map(set, samples)", "repeats"),
    ("bag", "sum(model(row) for model in models) / len(models)", "__import__('statistics').median(m(row) for m in models)", "median"),
    ("bag", "[X[i] for i in rows], [y[i] for i in rows]", "X, y", "all the rows"),
]  # fmt: skip


@pytest.mark.parametrize(("function", "right", "wrong", "words"), SLIPS)
def test_a_slip_is_recognised(solved, in_process, function, right, wrong, words):
    solution = BY_FUNCTION[function].solution
    assert right in solution
    verdict = verdict_of(solved, function, solution.replace(right, wrong))
    assert not verdict.passed
    assert words in verdict.lines[0]


def test_every_named_slip_is_tested():
    for function, task in TASKS.items():
        tested = [words for name, _, _, words in SLIPS if name == function]
        assert [said for said in task.slips if not any(w in said for w in tested)] == []


@pytest.mark.parametrize(
    ("function", "old", "new"),
    [
        ("knn_vote", "range(len(points))", "reversed(range(len(points)))"),
        ("knn_vote", "max(votes,", "max(sorted(votes, reverse=True),"),
        ("best_cut", "cuts, key", "cuts[::-1], key"),
        ("best_cut", "(a + b) / 2", "b"),
        ("grow", "min(options)", "min(options, key=lambda o: (round(o[0], 9), -o[1]))"),
        ("pruning_sequence", "min(splits(tree),", "min(splits(tree)[::-1],"),
    ],
)
def test_any_way_of_breaking_ties_passes(solved, in_process, function, old, new):
    solution = BY_FUNCTION[function].solution
    assert old in solution
    assert verdict_of(solved, function, solution.replace(old, new)).passed


@pytest.mark.parametrize(
    ("function", "source"),
    [
        ("mse", "def mse(y, p):\n    return ((y - p) ** 2).mean()"),
        ("error_rate", "import numpy as np\ndef error_rate(a, b):\n    return np.mean(a != b)"),
        ("gini", "def gini(a):\n    return 1 - sum((a.count(c) / len(a)) ** 2 for c in set(a))"),
    ],
)
def test_numpy_and_plain_python_both_pass(solved, function, source):
    assert verdict_of(solved, function, source).passed


def test_a_failure_shows_a_smallest_input_with_both_answers(solved, in_process):
    source = BY_FUNCTION["rss"].solution.replace("return", "return 1e6 if len(y) > 2 else")
    lines = verdict_of(solved, "rss", source).lines
    assert lines[-3].count(",") == 2
    assert lines[-2].startswith("  expected: ")
    assert lines[-1] == "  yours: 1000000"


@pytest.mark.parametrize(
    ("function", "source", "shapes"),
    [
        ("rss", "def rss(y): return [0 for v in y]", "one number, and yours is a list of 1"),
        (
            "bias_variance",
            "def bias_variance(p, f): return 1",
            "a list of 2, and yours is one number",
        ),
    ],
)
def test_an_answer_of_the_wrong_shape_is_told_so(solved, in_process, function, source, shapes):
    assert verdict_of(solved, function, source).lines[0] == f"The answer should be {shapes}."


def test_a_helper_that_is_wrong_is_named_first(solved):
    (solved / "ex05_rss.py").write_text(BY_FUNCTION["rss"].solution.replace("** 2", ""))
    verdict = verdict_of(solved, "best_cut", BY_FUNCTION["best_cut"].solution)
    assert verdict.lines[0].startswith("ex05_rss.py does not pass yet")


def test_a_stray_print_passes_and_is_pointed_out(solved, in_process):
    source = BY_FUNCTION["rss"].solution.replace("    return", "    print(mean)\n    return")
    verdict = verdict_of(solved, "rss", source)
    assert verdict.passed
    assert "ex05_rss.py:3" in verdict.lines[-1]
