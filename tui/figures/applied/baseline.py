"""A model's accuracy, beside that of not trying."""

from dataclasses import dataclass

from engine.assessment.roc import Counts
from tui.draw import numbers
from tui.draw.bars import Bar, bar_chart, swatch
from tui.draw.canvas import Canvas, Pane
from tui.draw.roles import Role
from tui.figures.applied._buyers import HELD_OUT, Buyers
from tui.figures.core.figure import Facts, View

_ALL, _BY_CLASS, _BASELINE = range(3)


@dataclass(frozen=True)
class Baseline(Buyers):
    """How many of Caravan's held-out customers a model gets right: in all, then in each class, and
    then beside always saying No."""

    FACTS = {
        "accuracy": "The share of the customers that the model gets right.",
        "baseline": "The share that always saying No gets right.",
        "buyers": "The held-out customers who bought.",
        "found": "How many of those the model calls buyers.",
    }

    steps = 3

    @property
    def _counts(self) -> Counts:
        assert self.held_out.counts
        return self.held_out.counts

    def facts(self, view: View) -> Facts:
        scores, model = self.held_out, self._counts
        return {
            "accuracy": 1 - scores.error,
            "baseline": 1 - scores.baseline,
            "buyers": model.positives,
            "found": model.true_positives,
        }

    def caption(self, view: View) -> str:
        scores, model = self.held_out, self._counts
        right = f"The model gets {numbers.percent(1 - scores.error)} of the customers right"
        if view.step == _ALL:
            return f"{right}."
        if view.step == _BY_CLASS:
            return f"{right}, and {model.true_positives} of the {model.positives} buyers."
        return f"{right}. Always saying No gets {numbers.percent(1 - scores.baseline)}."

    def _rows(self, view: View) -> list[tuple[str, int | None, int]]:
        """Each bar's name, how many are right if that is shown yet, and out of how many."""
        model, told = self._counts, view.step >= _BY_CLASS
        return [
            ("non-buyers", model.true_negatives if told else None, HELD_OUT - model.positives),
            ("buyers", model.true_positives if told else None, model.positives),
            ("the model", model.true_positives + model.true_negatives, HELD_OUT),
            ("always No", HELD_OUT - model.positives, HELD_OUT),
        ][: 3 + (view.step == _BASELINE)]

    def draw(self, view: View, pane: Pane) -> Canvas:
        key = [*swatch(0, "right", Role.GOOD, pane), *swatch(2, "wrong", Role.BAD, pane)]
        bars = [_bar(*row) for row in self._rows(view)]
        return bar_chart(f"{HELD_OUT:,} held-out customers", bars, pane, HELD_OUT, key)

    def working(self, view: View) -> list[str]:
        return [
            "Divide the customers that were called rightly by all those in the bar.",
            *(
                f"  {name:<12}{right} / {of} = {numbers.percent(right / of)}"
                for name, right, of in self._rows(view)
                if right is not None
            ),
        ]

    def describe(self, view: View) -> str:
        bars = (
            f"{name}, {of:,}" if right is None else f"{name}, {right} right of {of:,}"
            for name, right, of in self._rows(view)
        )
        return f"Bars count the held-out customers: {'; '.join(bars)}."


def _bar(name: str, right: int | None, of: int) -> Bar:
    """Each place in a stack has its own fill: right, not yet told, and wrong."""
    if right is None:
        return Bar(name, [(0, Role.GOOD), (of, Role.DIM)], f"{of:,}")
    parts = [(right, Role.GOOD), (0, Role.DIM), (of - right, Role.BAD)]
    return Bar(name, parts, f"{right} of {of:,}")
