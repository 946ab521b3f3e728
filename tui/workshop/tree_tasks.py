"""The checks of the exercises that grow, use and prune a tree."""

import itertools
from typing import Any

import numpy as np

from engine.data.dataset import Dataset
from engine.trees.cuts import score_cuts
from engine.trees.pruning import prune
from engine.trees.rules import Rules
from engine.trees.squares import rss
from engine.trees.tree import Tree
from tui.draw.numbers import short
from tui.workshop.models import Branch, Node, branch, dataset, grown, leaves_of, walk
from tui.workshop.task import Rng, Task, is_number, same, values

_ANY_CUT = Rules(min_split=2, min_leaf=1)
_NOT_STRICT = "That cut would be right with <=, but rows go left when x < s. Cut above the value."
_MEANS = "The two sides' mean squares are added. Add their RSS, so that each row counts equally."


def _rss(y: Any) -> float:
    return rss(np.array(y, float))


def _best_cut(x: list[float], y: list[float]) -> float | None:
    cuts = score_cuts(dataset(x, y), 0, _ANY_CUT)
    return float(cuts.s[cuts.best]) if len(cuts.s) else None


def _total(y: Any, left: Any, *, per_row: bool = False) -> float:
    """The RSS of two sides, or with `per_row` their mean squares. Infinite if one is empty."""
    if left.all() or not left.any():
        return np.inf
    return sum(rss(side) / (len(side) if per_row else 1) for side in (y[left], y[~left]))


def _cut_fault(data: Dataset, feature: int, s: Any) -> str:
    if not is_number(s):
        return "A cut is a number."
    x = data.x[:, feature]
    least = min(score_cuts(data, j, _ANY_CUT).score.min(initial=np.inf) for j in range(data.p))
    total = _total(data.y, x < s)
    if same(total, least):
        return ""
    if same(_total(data.y, x <= s), least):
        return _NOT_STRICT
    if total == np.inf:
        return "That cut leaves one side empty."
    return f"That cut leaves an RSS of {short(total)}, and the best leaves {short(least)}."


def _judge_cut(got: Any, x: list[float], y: list[float]) -> str:
    if len(set(x)) == 1:
        return "" if got is None else "Every x is the same, so there is no cut."
    return _cut_fault(dataset(x, y), 0, got)


def _best_by_mean_squares(x: list[float], y: list[float]) -> list[tuple[float, float]]:
    gaps = list(itertools.pairwise(sorted(set(x))))
    scores = [_total(np.array(y), np.array(x) < high, per_row=True) for _, high in gaps]
    return [gap for gap, score in zip(gaps, scores, strict=True) if same(score, min(scores))]


def _judge_tree(got: Any, rows: list[Any], y: list[float], min_split: int) -> str:
    """Check each node against its own rows, so that any way of breaking a tie passes."""
    waiting = [("the root", got, dataset(rows, y))]
    while waiting:
        name, node, data = waiting.pop()
        if fault := _node_fault(node, data, min_split):
            return f"At {name}, which has {data.n} of the rows: {fault}"
        if "left" in node:
            left = data.x[:, node["feature"]] < node["cut"]
            prefix = "tree" if name == "the root" else name
            waiting.append((f'{prefix}["right"]', node["right"], data.rows(~left)))
            waiting.append((f'{prefix}["left"]', node["left"], data.rows(left)))
    return ""


def _node_fault(node: Any, data: Dataset, min_split: int) -> str:
    if not isinstance(node, dict):
        return "A node is a dict."
    for key, want in (("prediction", float(data.y.mean())), ("rss", rss(data.y))):
        if not same(node.get(key), want):
            return f'Its "{key}" should be {short(want)}.'
    splits = data.n >= min_split and np.ptp(data.y) > 0 and np.ptp(data.x, axis=0).any()
    if "left" not in node:
        if splits and data.n == min_split:
            return "It should be split. Stop when rows < min_split, not when rows <= min_split."
        return "It should be split." if splits else ""
    if not splits:
        return 'It should be a leaf, with no "left".'
    if type(node.get("feature")) is not int or not 0 <= node["feature"] < data.p:
        return 'Its "feature" should be a column number, from 0.'
    if "right" not in node:
        return 'A split needs a "right" too.'
    if fault := _cut_fault(data, node["feature"], node.get("cut")):
        return fault
    x, left = data.x[:, node["feature"]], node["left"]
    if (x == node["cut"]).any() and isinstance(left, dict):
        loose = float(data.y[x <= node["cut"]].mean())
        if same(left.get("prediction"), loose) and not same(loose, data.y[x < node["cut"]].mean()):
            return "Rows were sent left with <=. Use <."
    return ""


def _tree(rng: Rng, size: int) -> Tree:
    """A tree with at least one split, every one of which saves some RSS."""
    while True:
        tree = grown(values(rng, (size + 1, _columns(rng))), values(rng, size + 1), 2 + size // 8)
        if len(tree.splits) and tree.drop(tree.loss)[tree.splits].min() > 1e-6 * tree.loss[0]:
            return tree


def _columns(rng: Rng) -> int:
    return int(rng.choice([1, 2, 2, 3, 5]))


def _row_to_predict(rng: Rng, size: int) -> list[Any]:
    """Each value is on one of the tree's cuts, where < and <= part ways, or just beside one."""
    tree = _tree(rng, size)
    row = [0.0] * len(tree.features)
    for split in rng.permutation(tree.splits):
        row[tree.feature[split]] = float(tree.threshold[split] + rng.choice([-0.25, 0, 0.25]))
    return [branch(tree), row]


def _strength(node: Branch) -> float:
    return float(prune(node.tree).strengths(0)[node.index])


def _saved(node: Node, below: list[Node]) -> float:
    return float(node["rss"] - sum(leaf["rss"] for leaf in below))


def _sequence(node: Branch) -> list[list[float]]:
    pruning = prune(node.tree)
    pairs = zip(pruning.alpha.tolist(), pruning.leaves.tolist(), strict=True)
    return [list(pair) for pair in pairs]


def _judge_sequence(got: Any, node: Branch) -> str:
    pairs = isinstance(got, list) and all(isinstance(p, list) and len(p) == 2 for p in got)
    if not pairs or not all(is_number(value) for pair in got for value in pair):
        return "Return a list of (alpha, leaves) pairs."
    # Of links that are equally weak, only the tree left after the last of them counts.
    merged = [a for a, b in itertools.pairwise([*got, [np.nan]]) if not same(b[0], a[0])]
    if same(merged, want := _sequence(node)):
        return ""
    if same(merged, want[1:]):
        return "Start with the whole tree, at alpha 0."
    if any(b[0] < a[0] for a, b in itertools.pairwise(merged)):
        return "Alpha went down, so a weaker link was passed over. Compare every split, each time."
    return "Each alpha is the least link strength in the tree before it."


TASKS = {
    "rss": Task(
        lambda rng, size: [values(rng, size)],
        _rss,
        {
            "The residuals are not squared. Unsquared, they add up to zero in every box.": (
                lambda _: 0.0
            ),
            "That is the mean of the squares. The RSS is their sum.": lambda y: _rss(y) / len(y),
            "The residuals are not squared: that is the sum of their sizes.": (
                lambda y: float(np.abs(y - np.mean(y)).sum())
            ),
        },
    ),
    "best_cut": Task(
        lambda rng, size: [values(rng, size), values(rng, size)],
        _best_cut,
        {_MEANS: _best_by_mean_squares},
        _judge_cut,
        lambda got, gaps: is_number(got) and any(low < got <= high for low, high in gaps),
        [[[0, 0, 1, 1], [0, 1, 0, 1]], [[-1, 1, 3], [0, 5, 5]]],
    ),
    "grow": Task(
        lambda rng, size: [
            values(rng, (size, _columns(rng))),
            values(rng, size),
            int(rng.choice([2, 2, 3, 4, 6])),
        ],
        lambda *arguments: branch(grown(*arguments)),
        judge=_judge_tree,
        awkward=[[[[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0], 2]],
    ),
    "predict": Task(
        _row_to_predict,
        lambda node, row: float(node.tree.predict(np.array([row], dtype=float))[0]),
        {
            "You have <= for <. A value equal to the cut goes right.": (
                lambda node, row: walk(node, row, ties_go_left=True)
            )
        },
    ),
    "link_strength": Task(
        lambda rng, size: [branch(_tree(rng, size))],
        _strength,
        {
            "Divide by the leaves minus 1: pruning leaves one leaf behind.": (
                lambda node: _saved(node, leaves_of(node)) / len(leaves_of(node))
            ),
            "That is the whole saving. Divide it by the leaves that the branch adds.": (
                lambda node: _saved(node, leaves_of(node))
            ),
            "Only the two children are counted. Go all the way down to the leaves.": (
                lambda node: _saved(node, [node["left"], node["right"]])
            ),
        },
    ),
    "pruning_sequence": Task(
        lambda rng, size: [branch(_tree(rng, size))], _sequence, judge=_judge_sequence
    ),
}
