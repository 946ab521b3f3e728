"""The rounds of boosting, as loops: fit a tree to the residuals, add a little of it, and repeat.

A row has one score for a number or two classes, and otherwise one for each class. Each round grows
a tree for each score. `scores` is (scores, n).
"""

from typing import Any, NamedTuple

import numpy as np

from engine.arrays import Matrix, Records, Vector
from engine.compiling import compiled, inlined
from engine.trees.grower import Growth, split_leaves
from engine.trees.nodes import leaf_of

MAX_STEP = 10.0
"""The most that a leaf may say, in log-odds. Newton's step has no bound where p nears 0 or 1."""
_NO_PAUSE: Any = np.intp(2**62)  # As a plain constant, it would compile the grower again.


class Rounds(NamedTuple):
    """Boosting so far. Rows with no weight in the grower are held out, and only scored."""

    y: Vector
    """A number less its starting value, or the class."""
    classes: int
    rate: float
    scores: Matrix
    residuals: Matrix
    """y less the fit. For a class, that is 1 or 0 less its chance."""


@compiled
def add_trees(rounds: Rounds, tree: Growth, first: int, trees: Records, losses: Vector) -> None:
    """Fill `trees` (trees, nodes), whose first is tree number `first`. After each whole round,
    its place in `losses` gets the total loss of the held-out rows."""
    for b in range(len(trees)):
        k, nodes = (first + b) % len(rounds.scores), trees[b]
        for row in range(len(tree.y)):
            tree.y[row] = rounds.residuals[k, row]
        tree.progress[0].nodes = tree.progress[0].waiting = 0
        split_leaves(tree, _NO_PAUSE)
        for node in range(tree.progress[0].nodes):
            nodes[node] = tree.nodes[node]
            if rounds.classes:
                nodes[node].prediction = _newton_step(rounds, tree, node)
        _add_grown_tree(nodes, tree, rounds.rate, rounds.scores[k])
        if k == len(rounds.scores) - 1:
            losses[b] = find_residuals(rounds, tree.tallies)


@inlined
def _newton_step(rounds: Rounds, tree: Growth, node: int) -> float:
    """Σ (y − p) / Σ p (1 − p). With K scores that all move at once, (K − 1) / K of that."""
    span, curvature, count = tree.spans[node], 1e-300, len(rounds.scores)
    for row in tree.order[min(node, 1), 0, span.start : span.stop]:
        miss = abs(tree.y[row])  # Either p or 1 − p.
        curvature += miss * (1 - miss)
    step = tree.nodes[node].prediction * tree.nodes[node].n / curvature
    return float(min(max(step * max(count - 1, 1) / count, -MAX_STEP), MAX_STEP))


@inlined
def _add_grown_tree(nodes: Records, tree: Growth, rate: float, scores: Vector) -> None:
    """`add_tree`, where the grower knows each training row's leaf, and only the rest descend."""
    for leaf in range(tree.progress[0].nodes):
        if nodes[leaf].left < 0:
            for row in tree.order[min(leaf, 1), 0, tree.spans[leaf].start : tree.spans[leaf].stop]:
                scores[row] += rate * nodes[leaf].prediction
    for held in range(len(scores)):
        if not tree.tallies[held].weight:
            scores[held] += rate * nodes[leaf_of(nodes, tree.sides, tree.columns, held)].prediction


@compiled
def add_tree(nodes: Records, sides: Records, columns: Matrix, rate: float, scores: Vector) -> None:
    """Add `rate` times one tree's prediction to each row's score."""
    for row in range(len(scores)):
        scores[row] += rate * nodes[leaf_of(nodes, sides, columns, row)].prediction


@compiled
def find_residuals(rounds: Rounds, tallies: Records) -> float:
    """Bring the residuals up to date. Gives the held-out rows' RSS, or their −Σ ln p(own class)."""
    y, classes, _, scores, residuals = rounds
    loss = 0.0
    for row in range(len(y)):
        if classes > 2:
            top, total = -np.inf, 0.0
            for k in range(classes):
                top = max(top, scores[k, row])
            for k in range(classes):
                residuals[k, row] = np.exp(scores[k, row] - top)
                total += residuals[k, row]
            for k in range(classes):
                residuals[k, row] = (y[row] == k) - residuals[k, row] / total
        elif classes:
            residuals[0, row] = y[row] - 1 / (1 + np.exp(-scores[0, row]))
        else:
            residuals[0, row] = y[row] - scores[0, row]
        if not tallies[row].weight:
            miss = abs(residuals[int(y[row]) if classes > 2 else 0, row])
            loss += -np.log(max(1 - miss, 1e-15)) if classes else miss * miss
    return loss
