"""Every method's cross-validated error, on the same folds."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from engine.assessment.comparison import CANDIDATES, NAMES, Comparison, Score, compare
from engine.ensembles.forest import default_features_per_split
from engine.wording import capitalised, counted
from tui.draw import numbers
from tui.draw.axis import Axis
from tui.draw.canvas import Box, Canvas, Pane, Span
from tui.draw.chart import Chart
from tui.draw.panels import above
from tui.draw.roles import Role
from tui.draw.text import sheet
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.sampled import Sampled, Source, data_setting
from tui.figures.parts.values import error_name, error_text, gap_text, guess_name

_SHORT = NAMES | {"forest": "forest"}
_UNITS = {"leaves": "leaf", "trees": "tree", "splits": "split"}
_QUICK = tuple(method for method in CANDIDATES if method != "bart")
_ROWS_A_METHOD = 5
_LEAST_CHART = 48
"""Any narrower, and the methods' names are cut short."""


@dataclass(frozen=True)
class CompareMethods(Sampled):
    """Each method's cross-validated error and standard error. Each step picks a method.

    Guessing predicts the mean or the commonest class. A method that cannot run is listed with
    the reason. Each method chooses its own settings inside each fold.
    """

    STEP = "method"
    CROSS_VALIDATES = True
    FACTS = {
        "method": "The picked method.",
        "cv_error": "Its cross-validated MSE or error rate.",
        "cv_se": "The standard error of that.",
        "gap": "How far it is behind the best method.",
        "gap_se": "The standard error of that gap, from losses paired row by row.",
        "best": "The method with the least error.",
        "best_step": "That method's step.",
    }
    has_truth = False

    data: Source = data_setting("carseats", ("carseats", "hitters"))
    methods: tuple[str, ...] = setting(_QUICK, f"Any of: {', '.join(CANDIDATES)}.")
    fold_count: int = setting(10, "The number of folds.", within=(2, 20))
    trees: int = setting(
        100, "The trees in each forest, and in boosting if `splits` is given.",
        within=(1, 2000), among=(100, 500), key="a",
    )  # fmt: skip
    splits: int = setting(
        0, "The splits in each boosted tree; 0 to tune them and the trees.", within=(0, 32)
    )
    rate: float = setting(0.1, "λ, the share of each boosted tree.", within=(0.001, 1.0))

    @cached_property
    def comparison(self) -> Comparison:
        trees: dict[str, float] = {"trees": self.trees}
        size = trees | {"splits": self.splits} if self.splits else {}
        given = {"bagging": trees, "forest": trees, "boost": size | {"rate": self.rate}}
        folds = self.folds(self.fold_count)
        return compare(self.train, folds, self.methods, self.seed + self.resamples, given)

    @property
    def steps(self) -> int:
        return len(self.comparison.scores)

    def facts(self, view: View) -> Facts:
        comparison = self.comparison
        score, best = comparison.scores[view.step], comparison.best
        gap, gap_se = comparison.gap(score, best)
        return {
            "method": NAMES[score.method],
            "cv_error": score.error,
            "cv_se": score.se,
            "gap": gap,
            "gap_se": gap_se,
            "best": NAMES[best.method],
            "best_step": comparison.scores.index(best),
        }

    def _given(self, method: str) -> str:
        """The settings that a method did not choose for itself."""
        trees, rate = counted(self.trees, "tree"), f"λ = {self.rate:g}"
        size = f"{trees} of {counted(self.splits, 'split')}, " * bool(self.splits)
        m = default_features_per_split(self.train)
        given = {"bagging": trees, "forest": f"{trees}, m = {m}", "boost": size + rate}
        return given.get(method, "")

    def _title(self, score: Score) -> str:
        name = capitalised(NAMES[score.method])
        if score.method == "guess":
            return f"{name} the {guess_name(self.train)}"
        parts = {"given": self._given(score.method), "chose": _chosen(score)}
        detail = "; ".join(f"{how} {what}" for how, what in parts.items() if what)
        return f"{name} ({detail})" if detail else name

    def caption(self, view: View) -> str:
        score, best = self.comparison.scores[view.step], self.comparison.best
        error = error_text(self.train, score.error, score.se)
        caption = f"{self._title(score)}: CV {error_name(self.train)} {error}."
        if view.veiled:
            return caption
        if score.error == best.error:
            return f"{caption} No method here does better."
        gap, se = self.comparison.gap(score, best)
        verdict = "too close to call" if self.comparison.is_close(score) else "a clear gap"
        return f"{caption} Behind by {gap_text(self.train, gap, se)}: {verdict}."

    def draw(self, view: View, pane: Pane) -> Canvas:
        scores = self.comparison.scores
        given = "; ".join(
            f"{_SHORT[s.method]} {text}" for s in scores if (text := self._given(s.method))
        )
        notes = [f"Given: {given}"] * bool(given)
        notes += [f"No {NAMES[method]}: {why}" for method, why in self.comparison.refused]
        room = max(0, pane.height - self.steps - 3)
        lines = [[Span(pane.shorten(note, pane.width), Role.DIM)] for note in notes[:room]]
        share = 1 - len(lines) / pane.height
        return above(pane, partial(self._chart, view), partial(sheet, lines), share)

    def _chart(self, view: View, pane: Pane) -> Canvas:
        data, scores = self.train, self.comparison.scores
        reach = 1.05 * max(score.error + score.se for score in scores) or 1.0
        x = Axis(f"CV {error_name(data)} (less is better)", 0, reach, percent=bool(data.classes))
        names = [_SHORT[score.method] for score in scores]
        tallest = min(pane.height, _ROWS_A_METHOD * len(scores) + 4)
        chosen = [_chosen(score) for score in scores]
        left = pane.width - max(pane.measure(text) + 2 if text else 0 for text in chosen)
        left = max(left, _LEAST_CHART) if pane.width >= _LEAST_CHART + 16 else pane.width
        y = Axis.of_levels("method", names, reverse=True)
        chart = Chart(pane.sized(width=left, height=tallest), x, y)
        if not view.veiled:
            chart.vline(self.comparison.best.error)
        for i, score in enumerate(scores):
            chart.canvas.name(names[i], Box(0, chart.row(i), left, 1))
            if view.veiled and i > view.step:
                chart.text(reach / 2, i, "?", Role.DIM)
                continue
            ink = Role.FOCUS if i == view.step else Role.CV
            low, high = (chart.column(max(0, score.error + side * score.se)) for side in (-1, 1))
            whisker = "├" + "─" * (high - low - 1) + "┤" * (high > low)
            chart.canvas.write(low, chart.row(i), whisker, ink)
            chart.points(score.error, i, ink, "◆" if i == view.step else "●")
            text = error_text(data, score.error)
            after = high + 2 + len(text) <= left
            chart.canvas.write(high + 2 if after else low - 1 - len(text), chart.row(i), text, ink)
        chart.key("± 1 standard error", "├●┤", Role.CV)
        canvas = Canvas(pane)
        canvas.paste(chart.finish(), 0, 0)
        if left < pane.width:
            canvas.write(left + 2, 0, "chose", Role.STRONG)
            for i, text in enumerate(chosen[: view.step + 1 if view.veiled else None]):
                shown = pane.shorten(text, pane.width - left - 2)
                end = canvas.write(left + 2, chart.row(i), shown, Role.DIM)
                canvas.name("chose", Box(left + 2, chart.row(i), end - left - 2, 1))
        return canvas

    def working(self, view: View) -> list[str]:
        comparison, data, number = self.comparison, self.train, numbers.number
        score = comparison.scores[view.step]
        lines = [
            f"Each row is predicted by a model fitted to the other folds, and every method gets "
            f"the same folds. The CV {error_name(data)} is the mean of the {data.n:,} losses:",
            f"  {numbers.short(score.error * data.n, 6)} / {data.n:,} "
            f"= {error_text(data, score.error)}",
            "Its standard error is their standard deviation over √n:",
            f"  {number(score.se * np.sqrt(data.n))} / √{data.n} = {number(score.se)}",
            "A gap is called clear when it is over twice its own standard error. That is a rough "
            "guide, since the folds share training rows.",
        ]
        if score.chosen:
            lines.append(
                "Each fold chose its own settings, by cross-validation within its training rows. "
                "So the rows that score this method had no say in tuning it."
            )
        return [*lines, *(f"No {NAMES[method]}: {why}" for method, why in comparison.refused)]

    def describe(self, view: View) -> str:
        ranked = self.comparison.ranked
        scores = "; ".join(
            f"{self._title(s)} {error_text(self.train, s.error, s.se)}" for s in ranked
        )
        return f"CV {error_name(self.train)} and its standard error, best first: {scores}."


def _chosen(score: Score) -> str:
    """What a method chose for itself, over the folds."""
    parts = []
    for name, values in score.chosen.items():
        low, high = min(values), max(values)
        span = f"{low}–{high}" if low < high else str(low)
        one = _UNITS.get(name)
        parts.append(f"{span} {one if high == 1 else name}" if one else f"{name} = {span}")
    return ", ".join(parts)
