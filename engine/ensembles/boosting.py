"""Boosting: small trees, each fitted to what the ones before it left unexplained."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine import work
from engine.arrays import Mask, Matrix, Records, Vector
from engine.data.dataset import Dataset, Variable
from engine.ensembles.forest import check_tree_count
from engine.ensembles.importance import ROWS_SHUFFLED, shuffled_changes
from engine.ensembles.rounds import Rounds, add_tree, add_trees, find_residuals
from engine.errors import InputError
from engine.trees.growth import EFFORT, Grower, Presorted
from engine.trees.nodes import NODE, by_column
from engine.trees.rules import Rules
from engine.trees.tree import Tree

BOOSTING_RULES = Rules(min_split=2, min_leaf=10)
DEFAULT_RATE = 0.1
MAX_NODE_BYTES = 2**30
"""The most memory for one model's trees. Tuning keeps a model for each fold."""
_RESIDUAL = Variable("residual")


@dataclass(frozen=True, eq=False)
class Boosted:
    """A row's score is `start` + `rate` × the sum of the trees' predictions.

    For a number, the score is the prediction. For two classes it is the second's log-odds. With
    more, each class has a score and trees of its own, and its chance goes as e to that score.
    Arrays of scores are (..., scores, rows).
    """

    start: Vector
    rate: float
    nodes: Records
    """(scores, rounds, nodes): regression trees for the residuals, not yet shrunk."""
    sides: Records
    features: tuple[Variable, ...]
    target: Variable

    @property
    def rounds(self) -> int:
        return int(self.nodes.shape[1])

    def tree(self, b: int, score: int = 0) -> Tree:
        """The tree that round b adds to one score."""
        nodes = self.nodes[score, b]
        made = 1 + 2 * int((nodes["left"] > 0).sum())
        return Tree(nodes[:made], self.sides, None, self.features, _RESIDUAL)

    def scores(self, x: Matrix) -> Matrix:
        *_, scores = self._stages(x)
        return scores

    def staged_scores(self, x: Matrix) -> Matrix:
        """The scores after 0, 1, 2, ... rounds, (rounds + 1, scores, rows)."""
        return np.array([scores.copy() for scores in self._stages(x)])

    def estimate(self, x: Matrix) -> Matrix:
        """(outputs, rows): the number, or each class's probability."""
        return self.chances(self.scores(x)) if self.target.qualitative else self.scores(x)

    def decide(self, scores: Matrix) -> Matrix:
        """The predictions (..., rows) that scores stand for. Even odds go to the first label."""
        if len(self.start) > 1:
            return np.asarray(scores.argmax(axis=-2), dtype=np.float64)
        score = scores[..., 0, :]
        return (score > 0).astype(np.float64) if self.target.qualitative else score

    def chances(self, scores: Matrix) -> Matrix:
        """Each class's probability, (..., classes, rows)."""
        if len(self.start) == 1:
            scores = np.concatenate([np.zeros_like(scores), scores], axis=-2)
        odds = np.exp(scores - scores.max(axis=-2, keepdims=True))
        return np.asarray(odds / odds.sum(axis=-2, keepdims=True))

    def staged_errors(self, data: Dataset) -> Vector:
        """The MSE or error rate on `data` after 0, 1, 2, ... rounds."""
        return np.array([data.error(self.decide(scores)) for scores in self._stages(data.x)])

    def staged_residuals(self, data: Dataset) -> Matrix:
        """What each round's first tree is fitted to, and what the last leaves, (rounds + 1, n)."""
        scores = self.staged_scores(data.x)
        if not data.classes:
            return np.asarray(data.y - scores[:, 0])
        scored = int(data.classes == 2)
        return np.asarray((data.y == scored) - self.chances(scores)[:, scored])

    @cached_property
    def split_importance(self) -> Vector:
        """Each predictor's total drop in the residuals' RSS, averaged over the rounds."""
        trees = self.nodes.reshape(-1, self.nodes.shape[2])
        b, node = (trees["left"] > 0).nonzero()
        left, rss = trees["left"][b, node], trees["impurity"]
        drops = np.maximum(rss[b, node] - rss[b, left] - rss[b, left + 1], 0)
        return np.bincount(trees["feature"][b, node], drops, len(self.features)) / self.rounds

    def loss_rises(self, held: Dataset, donors: Dataset, seed: int) -> Vector:
        """The rise in the total loss of some held-out rows when each predictor is shuffled,
        which is to say that each row takes its value from a random row of `donors`.

        For classes the loss is −ln p(own class), which sees changes that the error rate misses.
        """
        count = max(held.n, ROWS_SHUFFLED * held.n // donors.n)  # Few rows go several times each.
        picks = np.random.default_rng(seed).integers(donors.n, size=count)
        columns = by_column(np.vstack([held.x, donors.x[picks]]), self.features)
        rises = np.zeros(held.p)
        with work.stage(0, 0.2):
            scores = self.scores(held.x)
        at_once = 1 + EFFORT // (len(self.start) * (self.rounds * 32 + held.p))
        for start in range(0, count, at_once):
            work.report(0.2 + 0.8 * start / count)
            turns = np.arange(start, min(start + at_once, count))
            some, theirs = turns % held.n, held.n + turns
            changes = [
                shuffled_changes(own, self.sides, columns, some, theirs) for own in self.nodes
            ]
            shuffled = scores[:, some] + self.rate * np.stack(changes, axis=1)  # (p, scores, rows)
            y = held.y[some]
            rises += (self._losses(shuffled, y) - self._losses(scores[:, some], y)).sum(axis=1)
        return rises * held.n / count

    def _losses(self, scores: Matrix, y: Vector) -> Matrix:
        if not self.target.qualitative:
            return (scores[..., 0, :] - y) ** 2
        own = self.chances(scores)[..., y.astype(np.intp), np.arange(len(y))]
        return np.asarray(-np.log(np.maximum(own, 1e-15)))

    def _stages(self, x: Matrix) -> Iterator[Matrix]:
        """One array, updated after each round."""
        columns = by_column(x, self.features)
        scores = np.repeat(self.start[:, None], len(x), axis=1)
        yield scores
        for b in range(self.rounds):
            work.report(b / self.rounds)
            for k, own in enumerate(scores):
                add_tree(self.nodes[k, b], self.sides, columns, self.rate, own)
            yield scores


def boost(
    data: Dataset,
    rng: np.random.Generator,
    trees: int = 100,
    splits: int = 1,
    rate: float = DEFAULT_RATE,
    rules: Rules = BOOSTING_RULES,
) -> Boosted:
    """`trees` rounds of up to `splits` splits a tree, each shrunk by `rate`. `rng` settles ties."""
    with work.stage(0, 0.02):
        presorted = Presorted.of(data)
    booster = Booster(
        presorted, np.ones(data.n, np.bool_), int(rng.integers(2**63)), splits, rate, rules
    )
    with work.stage(0.02, 1):
        booster.add(trees)
    return booster.model()


class Booster:
    """Boosting on the `training` rows that can be carried further, scored on the other rows."""

    def __init__(
        self,
        presorted: Presorted,
        training: Mask,
        seed: int,
        splits: int,
        rate: float,
        rules: Rules,
    ) -> None:
        if splits < 1:
            raise InputError(f"Each tree needs at least 1 split, not {splits}.")
        if not 0 < rate <= 1:
            raise InputError(f"The rate must be above 0 and at most 1, not {rate:g}.")
        self._data = data = presorted.data
        of_residuals = replace(presorted, data=replace(data, target=_RESIDUAL))
        self._grower = Grower(of_residuals, replace(rules, max_leaves=splits + 1), m=data.p)
        self._grower.start(training, seed)
        self._start = _start(data, training)
        # A number is kept apart from its start, so that a large offset cannot round the residuals.
        y, scores = np.array(data.y), np.repeat(self._start[:, None], data.n, axis=1)
        if not data.classes:
            y, scores = y - self._start, np.zeros_like(scores)
        self._rounds = Rounds(y, data.classes, float(rate), scores, np.empty_like(scores))
        self._trees: list[Records] = []
        self.losses = [find_residuals(self._rounds, self._grower.growth.tallies)]
        """The held-out rows' total loss after 0, 1, 2, ... rounds."""

    def add(self, rounds: int) -> None:
        check_tree_count(rounds)
        data, grower, scores = self._data, self._grower, len(self._start)
        width = len(grower.growth.nodes)
        most = MAX_NODE_BYTES // (scores * width * NODE.itemsize)
        if len(self.losses) - 1 + rounds > most:
            raise InputError(
                f"There is room for only {most:,} rounds of trees with {width // 2 - 1:,} splits. "
                "Use fewer trees or fewer splits."
            )
        trees, losses = np.zeros((rounds * scores, width), NODE), np.zeros(rounds * scores)
        at_once = 1 + EFFORT // (data.n * (data.p + 4) * width.bit_length())
        for first in range(0, len(trees), at_once):
            work.report(first / len(trees))
            some = slice(first, first + at_once)
            grower.make_room(len(trees[some]) * width + 2)
            add_trees(self._rounds, grower.growth, first, trees[some], losses[some])
        self._trees.append(trees.reshape(rounds, scores, width))
        self.losses += losses[scores - 1 :: scores].tolist()

    def model(self) -> Boosted:
        nodes = np.concatenate(self._trees, dtype=NODE).swapaxes(0, 1).copy()
        data, sides = self._data, self._grower.growth.sides
        return Boosted(self._start, self._rounds.rate, nodes, sides, data.features, data.target)


def _start(data: Dataset, training: Mask) -> Vector:
    """The best constant: the mean, the log-odds, or the log of each class's share."""
    if not data.classes:
        return np.array([data.y[training].mean()])
    counts = np.bincount(data.labels[training], minlength=data.classes)
    logs = np.log(np.maximum(counts / counts.sum(), 1e-9))  # A fold may lack a class.
    return np.asarray(logs[1:] - logs[0] if data.classes == 2 else logs)
