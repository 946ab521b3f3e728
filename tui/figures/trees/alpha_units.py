"""One pruning sequence in the units of three programs."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Matrix
from engine.trees.costs import ccp_alpha, complexity_parameter
from tui.draw import numbers
from tui.draw.canvas import Canvas, Pane
from tui.figures.core.figure import Facts, View
from tui.figures.parts.grown import Grown
from tui.figures.parts.sums import decimals_of, worked
from tui.figures.trees._table import stepped_table

_SUBTREES = 10


@dataclass(frozen=True)
class AlphaUnits(Grown):
    """A regression tree's smallest subtrees, one a step, each with α, ccp_alpha and cp."""

    SHOWS_MAP = False
    STEP = "subtree"
    FACTS = {
        "leaves": "This subtree's leaves.",
        "alpha": "The α from which it is best.",
        "ccp_alpha": "The same in scikit-learn: α ÷ n.",
        "cp": "The same in rpart: α ÷ the root's RSS.",
        "rows": "n, the number of rows.",
        "root_rss": "The root's RSS.",
    }

    @cached_property
    def _table(self) -> Matrix:
        """A row a step: leaves, RSS, α, ccp_alpha and cp."""
        self.need_numbers()
        pruning, n, root = self.pruning, self.train.n, self.tree.loss[0]
        units = [(ccp_alpha(a, n), complexity_parameter(a, root)) for a in pruning.alpha]
        table = np.column_stack([pruning.leaves, pruning.loss, pruning.alpha, units])
        return table[::-1][:_SUBTREES]

    @property
    def steps(self) -> int:
        return len(self._table)

    def facts(self, view: View) -> Facts:
        leaves, _, alpha, ccp, cp = self._table[view.step].tolist()
        return {
            "leaves": leaves,
            "alpha": alpha,
            "ccp_alpha": ccp,
            "cp": cp,
            "rows": self.train.n,
            "root_rss": self.tree.loss[0],
        }

    def caption(self, view: View) -> str:
        leaves, _, *prices = self._table[view.step].tolist()
        alpha, ccp, cp = map(numbers.number, prices)
        return (
            f"The subtree with {numbers.leaves(leaves)} takes over at "
            f"α = {alpha}. That is ccp_alpha = {ccp} in scikit-learn, and cp = {cp} in rpart."
        )

    def draw(self, view: View, pane: Pane) -> Canvas:
        rows = [
            [f"{leaves:.0f}", self.total_text(rss), *map(numbers.number, prices)]
            for leaves, rss, *prices in self._table.tolist()
        ]
        n, root = self.train.n, self.total_text(self.tree.loss[0])
        heads = ["leaves", "RSS", "     α", f"  ccp_alpha (α ÷ {n:,})", f"  cp (α ÷ {root})"]
        return stepped_table(pane, "Where each subtree takes over", heads, rows, view.step)

    def working(self, view: View) -> list[str]:
        alpha = self._table[view.step, 2]

        def divided(by: float, decimals: int | None) -> str:
            places = [decimals_of(alpha, 3), decimals, decimals_of(alpha / (by or 1), 3)]
            return "  {} / {} = {}".format(*worked(lambda a, b: a / (b or 1), [alpha, by], places))

        return [
            "Dividing every cost by the same number leaves the same subtree cheapest.",
            "scikit-learn divides by n, which turns the RSS into the MSE:",
            divided(self.train.n, 0),
            "rpart divides by the root's RSS:",
            divided(self.tree.loss[0], self.decimals),
        ]

    def describe(self, view: View) -> str:
        sizes = "; ".join(f"{row[0]:.0f} from α = {numbers.number(row[2])}" for row in self._table)
        return f"The table has a row for each number of leaves: {sizes}."
