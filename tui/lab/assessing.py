"""How good the learner's model is: its scores, mistakes, threshold and test rows."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial

from engine.assessment import cautions
from engine.assessment.fitting import Fit
from engine.assessment.scores import Scores, kind_of_error
from engine.errors import InputError
from engine.wording import counted
from tui.draw.bars import Bar, bar_lines
from tui.draw.canvas import Canvas, Line, Pane, Span
from tui.draw.panels import above
from tui.draw.roles import Role
from tui.draw.text import columns, paragraph
from tui.figures.core.figure import Figure, View
from tui.figures.parts.roc_curves import draw_threshold, threshold_text
from tui.figures.parts.values import error_name
from tui.lab.advice import with_keys
from tui.lab.fit_pictures import model_sections
from tui.lab.journal import Journal
from tui.lab.models import Models
from tui.lab.score_words import error_of, measures_text, model_text, score_text, written
from tui.lab.sections import Section, draw_mistakes, mistakes_text
from tui.lab.shown import Shown, bullet, cut_short

THRESHOLDS = tuple(n / 100 for n in (*range(1, 10), *range(10, 50, 2), *range(50, 100, 5)))


def held_out(fit: Fit) -> Scores:
    if not fit.validation:
        raise InputError("With no folds, no row is held out to judge by. h sets the folds.")
    return fit.validation


def model_cautions(models: Models, fit: Fit, journal: Journal) -> list[str]:
    said = [*models.row_cautions(), *journal.test_cautions(models)]
    return said + (cautions.no_better_than_guessing(fit.validation) if fit.validation else [])


def tested(models: Models) -> Fit:
    """The learner's model, with its scores on the test rows."""
    fit, test = models.fit(), models.rows.test_data
    assert test
    return fit.tested_on(test)


def _score_lines(fit: Fit, pane: Pane) -> list[Line]:
    inks = {"training": Role.TRAIN, "test": Role.TEST}
    bars = []
    for scores in filter(None, (fit.on_training, fit.validation, fit.on_test)):
        part = scores.error, inks.get(scores.rows, Role.CV)
        bars.append(Bar(kind_of_error(scores.rows), [part], error_of(scores)))
    baseline = fit.scores.baseline
    bars.append(Bar("baseline", [(baseline, Role.NOISE)], written(fit.data, baseline)))
    title = [Span(f"{error_name(fit.data)}, less is better", Role.DIM)]
    return [*paragraph(model_text(fit), pane, Role.STRONG), title, *bar_lines(bars, pane)]


def _bullets(notes: Iterable[str], pane: Pane, ink: Role = Role.TEXT) -> list[Line]:
    return [line for note in notes for line in bullet(note, pane, ink)]


def _measures(fit: Fit) -> str:
    return measures_text(fit.scores) or score_text(fit.scores)


@dataclass(frozen=True)
class ModelCard(Shown):
    """Its scores, and then the pictures that `stattutor fit` prints."""

    STEP = "view"

    fit: Fit
    cautions: tuple[str, ...]

    @cached_property
    def _sections(self) -> list[Section]:
        return list(model_sections(self.fit))

    @property
    def steps(self) -> int:
        return 1 + len(self._sections)

    def draw(self, view: View, pane: Pane) -> Canvas:
        if not view.step:
            warned = _bullets(self.cautions, pane, Role.BAD)
            notes = _bullets(self.fit.notes, pane, Role.DIM)
            return cut_short([*_score_lines(self.fit, pane), [], *warned, *notes], pane)
        section = self._sections[view.step - 1]
        if section.draw:
            return section.draw(pane)
        words = (line for text in section.words for line in paragraph(text, pane))
        return cut_short([*columns(section.table, pane, "<>>>>"), *words], pane)

    def caption(self, view: View) -> str:
        if not view.step:
            return _measures(self.fit)
        title = self._sections[view.step - 1].title
        return f"{title}." if title else score_text(self.fit.scores)

    def working(self, view: View) -> list[str]:
        if not view.step:
            said = [score_text(self.fit.scores), *self.cautions, *self.fit.notes]
            return [*map(with_keys, said)]
        section = self._sections[view.step - 1]
        table = columns(section.table, Pane(38, 0), "<>>>>")
        rows = ["  " + "".join(span.text for span in line) for line in table]
        return [*rows, *section.words] or [self.caption(view)]


@dataclass(frozen=True)
class Mistakes(Shown):
    scores: Scores

    def draw(self, view: View, pane: Pane) -> Canvas:
        return draw_mistakes(self.scores, pane)

    def caption(self, view: View) -> str:
        return score_text(self.scores)

    def describe(self, view: View) -> str:
        return mistakes_text(self.scores)

    def working(self, view: View) -> list[str]:
        how = (
            "Each count is of rows with the true class on its left and the predicted class above."
            if self.scores.data.classes
            else "A residual is the response minus its prediction. The MSE is their mean square."
        )
        return ["Each row is predicted by a model that did not see it.", how, self.describe(view)]


@dataclass(frozen=True)
class Threshold(Shown):
    """Each step is a threshold, tried on the held-out rows and never on the test rows."""

    STEP = "threshold"

    scores: Scores
    precision: bool = False

    @property
    def _own(self) -> float:
        threshold = self.scores.decision.threshold
        return 0.5 if threshold is None else threshold

    @cached_property
    def thresholds(self) -> list[float]:
        return sorted({*THRESHOLDS, self._own})

    @property
    def steps(self) -> int:
        return len(self.thresholds)

    @property
    def own_step(self) -> int:
        return self.thresholds.index(self._own)

    def at(self, view: View) -> Scores:
        decision = replace(self.scores.decision, threshold=self.thresholds[view.step])
        return replace(self.scores, decision=decision)

    def actions(self, view: View) -> Mapping[str, str]:
        return {"v": "ROC" if self.precision else "precision"}

    def act(self, key: str, view: View) -> tuple[Figure, View]:
        return replace(self, precision=not self.precision), view

    def draw(self, view: View, pane: Pane) -> Canvas:
        return draw_threshold(pane, self.at(view), precision=self.precision)

    def caption(self, view: View) -> str:
        threshold = self.thresholds[view.step]
        return f"At {threshold:g}: {threshold_text(self.at(view))}"

    def describe(self, view: View) -> str:
        return measures_text(self.at(view))

    def working(self, view: View) -> list[str]:
        return [
            "Precision is the share of the flagged rows that are right. Recall is the share of the "
            "wanted rows that are flagged. The false positive rate is the share of the others.",
            "AUC is the chance that a wanted row gets a higher probability than another row.",
            self.describe(view),
        ]


@dataclass(frozen=True)
class TestScore(Shown):
    """With no fit, the test rows are still sealed."""

    __test__ = False

    rows: int
    fit: Fit | None
    looks: tuple[str, ...]
    """Each model that has been scored on them."""

    def draw(self, view: View, pane: Pane) -> Canvas:
        if not (fit := self.fit):
            return cut_short(self._sealed(pane), pane)
        lines = _score_lines(fit, pane)
        scores = partial(cut_short, lines)
        mistakes = partial(draw_mistakes, fit.scores)
        return above(pane, scores, mistakes, (len(lines) + (pane.height > 15)) / pane.height)

    def _sealed(self, pane: Pane) -> list[Line]:
        if not self.rows:
            said = "No rows are set aside. Press h to hold some out, or to name a test file."
            return paragraph(said, pane, Role.KEY)
        said = (
            f"{counted(self.rows, 'test row')} are sealed: no figure, fit or choice has used "
            "them. When the model and its settings are final, press Enter to score it."
        )
        so_far = [[], [Span("Scored on them already", Role.STRONG)]] * bool(self.looks)
        return [*paragraph(said, pane), *so_far, *_bullets(self.looks, pane)]

    def caption(self, view: View) -> str:
        return _measures(self.fit) if self.fit else "This model has not been tested."

    def working(self, view: View) -> list[str]:
        return list(self.looks) or [self.caption(view)]


@dataclass(frozen=True)
class Cautions(Shown):
    said: tuple[str, ...]

    def draw(self, view: View, pane: Pane) -> Canvas:
        return cut_short(_bullets(self.working(view), pane), pane)

    def caption(self, view: View) -> str:
        return f"{counted(len(self.said), 'caution')}." if self.said else "No cautions."

    def working(self, view: View) -> list[str]:
        return [*map(with_keys, self.said)] or [
            "No one predictor gives the response away.",
            "Copies of a row are not common across the folds or the test rows.",
            "The model beats guessing or, with a threshold, ranks the rows better than luck.",
            "No more than one model has been scored on the test rows.",
        ]
