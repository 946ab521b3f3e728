"""The α at which a tree of four leaves is first pruned."""

from dataclasses import replace

import numpy as np

from engine.data.dataset import Dataset, Variable
from engine.trees.growth import tree_from_cuts
from engine.trees.pruning import prune
from tui.course.problems.single import Problem, table
from tui.draw.numbers import short

# A chain: A has B beneath it, and B has C. These are their nodes, and the leaves below each.
_NODES, _LEAVES = [0, 2, 4], np.array([4, 3, 2])


def make(rng: np.random.Generator) -> Problem:
    while True:
        drops = rng.integers(2, 31, 3)
        saved = drops[::-1].cumsum()[::-1]
        ratios = saved / (_LEAVES - 1)
        if (ratios % 1 == 0).all() and len(set(ratios)) == 3:
            break
    leaf_rss = rng.integers(5, 21, 4)
    split = leaf_rss[::-1].cumsum()[::-1][:3]
    rss = np.zeros(7)
    rss[[1, 3, 5, 6]], rss[_NODES] = leaf_rss, split + saved
    rows = Dataset(np.arange(4.0)[:, None], np.arange(4.0), (Variable("X"),), Variable("Y"))
    chain = tree_from_cuts(rows, [(node, 0, i + 0.5) for i, node in enumerate(_NODES)])
    pruning = prune(replace(chain, impurity=rss))
    strengths, alpha = pruning.strengths(0)[_NODES], float(pruning.alpha[1])
    slips = [
        (
            "all leaves",
            (saved / _LEAVES).min(),
            "Divide by the extra leaves: one fewer than it has.",
        ),
        (
            "not divided",
            saved.min(),
            "Divide every link's saving by its extra leaves, then compare.",
        ),
        ("strongest", strengths.max(), "That link is the strongest. The weakest goes first."),
    ]
    given = [
        ["link", *"ABC"],
        ["RSS as one box", *map(short, rss[_NODES])],
        ["RSS of its leaves", *split],
        ["leaves", *_LEAVES],
    ]
    return Problem(
        f"A tree has three links. What is the strength of the weakest?{table(given)}",
        alpha,
        "For each link, divide the RSS that its branch saves by its leaves minus one.",
        [
            "A link's strength is the RSS that it saves, per extra leaf:",
            *(
                f"  {name}: ({short(rss[node])} − {left}) / ({leaves} − 1) = {short(strength)}"
                for name, node, left, leaves, strength in zip(
                    "ABC", _NODES, split, _LEAVES, strengths, strict=True
                )
            ),
            f"{'ABC'[strengths.argmin()]} is the weakest, and goes when α reaches {short(alpha)}.",
        ],
        [(name, float(value), reply) for name, value, reply in slips if abs(value - alpha) > 0.5],
    )
