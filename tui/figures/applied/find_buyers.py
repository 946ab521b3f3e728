"""A threshold to slide along a model's chances, and every way to score it."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from engine.arrays import Vector
from engine.assessment.roc import Counts, Roc
from engine.assessment.scores import Decision, Scores
from engine.experiments.campaign import by_lottery, halved, profit
from engine.wording import counted
from tui.draw import numbers
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart, Stroke
from tui.draw.roles import Role
from tui.figures.applied._buyers import HELD_OUT, Buyers
from tui.figures.applied._chance_piles import draw_piles
from tui.figures.core.figure import View
from tui.figures.core.settings import setting
from tui.figures.parts.error_chart import Errors, error_chart
from tui.figures.parts.roc_curves import draw_precision, draw_roc, with_counts

THRESHOLDS = np.append(np.arange(0, 21, 2), [24, 30, 40, 50]) / 100
_THRESHOLD_AXIS = Axis("threshold", 0, THRESHOLDS[-1], percent=True)


@dataclass(frozen=True)
class FindBuyers(Buyers):
    """Caravan's held-out customers are flagged if their chance of buying reaches a threshold."""

    STEP = "threshold"
    PARTS = {"threshold": Role.FOCUS}
    FACTS = {
        "threshold": "The least chance that is flagged.",
        "flagged": "How many customers are.",
        "found": "The buyers among them.",
        "missed": "The buyers who are not flagged.",
        "false_alarms": "The flagged customers who did not buy.",
        "accuracy": "The share of all the customers that are called rightly.",
        "precision": "The share of the flagged who bought.",
        "recall": "The share of the buyers who are flagged.",
        "false_rate": "The share of the others who are flagged.",
        "auc": "The area under the ROC curve.",
        "profit": "What writing to the flagged would earn.",
        "half_step": "The highest threshold that finds half of the buyers.",
        "best_step": "The threshold with the most profit.",
    }

    steps = len(THRESHOLDS)
    show: str = setting(
        "chances",
        "Each class's chances; precision and recall by threshold, or against each other; the ROC "
        "curve; or the profit.",
        among=("chances", "rates", "precision", "roc", "profit"), key="v",
    )  # fmt: skip
    counts: bool = setting(False, "Add the confusion matrix, and the rates that come from it.")
    method: str = setting(
        "boost", "The boosted stumps' chances, those dealt out by lottery, or each of them halved.",
        among=("boost", "lottery", "halved"), key="m", label="chances",
    )  # fmt: skip
    gain: int = setting(50, "What a buyer brings in, in pounds.", within=(1, 10_000))
    cost: int = setting(5, "What each letter costs, in pounds.", within=(0, 10_000))

    @cached_property
    def scores(self) -> list[Scores]:
        """At each threshold."""
        scores = self.held_out
        if self.method != "boost":
            scores = halved(scores) if self.method == "halved" else by_lottery(scores, self.rng())
        return [replace(scores, decision=Decision(1, at)) for at in THRESHOLDS.tolist()]

    @cached_property
    def _roc(self) -> Roc:
        assert self.scores[0].roc
        return self.scores[0].roc

    @cached_property
    def _counts(self) -> list[Counts]:
        return [self._roc.at(threshold) for threshold in THRESHOLDS]

    @cached_property
    def _curves(self) -> dict[str, Vector]:
        """At each threshold. With no one flagged, the precision is NaN."""
        rates = [
            (c.precision, c.recall, c.false_positive_rate, profit(c, self.gain, self.cost))
            for c in self._counts
        ]
        names = "precision", "recall", "false_rate", "profit"
        return dict(zip(names, np.array(rates, np.float64).T, strict=True))

    def facts(self, view: View) -> dict[str, float]:
        now = self._counts[view.step]
        return {
            "threshold": THRESHOLDS[view.step],
            "flagged": now.flagged,
            "found": now.true_positives,
            "missed": now.false_negatives,
            "false_alarms": now.false_positives,
            "accuracy": 1 - self.scores[view.step].error,
            **{name: curve[view.step] for name, curve in self._curves.items()},
            "auc": self._roc.auc,
            "half_step": int(np.flatnonzero(self._curves["recall"] >= 0.5)[-1]),
            "best_step": int(self._curves["profit"].argmax()),
        }

    def caption(self, view: View) -> str:
        now, facts = self._counts[view.step], self.facts(view)
        text = (
            f"A threshold of {numbers.percent(facts['threshold'], 0)} flags "
            f"{counted(now.flagged, 'customer')}, and finds {now.true_positives} of the "
            f"{now.positives} buyers."
        )
        if self.show == "profit":
            return f"{text} At £{self.cost} a letter, the profit is {_pounds(facts['profit'])}."
        if self.show == "roc":
            return f"{text} It flags {numbers.percent(facts['false_rate'], 0)} of the others."
        if self.show != "chances" and now.flagged:
            precision, recall = facts["precision"], facts["recall"]
            return f"{text} Precision is {precision:.0%}, and recall is {recall:.0%}."
        return f"{text} The accuracy is {numbers.percent(facts['accuracy'])}."

    def draw(self, view: View, pane: Pane) -> Canvas:
        if not self.counts:
            return self._picture(view, pane)
        return with_counts(pane, partial(self._picture, view), self.scores[view.step])

    def _picture(self, view: View, pane: Pane) -> Canvas:
        scores = self.scores[view.step]
        if self.show == "chances":
            # Beside the counts there is no room to show the empty stretch up to one half.
            reach = THRESHOLDS[view.step if self.counts else -1]
            return draw_piles(pane, scores, max(0.3, 1.2 * reach))
        if self.show == "profit":
            return self._profit_chart(view, pane)
        if self.show == "rates":
            curves = [
                Errors("recall", self._curves["recall"], Role.CLASS_1),
                Errors("precision", self._curves["precision"], Role.TEST, Stroke.DOTTED),
            ]
            up = Axis("share", 0, 1, percent=True)
            return error_chart(pane, _THRESHOLD_AXIS, up, THRESHOLDS, curves, View(view.step))
        return (draw_roc if self.show == "roc" else draw_precision)(pane, scores)

    def _profit_chart(self, view: View, pane: Pane) -> Canvas:
        """Heavy losses are off the foot, so that the peak has room."""
        profits = self._curves["profit"]
        reach = max(float(profits.max()), 10.0 * self.gain)
        chart = Chart(pane, _THRESHOLD_AXIS, Axis("profit in pounds", -reach, reach))
        chart.vline(THRESHOLDS[view.step])
        chart.hline(0, Role.NOISE, "no letters")
        chart.line(THRESHOLDS, profits, Role.TEST)
        if profits[view.step] < chart.y.low:
            chart.points(THRESHOLDS[view.step], chart.y.low, Role.FOCUS, "▼")
        chart.points(THRESHOLDS[view.step], profits[view.step], Role.FOCUS)
        return chart.finish()

    def working(self, view: View) -> list[str]:
        now = self._counts[view.step]
        found, others = now.true_positives, HELD_OUT - now.positives
        if self.show == "profit":
            earned = _pounds(self._curves["profit"][view.step])
            return [
                f"Each buyer found brings in £{self.gain}, and each letter costs £{self.cost}:",
                f"  {found} × {self.gain} − {now.flagged} × {self.cost} = {earned}",
            ]
        right, alarms = found + now.true_negatives, now.false_positives
        shares = [
            ("Accuracy is those called rightly, over everyone", right, HELD_OUT),
            ("Precision is the buyers found, over all the flagged", found, now.flagged),
            ("Recall is the buyers found, over all the buyers", found, now.positives),
            ("The false positive rate is false alarms, over non-buyers", alarms, others),
        ]
        return [
            line
            for words, part, whole in shares
            if whole
            for line in (f"{words}:", f"  {part} / {whole} = {numbers.percent(part / whole)}")
        ]

    def describe(self, view: View) -> str:
        now, profits = self._counts[view.step], self._curves["profit"]
        text = (
            f"{now.true_positives} buyers are flagged, and {now.false_negatives} are not. "
            f"{now.false_positives} others are flagged, and {now.true_negatives} are not. "
        )
        if self.show == "profit":
            best = numbers.percent(THRESHOLDS[profits.argmax()], 0)
            return f"{text}The profit peaks at {_pounds(profits.max())}, at a threshold of {best}."
        if self.show == "roc":
            return f"{text}The area under the ROC curve is {self._roc.auc:.3f}."
        if self.show == "chances":
            return f"{text}The buyers' pile lies further right than the others'."
        some = [step for step in range(0, self.steps, 3) if self._counts[step].flagged]
        return text + " ".join(
            f"At {THRESHOLDS[step]:.0%}, precision is {self._curves['precision'][step]:.0%} and "
            f"recall {self._curves['recall'][step]:.0%}."
            for step in some
        )


def _pounds(amount: float) -> str:
    return f"{'−' * bool(amount < 0)}£{abs(amount):,.0f}"
