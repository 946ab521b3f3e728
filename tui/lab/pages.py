"""The lab's pages: for each, what to look for, and the scene that it opens with."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
from rich.cells import cell_len

from engine.arrays import Vector
from engine.data.dataset import Dataset
from engine.trees.pruning import prune
from tui.figures.core import catalogue
from tui.figures.core.figure import Figure, View
from tui.figures.core.scene import Scene
from tui.figures.core.settings import settings_of
from tui.figures.parts.sampled import Sampled
from tui.figures.parts.tree_words import rule_text
from tui.lab.fit_pictures import leading_pair
from tui.lab.mistakes import Mistakes
from tui.lab.models import WORLD_ROWS, Models
from tui.lab.walker import Walker

Axes = tuple[str, ...]
"""The predictors on a map's axes; empty to leave them to the tree."""

_LEAVES_AT_FIRST = 6
_SHORT_RULE = 15
_MOST_LEAVES_TO_PRUNE = 16


@dataclass(frozen=True)
class Page:
    title: str
    advice: str
    method: str
    """Which of the models' samples it uses."""
    opening: Callable[[Models, Axes], Scene]
    has_axes: bool = True
    in_every_report: bool = False
    why_not: Callable[[Dataset], str] = lambda _: ""

    @property
    def is_walk(self) -> bool:
        return self.opening is _walk


def axes_for(models: Models, chosen: Axes) -> Axes:
    """Unless the learner has chosen, the two predictors that the tree's first splits rely on."""
    if chosen or models.data.p <= 2:
        return chosen
    return leading_pair(models.data, _importance_early_on(models))


def _importance_early_on(models: Models) -> Vector:
    """Late splits fit noise, and favour whichever predictor has the most values."""
    return models.tree.first_splits(_MOST_LEAVES_TO_PRUNE).split_importance


def _scene(models: Models, figure: Figure, *without: str) -> Scene:
    """Without the keys of these settings, or the one that changes to other data."""
    barred = ("data", *without, *["trees"] * models.served)
    names = (name for name in settings_of(type(figure)) if name not in barred)
    return Scene(figure, View(), tuple(names))


def _lessons(kind: str, models: Models, method: str, axes: Axes, **settings: Any) -> Sampled:
    """One of the lessons' figures, on the lab's rows."""
    make = cast(type[Sampled], catalogue.kind(kind))
    return make(data=models.source(method), n=WORLD_ROWS, axes=axes_for(models, axes), **settings)


def _of_the_tree(kind: str, models: Models, axes: Axes, **known: object) -> Scene:
    rules = models.rules
    figure = _lessons(
        kind, models, "tree", axes,
        criterion=rules.criterion, min_split=rules.min_split, min_leaf=rules.min_leaf,
    )  # fmt: skip
    # These are cached properties, which other pages have already worked out.
    vars(figure).update(known)
    return _scene(models, figure)


def _growth(models: Models, axes: Axes) -> Scene:
    """It opens with as many splits as a small window can show from the root down."""
    tree = models.tree
    first = tree.splits[tree.step[tree.splits] < _LEAVES_AT_FIRST]
    is_wordy = any(cell_len(rule_text(tree, node)) > _SHORT_RULE for node in first.tolist())
    too_deep = first[tree.depth[first] >= (2 if is_wordy else 3)]
    step = int(tree.step[too_deep].min(initial=_LEAVES_AT_FIRST)) - 1
    return _of_the_tree("tree-growth", models, axes, tree=tree).at(step)


def _pruning(models: Models, axes: Axes) -> Scene:
    pruning = prune(models.tree)
    scene = _of_the_tree("weakest-link", models, axes, tree=models.tree, pruning=pruning)
    small = int(np.argmax(pruning.leaves <= _MOST_LEAVES_TO_PRUNE))
    return scene.at(2 * min(small, max(0, len(pruning.leaves) - 2)))


def _validation(models: Models, axes: Axes) -> Scene:
    scene = _of_the_tree("tree-cv", models, axes, choice=models.pruning.choice)
    return scene.changed({"step": "chosen_step"})


def _walk(models: Models, _: Axes) -> Scene:
    return Scene(Walker.of(models.pruning))


def _neighbours(models: Models, axes: Axes) -> Scene:
    return _scene(models, _lessons("knn-boundary", models, "knn", axes)).changed(
        {"step": "best_step"}
    )


def _flexibility(models: Models, axes: Axes) -> Scene:
    data = models.rows("knn")
    names = [feature.name for feature in data.features]
    wanted = [*map(names.index, axes), *np.argsort(-_importance_early_on(models), kind="stable")]
    j = next(j for j in wanted if not data.features[j].qualitative)
    make = cast(type[Sampled], catalogue.kind("flexibility"))
    figure = make(data=models.world or data.columns([j]), n=WORLD_ROWS)
    return _scene(models, figure).changed({"step": "best_step"})


def _why_no_curve(data: Dataset) -> str:
    if data.classes:
        return "needs a number to predict"
    labels_only = all(feature.qualitative for feature in data.features)
    return "needs a predictor that is a number or a date" * labels_only


def _forest(models: Models, axes: Axes) -> Scene:
    return _scene(models, _lessons("forest", models, "forest", axes)).changed({"step": "last"})


def _boosting(models: Models, axes: Axes) -> Scene:
    return _scene(models, _lessons("boosting", models, "boost", axes)).changed({"step": "last"})


def _importance(models: Models, axes: Axes) -> Scene:
    figure = _lessons("importance", models, "forest", axes)
    return _scene(models, figure) if "boost" in models.methods else _scene(models, figure, "method")


def _comparison(models: Models, _: Axes) -> Scene:
    return _scene(models, models.comparing).changed({"step": "best_step"})


def _mistakes(models: Models, _: Axes) -> Scene:
    comparison = models.comparing.comparison
    return Scene(Mistakes(comparison)).at(comparison.scores.index(comparison.best))


PAGES = (
    Page(
        "Grow a tree",
        "Each split is the one that helps most on the training rows. → adds the next, and End "
        "grows the whole tree.",
        "tree", _growth,
    ),
    Page(
        "Prune it",
        "The weakest link saves least for each leaf that it adds. → marks it, then cuts it. "
        "Home goes back to the full tree.",
        "tree", _pruning,
    ),
    Page(
        "Choose its size",
        "Cross-validation scores each pruned tree on rows that it did not see. The lab keeps the "
        "smallest within one standard error of the best. As this score chose the size, it is a "
        "little optimistic.",
        "tree", _validation, has_axes=False, in_every_report=True,
    ),
    Page("Walk the tree", "", "tree", _walk, has_axes=False),
    Page(
        "K-nearest neighbours",
        "Each place takes the vote, or mean, of its k nearest rows. Distance uses every "
        "predictor, standardised, and a different level adds 2 to its square. Picking the k "
        "with the best score flatters that score a little.",
        "knn", _neighbours,
    ),
    Page(
        "Flexibility",
        "A curve through one predictor alone. The training error falls as the curve bends more, "
        "but the error on unseen rows need not. Picking the best score flatters it a little.",
        "knn", _flexibility, why_not=_why_no_curve,
    ),
    Page(
        "Forest",
        "Many deep trees, each on a resample of the rows, average away their noise. Each row is "
        "scored by the trees that did not draw it.",
        "forest", _forest,
    ),
    Page(
        "Boosting",
        "Small trees are added one by one, each fitted to what the others have missed. Too many "
        "can overfit.",
        "boost", _boosting,
        why_not=lambda data: "needs a number or two classes to predict" * (data.classes > 2),
    ),
    Page(
        "Importance",
        "Which predictors the trees relied on. That is not the same as which ones cause the "
        "response.",
        "forest", _importance, has_axes=False,
        why_not=lambda data: "needs two or more predictors" * (data.p == 1),
    ),
    Page(
        "Compare the methods",
        "Every method, with its usual settings, is scored on the same folds. One that cannot beat "
        "guessing has learnt nothing. A star marks a score that also chose a setting.",
        "knn", _comparison, has_axes=False, in_every_report=True,
    ),
    Page(
        "Mistakes",
        "Each row is predicted by a model that did not see it. Look for a pattern in the mistakes: "
        "it is something that the method has missed. z makes more room.",
        "knn", _mistakes, has_axes=False, in_every_report=True,
    ),
)  # fmt: skip
