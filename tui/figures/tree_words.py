"""A tree's splits and boxes in words."""

from engine.arrays import Indices
from engine.trees.tree import Tree
from tui.draw import numbers
from tui.figures.values import digits_for, value_text

_LEVELS_NAMED = 3


def path_to(tree: Tree, node: int) -> list[int]:
    """The nodes from the root down to `node`."""
    nodes = [node]
    while nodes[-1]:
        nodes.append(int(tree.parent[nodes[-1]]))
    return nodes[::-1]


def box_name(tree: Tree, node: int) -> str:
    """When a box is split, its left part keeps its name, so names hold still from step to step."""
    while node and tree.left[tree.parent[node]] == node:
        node = int(tree.parent[node])
    return f"R{tree.step[tree.parent[node]] + 1 if node else 1}"


def cut_text(tree: Tree, node: int) -> str:
    """A threshold: exact if that is short, and otherwise to four figures or the whole part."""
    feature, s = tree.features[tree.feature[node]], float(tree.threshold[node])
    if feature.is_date:
        return numbers.date(s)
    exact = numbers.short(s, 12)
    return exact if len(exact) <= 7 or abs(s) >= 1e5 else numbers.short(s, 4)


def rule_text(tree: Tree, node: int, *, left: bool = True, whole: bool = False) -> str:
    """The condition for going one way at a split. With `whole`, no level is left unnamed."""
    feature = tree.features[tree.feature[node]]
    if not feature.qualitative:
        return f"{feature.name} {'<' if left else '≥'} {cut_text(tree, node)}"
    names = [feature.levels[code] for code in tree.levels(node)[not left]]
    if len(names) > _LEVELS_NAMED and not whole:
        names = [*names[: _LEVELS_NAMED - 1], f"{len(names) - _LEVELS_NAMED + 1} more"]
    return f"{feature.name} is {' or '.join(filter(None, (', '.join(names[:-1]), names[-1])))}"


def conditions(tree: Tree, node: int, *, whole: bool = False) -> list[str]:
    """What is true of the rows that reach `node`. A tighter bound replaces a looser one."""
    path, found = path_to(tree, node), {}
    for above, below in zip(path, path[1:], strict=False):  # noqa: RUF007
        left, j = bool(tree.left[above] == below), int(tree.feature[above])
        found[j, left or tree.features[j].qualitative] = rule_text(
            tree, above, left=left, whole=whole
        )
    return list(found.values())


def prediction_text(tree: Tree, node: int) -> str:
    digits = 3 if tree.target.qualitative else digits_for(tree.prediction[:64])
    return value_text(tree.target, float(tree.prediction[node]), digits)


def boxes_text(tree: Tree, leaves: Indices) -> str:
    """Each leaf as a sentence, for a reader who cannot see the picture."""
    sentences = [
        f"{box_name(tree, leaf)} ({' and '.join(conditions(tree, leaf)) or 'everywhere'}) has "
        f"{numbers.count(int(tree.n[leaf]), 'row')} and predicts {prediction_text(tree, leaf)}."
        for leaf in leaves[:24].tolist()
    ]
    return " ".join(sentences) + (
        f" There are {len(leaves) - 24} more." if len(leaves) > 24 else ""
    )
