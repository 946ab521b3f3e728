"""Recover a tree's questions from its partition."""

from dataclasses import replace

import numpy as np

from tui.course.problem import Problem, Slip, Step
from tui.course.problems.small_trees import random_tree
from tui.figures.core.scene import Scene
from tui.figures.parts.tree_sketch import Split, TreeSketch, boxes, splits


def make(rng: np.random.Generator) -> Problem:
    letters = rng.permutation(list("ABCDE")).tolist()
    while True:
        root, *lower = splits(random_tree(rng, letters))
        child = lower[0]
        distinct = len({split.rule for split in (root, *lower)}) == 1 + len(lower)
        if distinct and _only_way(root) and _only_way(child):
            break
    rules = tuple(rng.permutation([split.rule for split in (root, *lower)]).tolist())
    side = f"X{root.j + 1} {'<' if child is root.left else '≥'} {root.s}"
    first = _step("What does the root ask?", root, "the whole map", rules)
    second = _step("Beneath the root, what is asked next", child, f"the part where {side}", rules)
    among = f"to split boxes {', '.join(sorted(boxes(child)))}?"
    steps = first, replace(second, ask=f"{second.ask} {among}")
    sketch = TreeSketch(root, tuple(letters), hidden=True)
    return Problem("A tree made this map.", steps, Scene(sketch))


def _only_way(split: Split) -> bool:
    """Whether no other cut crosses this split's box, as a parallel one beneath it would."""
    return all(isinstance(one, str) or one.j != split.j for one in (split.left, split.right))


def _step(ask: str, split: Split, part: str, rules: tuple[str, ...]) -> Step:
    direction = ("upright", "level")[split.j]
    return Step(
        ask,
        split.rule,
        f"Find the cut that runs right across {part}, from edge to edge.",
        f"That cut is {direction}, so it asks about X{split.j + 1}. Read its place on that axis.",
        f"{split.rule} is the only cut that runs right across {part}.",
        rules,
        slips=tuple(
            Slip("another cut", rule, f"That cut does not divide {part} from edge to edge.")
            for rule in rules
            if rule != split.rule
        ),
        essential=True,
    )
