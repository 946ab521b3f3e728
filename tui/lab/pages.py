"""The lab's pages, stage by stage: what to look for, how each opens, and what Enter keeps."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, cast

import numpy as np

from engine.assessment.comparison import NAMES
from engine.assessment.fitting import MODELS
from engine.errors import InputError
from tui.analysis.command import command
from tui.analysis.question import FitPlan
from tui.figures.core.scene import Scene
from tui.lab import assessing, ranking, tuning, watching
from tui.lab.assessing import Cautions, Mistakes, ModelCard, TestScore, Threshold, held_out
from tui.lab.explaining import Importance, PartialDependence, ranked
from tui.lab.extremes import RowByRow
from tui.lab.journal import Journal, fit_command
from tui.lab.looking import Pairs, Summary, TwoColumns
from tui.lab.models import Models
from tui.lab.watching import Axes

STAGES = LOOK, WATCH, MODEL, ASSESS, EXPLAIN = "Look", "Watch", "Model", "Assess", "Explain"


@dataclass(frozen=True)
class Setup:
    """All that a page is made from."""

    models: Models
    axes: Axes
    journal: Journal


@dataclass(frozen=True)
class Page:
    stage: str
    title: str
    advice: str
    opening: Callable[[Setup], Scene]
    rests_on: Callable[[Setup], object] = lambda _: None
    """Besides the rows and the axes. When it changes, the page starts afresh."""
    model: str = ""
    """Whose settings it shows, if not those of the learner's model."""
    axes: str = ""
    """Pages with the same word here share their axes. With none, there are none to choose."""
    why_not: Callable[[Models], str] = lambda _: ""
    keep: Callable[[Setup, Scene], Models] | None = None
    """Makes the choice that is on show."""
    command: Callable[[Setup, Scene], str] | None = None

    @property
    def is_sampled(self) -> bool:
        return self.stage == WATCH and self.model != "tree"


def _places(setup: Setup) -> list[int]:
    names = [feature.name for feature in setup.models.data.features]
    return [names.index(name) for name in setup.axes]


def _two_columns(setup: Setup) -> Scene:
    across, *up = _places(setup) or [0]
    return Scene(TwoColumns(setup.models.data, *up)).at(across)


def _watched(
    title: str, advice: str, opening: Callable[[Models, Axes], Scene], model: str, **more: Any
) -> Page:
    more = {"axes": "map"} | more
    return Page(
        WATCH, title, advice, lambda s: opening(s.models, s.axes),
        lambda s: (s.models.given(model), s.models.watched_rows), model, **more,
    )  # fmt: skip


def _keep_k(setup: Setup, scene: Scene) -> Models:
    return setup.models.setting("knn", k=int(scene.fact("k"))).choosing("knn")


def _ranking(setup: Setup) -> Scene:
    figure = ranking.Ranking.of(setup.models)
    return Scene(figure).at(figure.best_step)


def _tuning(setup: Setup) -> Scene:
    figure = tuning.Swept(setup.models)
    return Scene(figure).at(figure.best_step)


def _cautions(setup: Setup) -> tuple[str, ...]:
    return tuple(assessing.model_cautions(setup.models, setup.models.fit(), setup.journal))


def _threshold(setup: Setup) -> Scene:
    scores = held_out(setup.models.fit())
    if not scores.roc:
        raise InputError("The held-out rows are all of one class, so there is no curve.")
    figure = Threshold(scores)
    return Scene(figure).at(figure.own_step)


def _keep_threshold(setup: Setup, scene: Scene) -> Models:
    threshold = cast(Threshold, scene.figure).thresholds[scene.view.step]
    return setup.models.asking(setup.models.study.asking(threshold=threshold))


def _test(setup: Setup) -> Scene:
    models, journal = setup.models, setup.journal
    test, fit = models.rows.test_data, None
    if test and journal.has_tested(models):
        fit = assessing.tested(models)
    looks = tuple(journal.looks(models).values())
    return Scene(TestScore(test.n if test else 0, fit, looks))


def _unseal(setup: Setup, _: Scene) -> Models:
    if not setup.models.rows.test:
        raise InputError("No rows are set aside. Press h to hold some out.")
    setup.journal.note_test(setup.models, assessing.tested(setup.models))
    return setup.models


def _dependence(setup: Setup) -> Scene:
    models, chosen, fit = setup.models, _places(setup), setup.models.fit()
    second = chosen[1] if len(chosen) > 1 else None
    order = [j for j in ranked(models) if j != second and not np.isnan(fit.data.x[:, j]).all()]
    scene = Scene(PartialDependence(fit, tuple(order), second))
    return scene.at(order.index(chosen[0])) if chosen and chosen[0] in order else scene


def _dependence_command(setup: Setup, scene: Scene) -> str:
    varied = cast(PartialDependence, scene.figure).at(scene.view.step).features
    names = tuple(setup.models.data.features[j].name for j in varied)
    return command(setup.models.rows.question, FitPlan(setup.models.settings(), dependence=names))


def _model(setup: Setup) -> object:
    return setup.models.settings(), setup.models.rows.decision


def _model_and_looks(setup: Setup) -> object:
    return _model(setup), len(setup.journal.looks(setup.models))


def _fitted(stage: str, title: str, advice: str, opening: Any, **more: Any) -> Page:
    usual: dict[str, Any] = {"rests_on": _model, "command": lambda s, _: fit_command(s.models)}
    return Page(stage, title, advice, opening, **usual | more)


# fmt: off
GROW = _watched(
    "Grow a tree",
    "Each split is the one that helps most on the training rows. → adds the next, and End grows "
    "the whole tree.",
    watching.growth, "tree",
)
WALK = _watched("Walk the tree", "", watching.walk, "tree", axes="")
COMPARE = Page(
    MODEL, "Compare the methods",
    "Every method gets the same folds, and tunes itself inside each. The arrows pick one, and "
    "Enter makes it your model.",
    _ranking,
    lambda s: (ranking.plan_of(s.models, *ranking.methods_of(s.models)), s.models.rows.decision),
    keep=lambda s, scene: ranking.adopted(
        s.models, cast(ranking.Ranking, scene.figure), scene.view
    ),
    command=lambda s, scene: command(
        s.models.rows.question, cast(ranking.Ranking, scene.figure).plan
    ),
)
CARD = _fitted(
    MODEL, "Your model",
    "Judge it by rows that it did not see, beside the baseline of guessing. → shows what it has "
    "learnt, m chooses another model, and o changes its settings.",
    lambda s: Scene(ModelCard(s.models.fit(), _cautions(s))), rests_on=_model_and_looks,
)
TUNE = Page(
    MODEL, "Tune a setting",
    "Each value is scored on the same held-out rows. Enter keeps the one picked, and y chooses "
    "what to try. The least of many errors is a little lucky.",
    _tuning, lambda s: (tuning.plan_of(s.models), s.models.rows.decision),
    why_not=lambda models: f"the {NAMES[models.model]} has none" * (not MODELS[models.model]),
    keep=lambda s, scene: tuning.adopted(s.models, cast(tuning.Swept, scene.figure), scene.view),
    command=lambda s, _: command(s.models.rows.question, tuning.plan_of(s.models)),
)
TEST = _fitted(
    ASSESS, "Test rows",
    "The test error is the one to report, as long as it had no part in choosing the model.",
    _test, rests_on=_model_and_looks, keep=_unseal,
)
CAUTIONS = _fitted(
    ASSESS, "Cautions",
    "Reasons to distrust a good score. No check can tell whether new rows will be like these.",
    lambda s: Scene(Cautions(_cautions(s))), rests_on=_model_and_looks,
)
PAGES = (
    Page(
        LOOK, "Summary",
        "Look for impossible values, long tails and gaps. f filters the rows. h sets test rows "
        "aside, which is best done before you look any further.",
        lambda s: Scene(Summary(s.models.data)),
    ),
    Page(
        LOOK, "Two columns",
        "→ sets each predictor against the response in turn, and y picks any two. A pattern that "
        "is too perfect may be the answer in disguise.",
        _two_columns, axes="look",
    ),
    Page(
        LOOK, "Pairs",
        "Bends, clusters, and predictors that move together show up here. → brings in the next "
        "column, and z makes room for more.",
        lambda s: Scene(Pairs(s.models.data)),
    ),
    Page(
        LOOK, "Row by row",
        "The rows in order of the response, or of the column that y picks. Home and End go to the "
        "extremes, where mistakes in a table often are.",
        lambda s: Scene(RowByRow(s.models.rows, *(j + 1 for j in _places(s)))), axes="order",
    ),
    GROW,
    _watched(
        "Prune it",
        "The weakest link saves least for each leaf that it adds. → marks it, then cuts it. "
        "Home goes back to the full tree.",
        watching.pruning, "tree",
    ),
    _watched(
        "Choose its size",
        "Cross-validation scores each pruned tree on rows that it did not see. The lab keeps the "
        "smallest within one standard error of the best. As this score chose the size, it is a "
        "little optimistic.",
        watching.at_step("tree-cv", "tree", "chosen_step"), "tree", axes="",
    ),
    WALK,
    _watched(
        "K-nearest neighbours",
        "Each place takes the vote, or mean, of its k nearest rows. Distance uses every "
        "predictor, and a different level adds 2 to its square. Picking the k with the best score "
        "flatters that score a little.",
        watching.at_step("knn-boundary", "knn", "best_step"), "knn", keep=_keep_k,
    ),
    _watched(
        "Flexibility",
        "A curve through one predictor alone. The training error falls as the curve bends more, "
        "but the error on unseen rows need not. Picking the best score flatters it a little.",
        watching.flexibility, "poly", why_not=watching.why_no_curve,
    ),
    _watched(
        "Forest",
        "Many deep trees, each on a resample of the rows, average away their noise. Each row is "
        "scored by the trees that did not draw it.",
        watching.at_step("forest", "forest", "last"), "forest",
    ),
    _watched(
        "Boosting",
        "Small trees are added one by one, each fitted to what the others have missed. Too many "
        "can overfit.",
        watching.at_step("boosting", "boost", "last"), "boost",
    ),
    COMPARE,
    CARD,
    TUNE,
    _fitted(
        ASSESS, "Mistakes",
        "Each row is predicted by a model that did not see it. Look for a pattern in the mistakes: "
        "it is something that the model has missed.",
        lambda s: Scene(Mistakes(held_out(s.models.fit()))),
    ),
    _fitted(
        ASSESS, "Threshold",
        "A lower threshold finds more of the class that you want, and raises more false alarms. "
        "Choose by what each mistake costs, and press Enter.",
        _threshold, why_not=lambda models: "needs two classes" * (models.data.classes != 2),
        keep=_keep_threshold, command=lambda s, scene: fit_command(_keep_threshold(s, scene)),
    ),
    TEST,
    CAUTIONS,
    _fitted(
        EXPLAIN, "Importance",
        "Which predictors the model relies on. That is not the same as which ones cause the "
        "response.",
        lambda s: Scene(Importance.of(s.models)), command=None,
        why_not=lambda models: "needs two or more predictors" * (models.data.p == 1),
    ),
    _fitted(
        EXPLAIN, "Partial dependence",
        "How the mean prediction moves with one predictor, or with two: y picks them. It shows "
        "what the model does, not what causes what.",
        _dependence, axes="dependence", command=_dependence_command,
    ),
)
# fmt: on
