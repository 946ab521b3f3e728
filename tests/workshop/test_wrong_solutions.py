"""Each exercise's inputs against code that is plausible and wrong. It runs here, for speed."""

import itertools
from functools import cache

import numpy as np
import pytest

from tests.workshop.solutions import BY_FUNCTION, defined
from tui.workshop.child import plain, prepared
from tui.workshop.marking import TASKS

SEEDS = range(3)

_BEST = "min(cuts, key=lambda s: split_rss(x, y, s), default=None)"
_MEAN_OF_MODELS = "sum(model(row) for model in models) / len(models)"


def searching(start, better):
    """`best_cut`'s last line as the loop that most people write."""
    return (
        f"return {_BEST}",
        f"best, found = {start}, None\n"
        "    for s in cuts:\n"
        "        total = split_rss(x, y, s)\n"
        f"        if {better}:\n"
        "            best, found = total, s\n"
        "    return found",
    )


# Each is the solution with one thing changed.
WRONG = {
    "mse": [
        ("sum(squares) / len(y)", "sum(squares) // len(y)"),
        ("sum(squares) / len(y)", "round(sum(squares) / len(y), 4)"),
        ("sum(squares) / len(y)", "statistics.median(squares)"),
        ("sum(squares)", "sum(set(squares))"),
        ("(a - b) ** 2", "(a - b) ^ 2"),
        ("(a - b) ** 2", "(abs(a) - abs(b)) ** 2"),
        ("(a - b) ** 2", "(int(a) - int(b)) ** 2"),
        ("in pairs]", "in pairs if a]"),
        ("zip(y, predictions)", "zip(sorted(y), sorted(predictions))"),
    ],
    "error_rate": [
        ("a != b", "a not in predictions"),
        ("a != b", "a > b"),
        ("a != b", "(a == 'a') != (b == 'a')"),
        ("a != b", "abs(ord(a) - ord(b)) > 0"),
        ("wrong / len(labels)", "100 * wrong / len(labels)"),
        ("zip(labels, predictions)", "set(zip(labels, predictions))"),
    ],
    "knn_vote": [
        ("math.dist(points[i], query)", "sum(abs(a - b) for a, b in zip(points[i], query))"),
        ("math.dist(points[i], query)", "abs(points[i][0] - query[0])"),
        ("math.dist(points[i], query)", "abs(math.hypot(*points[i]) - math.hypot(*query))"),
        ("math.dist(points[i], query)", "math.dist(points[i], query) or math.inf"),
        ("math.dist(points[i], query)", "min(9999, math.dist(points[i], query))"),
        ("labels[i] for", "labels[points.index(points[i])] for"),
        ("[:k]", "[: k + 1]"),
        ("[:k]", "[1 : k + 1]"),
        ("[:k]", "[:3]"),
        ("max(votes, key=votes.count)", "max(votes)"),
        ("max(votes, key=votes.count)", "max('abc', key=votes.count)"),
        ("key=votes.count", "key=labels.count"),
    ],
    "bias_variance": [
        ("sum(predictions) / n", "statistics.median(predictions)"),
        ("(mean - truth) ** 2", "abs(mean - truth)"),
        ("(mean - truth) ** 2", "sum((p - truth) ** 2 for p in predictions) / n"),
        ("(mean - truth) ** 2", "(abs(mean) - abs(truth)) ** 2"),
        ("sum(gaps) / n", "(sum(gaps) / n) ** 0.5"),
    ],
    "rss": [
        ("sum(y) / len(y)", "sum(y) // len(y)"),
        ("sum(y) / len(y)", "statistics.median(y)"),
        ("sum(y) / len(y)", "abs(sum(y)) / len(y)"),
        ("sum(y) / len(y)", "round(sum(y) / len(y), 2)"),
        ("for v in y", "for v in set(y)"),
    ],
    "best_cut": [
        searching("9999", "total < best"),
        searching("1e9", "total < best"),
        searching("None", "not best or total < best"),
        searching("None", "not found or total < best"),
        searching("rss(y)", "total < best"),
        searching("math.inf", "total < best - 0.5"),
        (_BEST, f"{_BEST} or None"),
        ("in gaps]", "in gaps if a + b]"),
        ("(a + b) / 2", "(a + b) // 2"),
        ("(a + b) / 2", "a + 0.5"),
        ("(a + b) / 2 for a, b in gaps", "s for s in range(1, 10) if min(x) < s <= max(x)"),
        ("values[1:])", "values[1:-1] or values[1:])"),
        ("sorted(set(x))", "list(dict.fromkeys(x))"),
        ("rss(left) + rss(right)", "max(rss(left), rss(right))"),
        ("rss(left) + rss(right)", "len(left) * rss(left) + len(right) * rss(right)"),
    ],
    "grow": [
        ("s is not None", "s"),
        ("range(len(X[0]))", "range(min(2, len(X[0])))"),
        ("range(len(X[0]))", "range(min(3, len(X[0])))"),
        ("range(len(X[0]))", "range(min(len(X), len(X[0])))"),
        ("options.append(", "total < 9999 and options.append("),
        ("options.append(", "total and options.append("),
        ("options.append(", "total < rss(y) and options.append("),
        ("        if s is not None:", "        if s is None: break\n        if True:"),
        ("min(options)", "options[-1]"),
        ("min(options)", "min(options, key=lambda o: int(o[0]))"),
        ("                min_split,", "                2,"),
        (" or len(set(y)) == 1", ""),
        ("len(set(y)) == 1", "rss(y) < 0.1"),
        ("len(set(y)) == 1", "y[0] == y[-1]"),
        ("sum(y) / len(y)", "statistics.median(y)"),
    ],
    "predict": [
        ('while "left" in tree', 'if "left" in tree'),
        ('"left" in tree', 'tree.get("feature")'),
        ('"left" in tree', 'tree.get("cut")'),
        ('row[tree["feature"]]', "row[0]"),
        ('row[tree["feature"]]', 'row[min(1, tree["feature"])]'),
        ('row[tree["feature"]]', 'int(row[tree["feature"]])'),
        ('tree["prediction"]', 'round(tree["prediction"])'),
    ],
    "gini": [
        ("sum(p * (1 - p) for p in shares)", "2 * shares[0] * (1 - shares[0])"),
        ("sum(p * (1 - p) for p in shares)", "1 - max(shares)"),
        ("Counter(labels).values()", "[labels.count(c) for c in 'abc']"),
        ("Counter(labels).values()", "list(Counter(labels).values())[:3]"),
        ("Counter(labels).values()", "set(Counter(labels).values())"),
        ("Counter(labels).values()", "[labels.count(c) for c in labels]"),
    ],
    "entropy": [
        ("math.log(", "math.log10("),
        ("p * math.log(p)", "math.log(p) / len(shares)"),
        ("math.log(p)", "math.log(p + 1e-6)"),
        ("Counter(labels).values()", "[labels.count(c) for c in 'abc' if c in labels]"),
    ],
    "split_gini": [
        ("total / (len(left) + len(right))", "total"),
        ("total / (len(left) + len(right))", "gini(left + right)"),
        ("total / (len(left) + len(right))", "gini(left + right) - total / len(left + right)"),
        ("len(right) * gini(right)", "min(len(left), len(right)) * gini(right)"),
    ],
    "link_strength": [
        ('leaves(node["left"]) + leaves(node["right"])', 'leaves(node["left"]) + [node["right"]]'),
        ('"left" not in node', 'not node.get("feature")'),
        ('"left" not in node', 'not node.get("cut")'),
        ("saved / (len(below) - 1)", "saved // (len(below) - 1)"),
        ('sum(n["rss"] for n in below)', "0"),
    ],
    "pruning_sequence": [
        ("min(splits(tree),", "max(splits(tree),"),
        ("min(splits(tree),", "min([s for s in splits(tree) if len(splits(s)) == 1],"),
        ("key=link_strength", "key=lambda s: s['rss']"),
        ("key=link_strength", "key=lambda s: min(9999, link_strength(s))"),
        ("key=link_strength", "key=lambda s: s.setdefault('first', link_strength(s))"),
        ("(alpha, len(splits(tree)) + 1)", "(alpha, sequence[-1][1] - 1)"),
        ("(alpha, len", "(alpha + sequence[-1][0], len"),
    ],
    "cross_validate": [
        ("set(folds)", "range(3)"),
        ("set(folds)", "range(5)"),
        ("set(folds)", "range(max(folds))"),
        ("set(folds)", "folds"),
        ("    total = 0", "    total, folds = 0, [i % len(set(folds)) for i in range(len(y))]"),
        ("    total = 0", "    total, folds = 0, sorted(folds)"),
        ("    total = 0", "    total, folds = 0, range(len(y))"),
        ("folds[i] != fold", "folds[i] == fold"),
        ("total / len(y)", "total / len(set(folds))"),
    ],
    "bag": [
        (_MEAN_OF_MODELS, "statistics.median(m(row) for m in models)"),
        (_MEAN_OF_MODELS, "statistics.mean({m(row) for m in models})"),
        (_MEAN_OF_MODELS, "(max(m(row) for m in models) + min(m(row) for m in models)) / 2"),
        (_MEAN_OF_MODELS, "(models[0](row) + models[-1](row)) / 2"),
        (_MEAN_OF_MODELS, "models[-1](row)"),
        ("/ len(models)", "/ 2"),
        ("/ len(models)", "/ len(y)"),
        ("for rows in samples]", "for rows in [sum(samples, [])]]"),
        ("[y[i] for i in rows]", "y"),
    ],
}  # fmt: skip


@cache
def calls(function, seed):
    return TASKS[function].calls(np.random.default_rng(seed))


def passes(function, source, seed):
    written = defined(BY_FUNCTION[function], source)
    for call in calls(function, seed):
        try:
            got = written(*(prepared(plain(one, itertools.count()), False) for one in call))
        except (ArithmeticError, LookupError, TypeError, ValueError, RecursionError):
            return False
        if TASKS[function].fault(plain(got, itertools.count()), call) is not None:
            return False
    return True


@pytest.mark.parametrize("function", BY_FUNCTION)
def test_the_solution_passes_and_every_wrong_one_fails(function):
    solution = BY_FUNCTION[function].solution
    assert passes(function, solution, seed=0)
    for right, wrong in WRONG[function]:
        assert right in solution
        missed = [seed for seed in SEEDS if passes(function, solution.replace(right, wrong), seed)]
        assert not missed, wrong
