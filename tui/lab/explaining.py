"""Which predictors the learner's model relies on, and how."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from engine.arrays import Vector
from engine.assessment.fitting import Fit, PrunedTree, TunedBoosting
from engine.assessment.held_out_importance import importance_by_folds
from engine.ensembles.dependence import Dependence, partial_dependence
from engine.ensembles.forest import Forest
from tui.draw import numbers
from tui.draw.bars import Bar, bar_lines
from tui.draw.canvas import Canvas, Pane, Span
from tui.draw.roles import Role
from tui.figures.core.figure import Figure, View
from tui.figures.parts.dependence_curves import dependence_text, draw_dependence
from tui.figures.parts.values import error_name
from tui.lab.importance import own_importance, reliance, rise_text
from tui.lab.models import Models
from tui.lab.shown import Shown, listing


def shuffled(models: Models) -> tuple[str, Vector]:
    """The loss that is measured, and its rise when each predictor is shuffled."""
    fit = models.fit()
    if isinstance(fit.details, Forest | TunedBoosting):
        return own_importance(fit, fit.details)
    by_folds = partial(importance_by_folds, fit.data, fit.settings)
    rises = models.remembered("importance", fit.settings, by_folds)
    return f"held-out {error_name(fit.data)}", rises


def ranked(models: Models) -> list[int]:
    """The predictors that the model relies on most come first."""
    sizes = reliance(models.fit())
    return models.leading() if sizes is None else np.argsort(-sizes, kind="stable").tolist()


def split_drops(fit: Fit) -> Vector | None:
    match fit.details:
        case Forest() | TunedBoosting() as model:
            return model.split_importance
        case PrunedTree(tree):
            return tree.split_importance
    return None


@dataclass(frozen=True)
class Importance(Shown):
    """Largest first. Each step picks a predictor."""

    STEP = "predictor"

    names: tuple[str, ...]
    loss: str
    rises: tuple[float, ...]
    shares: tuple[float, ...]
    """Of the drop in the growth criterion. Empty for a model with no splits."""
    by_splits: bool = False

    @classmethod
    def of(cls, models: Models) -> "Importance":
        (loss, rises), drops = shuffled(models), split_drops(models.fit())
        shares = (drops / drops.sum()).tolist() if drops is not None and drops.any() else []
        names = tuple(feature.name for feature in models.data.features)
        return cls(names, loss, tuple(rises.tolist()), tuple(shares))

    @property
    def steps(self) -> int:
        return len(self.names)

    @cached_property
    def _ranked(self) -> list[int]:
        scores = self.shares if self.by_splits else self.rises
        return sorted(range(self.steps), key=lambda j: -scores[j])

    def actions(self, view: View) -> Mapping[str, str]:
        return {"v": "shuffling" if self.by_splits else "by splits"} if self.shares else {}

    def act(self, key: str, view: View) -> tuple[Figure, View]:
        return replace(self, by_splits=not self.by_splits), replace(view, step=0)

    def draw(self, view: View, pane: Pane) -> Canvas:
        scores = self.shares if self.by_splits else self.rises
        written = numbers.percent if self.by_splits else partial(rise_text, self.loss)
        first = max(0, view.step - pane.height)
        bars = [
            Bar(self.names[j], [(max(0.0, scores[j]), Role.FIT)], written(scores[j]))
            for j in self._ranked[first : view.step + pane.height]
        ]
        title = f"Rise in {self.loss} when shuffled"
        title = "Share of the splits' gain, on the training rows" if self.by_splits else title
        lines = bar_lines(bars, pane.sized(pane.width - 2), max(*scores, 0))
        return listing([Span(title, Role.STRONG)], lines, view.step - first, pane)

    def caption(self, view: View) -> str:
        j = self._ranked[view.step]
        rise = f"adds {rise_text(self.loss, self.rises[j])} to the {self.loss}"
        said = f"Shuffling {self.names[j]} {rise if self.rises[j] > 0 else 'does no harm'}."
        return said + (f" Its splits give {self.shares[j]:.1%} of the gain." if self.shares else "")

    def working(self, view: View) -> list[str]:
        return [
            "One predictor's values are shuffled among rows that the model did not see. The more "
            "the loss rises, the more the model relied on it.",
            "Two predictors that say the same thing cover for each other, so both can look weak.",
            "The splits' gain is the book's measure. It comes from the training rows, and favours "
            "a predictor with many values, even a useless one.",
        ]


@dataclass(frozen=True)
class PartialDependence(Shown):
    """Each step is a predictor. With `second`, there is a curve for several values of that."""

    STEP = "predictor"

    fit: Fit
    order: tuple[int, ...]
    second: int | None = None

    @property
    def steps(self) -> int:
        return len(self.order)

    @cached_property
    def _known(self) -> dict[int, Dependence]:
        return {}

    def at(self, step: int) -> Dependence:
        if step not in self._known:
            varied = [self.order[step], *([] if self.second is None else [self.second])]
            with np.errstate(over="ignore", invalid="ignore"):
                self._known[step] = partial_dependence(self.fit.estimate, self.fit.data, varied)
        return self._known[step]

    def draw(self, view: View, pane: Pane) -> Canvas:
        data, positive = self.fit.data, self.fit.decision.positive
        return draw_dependence(pane, self.at(view.step), data, positive, beside=self.at(0))

    def caption(self, view: View) -> str:
        return dependence_text(self.at(view.step), self.fit.data, self.fit.decision.positive)

    def working(self, view: View) -> list[str]:
        return [
            f"Each point is the mean prediction for {self.at(view.step).rows:,} training rows, "
            "with all of them given that value and everything else left as it is.",
            "A number runs through the middle 90% of its values. Where predictors move together, "
            "some of those rows are unlike any real one.",
        ]
