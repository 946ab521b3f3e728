"""What a teacher would say of each choice. Until the last step, none of it rests on a test row."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from engine.assessment import cautions
from engine.assessment.comparison import NAMES
from engine.data.describing import correlation
from engine.wording import counted, listed, quoted
from tui.analysis.project import Project
from tui.draw.numbers import number
from tui.figures.applied.each_column import EachColumn
from tui.figures.applied.hold_out import HoldOut
from tui.figures.applied.leaning import Leaning
from tui.figures.applied.look_first import LookFirst
from tui.figures.applied.one_guess import OneGuess
from tui.figures.applied.shortlist import Shortlist
from tui.figures.applied.three_scores import ROWS, ThreeScores
from tui.figures.applied.tune_one import TuneOne
from tui.figures.parts.values import error_name, guess_name

_FEW_TEST_ROWS, _PLENTY_TO_LEARN_FROM = 50, 2000
_RARE, _FEW_OF_A_CLASS = 0.15, 10
_SKEWED, _COPIES, _DWARFS = 1.2, 0.9, 10


class Remark(NamedTuple):
    words: str
    doubt: bool = False
    """It is a reason to think again."""
    advice: str = ""
    """What follows for the learner. The report is for other readers, so it has only `words`."""

    @property
    def to_learner(self) -> str:
        return f"{self.words} {self.advice}".strip()


Remarks = Iterator[Remark]


def without_flags(words: str) -> str:
    """A project has no command line, so an aside or a later sentence that names a flag goes."""
    words = re.sub(r" \(--[^()]*\)", "", words)
    return re.sub(r"(?<=\.) [^.]* --[a-z][^.]*\.", "", words)


def doubts(said: Iterable[str]) -> Remarks:
    return (Remark(without_flags(words), True) for words in said)


def on_question(figure: EachColumn, step: int) -> Remarks:
    project = figure.project
    data, name = project.data, quoted(project.choices.target)
    lacking = project.whole.column(project.choices.target).missing
    size = f"There are {project.whole.n - lacking:,} rows and {counted(data.p, 'predictor')}."
    if data.classes:
        yield Remark(
            f"{name} has {data.classes} classes, so this is classification, scored by the error "
            f"rate. {size}"
        )
        if (share := np.bincount(data.labels).min() / data.n) < _RARE / (data.classes - 1):
            yield Remark(
                f"The rarest class has only {share:.1%} of the rows. A model can score well by "
                "never predicting it.", True, "So watch the baseline.",
            )  # fmt: skip
    else:
        yield Remark(f"{name} is a number, so this is regression, scored by the MSE. {size}")
    if reason := project.whole.column(project.choices.target).left_out:
        yield Remark(f"It is an odd thing to predict: {reason}.", True)
    if lacking:
        yield Remark(f"Left out, for lack of a response: {counted(lacking, 'row')}.")


def on_holdout(figure: HoldOut, step: int) -> Remarks:
    (training, test), data = figure.sizes(step), figure.project.data
    choices = figure.project.choices
    yield Remark(
        f"{counted(test, 'row')}, drawn by lot, {'is' if test == 1 else 'are'} locked away."
    )
    if test < _FEW_TEST_ROWS:
        yield Remark("With so few test rows, the test score is rough.", True)
    elif test >= 0.9 * training and training < _PLENTY_TO_LEARN_FROM:
        yield Remark(
            "Holding out so many leaves little to learn from, which costs some accuracy.", True
        )
    else:
        yield Remark("That is enough for a fair test, and leaves plenty to learn from.")
    if (
        data.classes
        and (rarest := np.bincount(data.labels).min() * test / training) < _FEW_OF_A_CLASS
    ):
        yield Remark(
            f"Only about {rarest:.0f} of the test rows can be expected in the rarest class.", True
        )
    if choices.name in choices.spent:
        yield Remark(
            "An earlier project opened test rows of this table, so this test is less than fresh.",
            True, "What you saw then may steer your choices now.",
        )  # fmt: skip


def on_columns(figure: LookFirst, step: int) -> Remarks:
    project = figure.project
    data, choices = project.data, project.choices
    left = f", without {listed([*map(quoted, choices.drop)])}" if choices.drop else ""
    yield Remark(f"The models will have {counted(data.p, 'predictor')}{left}.")
    yield from (said := list(doubts(cautions.about_rows(data, project.folds, None))))
    if not said:
        yield Remark(
            "None gives the answer away alone.",
            advice="Only you can tell if each will be known in time.",
        )
    if not data.classes and data.y.min() > 0 and data.y.mean() > _SKEWED * np.median(data.y):
        yield Remark(
            "The response has a long tail, so a few rows will make up most of the MSE.", True,
            "Its logarithm (key l, in this step) would count misses in proportion.",
        )  # fmt: skip


def on_baseline(figure: OneGuess, step: int) -> Remarks:
    data, best = figure.project.data, figure.best
    error, least = figure.error_of(figure.guesses[step]), figure.error_of(best)
    usual = f"the {guess_name(data)}, {figure.text_of(best)}"
    if error > least:
        yield Remark(f"That is too easy to beat. Always saying {usual}, does better.", True)
    else:
        yield Remark(f"No single answer does better than {usual}.")
    size = "" if data.classes else f", or a typical miss of {number(least**0.5)}"
    yield Remark(f"The {error_name(data)} to beat is about {figure.error(least)}{size}.")


def on_setting(figure: TuneOne, step: int) -> Remarks:
    sweep, values = figure.sweep, figure.values
    (best,) = sweep.best_place
    if sweep.error[step] == sweep.error[best]:
        yield Remark("That has the least cross-validated error.")
    elif sweep.error[step] <= sweep.error[best] + sweep.se[best]:
        yield Remark(
            f"That is within a standard error of the least, at {values[best]}: a fair pick."
        )
    else:
        lure = sweep.train_error[step] < sweep.train_error[best]
        yield Remark(
            f"The cross-validated error is over a standard error lower at {values[best]}.",
            True,
            "Yours fits the training rows better, but that is no guide to new ones." * bool(lure),
        )
    if best == step == len(values) - 1 and figure.method != "forest":
        yield Remark("It is the largest on offer, so a larger one might do better still.")


def on_model(figure: Shortlist, step: int) -> Remarks:
    score, best = figure.models.scores[step], figure.models.best
    close = [s for s in figure.models.scores if figure.models.is_close(s)]
    if score not in close:
        yield Remark(
            f"It trails {figure.named(best.method)} by more than luck would explain.", True,
            "That can be worth it for a model that people can read, but say so.",
        )  # fmt: skip
    elif others := [NAMES[s.method] for s in close if s is not score]:
        yield Remark(f"No rival is clearly better, though {listed(others)} may be as good.")
        if close[0] is not score and close[0].method in ("linear", "tree"):
            yield Remark(f"The {figure.named(close[0].method)} would be easier to explain.")
    else:
        yield Remark("It is clearly the best of these.")
    yield from doubts(cautions.no_better_than_guessing(score.on_folds, "It"))
    yield Remark(f"It was chosen from {figure.project.tries} tries, so this score may flatter it.")


def on_predictor(figure: Leaning, step: int) -> Remarks:
    data, rises = figure.project.data, figure.project.importance[figure.ranked]
    name, j = quoted(figure.name(step)), figure.ranked[step]
    if rises[0] <= 0:
        yield Remark("No predictor helps on held-out rows, so there is little to explain.", True)
    elif rises[step] < rises[0] / _DWARFS:
        leader = quoted(figure.name(0))
        yield Remark(f"The model makes little use of {name}. It leans most on {leader}.", True)
    else:
        yield Remark(f"The model leans on {name}. That does not show that it is a cause.")
    if len(rises) > 2 and rises[0] > _DWARFS * max(rises[1], 0):
        leader = quoted(figure.name(0))
        yield Remark(
            f"{leader} dwarfs the rest.", True, "If it is not known in time, leave it out."
        )
    numeric = [i for i, feature in enumerate(data.features) if not feature.qualitative]
    twins = [
        quoted(data.features[i].name)
        for i in numeric
        if i != j and j in numeric and abs(correlation(data.x[:, i], data.x[:, j]) or 0) > _COPIES
    ]
    if twins:
        yield Remark(f"It goes closely with {listed(twins)}, so they may share their credit.")


def on_headline(figure: ThreeScores, step: int) -> Remarks:
    project, (_, held, test) = figure.project, figure.scores
    assert held
    assert test
    verdict = (
        "Do not report the training error: the model was fitted to those rows.",
        f"Do not report the CV error: it picked the best of {project.tries} tries.",
        "The test error is the right one: its rows had no say in any choice.",
    )[step]
    yield Remark("", ROWS[step] != "test", verdict)
    result, baseline = figure.error(test.error, test.se), figure.error(test.baseline)
    yield Remark("", advice=f"Report the test's {result}, beside {baseline} for guessing.")
    if abs(test.error - held.error) <= 2 * np.hypot(test.se, held.se):
        yield Remark("Luck can explain the gap between the test and cross-validated errors.")
    else:
        side = "above" if test.error > held.error else "below"
        yield Remark(f"The test error is well {side} the cross-validated one.", advice="Give both.")
    yield from doubts_about_test(project)


def doubts_about_test(project: Project) -> Remarks:
    test = project.tested.scores
    yield from doubts(cautions.no_better_than_guessing(test))
    yield from doubts(cautions.duplicates(project.data, project.folds * 0, test.data))
