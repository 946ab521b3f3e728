"""What a tree predicts for a new row, one question at a time."""

import numpy as np

from tui.course.problem import Problem, Slip, Step
from tui.course.problems.small_trees import random_tree
from tui.figures.core.scene import Scene
from tui.figures.parts.tree_sketch import SIDE, Node, Split, TreeSketch, boxes


def make(rng: np.random.Generator) -> Problem:
    while True:
        tree = random_tree(rng, [str(mean) for mean in rng.choice(np.arange(11, 99), 5, False)])
        rows = rng.integers(1, SIDE, (2, 2)).tolist()
        ends = [_path(tree, row)[1] for row in rows]
        # One row sits exactly on a cut, which is where people go wrong.
        if ends[0] != ends[1] and any(rows[1][one.j] == one.s for one in _path(tree, rows[1])[0]):
            break
    return Problem(
        "Each leaf shows its mean response. Drop two new rows down the tree.",
        tuple(_step(tree, row) for row in rows),
        Scene(TreeSketch(tree)),
    )


def _path(node: Node, row: list[int]) -> tuple[list[Split], str]:
    asked = []
    while isinstance(node, Split):
        asked.append(node)
        node = node.left if row[node.j] < node.s else node.right
    return asked, node


def _step(tree: Node, row: list[int]) -> Step:
    asked, leaf = _path(tree, row)
    said = " ".join(f"Is {one.rule}? {'Yes' if row[one.j] < one.s else 'No'}." for one in asked)
    below = {_path(tree, [row[0] - a, row[1] - b])[1] for a, b in _nudges(asked, row)}
    slips = [
        Slip("went left on the cut", float(other), "A row exactly on a cut is not below it.")
        for other in sorted(below)
    ]
    slips += [
        Slip("another leaf", float(other), "The row does not reach that leaf. Yes goes left.")
        for other in boxes(tree)
        if other != leaf
    ]
    return Step(
        f"What does it predict at X1 = {row[0]}, X2 = {row[1]}?",
        float(leaf),
        "Start at the root, and answer each question for this row. Yes goes left.",
        said,
        f"{said} That leaf predicts {leaf}.",
        slips=tuple(slips),
        essential=True,
    )


def _nudges(asked: list[Split], row: list[int]) -> list[tuple[int, int]]:
    """The moves that would take the row just below a cut that it sits on."""
    return [(1 - one.j, one.j) for one in asked if row[one.j] == one.s]
