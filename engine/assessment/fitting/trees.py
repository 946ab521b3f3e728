"""Fitting one tree, a forest or boosted trees."""

from dataclasses import asdict, replace
from functools import partial

import numpy as np

from engine import work
from engine.arrays import Indices
from engine.assessment.fitting.results import Model, PrunedTree
from engine.assessment.fitting.settings import GROWTH, MODELS, Settings
from engine.assessment.validation import fold_count, held_out_predictions
from engine.data.dataset import Dataset
from engine.ensembles import rounds
from engine.ensembles.boosting import BOOSTING_RULES, boost, boost_each
from engine.ensembles.forest import FOREST_RULES, Forest, grow_forest
from engine.trees.choosing import choose_alpha
from engine.trees.growth import grow
from engine.trees.pruning import prune
from engine.trees.rules import DEFAULT_RULES, Rules
from engine.wording import counted
from engine.work import stage


def fit_tree(data: Dataset, settings: Settings, folds: Indices | None) -> Model:
    """Pruned by the one-standard-error rule, or as grown when there are no folds."""
    settings, rules, notes = _rules(data, settings, DEFAULT_RULES)
    if folds is None:
        tree = grow(data, rules)
        return Model(settings, tree.predict, PrunedTree(tree, prune(tree), None), None, notes)
    choice = choose_alpha(data, rules, folds)
    tree = choice.pruning.subtree(choice.one_se)
    if tree.leaves == 1 < choice.tree.leaves:
        notes += (
            "No subtree beats the root by more than a standard error, so every split is pruned. "
            "--folds 0 keeps the tree as grown.",
        )
    details = PrunedTree(tree, choice.pruning, choice)
    return Model(settings, tree.predict, details, choice.held_out(choice.one_se), notes)


def fit_forest(data: Dataset, settings: Settings, folds: Indices | None) -> Model:
    settings, rules, notes = _rules(data, settings, FOREST_RULES)
    # A stream apart from the one that shuffles the folds.
    rng = np.random.default_rng([settings.seed, 1])

    def grown(train: Dataset) -> Forest:
        return grow_forest(train, rng, rules=rules, **settings.given("trees", "features_per_split"))

    fits = 1 if folds is None else fold_count(folds) + 1
    with work.part(0, fits):
        with stage(0, 0.9):
            forest = grown(data)
        with stage(0.9, 1):
            always_drawn = int(np.isnan(forest.oob_predictions).sum())
    if always_drawn == data.n:
        notes += ("Every tree drew every row, so there is no out-of-bag error.",)
    elif always_drawn:
        notes += (
            f"The out-of-bag error leaves out {counted(always_drawn, 'row')} that every tree drew.",
        )
    held_out = None
    if folds is not None:
        with stage(1 / fits, 1):
            held_out = held_out_predictions(data, folds, lambda train, x: grown(train).predict(x))
    used = replace(settings, trees=len(forest.trees), features_per_split=forest.features_per_split)
    return Model(used, forest.predict, forest, held_out, notes)


def fit_boost(data: Dataset, settings: Settings, folds: Indices | None) -> Model:
    settings, rules, notes = _rules(data, settings, BOOSTING_RULES)
    splits = 1 if settings.splits is None else settings.splits

    with work.part(0, 1 if folds is None else 4):
        model = boost(data, splits=splits, rules=rules, **settings.given("trees", "rate"))
    trees, held_out = len(model.trees), None
    if folds is not None:
        fit_each = partial(boost_each, trees=trees, splits=splits, rate=model.rate, rules=rules)
        with stage(1 / 4, 1):
            held_out = rounds.held_out(data, folds, fit_each)
    used = replace(settings, trees=trees, splits=splits, rate=model.rate)
    return Model(used, model.predict, model, held_out, notes)


def _rules(
    data: Dataset, settings: Settings, usual: Rules
) -> tuple[Settings, Rules, tuple[str, ...]]:
    """The rules of growth, the settings with those filled in, and what to say about them."""
    names = [name for name in GROWTH if name in MODELS[settings.model]]
    rules = replace(usual, **settings.given(*names))
    notes = []
    filled = {name: value for name, value in asdict(rules).items() if name in names}
    if not data.classes and "criterion" in names:
        filled["criterion"] = None
        if settings.criterion:
            notes.append("Regression splits by RSS, so --criterion has no effect.")
    if data.n < (needed := max(rules.min_split, 2 * rules.min_leaf)):
        notes.append(
            f"Too few rows to split: a split needs {needed:,}, and the data have {data.n:,}. "
            f"Lower --min-split (now {rules.min_split:,}) or --min-leaf (now {rules.min_leaf:,})."
        )
    return replace(settings, **filled), rules, tuple(notes)
