"""A tree's splits and boxes in words."""

import itertools
import math

from engine.data.dataset import MISSING
from engine.trees.tree import Tree
from tui.draw import numbers
from tui.figures.parts.values import rounded_text

_LEVELS_NAMED = 3
_SHORT_CUT = 7
_CLEAR_OF_ROWS = 0.99
"""The share of its slack that a cut may move in rounding, so that it never lands on a row."""
_SECONDS = 86_400


def box_name(tree: Tree, node: int) -> str:
    """When a box is split, its left part keeps its name, so names hold still from step to step."""
    while node and tree.left[tree.parent[node]] == node:
        node = int(tree.parent[node])
    return f"R{tree.step[tree.parent[node]] + 1 if node else 1}"


def cut_text(tree: Tree, node: int) -> str:
    """A threshold, rounded only so far that it still divides the training rows in the same way."""
    s = float(tree.threshold[node])
    slack = float(tree.slack[node])
    if tree.features[tree.feature[node]].is_date:
        return _date_cut_text(s, slack)
    exact = numbers.short(s, 12)
    texts = (numbers.short(s, digits) for digits in range(3, 18))
    for text in itertools.chain([exact] if len(exact) <= _SHORT_CUT else [], texts):
        if abs(float(text.replace(",", "")) - s) < slack * _CLEAR_OF_ROWS:
            return text
    return repr(s)


def _date_cut_text(s: float, slack: float) -> str:
    """The start of the next day if that will do, and otherwise the moment."""
    if math.ceil(s) - s <= slack:
        return numbers.date(math.ceil(s))
    if slack * _SECONDS > 1:
        return numbers.date(s)
    second, part = divmod(s * _SECONDS, 1)
    return f"{numbers.date(second / _SECONDS)} + {numbers.short(part)} s"


def rule_text(tree: Tree, node: int, *, left: bool | None = None, whole: bool = False) -> str:
    """The condition for going one way at a split. With `whole`, no level is left unnamed.

    With no way given it is the split's question, which says where its rows with gaps went.
    """
    feature, way = tree.features[tree.feature[node]], left is not False
    if tree.threshold[node] == math.inf:
        return f"{feature.name} is {'known' if way else 'missing'}"
    if feature.qualitative:
        codes = tree.levels(node)
        test = _levels_text([feature.levels[code] for code in codes[not way]], whole)
        refuses = MISSING in (feature.levels[code] for code in codes[way])
    else:
        gaps = " or missing" * _takes_gaps(tree, node, way)
        test = f"{'<' if way else '≥'} {cut_text(tree, node)}{gaps}"
        refuses = _takes_gaps(tree, node, not way)
    return f"{feature.name} {test}" + " (not missing)" * (refuses and left is None)


def _levels_text(names: list[str], whole: bool) -> str:
    """However many levels there are, the gaps are named."""
    known = [name for name in names if name != MISSING]
    gaps = ["missing"] * (len(names) - len(known))
    if len(known) > _LEVELS_NAMED and not whole:
        known = [*known[: _LEVELS_NAMED - 1], f"{len(known) - _LEVELS_NAMED + 1} others"]
    *first, last = known + gaps
    return f"is {' or '.join(filter(None, (', '.join(first), last)))}"


def _takes_gaps(tree: Tree, node: int, left: bool) -> bool:
    """Whether training rows that lacked the split's number went this way."""
    return bool(tree.met_missing[node]) and tree.gap_goes_right(node) != left


def conditions(tree: Tree, node: int, *, whole: bool = False) -> list[str]:
    """What is true of the rows that reach `node`. A tighter bound replaces a looser one."""
    found: dict[tuple[int, bool | None], str] = {}
    for above, below in itertools.pairwise(tree.path_to(node)):
        left, j = bool(tree.left[above] == below), int(tree.feature[above])
        is_apart = tree.threshold[above] == math.inf
        if is_apart and not left:
            found = {key: text for key, text in found.items() if key[0] != j}
        elif not _takes_gaps(tree, above, left):  # Whatever gaps came this far have now left.
            found |= {k: text.removesuffix(" or missing") for k, text in found.items() if k[0] == j}
        side = None if is_apart or tree.features[j].qualitative else left
        found[j, side] = rule_text(tree, above, left=left, whole=whole)
    return list(found.values())


def prediction_text(tree: Tree, node: int) -> str:
    return rounded_text(tree.target, float(tree.prediction[node]), tree.prediction[:64])


def class_counts_text(tree: Tree, node: int) -> str:
    """The rows of a node's three commonest classes, as in "12 yes, 3 no"."""
    assert tree.counts is not None
    counts = tree.counts[node]
    present = [code for code in (-counts).argsort(kind="stable").tolist() if counts[code]]
    parts = [f"{counts[code]:,} {tree.target.levels[code]}" for code in present[:3]]
    return ", ".join(parts + [f"{counts[present[3:]].sum():,} others"] * (len(present) > 3))
