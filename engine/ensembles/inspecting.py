"""Looking inside a forest: what each tree says, and why it split as it did."""

import numpy as np

from engine.arrays import Indices, Matrix, Vector
from engine.ensembles.forest import Forest, each_prediction
from engine.trees.contenders import best_drops
from engine.trees.rules import Rules


def out_of_bag_votes(forest: Forest) -> Matrix:
    """(rows, trees): each tree's prediction for each training row; NaN if it drew the row."""
    said = np.array(list(each_prediction(forest.trees, forest.data.x)))
    return np.where(forest.samples == 0, said, np.nan).T


def out_of_bag_so_far(forest: Forest, rows: int) -> tuple[int, float]:
    """Of the first `rows` rows, how many some tree left out, and their out-of-bag error."""
    verdicts = forest.oob_predictions[:rows]
    losses = forest.data.rows(slice(rows)).losses(verdicts)[~np.isnan(verdicts)]
    return len(losses), float(losses.mean()) if len(losses) else np.nan


def rows_judged(forest: Forest, trees: int) -> int:
    """How many rows have been left out by at least one of the first `trees` trees."""
    return int((forest.samples[:trees] == 0).any(axis=0).sum())


def first_split_tally(forest: Forest, trees: int) -> Indices:
    """How many of the first `trees` trees split on each predictor at the root."""
    roots = [tree.feature[0] for tree in forest.trees[:trees] if tree.leaves > 1]
    return np.bincount(roots, minlength=forest.data.p)


def drops_on_offer(forest: Forest, b: int, node: int, rules: Rules) -> Vector:
    """Each predictor's best drop at a node of tree b, whether it was drawn there or not."""
    tree = forest.trees[b]
    bag = forest.data.rows(np.repeat(np.arange(forest.data.n), forest.samples[b]))
    is_open = ~tree.is_leaf
    is_open[node] = False
    return best_drops(bag.rows(tree.apply(bag.x, is_open) == node), rules)


def shares(importance: Vector) -> Vector:
    """Each predictor's part of the total; all zero if there is none."""
    return importance / (importance.sum() or 1.0)
