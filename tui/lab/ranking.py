"""Every method on the same folds, worked out and shown one at a time."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

from engine.assessment.comparison import CANDIDATES, NAMES, Comparison, Score, cost
from engine.assessment.fitting import Settings
from engine.assessment.scores import Decision
from engine.errors import InputError
from engine.wording import capitalised
from tui.analysis.comparing import MOST_FOR_BART, Compared, compare_methods
from tui.analysis.question import ComparePlan
from tui.draw.canvas import Canvas, Line, Pane, Span, width_of
from tui.draw.roles import Role
from tui.draw.text import columns, paragraph
from tui.figures.core.figure import View
from tui.figures.parts.values import gap_text
from tui.lab.advice import with_keys
from tui.lab.models import SERVED_TREES, Models
from tui.lab.score_words import choices_text, comparison_cells, settings_text, verdict
from tui.lab.shown import Shown, listing

_KNN_IS_SLOWEST = 20_000
"""Rows. It may compare every pair of them."""
_LEAST_WHISKERS = 10


def methods_of(models: Models) -> list[str]:
    """Those that apply. BART is slow, so on a large table it waits to be the learner's model."""
    is_wanted = models.data.n <= MOST_FOR_BART or models.model == "bart"
    with_bart = is_wanted and not models.served
    methods = sorted(CANDIDATES, key=cost)
    methods.sort(key=lambda method: method == "knn" and models.data.n > _KNN_IS_SLOWEST)
    return [m for m in methods if not models.why_not(m) and (m != "bart" or with_bart)]


def plan_of(models: Models, *methods: str) -> ComparePlan:
    """Bagging is the forest with every predictor drawn, so it takes the forest's settings."""
    owners = dict.fromkeys("forest" if method == "bagging" else method for method in methods)
    given = tuple(Settings(model, **own) for model in owners if (own := models.given(model)))
    return ComparePlan(methods, SERVED_TREES if models.served else None, given)


def waiting_methods(models: Models) -> list[str]:
    """Those with no result for the present settings. Guessing is too quick to wait for."""
    methods = (method for method in methods_of(models) if method != "guess")
    return [m for m in methods if not models.knows(f"compare {m}", plan_of(models, m))]


def compare_one(models: Models, method: str) -> Compared | str:
    """A method's result, or why it has none."""
    plan = plan_of(models, method)

    def attempt() -> Compared | str:
        try:
            return compare_methods(models.rows.sealed, plan)
        except InputError as error:
            return str(error)

    return models.remembered(f"compare {method}", plan, attempt)


@dataclass(frozen=True)
class Ranking(Shown):
    """The methods that have finished, in the order that they run, so that no line moves."""

    STEP = "method"

    models: Models
    results: tuple[Compared, ...]
    refused: tuple[tuple[str, str], ...]
    waiting: tuple[str, ...]

    @classmethod
    def of(cls, models: Models) -> Ranking:
        results, refused, waiting = [], [], waiting_methods(models)
        for method in (m for m in methods_of(models) if m not in waiting):
            if isinstance(found := compare_one(models, method), str):
                refused.append((method, found))
            else:
                results.append(found)
        if not results:
            raise InputError(refused[0][1])
        return cls(models, tuple(results), tuple(refused), tuple(waiting))

    @cached_property
    def comparison(self) -> Comparison:
        wanted = self.models.rows.decision
        scores = []
        for result in self.results:
            (score,) = result.comparison.scores
            decision = Decision(wanted.positive) if score.method == "guess" else wanted
            scores.append(replace(score, on_folds=replace(score.on_folds, decision=decision)))
        return Comparison(scores[0].on_folds.data, tuple(scores), self.refused)

    @property
    def plan(self) -> ComparePlan:
        """For the command that repeats what has finished."""
        return plan_of(self.models, *(score.method for score in self.comparison.scores))

    @property
    def steps(self) -> int:
        return len(self.results)

    @property
    def best_step(self) -> int:
        return self.comparison.scores.index(self.comparison.best)

    def draw(self, view: View, pane: Pane) -> Canvas:
        comparison = self.comparison
        cells = [comparison_cells(score, comparison) for score in comparison.scores]
        rows: list[list[str | Span]] = [[Span(head, Role.DIM) for head in cells[0]]]
        for score, own in zip(comparison.scores, cells, strict=True):
            ink = Role.GOOD if score is comparison.best else Role.TEXT
            mine = "*" * bool(self._given(score))
            name = NAMES[score.method] + mine + " ★" * (score is comparison.best)
            rows.append([Span(text, ink) for text in (name, *list(own.values())[1:])])
        rows += [[Span(NAMES[method], Role.DIM), Span("…", Role.DIM)] for method in self.waiting]
        head, *lines = columns(rows, pane.sized(pane.width - 2), "<" + ">" * len(rows[0]))
        if (room := pane.width - 4 - width_of(head, pane)) >= _LEAST_WHISKERS:
            head.append(Span("  less is better" if room >= 14 else "", Role.DIM))
            for line, score in zip(lines, comparison.scores, strict=False):
                line += self._whiskers(score, room)
        done = f"Every method has finished. {verdict(comparison)}"
        rare = "If one class is rare, go by the AUC, where 0.5 is luck."
        notes = [done * (not self.waiting), rare * ("AUC" in cells[0]), *self._notes()]
        inside = pane.sized(pane.width - 2)
        lines += [[], *(line for n in notes if n for line in paragraph(n, inside, Role.DIM))]
        return listing(head, lines, view.step, pane)

    def _whiskers(self, score: Score, room: int) -> Line:
        scores = self.comparison.scores
        least, most = min(s.error - s.se for s in scores), max(s.error + s.se for s in scores)
        low, middle, high = (
            round((score.error + side * score.se - least) / ((most - least) or 1) * (room - 1))
            for side in (-1, 0, 1)
        )
        bar = " " * low + "─" * (middle - low) + "●" + "─" * (high - middle)
        return [Span("  " + bar, Role.CV)]

    def _given(self, score: Score) -> str:
        own = self.models.tuned.get("forest" if score.method == "bagging" else score.method, {})
        ignored = "features_per_split" if score.method == "bagging" else ""
        return settings_text({name: value for name, value in own.items() if name != ignored})

    def _notes(self) -> list[str]:
        notes = [f"No {NAMES[method]}: {why}" for method, why in self.refused]
        if any(map(self._given, self.comparison.scores)):
            notes.insert(0, "* With your settings. If these folds chose them, they flatter it.")
        could_run = not (self.models.why_not("bart") or self.models.served)
        if could_run and "bart" not in methods_of(self.models):
            notes.append("To save time, BART is left out until it is your model (m).")
        remarks = (remark for result in self.results for remark in result.remarks)
        return [*notes, *dict.fromkeys(map(with_keys, remarks))]

    def _settings(self, score: Score) -> str:
        parts = {"given": self._given(score), "chose": choices_text(score)}
        return "; ".join(f"{how} {what}" for how, what in parts.items() if what)

    def caption(self, view: View) -> str:
        comparison = self.comparison
        score, data = comparison.scores[view.step], comparison.data
        name, settings = NAMES[score.method], self._settings(score)
        said = capitalised(name) + f" ({settings})" * bool(settings)
        gap, se = comparison.gap(score, comparison.best)
        if not gap:
            return f"{said}: no method{' so far' * bool(self.waiting)} does better."
        how = "too close to call" if comparison.is_close(score) else "a clear gap"
        return f"{said}: behind by {gap_text(data, gap, se, digits=4)}, {how}."

    def describe(self, view: View) -> str:
        scores = self.comparison.scores
        said = (f"{NAMES[s.method]}: {text}." for s in scores if (text := self._settings(s)))
        left = ", ".join(NAMES[method] for method in self.waiting)
        return " ".join([*said, *[f"Stopped before {left}."] * bool(left)])

    def working(self, view: View) -> list[str]:
        return [
            f"Each of {self.comparison.data.n:,} rows is predicted by a model fitted to the other "
            "folds. Every method gets the same folds, and tunes itself within their training rows.",
            "± is one standard error. A gap is called clear when it is over twice its own standard "
            "error, from losses paired row by row.",
            self.describe(view),
            *self._notes(),
        ]


def adopted(models: Models, ranking: Ranking, view: View) -> Models:
    method = ranking.comparison.scores[view.step].method
    if method == "guess":
        raise InputError("Guessing is only the baseline. The arrows pick a method.")
    if method == "bagging":
        return models.setting("forest", features_per_split=models.data.p).choosing("forest")
    return models.choosing(method)
