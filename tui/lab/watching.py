"""The lessons' figures, on the lab's rows and with the learner's settings."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from rich.cells import cell_len

from engine.assessment.fitting import PrunedTree
from tui.figures.core import catalogue
from tui.figures.core.figure import View
from tui.figures.core.scene import Scene
from tui.figures.core.settings import settings_of
from tui.figures.parts.grown import Grown
from tui.figures.parts.tree_words import rule_text
from tui.lab.models import WORLD_ROWS, Models
from tui.lab.walker import Walker

Axes = tuple[str, ...]
"""The predictors on a figure's axes; empty to leave them to the figure."""

_LEAVES_AT_FIRST = 6
_SHORT_RULE = 15
_MOST_LEAVES_TO_PRUNE = 16
_MOST_TREES = 2000


def _lessons(kind: str, models: Models, model: str, axes: Axes, **more: Any) -> Scene:
    """Unless the learner has chosen, the axes are those that a tree's first splits rely on."""
    make, data = catalogue.kind(kind), models.data
    if not axes and data.p > 2:
        axes = tuple(data.features[j].name for j in models.leading()[:2])
    given = models.given(model)
    given |= {"m": given["features_per_split"]} if "features_per_split" in given else {}
    given |= {"trees": min(given["trees"], _MOST_TREES)} if "trees" in given else {}
    given |= {
        "data": models.world or (data if model == "tree" else models.watched),
        "n": WORLD_ROWS,
        "axes": axes,
    }
    given |= {"seed": models.rows.question.seed, "fold_count": models.rows.question.folds or 10}
    names = settings_of(make)
    figure = make(**{name: value for name, value in (given | more).items() if name in names})
    barred = ("data", *["trees"] * models.served)
    return Scene(figure, View(), tuple(name for name in names if name not in barred))


def at_step(kind: str, model: str, step: str) -> Callable[[Models, Axes], Scene]:
    """Opens a kind of figure at the step that one of its facts names, or at the last."""
    return lambda models, axes: _lessons(kind, models, model, axes).changed({"step": step})


def growth(models: Models, axes: Axes) -> Scene:
    """It opens with as many splits as a small window can show from the root down."""
    scene = _lessons("tree-growth", models, "tree", axes)
    tree = cast(Grown, scene.figure).tree
    first = tree.splits[tree.step[tree.splits] < _LEAVES_AT_FIRST]
    is_wordy = any(cell_len(rule_text(tree, node)) > _SHORT_RULE for node in first.tolist())
    too_deep = first[tree.depth[first] >= (2 if is_wordy else 3)]
    return scene.at(int(tree.step[too_deep].min(initial=_LEAVES_AT_FIRST)) - 1)


def pruning(models: Models, axes: Axes) -> Scene:
    scene = _lessons("weakest-link", models, "tree", axes)
    leaves = cast(Grown, scene.figure).pruning.leaves
    small = int(np.argmax(leaves <= _MOST_LEAVES_TO_PRUNE))
    return scene.at(2 * min(small, max(0, len(leaves) - 2)))


def walk(models: Models, _: Axes) -> Scene:
    return Scene(Walker.of(cast(PrunedTree, models.fit("tree").details)))


def flexibility(models: Models, axes: Axes) -> Scene:
    data = models.watched
    names = [feature.name for feature in data.features]
    wanted = [*map(names.index, axes), *models.leading()]
    j = next(j for j in wanted if not data.features[j].qualitative)
    alone = data.columns([j]).rows(~np.isnan(data.x[:, j]))
    scene = _lessons("flexibility", models, "", (names[j],), data=models.world or alone)
    return scene.changed({"step": "best_step"})


def why_no_curve(models: Models) -> str:
    if models.data.classes:
        return "needs a number to predict"
    labels_only = all(feature.qualitative for feature in models.data.features)
    return "needs a predictor that is a number or a date" * labels_only
