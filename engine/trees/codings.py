"""Other ways to hand a tree its predictors: as labels, as codes, or with useless ones added."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.data.dataset import MISSING, Dataset, Variable
from engine.errors import InputError

MAX_CODED_LEVELS = 200


def as_labels(data: Dataset, names: Sequence[str]) -> Dataset:
    """The named predictors as qualitative, with a level for each value that occurs."""
    x, features = data.x.copy(), list(data.features)
    for name in names:
        if not features[j := data.column_of(name)].qualitative:
            values, x[:, j] = np.unique(x[:, j], return_inverse=True)
            labels = (MISSING if np.isnan(value) else f"{value:.15g}" for value in values)
            features[j] = Variable(name, tuple(labels))
    return replace(data, x=x, features=tuple(features))


def integer_coded(data: Dataset) -> Dataset:
    """Each level as its position in the list of levels, from 0."""
    return replace(data, features=tuple(replace(f, levels=()) for f in data.features))


def one_hot(data: Dataset) -> Dataset:
    """Each level as a 0/1 predictor of its own."""
    if (count := sum(len(feature.levels) for feature in data.features)) > MAX_CODED_LEVELS:
        raise InputError(f"There are {count:,} levels to code. The limit is {MAX_CODED_LEVELS}.")
    columns, features = [], []
    for feature, column in zip(data.features, data.x.T, strict=True):
        columns += [column == code for code in range(len(feature.levels))] or [column]
        features += [Variable(f"{feature.name}_{level}") for level in feature.levels] or [feature]
    return replace(data, x=np.column_stack(columns).astype(np.float64), features=tuple(features))


def random_label(data: Dataset, levels: int, rng: np.random.Generator) -> Dataset:
    """The same response, with one predictor: labels dealt out evenly at random."""
    label = Variable("random label", tuple(f"{code:04}" for code in range(levels)))
    codes = rng.permutation(np.arange(data.n) % levels)
    return replace(data, x=codes[:, None].astype(np.float64), features=(label,))


def with_decoys(data: Dataset, rng: np.random.Generator, levels: int = 0) -> Dataset:
    """More predictors that are independent of everything: a number, a coin toss and, if it is
    given some `levels`, a label."""
    x = np.column_stack([data.x, rng.random(data.n), rng.integers(2, size=data.n)])
    decoys = (Variable("random number"), Variable("coin toss", ("heads", "tails")))
    features = (*data.features, *decoys)
    if levels:
        label = random_label(data, levels, rng)
        x, features = np.hstack([x, label.x]), features + label.features
    return replace(data, x=x, features=features)
