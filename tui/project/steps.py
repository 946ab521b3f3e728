"""The project's steps. Each is a figure, whose own steps are the options to choose among."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, cast

from engine.errors import InputError
from engine.wording import listed
from tui.analysis.choices import Choices
from tui.analysis.project import Project
from tui.figures.applied.each_column import EachColumn
from tui.figures.applied.hold_out import SHARES, HoldOut
from tui.figures.applied.leaning import Leaning
from tui.figures.applied.look_first import LookFirst
from tui.figures.applied.one_guess import OneGuess
from tui.figures.applied.shortlist import Shortlist
from tui.figures.applied.three_scores import ROWS, ThreeScores
from tui.figures.applied.tune_one import TuneOne
from tui.figures.core.figure import View
from tui.figures.core.scene import Scene
from tui.figures.parts.project_step import ProjectStep, model_name
from tui.project import feedback
from tui.project.feedback import Remark, Remarks

FEWEST_ROWS = 30
Changes = dict[str, Any]


def project_of(scene: Scene) -> Project:
    return cast(ProjectStep, scene.figure).project


@dataclass(frozen=True)
class Step:
    title: str
    task: str
    figure: Callable[..., ProjectStep]
    choice: Callable[[Any, int], Changes]
    """What it means to choose one of the figure's steps."""
    feedback: Callable[[Any, int], Remarks]
    summary: Callable[[Choices], str]
    start: Callable[[Project], int] = lambda _: 0
    """The option on show before one is chosen."""

    @property
    def number(self) -> int:
        """How many steps come before it."""
        return STEPS.index(self)

    def why_fixed(self, choices: Choices) -> str:
        if choices.opened:
            return "The test rows have been opened, so every choice is final."
        if self.number <= HOLD_OUT.number < choices.done:
            return "The test rows are set aside, so this is fixed. To change it, start afresh."
        return ""

    def _is_as_chosen(self, scene: Scene) -> bool:
        choices = project_of(scene).choices
        return choices == replace(choices, **self.choice(scene.figure, scene.view.step))

    def is_chosen(self, scene: Scene) -> bool:
        return self.number < project_of(scene).choices.done and self._is_as_chosen(scene)

    def opening(self, project: Project, **settings: str) -> Scene:
        """At the learner's choice, if they have made one."""
        if self is TUNE and not settings and project.choices.picks:
            settings = {"method": next(iter(project.choices.picks))}
        first = Scene(self.figure(own=project, **settings))
        options = map(first.at, range(first.figure.steps))
        return next(filter(self._is_as_chosen, options), first.at(self.start(project)))

    def chosen(self, scene: Scene) -> Scene:
        """With the option on show taken. Whatever rested on an earlier choice is to do again."""
        done = self.number + 1
        if self is BASELINE or self._is_as_chosen(scene):  # No later step uses the guess.
            done = max(done, project_of(scene).choices.done)
        return self.changed(scene, done=done, **self.choice(scene.figure, scene.view.step))

    def changed(self, scene: Scene, **changes: Any) -> Scene:
        if reason := self.why_fixed((before := project_of(scene)).choices):
            raise InputError(reason)
        project = before.choosing(**changes)
        if project.question != before.question:
            # The models that were tried on the old columns still count as tries.
            project = project.choosing(earlier_tries=before.tries, picks={}, guess=None)
            _check(project)
        return replace(scene, figure=replace(cast(ProjectStep, scene.figure), own=project))

    def remarks(self, scene: Scene) -> list[Remark]:
        return list(self.feedback(scene.figure, scene.view.step))


def _check(project: Project) -> None:
    data, name = project.data, project.choices.target
    if not project.choices.holdout and data.n < FEWEST_ROWS:
        raise InputError(f"A project needs {FEWEST_ROWS} rows, and {data.n:,} have a '{name}'.")
    if data.y.min() == data.y.max():
        raise InputError(f"'{name}' never varies in these rows, so there is nothing to predict.")


def toggled(scene: Scene, what: str) -> Scene:
    """In the look: `what` is 'drop' or 'log', for the column on show."""
    figure, choices = cast(LookFirst, scene.figure), project_of(scene).choices
    name = figure.source(scene.view)
    if what == "drop" and name == choices.target:
        raise InputError("This is the response. Press → for the predictors.")
    puts_back = what == "drop" and name in choices.drop
    if name not in figure.project.sealed.train.sources and not puts_back:
        raise InputError(f"'{name}' is left out: {figure.columns[name].left_out or 'your choice'}.")
    names = {*getattr(choices, what)} ^ {name}
    changes = {"log": tuple(sorted({*choices.log} - {name})), what: tuple(sorted(names))}
    return LOOK.changed(scene, done=LOOK.number, **changes)


def retasked(scene: Scene) -> Scene:
    """In the first step: the column on show as the response, with the other kind of task."""
    asked = ASK.chosen(scene)
    task = "regression" if project_of(asked).data.classes else "classification"
    return ASK.changed(asked, task=task)


def _response(figure: EachColumn, step: int) -> Changes:
    name = figure.column(View(step)).name
    return {"target": name} | ({} if name == figure.project.choices.target else {"task": None})


def _first_usable(project: Project) -> int:
    """A table often starts with an identifier, which nobody wants to predict."""
    return next((j for j, column in enumerate(project.whole.columns) if not column.left_out), 0)


def _columns(choices: Choices) -> str:
    parts = [f"without {listed(choices.drop)}"] * bool(choices.drop)
    return "; ".join(parts + [f"log of {listed(choices.log)}"] * bool(choices.log)) or "as they are"


ASK = Step(
    "Ask",
    "What do you want to predict? Go through the columns with the arrows, and choose the response. "
    "Pick one that somebody would want to know before they could measure it.",
    EachColumn,
    _response,
    feedback.on_question,
    lambda c: f"predict {c.target}",
    start=_first_usable,
)
HOLD_OUT = Step(
    "Hold out",
    "Lock some rows away before you look any closer. More of them give a steadier test, and leave "
    "fewer to learn from. This choice cannot be changed afterwards.",
    HoldOut,
    lambda _, step: {"holdout": SHARES[step]},
    feedback.on_holdout,
    lambda c: f"{c.holdout:.0%} of the rows",
    start=lambda _: SHARES.index(0.2),  # It cannot be undone, so a hasty Enter must do no harm.
)
LOOK = Step(
    "Look",
    "See each column beside the response. Will you know it when you have to predict? If not, it "
    "is a leak: press u to leave it out. To tame a long tail, press l for its logarithm.",
    LookFirst,
    lambda *_: {},
    feedback.on_columns,
    lambda c: f"the columns, {_columns(c)}",
)
BASELINE = Step(
    "Baseline",
    "Suppose that you had no model, and gave the same answer for every row. Choose the answer that "
    "a model ought to be measured against.",
    OneGuess,
    lambda figure, step: {"guess": figure.guesses[step]},
    feedback.on_baseline,
    lambda _: "the score to beat is set",
)
TUNE = Step(
    "Tune",
    "Choose this method's setting, and it joins your shortlist. Press m for another method: there "
    "are KNN, a forest and boosting. Tune as many as you like.",
    TuneOne,
    lambda f, step: {"picks": {**f.project.choices.picks, f.method: f.values[step]}},
    feedback.on_setting,
    lambda c: "; ".join(model_name(*pick) for pick in c.picks.items()),
)
COMPARE = Step(
    "Compare",
    "Here is your shortlist, with a linear model and a pruned tree as rivals. Choose the final "
    "model. Weigh each gap against its standard error.",
    Shortlist,
    lambda figure, step: {"final": figure.models.scores[step].method},
    feedback.on_model,
    lambda c: model_name(c.final, c.picks.get(c.final)),
)
EXPLAIN = Step(
    "Explain",
    "See what your model leans on, and which way. Does it make sense? This is your last chance to "
    "catch a leak. Then choose the predictor that your report will explain.",
    Leaning,
    lambda figure, step: {"featured": figure.name(step)},
    feedback.on_predictor,
    lambda c: c.featured,
)
TEST = Step(
    "Test, once",
    "Which of these errors will you report? Say so before you see them all. Choosing opens the "
    "test rows, and after that no choice can be changed.",
    ThreeScores,
    lambda _, step: {"headline": ROWS[step]},
    feedback.on_headline,
    lambda _: "opened",
)
STEPS = (ASK, HOLD_OUT, LOOK, BASELINE, TUNE, COMPARE, EXPLAIN, TEST)
