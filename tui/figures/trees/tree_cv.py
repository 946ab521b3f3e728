"""The cross-validated error of each pruned subtree."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from engine.arrays import Indices, Mask, Vector
from tui.draw import numbers
from tui.draw.canvas import Canvas, Pane
from tui.draw.panels import is_wide, pair
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.cv_chart import cv_chart
from tui.figures.parts.values import error_name, error_text
from tui.figures.trees._validated import Validated

_MOST_STEPS = 80


@dataclass(frozen=True)
class TreeCv(Validated):
    """CV error with its error bars, beside the subtree at the marker. Step 0 is the root alone.

    Of a long sequence, the steps visit every small subtree and a spread of the large ones.
    """

    STEP = "subtree"
    FACTS = {
        "leaves": "This subtree's leaves.",
        "alpha": "The α from which it is best.",
        "cv_error": "Its cross-validated MSE or error rate.",
        "cv_se": "The standard error of that.",
        "train_error": "Its training MSE or error rate.",
        "best_step": "The step with the least CV error.",
        "best_leaves": "That subtree's leaves.",
        "limit": "The least CV error plus its standard error.",
        "chosen_step": "The step of the smallest subtree within that limit.",
        "chosen_leaves": "That subtree's leaves.",
        "subtrees": "How many subtrees there are in the sequence.",
    }

    marks: bool = setting(True, "Whether to mark the least error and the one-SE choice.")
    rule: bool = setting(
        True, "If false, the marks leave the one-SE choice for the learner to find."
    )
    panel: str = setting(
        "tree", "What is beside the curve. A tall pane always has the tree.",
        among=("tree", "none"), key="v", label="beside it",
    )  # fmt: skip

    @cached_property
    def subtrees(self) -> Indices:
        """Each step's place in the pruning sequence."""
        choice = self.choice
        count = len(choice.pruning.alpha)
        if count <= _MOST_STEPS:
            return np.arange(count)[::-1]
        spread = count - np.geomspace(1, count, _MOST_STEPS).round().astype(np.intp)
        return np.unique([*spread, choice.best, choice.one_se])[::-1]

    @property
    def steps(self) -> int:
        return len(self.subtrees)

    @property
    def has_truth(self) -> bool:
        return self.world is not None

    @cached_property
    def _test_errors(self) -> Vector | None:
        return self.choice.pruning.errors(self.test) if self.test else None

    def facts(self, view: View) -> Facts:
        choice, i = self.choice, self.subtrees[view.step]
        pruning, places = choice.pruning, self.subtrees.tolist()
        return {
            "leaves": pruning.leaves[i],
            "alpha": pruning.alpha[i],
            "cv_error": choice.curve.error[i],
            "cv_se": choice.curve.se[i],
            "train_error": pruning.loss[i] / self.train.n,
            "best_step": places.index(choice.best),
            "best_leaves": pruning.leaves[choice.best],
            "limit": choice.limit,
            "chosen_step": places.index(choice.one_se),
            "chosen_leaves": pruning.leaves[choice.one_se],
            "subtrees": len(pruning.alpha),
        }

    def _size(self, i: int) -> str:
        return numbers.leaves(self.choice.pruning.leaves[i])

    def _with_se(self, i: int) -> tuple[str, str]:
        """The error, and its standard error to the same decimals."""
        error, se = self.choice.curve.error[i], self.choice.curve.se[i]
        text = error_text(self.train, error)
        if self.train.classes or "e" in text:
            return text, error_text(self.train, se)
        return text, numbers.fixed(se, len(text.partition(".")[2]))

    def caption(self, view: View) -> str:
        choice, i = self.choice, int(self.subtrees[view.step])
        pruning, (error, se) = choice.pruning, self._with_se(i)
        said = (
            f"{self._size(i)}, cheapest from α = {numbers.number(pruning.alpha[i])}: "
            f"CV {error_name(self.train)} {error} ± {se}, "
            f"training {error_text(self.train, pruning.loss[i] / self.train.n)}."
        )
        if not (self.marks and self.rule):
            return said
        if i == choice.one_se:
            least = "also has" if i == choice.best else "is within one SE of"
            return f"{said} The one-SE choice: it {least} the least CV error."
        if i == choice.best:
            return f"{said} The least CV error. The one-SE rule takes {self._size(choice.one_se)}."
        return f"{said} The one-SE rule takes {self._size(choice.one_se)}."

    def is_open(self, view: View) -> Mask:
        return self.choice.pruning.is_open(int(self.subtrees[view.step]))

    def draw(self, view: View, pane: Pane) -> Canvas:
        i = int(self.subtrees[view.step])

        def curve(room: Pane) -> Canvas:
            chart = cv_chart(room, self.choice, i, marks=self.marks, rule=self.rule)
            if view.truth and self._test_errors is not None:
                chart.line(self.choice.pruning.leaves, self._test_errors, Role.TEST, "test")
            return chart.finish()

        if self.panel == "none" and is_wide(pane):
            return curve(pane)
        tree = partial(self.tree_view(view).diagram, title=f"The subtree with {self._size(i)}")
        return pair(pane, curve, tree, 0.52, stacked=0.56)

    def working(self, view: View) -> list[str]:
        choice, i = self.choice, int(self.subtrees[view.step])
        least, se = self._with_se(choice.best)
        loss = "0 if right and 1 if wrong" if self.train.classes else "its squared miss"
        return [
            f"Each of the {len(choice.fold_prunings)} folds grows a tree without its own rows, "
            f"and prunes it at α = {numbers.number(choice.tested[i])}, inside this subtree's range "
            "of α. That α is first scaled by the share of the rows that the tree was grown on.",
            f"Each held-out row scores {loss}. The CV error is the mean of these "
            f"{self.train.n:,} scores, and its standard error is their standard deviation ÷ √n:",
            "  {} ± {}".format(*self._with_se(i)),
            f"The least CV error is at {self._size(choice.best)}. Add its standard error:",
            f"  {least} + {se} ≈ {error_text(self.train, self.choice.limit)}",
            f"The smallest subtree at or under that has {self._size(choice.one_se)}.",
        ]

    def describe(self, view: View) -> str:
        choice = self.choice
        named = sorted({*self.subtrees[:8].tolist(), choice.best, 0}, reverse=True)
        errors = "; ".join(f"{self._size(i)}, {self._with_se(i)[0]}" for i in named)
        return f"CV error by size: {errors}. {super().describe(view)}"
