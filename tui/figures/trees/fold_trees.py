"""Each fold's own tree, pruned at one α and scored on the rows that it never saw."""

from dataclasses import dataclass
from functools import partial

from tui.draw import numbers
from tui.draw.bars import Bar
from tui.draw.canvas import Canvas, Pane
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.picking import picked_bars
from tui.figures.parts.tree_pictures import TreeView
from tui.figures.parts.tree_words import conditions
from tui.figures.parts.values import error_name, error_text
from tui.figures.trees._validated import Validated


@dataclass(frozen=True)
class FoldTrees(Validated):
    """A fold a step: the tree grown without it, beside the held-out errors so far."""

    STEP = "fold"
    FACTS = {
        "alpha": "The α that is being tested.",
        "fold_alpha": "That α times this tree's share of the rows: the α that prunes it.",
        "rows": "The rows that this fold's tree is grown on.",
        "all_rows": "The rows of all the folds.",
        "leaves": "The leaves of this fold's tree at that α.",
        "fold_error": "That tree's MSE or error rate on the fold.",
        "cv_error": "The error over all the held-out rows.",
        "different": "How many different partitions the folds' trees have.",
    }

    size: int = setting(
        5, "Test the α that prunes the tree on all the rows to about this many leaves.",
        within=(1, 1000), among=(2, 3, 5, 7), key="j", label="α for leaves",
    )  # fmt: skip

    @property
    def steps(self) -> int:
        return len(self.choice.fold_prunings)

    @property
    def _candidate(self) -> int:
        return int(abs(self.choice.pruning.leaves - self.size).argmin())

    def _shown(self, fold: int) -> TreeView:
        pruning = self.choice.fold_prunings[fold]
        is_open = pruning.is_open(self.choice.fold_subtree(fold, self._candidate))
        return TreeView(pruning.tree, self.train, is_open)

    def facts(self, view: View) -> Facts:
        choice, i = self.choice, self._candidate
        partitions = {
            frozenset(frozenset(conditions(shown.tree, leaf)) for leaf in shown.leaves.tolist())
            for shown in map(self._shown, range(self.steps))
        }
        return {
            "alpha": choice.tested[i],
            "fold_alpha": choice.fold_alpha(view.step, i),
            "rows": int(self._shown(view.step).tree.n[0]),
            "all_rows": self.train.n,
            "leaves": len(self._shown(view.step).leaves),
            "fold_error": choice.fold_errors[view.step, i],
            "cv_error": choice.curve.error[i],
            "different": len(partitions),
        }

    def caption(self, view: View) -> str:
        choice, i, shown = self.choice, self._candidate, self._shown(view.step)
        grown_on, name = int(shown.tree.n[0]), error_name(self.train)
        alpha, scaled = map(numbers.number, (choice.tested[i], choice.fold_alpha(view.step, i)))
        error = error_text(self.train, choice.fold_errors[view.step, i])
        said = (
            f"Grown on {grown_on:,} of {self.train.n:,} rows, so α = {alpha} is scaled to "
            f"{scaled}: {numbers.leaves(len(shown.leaves))}. On fold "
            f"{view.step + 1}, its {name} is {error}."
        )
        overall = f" Over all folds, CV {name} is {error_text(self.train, choice.curve.error[i])}."
        return said + overall * (view.step + 1 == self.steps)

    def draw(self, view: View, pane: Pane) -> Canvas:
        errors, step = self.choice.fold_errors[:, self._candidate], view.step
        bars = [
            Bar(f"fold {fold + 1:>2}", [(error, Role.CV)], error_text(self.train, error))
            if fold <= step
            else Bar(f"fold {fold + 1:>2}", [], "?", Role.DIM)
            for fold, error in enumerate(errors)
        ]
        title = f"Held-out {error_name(self.train)}"
        return pair(
            pane,
            partial(self._shown(step).diagram, title=f"The tree grown without fold {step + 1}"),
            lambda room: picked_bars(title, bars, step, room, errors.max()),
            0.64,
            stacked=0.55,
        )

    def working(self, view: View) -> list[str]:
        alpha, grown_on = self.choice.tested[self._candidate], int(self._shown(view.step).tree.n[0])
        return [
            f"Fewer rows mean less {self.loss_name} to save, so α is scaled by this tree's share "
            "of the rows before it prunes:",
            self.scaled_alpha(alpha, grown_on),
            f"The CV {error_name(self.train)} is the mean over all {self.train.n:,} rows, each "
            "predicted by the tree that never saw it.",
        ]

    def describe(self, view: View) -> str:
        return self._shown(view.step).in_words
