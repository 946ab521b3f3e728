"""Fitting one tree, a forest, boosted trees or BART."""

from dataclasses import asdict, replace
from functools import cache, partial
from typing import Any

import numpy as np

from engine.arrays import Indices, Matrix
from engine.assessment.fitting.results import Model, PrunedTree, TunedBoosting
from engine.assessment.fitting.settings import GROWTH, Settings
from engine.assessment.validation import held_out_predictions, make_folds, refitting
from engine.data.dataset import Dataset
from engine.ensembles import bart
from engine.ensembles.boosting import BOOSTING_RULES, DEFAULT_RATE, boost
from engine.ensembles.forest import (
    DEFAULT_TREES,
    FOREST_RULES,
    forest_estimates,
    grow_forest,
    most_trees,
)
from engine.ensembles.tuning import MOST_TREES, FoldBoosting, Trial, best_of
from engine.errors import InputError
from engine.trees.choosing import choose_alpha
from engine.trees.growth import Presorted, grow
from engine.trees.pruning import prune
from engine.trees.rules import DEFAULT_RULES, Rules
from engine.wording import counted
from engine.work import stage

OWN_FOLDS = 5


def fit_tree(data: Dataset, settings: Settings, folds: Indices | None) -> Model:
    """Pruned by the one-standard-error rule, or as grown when there are no folds."""
    settings, rules, notes = _rules(data, settings, DEFAULT_RULES)
    if folds is None:
        tree = grow(data, rules)
        return Model(settings, tree.estimate, PrunedTree(tree, prune(tree), None), None, notes)
    choice = choose_alpha(data, rules, folds)
    tree = choice.pruning.subtree(choice.one_se)
    if tree.leaves == 1 < choice.tree.leaves:
        notes += (
            "No subtree beats the root by more than a standard error, so every split is pruned. "
            "--folds 0 keeps the tree as grown.",
        )
    details = PrunedTree(tree, choice.pruning, choice)
    return Model(settings, tree.estimate, details, partial(choice.estimates, choice.one_se), notes)


def fit_forest(
    data: Dataset, settings: Settings, folds: Indices | None, quickly: bool = False
) -> Model:
    """`quickly` keeps no forest: its trees are grown when it is asked for estimates."""
    settings, rules, notes = _rules(data, settings, FOREST_RULES)
    usual = min(DEFAULT_TREES, most_trees(data, rules))
    trees = usual if settings.trees is None else settings.trees
    if settings.trees is None and usual < DEFAULT_TREES:
        notes += (f"To save memory, the forest has {trees} trees. Raise --min-leaf for more.",)
    growth = _generator(settings), trees, settings.features_per_split, rules

    def estimate(train: Dataset, x: Matrix) -> Matrix:
        return forest_estimates(train, x, *growth)

    held_out = None if folds is None else partial(held_out_predictions, data, folds, estimate)
    if quickly:
        return Model(settings, partial(estimate, data), None, held_out, notes)
    forest = grow_forest(data, *growth)
    always_drawn = int(forest.samples.all(axis=0).sum())
    if always_drawn == data.n:
        notes += ("Every tree drew every row, so there is no out-of-bag error.",)
    elif always_drawn:
        notes += (
            f"The out-of-bag error leaves out {counted(always_drawn, 'row')} that every tree drew.",
        )
    used = replace(settings, trees=trees, features_per_split=forest.features_per_split)
    return Model(used, forest.estimate, forest, held_out, notes)


def fit_boost(data: Dataset, settings: Settings, folds: Indices | None) -> Model:
    """With no folds given, it makes its own to choose the trees and to measure importance."""
    settings, rules, notes = _rules(data, settings, BOOSTING_RULES, ("min_split", "min_leaf"))
    if data.n < 2 or (data.classes and data.y.min() == data.y.max()):
        needs = f"rows of two classes of '{data.target.name}'" if data.classes else "two rows"
        raise InputError(f"Boosting needs at least {needs}.")
    rng, rate = _generator(settings), DEFAULT_RATE if settings.rate is None else settings.rate
    own_folds = make_folds(data.n, OWN_FOLDS, rng) if folds is None else folds
    with stage(0, 0.01):
        on_folds = FoldBoosting(Presorted.of(data), own_folds, rate, rules, settings.seed % 2**63)

    trials: tuple[Trial, ...] = ()
    splits, trees = settings.splits, settings.trees
    tuned = 0.01 if splits and trees else 0.9
    if splits is None or trees is None:
        with stage(0.01, tuned):
            trials = on_folds.trials(splits, trees)
        splits, trees = best_of(trials).splits, best_of(trials).trees
        if settings.trees is None and trees > 0.95 * MOST_TREES:
            notes += (f"No more than {MOST_TREES:,} trees are tried. A higher --rate needs fewer.",)
    with stage(tuned, 1):
        model = boost(data, rng, trees, splits, rate, rules)
    free = tuple(name for name in ("trees", "splits") if getattr(settings, name) is None)
    details = TunedBoosting(model, trials, cache(partial(on_folds.held_out, splits, trees)), free)
    held_out = None if folds is None else lambda: details.cross_validate()[0]
    used = replace(settings, trees=trees, splits=splits, rate=rate)
    return Model(used, model.estimate, details, held_out, notes)


def fit_bart(data: Dataset, settings: Settings, folds: Indices | None) -> Model:
    usual = {"trees": bart.TREES, "burn_in": bart.BURN_IN, "sweeps": bart.SWEEPS}
    used: dict[str, Any] = usual | settings.given(*usual)
    rng = _generator(settings)

    def sampled(train: Dataset) -> bart.Bart:
        return bart.sample_bart(train, rng, **used)

    model, held_out = sampled(data), refitting(sampled, data, folds)
    return Model(replace(settings, **used), model.estimate, model, held_out, ())


def _generator(settings: Settings) -> np.random.Generator:
    """A stream apart from the one that shuffles the folds."""
    return np.random.default_rng([settings.seed, 1])


def _rules(
    data: Dataset, settings: Settings, usual: Rules, names: tuple[str, ...] = GROWTH
) -> tuple[Settings, Rules, tuple[str, ...]]:
    """The rules of growth, the settings with those filled in, and what to say about them."""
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
