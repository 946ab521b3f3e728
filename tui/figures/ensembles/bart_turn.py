"""BART's sampler, one proposal at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.ensembles.bart.chain import MIN_LEAF
from engine.experiments.bart_turns import Sum, Turn
from tui.draw import numbers
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart, Stroke
from tui.draw.marks import DOT
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.ensembles._nudged import TREE, TREES, Nudged
from tui.figures.parts.on_curve import two

_PROPOSED, _DECIDED = range(2)
_MILD = 0.1
_EXAMPLES: dict[str, Callable[[Turn], bool]] = {
    "grow": lambda turn: turn.move == "grow" and turn.chance == 1,
    "change": lambda turn: turn.move == "change" and turn.taken and turn.rise < 0,
    "bad_prune": lambda turn: turn.move == "prune" and not turn.taken and turn.rise > _MILD,
    "mild_prune": lambda turn: (
        turn.move == "prune" and turn.taken and turn.rise < _MILD and 0.01 < turn.chance < 0.99
    ),
}


@dataclass(frozen=True)
class BartTurn(Nudged):
    """Three of BART's trees take turns. A turn is two steps: the proposal, and what came of it.

    An example that this chain never meets is step 0.
    """

    SWEEPS = 250
    PARTS = {"proposal": Role.FOCUS, "tree": TREE}
    FACTS = {
        "sweep": "Which round of turns this is.",
        "tree": "Whose turn it is, from 1.",
        "move": "grow, prune or change.",
        "chance": "The chance that the proposal is accepted.",
        "taken": "1 if it is, and otherwise 0.",
        "rss": "The RSS of the partial residuals about the means of the tree's leaves.",
        "new_rss": "The same for the proposed tree.",
        "train_error": "The training MSE of the sum of the trees.",
        "grow_step": "The first proposal to grow that is sure to be accepted.",
        "bad_prune_step": "The first prune that adds over a tenth to the RSS, and is refused.",
        "change_step": "The first change that fits better, and is accepted.",
        "mild_prune_step": "The first prune that adds less, is in doubt, and is accepted.",
        "grow_result": "The step after `grow_step`.",
        "bad_prune_result": "The step after `bad_prune_step`.",
        "change_result": "The step after `change_step`.",
        "mild_prune_result": "The step after `mild_prune_step`.",
    }

    steps = 2 * TREES * SWEEPS

    def _at(self, view: View) -> tuple[Turn, bool]:
        """The turn, and whether it has been decided."""
        return self.turns[view.step // 2], view.step % 2 == _DECIDED

    def _state(self, view: View) -> Sum:
        turn, decided = self._at(view)
        return turn.after if decided else turn.before

    @cached_property
    def _examples(self) -> dict[str, float]:
        steps: dict[str, float] = {}
        for name, fits in _EXAMPLES.items():
            first = next((i for i, turn in enumerate(self.turns) if fits(turn)), 0)
            steps |= {f"{name}_step": 2 * first + _PROPOSED, f"{name}_result": 2 * first + _DECIDED}
        return steps

    def facts(self, view: View) -> Facts:
        turn, _ = self._at(view)
        return {
            "sweep": turn.sweep,
            "tree": turn.b + 1,
            "move": turn.move,
            "chance": turn.chance,
            "taken": int(turn.taken),
            "rss": turn.rss[0],
            "new_rss": turn.rss[1],
            "train_error": self._state(view).mse(),
            **self._examples,
        }

    def caption(self, view: View) -> str:
        turn, decided = self._at(view)
        whose = f"Sweep {turn.sweep}, tree {turn.b + 1}"
        if decided:
            verdict = "accepted" if turn.taken else "refused"
            return (
                f"{whose}: the proposal's chance was {_chance_text(turn)}, and it was {verdict}. "
                f"The leaves get new heights, and the training MSE is {two(turn.after.mse())}."
            )
        return f"{whose}: {_proposal_text(turn)}? {_effect_text(turn)}"

    def first_panel(self, view: View, pane: Pane) -> Canvas:
        return self.sum_chart(view, pane, self._state(view))

    def second_panel(self, view: View, pane: Pane) -> Canvas:
        turn, decided = self._at(view)
        chart = self.tree_chart(pane, "partial residual", turn.partial)
        grid, cut = chart.lattice(2)[0], turn.new_cut or turn.old_cut
        if turn.new_cut and turn.old_cut and not decided:
            chart.vline(turn.old_cut, TREE)
        if cut is not None:
            chart.vline(cut, Role.DIM if decided else Role.FOCUS)
        tree = self._state(view).trees[turn.b]
        chart.points(self.train.x[:, 0], turn.partial, Role.DATA, DOT)
        chart.line(grid, tree(grid), TREE, f"tree {turn.b + 1}")
        if turn.proposal and not decided:
            within = (turn.span[0] <= grid) & (grid < turn.span[1])
            heights = np.where(within, turn.proposal(grid), np.nan)
            chart.line(grid, heights, Role.FOCUS, "proposed", Stroke.DASHED)
        _label(chart, turn, decided, 0.5 if cut is None else cut)
        return chart.finish()

    def working(self, view: View) -> list[str]:
        turn, decided = self._at(view)
        lines = [
            f"A dot is a row's Y, less the mean of Y and every tree but tree {turn.b + 1}. "
            "The move and its place are picked at random.",
        ]
        if turn.proposal:
            old, new = turn.rss
            lines += ["With each leaf at its dots' mean:", f"  RSS now       {two(old)}"]
            lines.append(f"  RSS proposed  {two(new)}")
        if decided or not view.veiled:
            lines.append(
                "The chance weighs that change, against the noise and a liking for small trees. "
                f"Here it is {_chance_text(turn)}."
                if turn.proposal
                else _effect_text(turn)
            )
        return lines

    def describe(self, view: View) -> str:
        turn, _ = self._at(view)
        cuts = self._state(view).trees[turn.b].cuts
        places = f"cuts at X = {', '.join(map(two, cuts))}" if len(cuts) else "has no cut"
        low, high = two(turn.partial.min()), two(turn.partial.max())
        return f"Tree {turn.b + 1} {places}. Its partial residuals run from {low} to {high}."


def _label(chart: Chart, turn: Turn, decided: bool, at: float) -> None:
    """Beside the cut, along whichever edge of the plot the dots there are further from."""
    text, ink = f"{turn.move}?", Role.FOCUS
    if decided:
        text, ink = ("✓ accepted", Role.GOOD) if turn.taken else ("✗ refused", Role.BAD)
    x, leftwards = turn.before.data.x[:, 0], at > 0.6
    near = turn.partial[np.abs(x - at + (0.15 if leftwards else -0.15)) < 0.2]
    edge = chart.y.low if near.max(initial=0) > -near.min(initial=0) else chart.y.high
    chart.text(at, edge, text, ink, dx=-len(text) - 1 if leftwards else 2)


def _proposal_text(turn: Turn) -> str:
    if turn.move == "grow" and turn.new_cut is not None:
        return f"grow a leaf into two, at X = {two(turn.new_cut)}"
    if turn.old_cut is None:
        return f"{turn.move} a cut"
    moved = f" to {two(turn.new_cut)}" if turn.new_cut is not None else ""
    return f"{turn.move} the cut at X = {two(turn.old_cut)}{moved}"


def _effect_text(turn: Turn) -> str:
    if turn.proposal:
        old, new = map(two, turn.rss)
        return f"With each leaf at its mean, the RSS would go from {old} to {new}."
    if turn.move != "grow" and turn.old_cut is None:
        return "This tree has no cut, so that cannot be done."
    if turn.new_cut is not None and not turn.span[0] < turn.new_cut < turn.span[1]:
        return "That is outside the part of the tree that was picked, so it cannot be done."
    return f"That cannot be done: it would leave a leaf with under {MIN_LEAF} rows."


def _chance_text(turn: Turn) -> str:
    return "under 1%" if 0 < turn.chance < 0.01 else numbers.percent(turn.chance, 0)
