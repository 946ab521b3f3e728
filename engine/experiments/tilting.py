"""A pruned tree against a linear model, on one sample of a world with two classes."""

from dataclasses import dataclass

import numpy as np

from engine.assessment.validation import make_folds
from engine.data.dataset import Dataset
from engine.linear.model import predict_linear
from engine.trees.choosing import choose_alpha
from engine.trees.rules import Rules
from engine.trees.tree import Tree

RULES = Rules(min_split=6, min_leaf=3)


@dataclass(frozen=True, eq=False)
class Match:
    train: Dataset
    tree: Tree
    """Pruned to the least five-fold error."""
    tree_error: float
    line_error: float


def tree_against_line(train: Dataset, test: Dataset, rng: np.random.Generator) -> Match:
    choice = choose_alpha(train, RULES, make_folds(train.n, 5, rng))
    tree = choice.pruning.subtree(choice.best)
    errors = test.error(tree.predict(test.x)), test.error(predict_linear(train, test.x))
    return Match(train, tree, *errors)
