"""A subtree's cost and a link's strength, as bars and as arithmetic."""

from engine.arrays import Indices, Mask, Vector
from engine.trees.links import link_strength
from engine.trees.ties import TOLERANCE
from engine.trees.traces import link
from engine.wording import counted
from tui.draw import numbers
from tui.draw.bars import Bar, bar_chart, swatch
from tui.draw.canvas import Canvas, Pane
from tui.draw.roles import Role
from tui.figures.parts.grown import Grown
from tui.figures.parts.sums import decimals_of, worked
from tui.figures.parts.tree_words import rule_text


def cost_bars(figure: Grown, pane: Pane, leaves: Indices, loss: Vector, alpha: float) -> Canvas:
    """A bar for each subtree: its loss, then what its leaves cost. The cheapest are marked."""
    costs = loss + alpha * leaves
    cheapest = costs <= costs.min() * (1 + TOLERANCE)
    bars = [
        Bar(
            ("▸ " if least else "  ") + counted(size, "leaf  ", "leaves"),
            [(part, Role.TRAIN), (0, Role.TRAIN), (alpha * size, Role.FIT)],
            figure.total_text(cost),
            Role.FOCUS if least else Role.TEXT,
        )
        for size, part, cost, least in zip(leaves.tolist(), loss, costs, cheapest, strict=True)
    ]
    # The middle fill is skipped, so that the two parts differ clearly without colour.
    key = swatch(0, figure.loss_name, Role.TRAIN, pane) + swatch(2, "α × leaves", Role.FIT, pane)
    full = max(costs.max(), 1.1 * figure.tree.loss[0])
    return bar_chart(f"Cost at α = {numbers.short(alpha, 3)}", bars, pane, full, key)


def strength_sum(figure: Grown, is_open: Mask, node: int) -> tuple[str, str, int, str]:
    """A branch's loss as one box, its loss as it stands, its leaves and its link's strength."""
    *losses, leaves = link(figure.tree, is_open, node)

    def strength(whole: float, split: float) -> float:
        return link_strength(max(whole - split, 0.0), leaves - 1.0)

    decimals = [figure.loss_decimals] * 2 + [decimals_of(strength(*losses), 2)]
    whole, split, result = worked(strength, losses, decimals)
    return whole, split, leaves, result


def strength_working(figure: Grown, is_open: Mask, node: int) -> list[str]:
    whole, split, leaves, strength = strength_sum(figure, is_open, node)
    return [
        f"The rows at {rule_text(figure.tree, node)} have {figure.named_loss(whole)} as one box, "
        f"and {split} as {leaves} boxes. The link's strength is the saving per extra leaf:",
        f"  ({whole} − {split}) / ({leaves} − 1) = {strength}",
    ]
