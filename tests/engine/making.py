"""Small data sets and reference values for tests."""

import json
from pathlib import Path

import numpy as np

from engine.data.dataset import Dataset, Variable

REFERENCE = Path(__file__).parents[1] / "reference"


def rng(seed=0):
    return np.random.default_rng(seed)


def reference(name):
    return json.loads((REFERENCE / f"{name}.json").read_text("utf-8"))


def dataset(x, y, classes=0, levels=()):
    """`levels` gives the number of levels of the last few columns, which are then qualitative."""
    x = np.asarray(x, dtype=float).reshape(len(y), -1)
    counts = [0] * (x.shape[1] - len(levels)) + list(levels)
    features = tuple(Variable(f"x{j}", _names(count)) for j, count in enumerate(counts))
    return Dataset(x, np.asarray(y, dtype=float), features, Variable("y", _names(classes)))


def _names(count):
    return tuple(f"{i:03}" for i in range(count))
