"""Growing trees: setting the grower up on a data set, and taking each finished tree from it."""

from dataclasses import dataclass

import numpy as np

from engine import work
from engine.arrays import Indices, Mask, Matrix, Records, Rows, Vector
from engine.compiling import compiled
from engine.cores import run_all, runs
from engine.data.dataset import Dataset
from engine.errors import InputError
from engine.trees.cutting import CRITERIA, RSS, TALLY
from engine.trees.grouping import LevelTable
from engine.trees.grower import PROGRESS, SPAN, Growth, split_leaves
from engine.trees.nodes import NODE, SIDE, by_column
from engine.trees.rules import DEFAULT_RULES, Rules
from engine.trees.tree import Tree

EFFORT = 4_000_000
"""The values that a compiled loop looks at between reports: some 20 ms of work."""
_HUGE = 2**32
"""More rows than any node has. A far larger number would overflow in a loop."""
_RANGE = 1e140
"""Beyond this, or its inverse, the squares of residuals are not accurate."""


def grow(data: Dataset, rules: Rules = DEFAULT_RULES) -> Tree:
    """Recursive binary splitting: give each node the split that lowers its impurity most."""
    with work.stage(0, 0.15):
        presorted = Presorted.of(data)
    with work.stage(0.15, 1):
        return Grower(presorted, rules).grow(np.ones(data.n))


@dataclass(frozen=True, eq=False)
class Presorted:
    """A data set with each predictor sorted, which every tree on those rows shares."""

    data: Dataset
    columns: Matrix
    order: Rows
    """(p, n): the rows in order of each predictor, with missing values last."""

    @classmethod
    def of(cls, data: Dataset) -> "Presorted":
        if not data.n or not data.p:
            raise InputError("A tree needs at least one row and one predictor.")
        spread = float(data.y.max()) - float(data.y.min())
        if spread and not 1 / _RANGE <= spread <= _RANGE:
            size = "large" if spread > 1 else "small"
            raise InputError(
                f"The values of '{data.target.name}' are too {size} to square. Use other units."
            )
        columns = by_column(data.x, data.features)
        if np.isinf(columns).any():  # They would sort among the gaps, and leave a box empty.
            raise InputError("A tree cannot be grown on infinite values.")
        order = np.empty((data.p, data.n), dtype=np.uint32)

        def sort(some: range) -> None:
            own = slice(some.start, some.stop)
            order[own] = np.fmin(columns[own], np.inf).argsort()  # NaN would slow the sort.

        run_all(sort, runs(data.p, 1 + columns.size // 200_000))
        # The loops check no bounds, and have room only for the classes and levels that are listed.
        assert not data.classes or 0 <= data.y.min() <= data.y.max() < data.classes
        for feature, x, rows in zip(data.features, columns, order, strict=True):
            assert not feature.levels or -1 <= x[rows[0]] <= x[rows[-1]] < len(feature.levels)
        return cls(data, columns, order)

    @property
    def is_small(self) -> bool:
        """Whether a tree on these rows is grown before a thread could start."""
        return self.columns.size < 10_000


class Grower:
    """Grows one tree after another in the same memory. Each thread needs its own."""

    def __init__(
        self, presorted: Presorted, rules: Rules, m: int = 0, keep_draws: bool = False
    ) -> None:
        self.presorted, data = presorted, presorted.data
        by_rss = not data.classes or (data.classes, rules.criterion) == (2, "gini")
        width = 1 if by_rss else data.classes
        levels = min(data.n, max(len(feature.levels) + 1 for feature in data.features))
        possible = max(1, data.n // rules.min_leaf)
        # A limit costs a search for the best leaf at each split, so one out of reach is dropped.
        max_leaves = rules.max_leaves if rules.max_leaves and rules.max_leaves < possible else 0
        room = 2 * (max_leaves or possible)
        self.growth = Growth(
            columns=presorted.columns,
            is_qualitative=np.array([feature.qualitative for feature in data.features]),
            y=np.array(data.y, dtype=np.float64),
            criterion=RSS if by_rss else CRITERIA[rules.criterion],
            min_split=int(min(rules.min_split, _HUGE)),
            min_leaf=int(min(rules.min_leaf, _HUGE)),
            max_leaves=int(max_leaves),
            m=int(m),
            order=np.empty((2, data.p, data.n), np.uint32),
            tallies=np.empty(data.n, TALLY),
            nodes=np.zeros(room, NODE),
            counts=np.empty((room, data.classes)),
            drawn=np.empty((room, m if keep_draws else 0), np.intp),
            sides=np.empty(2 * levels, SIDE),
            spans=np.empty(room, SPAN),
            waiting=np.empty(room, np.intp),
            progress=np.zeros(1, PROGRESS),
            predictors=np.arange(data.p),
            is_right=np.empty(data.n, np.bool_),
            spare=np.empty(data.n, np.uint32),
            left_counts=np.zeros(data.classes),
            table=LevelTable.empty(levels, width),
        )

    def start(self, weights: Vector | Mask | Indices, seed: int = 0) -> None:
        """Begin on a sample that has each row `weights[row]` times. `seed` is for the draws."""
        growth = self.growth
        growth.tallies["weight"] = weights
        rows = _sample(self.presorted.order, growth.tallies, growth.order[0], growth.predictors)
        if not rows:
            raise InputError("A tree needs at least one row, and a fold has left it none.")
        growth.progress[0] = 0, 0, 0, rows, seed
        growth.drawn.fill(-1)

    def make_room(self, searches: int) -> None:
        """Enough in the list of sides for this many more nodes to be searched."""
        growth = self.growth
        needed = growth.progress["sides"][0] + searches * len(growth.table.lines)
        if needed > len(growth.sides):
            self.growth = growth._replace(sides=np.resize(growth.sides, 2 * needed))

    def grow(self, weights: Vector | Mask | Indices, seed: int = 0) -> Tree:
        self.start(weights, seed)
        while not split_leaves(self.growth, EFFORT):
            work.report(self.growth.progress["nodes"][0] / len(self.growth.nodes))
            self.make_room(2)
        growth, data = self.growth, self.presorted.data
        nodes, _, sides, *_ = growth.progress[0].item()
        return Tree(
            _copy(growth.nodes[:nodes]),
            _copy(growth.sides[:sides]),
            growth.counts[:nodes].astype(np.intp) if data.classes else None,
            data.features,
            data.target,
            growth.drawn[:nodes].copy() if growth.drawn.size else None,
        )


def _copy(records: Records) -> Records:
    """As bytes, which is many times quicker than field by field."""
    return records.view(np.uint8).copy().view(records.dtype)


@compiled
def _sample(order: Rows, tallies: Records, kept: Rows, predictors: Indices) -> int:
    """Keep the rows that have any weight, still in order, and count them."""
    count = 0
    for j in range(len(order)):
        count, predictors[j] = 0, j
        for row in order[j]:
            kept[j, np.uintp(count)] = row
            count += tallies[row].weight > 0
    return count
