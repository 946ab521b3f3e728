"""One split, scored by error rate, Gini and entropy."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Indices
from engine.trees.impurity import IMPURITIES, gain, weighted
from tui.draw import numbers
from tui.draw.canvas import Canvas, Pane, Span
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.draw.text import columns, sheet
from tui.figures.core.figure import Facts, Figure, View
from tui.figures.parts.sums import worked
from tui.figures.parts.values import class_look
from tui.figures.trees._class_dots import MEASURES, draw_dots

_WHOLE = np.array([80, 20])
_SMALL = 10
_ACROSS = 20


@dataclass(frozen=True)
class SplitScores(Figure):
    """Ten rows leave a box of 80 and 20. The step is how many of them are of the rarer class."""

    STEP = "mix"
    FACTS = {
        "gini_before": "The Gini index of the whole box.",
        "gini": "That of the two leaves, weighted by their rows.",
        "plain_gini": "Their plain average, which is the wrong way to combine them.",
        "error_drop": "How far the split lowers the error rate.",
        "gini_drop": "How far it lowers the Gini index.",
        "entropy_drop": "How far it lowers the entropy.",
        "error_step": "The first step at which it lowers the error rate.",
    }
    steps = _SMALL + 1

    def facts(self, view: View) -> Facts:
        leaves = _leaves(view.step)
        return {
            "gini_before": float(IMPURITIES["gini"](_WHOLE)),
            "gini": weighted(IMPURITIES["gini"], leaves),
            "plain_gini": IMPURITIES["gini"](leaves).mean(),
            **{f"{name}_drop": _drop(name, view.step) for name in MEASURES},
            "error_step": next(step for step in range(self.steps) if _drop("error", step)),
        }

    def caption(self, view: View) -> str:
        large, small = map(_mix, _leaves(view.step))
        said = f"A box of {_mix(_WHOLE)} is split into {large} and {small}."
        if view.veiled:
            return said
        lowered = _lowered(view.step)
        if len(lowered) in (0, len(MEASURES)):
            return f"{said} {'All three measures fall' if lowered else 'No measure changes'}."
        return f"{said} {' and '.join(lowered)} fall, but the error rate does not."

    def draw(self, view: View, pane: Pane) -> Canvas:
        leaves = _leaves(view.step)

        def dots(room: Pane) -> Canvas:
            canvas, y = Canvas(room), 0
            spacing = 2 if room.width >= 2 * _ACROSS else 1
            for name, counts in zip(("Large leaf", "Small leaf"), leaves, strict=True):
                canvas.write(0, y, f"{name}: {_mix(counts)}", Role.STRONG)
                draw_dots(canvas, 0, y + 1, counts.tolist(), _ACROSS, spacing)
                y += 2 + -(-int(counts.sum()) // _ACROSS)
            return canvas

        def row(label: str, values: list[str], ink: Role = Role.TEXT) -> list[Span]:
            return [Span(text, ink) for text in (label, *values)]

        def table(room: Pane) -> Canvas:
            def own(counts: Indices) -> list[str]:
                return [f"{IMPURITIES[name](counts):.3f}" for name in MEASURES]

            after = [f"{weighted(IMPURITIES[name], leaves):.3f}" for name in MEASURES]
            # From the rounded values, so that the column can be checked by eye.
            drops = [
                numbers.fixed(float(a) - float(b), 3)
                for a, b in zip(own(_WHOLE), after, strict=True)
            ]
            hidden = ["?"] * len(MEASURES)
            rows = [
                row("", list(MEASURES.values()), Role.HEADING),
                row("large leaf", own(leaves[0])),
                row("small leaf", own(leaves[1])),
                [],
                row("before the split", own(_WHOLE)),
                row("after, weighted", hidden if view.veiled else after),
                row("drop", hidden if view.veiled else drops, Role.FOCUS),
            ]
            return sheet(columns(rows, room, "<>>>"), room)

        return pair(pane, dots, table, 0.38, stacked=0.45)

    def working(self, view: View) -> list[str]:
        leaves, small = _leaves(view.step), _SMALL / _WHOLE.sum()
        lines = ["Each leaf counts in proportion to its rows."]
        for name, label in MEASURES.items():
            scores = IMPURITIES[name](leaves).tolist()
            first, second, total = worked(lambda a, b: (1 - small) * a + small * b, scores, [3] * 3)
            lines.append(f"For {label}:")
            lines.append(f"  {1 - small:g} × {first} + {small:g} × {second} = {total}")
        return lines

    def describe(self, view: View) -> str:
        lowered = " and ".join(_lowered(view.step))
        return f"With the leaves weighted by their rows, this split lowers {lowered or 'nothing'}."


def _leaves(step: int) -> Indices:
    small = np.array([_SMALL - step, step])
    return np.array([_WHOLE - small, small])


def _drop(name: str, step: int) -> float:
    return gain(IMPURITIES[name], _leaves(step))


def _lowered(step: int) -> list[str]:
    return [label for name, label in MEASURES.items() if _drop(name, step)]


def _mix(counts: Indices) -> str:
    return " ".join(f"{count} {class_look(code)[0]}" for code, count in enumerate(counts))
