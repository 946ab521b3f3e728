"""How many leaves each fold's tree keeps at each α."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Indices
from tui.draw import numbers
from tui.draw.canvas import Canvas, Pane, Span
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.sums import decimals_of, worked
from tui.figures.parts.values import error_name, error_text
from tui.figures.trees._table import stepped_table
from tui.figures.trees._validated import Validated

_CANDIDATES = 10


@dataclass(frozen=True)
class FoldSizes(Validated):
    """A table of the largest values of α that are tested, one a step, with each fold's leaves."""

    STEP = "α"
    FACTS = {
        "alpha": "The α that is tested.",
        "leaves": "The leaves that it gives the tree on all the rows.",
        "fewest": "The fewest leaves that it gives any fold's tree.",
        "most": "The most.",
        "uneven_step": "The first step at which the folds differ; 0 if they never do.",
    }

    fold_count: int = setting(10, "How many folds.", within=(2, 10))

    @cached_property
    def _sizes(self) -> Indices:
        """(steps, folds). Step 0 is the last subtree in the sequence: the root alone."""
        candidates = range(len(self.choice.tested))[::-1][:_CANDIDATES]
        return np.array([self.choice.fold_leaves(i) for i in candidates])

    @property
    def steps(self) -> int:
        return len(self._sizes)

    def facts(self, view: View) -> Facts:
        return {
            "alpha": self.choice.tested[-1 - view.step],
            "leaves": self.choice.pruning.leaves[-1 - view.step],
            "fewest": self._sizes[view.step].min(),
            "most": self._sizes[view.step].max(),
            "uneven_step": int((np.ptp(self._sizes, axis=1) > 0).argmax()),
        }

    def caption(self, view: View) -> str:
        i, sizes = -1 - view.step, self._sizes[view.step]
        whole = numbers.leaves(self.choice.pruning.leaves[i])
        folds = f"from {sizes.min()} to {sizes.max()}" if np.ptp(sizes) else f"{sizes[0]} each"
        return (
            f"At α = {numbers.number(self.choice.tested[i])}, the tree on all the rows keeps "
            f"{whole}. The folds' trees keep {folds}."
        )

    def draw(self, view: View, pane: Pane) -> Canvas:
        choice = self.choice
        folds = [f"{fold + 1:>2}" for fold in range(self._sizes.shape[1])]
        rows: list[list[str | Span]] = []
        for step in range(view.step + 1 if view.veiled else self.steps):
            i, sizes = -1 - step, self._sizes[step].tolist()
            whole = choice.pruning.leaves[i]
            own = [Span(str(size), Role.DIM if size == whole else Role.FOCUS) for size in sizes]
            error = Span(error_text(self.train, choice.curve.error[i]), Role.CV)
            alpha = numbers.number(choice.tested[i])
            rows.append([alpha, Span(str(whole), Role.STRONG), *own, error])
        heads = ["α", "all rows", "fold 1", *folds[1:], f"CV {error_name(self.train)}"]
        title = "Leaves kept by the tree on all the rows, and by the tree without each fold"
        return stepped_table(pane, title, heads, rows, view.step)

    def working(self, view: View) -> list[str]:
        choice, i = self.choice, len(self.choice.tested) - 1 - view.step
        low, tested = choice.pruning.alpha[i], numbers.number(choice.tested[i])
        which = [f"The root is cheapest from α = {numbers.number(low)} up. {tested} stands for it."]
        if view.step:
            ends = [low, choice.pruning.alpha[i + 1]]
            places = [decimals_of(value, 3) for value in (*ends, choice.tested[i])]
            start, end, middle = worked(lambda a, b: (a * b) ** 0.5, ends, places)
            which = [
                f"On all the rows, this size is cheapest from α = {start} to {end}. One α from "
                "the middle of that range stands for it:",
                f"  √({start} × {end}) = {middle}",
            ]
        return [
            *which,
            "Each fold scales α by its tree's share of the rows. For fold 1:",
            self.scaled_alpha(choice.tested[i], int(choice.fold_prunings[0].tree.n[0])),
        ]

    def describe(self, view: View) -> str:
        sizes = ", ".join(map(str, self._sizes[view.step]))
        return f"The leaves that each fold's tree keeps, in order: {sizes}."
