"""The learner chooses the splits, and plays against the greedy rule."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from engine.trees.cuts import Cut, score_cuts, tree_from_cuts
from engine.trees.lookahead import best_two_levels
from engine.trees.ties import TOLERANCE
from engine.trees.traces import splits_in_order, total_loss
from engine.trees.tree import Tree
from engine.wording import counted
from tui.draw.canvas import Canvas, Pane
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, Figure, View
from tui.figures.core.settings import setting
from tui.figures.parts.grown import CHECKERBOARD
from tui.figures.parts.sampled import Source, data_setting
from tui.figures.parts.tree_pictures import TreeView
from tui.figures.parts.tree_words import box_name, rule_text
from tui.figures.trees._cuttable import Cuttable

_SPLITS = 3


@dataclass(frozen=True)
class TreeByHand(Cuttable):
    """Three splits of the learner's own, beside the greedy rule's three.

    The steps run through every cut of every box. `c` makes the one shown, and `u` undoes it.
    """

    STEP = "cut"
    FACTS = {
        "splits": "How many splits the learner has made.",
        "rss": "The RSS that they leave.",
        "unsplit": "The RSS with no split.",
        "greedy_rss": "The RSS that the greedy rule's three splits leave.",
    }
    has_crosshair = False

    data: Source = data_setting(CHECKERBOARD)
    min_split: int = setting(2, "The fewest rows in a node that may be split.", within=(2, 1000))
    min_leaf: int = setting(1, "The fewest rows on each side of a split.", within=(1, 1000))
    solved: bool = setting(False, "Show the best first cut with one more on each side of it.")
    moves: tuple[Cut, ...] = field(default=(), kw_only=True)

    @property
    def resample(self) -> str:
        """Other rows could leave one side of the learner's cut empty, but other noise cannot."""
        return super().resample if self.data == CHECKERBOARD else ""

    @cached_property
    def _made(self) -> tuple[Cut, ...]:
        self.need_numbers()
        return tuple(best_two_levels(self.train, self.rules)) if self.solved else self.moves

    @cached_property
    def _own(self) -> Tree:
        return tree_from_cuts(self.train, self._made)

    @cached_property
    def _greedy(self) -> Tree:
        return self.tree.first_splits(_SPLITS)

    @cached_property
    def choices(self) -> list[Cut]:
        """Every cut that could come next."""
        if len(self._made) == _SPLITS:
            return []
        leaves = self._own.apply(self.train.x)
        return [
            (leaf, j, s)
            for leaf in self._own.is_leaf.nonzero()[0].tolist()
            for j in range(self.train.p)
            if self._own.n[leaf] >= self.min_split
            for s in score_cuts(self.train.rows(leaves == leaf), j, self.rules).s.tolist()
        ]

    @property
    def steps(self) -> int:
        return max(1, len(self.choices))

    def _tried(self, view: View) -> Tree:
        """The learner's tree, with the cut on offer."""
        return tree_from_cuts(self.train, [*self._made, *self.choices[view.step : view.step + 1]])

    def actions(self, view: View) -> Mapping[str, str]:
        moves = {"c": "cut here", "v": "next axis or box"} if self.choices else {}
        return moves | ({"u": "undo"} if self._made else {})

    def act(self, key: str, view: View) -> tuple[Figure, View]:
        if key == "v":
            later = range(view.step, self.steps)
            here = self.choices[view.step][:2]
            step = next((i for i in later if self.choices[i][:2] != here), 0)
            return self, replace(view, step=step)
        moves = (*self._made, self.choices[view.step]) if key == "c" else self._made[:-1]
        figure = replace(self, moves=moves, solved=False)
        return figure, replace(view, step=0 if key == "c" else figure.choices.index(self._made[-1]))

    def facts(self, view: View) -> Facts:
        return {
            "splits": len(self._made),
            "rss": total_loss(self._own),
            "unsplit": self.tree.loss[0],
            "greedy_rss": total_loss(self._greedy),
        }

    def caption(self, view: View) -> str:
        total, own, greedy = self.total_text, total_loss(self._own), total_loss(self._greedy)
        if self.choices:
            tried, leaf = self._tried(view), self.choices[view.step][0]
            return (
                f"Split {len(self._made) + 1} of {_SPLITS}: {rule_text(tried, leaf)} would save "
                f"{total(tried.drop(tried.loss)[leaf])} of your RSS of {total(own)}.{self.left_out}"
            )
        verdict = "You beat the greedy rule." if own < greedy else "Press u, and try another way."
        if abs(own - greedy) <= TOLERANCE * self.tree.loss[0]:
            verdict = "It is a draw."
        return f"Your splits leave RSS {total(own)}, and the greedy ones {total(greedy)}. {verdict}"

    def _boxes(self, tree: Tree, marked: tuple[int, ...] = ()) -> TreeView:
        return TreeView(tree, self.train, ~tree.is_leaf, marked)

    def draw(self, view: View, pane: Pane) -> Canvas:
        def titled(name: str, made: Tree, boxes: TreeView, room: Pane) -> Canvas:
            canvas, splits = Canvas(room), counted(made.leaves - 1, "split")
            rss = self.total_text(total_loss(made))
            canvas.write(0, 0, f"{name}, {splits}: RSS {rss}", Role.HEADING)
            below = room.sized(height=room.height - 1)
            canvas.paste(boxes.partition(below, self.plane, view), 0, 1)
            return canvas

        offered = self.choices[view.step][:1] if self.choices else ()
        return pair(
            pane,
            partial(titled, "Yours", self._own, self._boxes(self._tried(view), offered)),
            partial(titled, "Greedy", self._greedy, self._boxes(self._greedy)),
        )

    def working(self, view: View) -> list[str]:
        def story(tree: Tree) -> list[str]:
            nodes, drops = splits_in_order(tree).tolist(), tree.drop(tree.loss)
            return [
                f"{rule_text(tree, node)} in {box_name(tree, node)} saves "
                f"{self.total_text(drops[node])}."
                for node in nodes
            ] or ["None yet."]

        return [
            f"With no split, the RSS is {self.total_text(self.tree.loss[0])}.",
            " ".join(["Your splits:", *story(self._own)]),
            " ".join(["The greedy splits:", *story(self._greedy)]),
        ]

    def describe(self, view: View) -> str:
        own, greedy = (self._boxes(tree).in_words for tree in (self._own, self._greedy))
        return f"Your boxes: {own} The greedy boxes: {greedy}"
