"""Match a tree's leaves to the boxes of its partition."""

import numpy as np

from tui.course.problem import Problem, Slip, Step
from tui.course.problems.small_trees import random_tree
from tui.figures.core.scene import Scene
from tui.figures.parts.tree_sketch import TreeSketch, box_in_words, boxes

_LEAVES = ["R1", "R2", "R3", "R4", "R5"]


def make(rng: np.random.Generator) -> Problem:
    tree = random_tree(rng, _LEAVES)
    letters = dict(zip(_LEAVES, rng.permutation(list("ABCDE")).tolist(), strict=True))
    where = {leaf: box_in_words(box) for leaf, box in boxes(tree).items()}
    steps = tuple(
        Step(
            f"Which box is leaf {leaf}?",
            letters[leaf],
            f"Walk from the root to {leaf}. Each question keeps only one side of its cut.",
            f"The way to {leaf} leaves {where[leaf]}.",
            f"The way to {leaf} leaves {where[leaf]}, which is box {letters[leaf]}.",
            tuple("ABCDE"),
            slips=tuple(
                Slip("another box", letters[other], f"That box has {where[other]}.")
                for other in _LEAVES
                if other != leaf
            ),
            essential=True,
        )
        for leaf in rng.choice(_LEAVES, 2, replace=False).tolist()
    )
    sketch = TreeSketch(tree, tuple(letters.values()))
    return Problem("The tree and the map show the same five boxes.", steps, Scene(sketch))
