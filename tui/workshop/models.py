"""The engine's trees in the plain forms that the exercises use: dicts and functions."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from engine.data.dataset import Dataset, Variable
from engine.trees.growth import grow
from engine.trees.rules import Rules
from engine.trees.tree import Tree

Node = dict[str, Any]
Model = Callable[[ArrayLike], float]


def dataset(rows: ArrayLike, y: ArrayLike, levels: tuple[str, ...] = ()) -> Dataset:
    responses = np.asarray(y, dtype=np.float64)
    x = np.asarray(rows, dtype=np.float64).reshape(len(responses), -1)
    features = tuple(Variable(f"x{j}") for j in range(x.shape[1]))
    return Dataset(x, responses, features, Variable("y", levels))


def grown(rows: ArrayLike, y: ArrayLike, min_split: int) -> Tree:
    return grow(dataset(rows, y), Rules(min_split=min_split, min_leaf=1))


def tree_fitter(min_split: int) -> Callable[[ArrayLike, ArrayLike], Model]:
    def fit(rows: ArrayLike, y: ArrayLike) -> Model:
        tree = grown(rows, y, min_split)
        return lambda row: float(tree.predict(np.asarray(row, dtype=np.float64).reshape(1, -1))[0])

    return fit


class Branch(dict[str, Any]):
    """A node that remembers the engine's tree, which can then answer for it."""

    tree: Tree
    index: int


def branch(tree: Tree, index: int = 0) -> Branch:
    pairs = zip(tree.prediction.tolist(), tree.loss.tolist(), strict=True)
    nodes: list[Node] = [{"prediction": mean, "rss": loss} for mean, loss in pairs]
    for i in tree.splits.tolist():
        nodes[i] |= {"feature": int(tree.feature[i]), "cut": float(tree.threshold[i])}
        nodes[i] |= {"left": nodes[tree.left[i]], "right": nodes[tree.right[i]]}
    node = Branch(nodes[index])
    node.tree, node.index = tree, index
    return node


def leaves_of(node: Node) -> list[Node]:
    return leaves_of(node["left"]) + leaves_of(node["right"]) if "left" in node else [node]


def walk(node: Node, row: list[float], *, ties_go_left: bool = False) -> Any:
    """What a tree of dicts, perhaps the learner's, predicts."""
    while "left" in node:
        value, cut = row[node["feature"]], node["cut"]
        node = node["left" if value < cut or (ties_go_left and value == cut) else "right"]
    return node["prediction"]
