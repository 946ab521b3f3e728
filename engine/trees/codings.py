"""Other ways to hand a tree its predictors: coded as numbers, or with useless ones added."""

from dataclasses import replace

import numpy as np

from engine.data.dataset import Dataset, Variable


def with_decoys(data: Dataset, rng: np.random.Generator) -> Dataset:
    """Two more predictors that are independent of everything: a number, and a coin toss."""
    x = np.column_stack([data.x, rng.random(data.n), rng.integers(2, size=data.n)])
    decoys = (Variable("random number"), Variable("coin toss", ("heads", "tails")))
    return replace(data, x=x, features=(*data.features, *decoys))
