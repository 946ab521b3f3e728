"""Small trees on a square of X1 and X2, for the problems that show one."""

import numpy as np

from tui.figures.parts.tree_sketch import SIDE, Node, Split, splits

_NARROWEST = 2
"""No box is thinner, so that each has room for its name."""


def random_tree(rng: np.random.Generator, leaves: list[str]) -> Node:
    """A tree with these leaves from left to right, whose whole-number cuts use both predictors."""
    while True:
        tree = _grown(rng, leaves, [(0, SIDE), (0, SIDE)])
        if tree and len({split.j for split in splits(tree)}) == 2:
            return tree


def _grown(rng: np.random.Generator, leaves: list[str], box: list[tuple[int, int]]) -> Node | None:
    if len(leaves) == 1:
        return leaves[0]
    j, on_left = int(rng.integers(2)), int(rng.integers(1, len(leaves)))
    # A row of the screen is tall, so boxes need more of X2 than of X1.
    (low, high), narrowest = box[j], _NARROWEST + j
    if high - low < 2 * narrowest:
        return None
    s = int(rng.integers(low + narrowest, high - narrowest + 1))
    below, above = ([side if i == j else box[i] for i in (0, 1)] for side in ((low, s), (s, high)))
    left, right = _grown(rng, leaves[:on_left], below), _grown(rng, leaves[on_left:], above)
    return Split(j, s, left, right) if left and right else None
